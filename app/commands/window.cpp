#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "app/window/loop.h"
#include "engine/format/scene/scene_file.h"
#include "engine/model/limits.h"
#include "engine/platform/signals.h"
#include "engine/platform/terminal.h"

namespace tickscope::commands {
namespace {

class Window final : public Command {
 public:
  About about() const override {
    return {
        "",
        "A time-travel debugger for 2D physics and hit registration. With no command it opens the window.",
        "tickscope match.tickrec --shot 41"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_,
                 "A recording or a match to open, or a scene to play: a file, a folder of logs, or a bundled "
                 "name such as arena");
    logs_.declare(options);
    options.flag("--follow", follow_, "Show the recording or the folder as it grows; it need not exist yet");
    options.integer("--tick", tick_, 0, limits::tick, "Open at this tick");
    options.text("--shot", shot_, "Open with this shot selected");
  }

  Exit run() override {
    try {
      show_window();
    } catch (const std::exception& error) {
      if (errors_go_nowhere())
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Tickscope", error.what(), nullptr);
      throw;
    }
    return Exit::fine;
  }

 private:
  void show_window() {
    if ((tick_ || shot_) && !file_) throw InputError("--tick and --shot need a recording to open");
    if (follow_ && (!file_ || tick_ || shot_ || logs_.peer() || logs_.run()))
      throw InputError(
          "--follow takes a recording or a folder, and neither --tick nor --shot, --peer or --run");
    std::error_code error;
    const bool is_file =
        file_ && (file_ == "-" || is_match_folder(*file_, games()) ||
                  (std::filesystem::exists(*file_, error) && !std::filesystem::is_directory(*file_, error)));
    const std::optional<Scene> bundled = file_ && !is_file && !follow_ ? games().scene(*file_) : std::nullopt;
    if (follow_ && !is_file) {
      if (const std::string extension = extension_of(*file_); !extension.empty() && extension != ".log")
        encoding_for(*file_);
    } else if (file_ && !is_file && !bundled) {
      throw InputError(*file_ + ": no such file, command or bundled scene; see `tickscope --help`");
    } else if (is_file && !follow_ && std::filesystem::is_regular_file(*file_, error)) {
      kind_of(File::open(*file_));
    }

    Platform platform;
    const GracefulStop on_signal([] {
      SDL_Event quit{SDL_QUIT};
      SDL_PushEvent(&quit);
    });
    ui::Session session(games().factory(), ui::UnsavedFolder::usual_path());
    ui::Workbench workbench(session, games(), platform.scale(), ui::Settings::usual_path());
    if (follow_) {
      session.follow(*file_);
    } else if (bundled) {
      session.play(*bundled, *file_);
    } else if (is_file) {
      ui::StartAt start{.peer = logs_.peer(), .run = logs_.run()};
      if (tick_) start.tick = Tick{*tick_};
      if (shot_) start.finding = ui::WantedFinding::shot(*shot_);
      session.open(*file_, start);
    }
    WindowLoop(platform, workbench).run();
    // No window is left to show what goes wrong in closing.
    std::vector<ui::Message>& messages = session.services().messages;
    messages.clear();
    session.close();
    for (const ui::Message& message : messages) {
      if (message.level == ui::Message::Level::error) print_error(message.text);
    }
  }

  bool follow_ = false;
  std::optional<std::string> file_;
  std::optional<std::int64_t> tick_;
  std::optional<std::string> shot_;
  LogFlags logs_;
};

}  // namespace

std::unique_ptr<Command> window() { return std::make_unique<Window>(); }

}  // namespace tickscope::commands
