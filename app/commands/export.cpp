#include "app/commands/commands.h"
#include "app/console.h"
#include "app/glitch_flags.h"
#include "app/load.h"
#include "engine/analysis/shots/join.h"
#include "engine/model/limits.h"
#include "engine/platform/output_file.h"
#include "engine/sim/standalone/standalone.h"
#include "ui/render/animation.h"

namespace tickscope::commands {
namespace {

class Export final : public Command {
 public:
  About about() const override {
    return {"export", "Write a range of ticks as a GIF or video, or a sandbox replay as a C++ program",
            "tickscope export small.tickrec --glitch 1 -o repro.cpp"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, LogFlags::path_help);
    logs_.declare(options);
    options.text("-o,--output", out_, "The file to write: .gif, .mp4, .webm, .png for frames, or .cpp");
    options.integer("--from", from_, 0, limits::tick, "An animation's first tick (default: the first)");
    options.integer("--to", to_, 0, limits::tick, "An animation's last tick (default: the last)");
    options.text("--shot", shot_, "Have an animation stop on this shot, and explain it");
    options.integer("--glitch", glitch_, 1, INT32_MAX, "Have the C++ program check for this glitch");
    flags_.declare(options);
  }

  Exit run() override {
    const bool animation = ui::is_animation_name(out_);
    if (!animation && extension_of(out_) != ".cpp")
      throw InputError(out_ + ": the output must end in .cpp, .gif, .mp4, .webm or .png");
    if (animation && glitch_) throw InputError("--glitch is for a .cpp output; give --from and --to");
    if (!animation && (from_ || to_ || shot_))
      throw InputError("--from, --to and --shot are for an animation");
    print_line("Wrote " + (animation ? write_animation() : write_cpp()) + ".");
    return Exit::fine;
  }

 private:
  std::string write_animation() const {
    const Match match = logs_.match(file_, games());
    const Recording& recording = (shot_ ? judge_of(match, logs_.peer()) : match.peer(logs_.peer())).recording;
    const TickRange range{checked_tick(recording, from_.value_or(raw(recording.ticks().first))),
                          checked_tick(recording, to_.value_or(raw(recording.ticks().last)))};
    const std::optional<Shot> held =
        shot_ ? std::optional(shot_by_id(logs_.shots(match), recording, *shot_)) : std::nullopt;
    std::string written = [&] {
      ConsoleProgress progress("Drawing " + out_);
      return ui::export_animation(recording, range, out_, std::nullopt, held, progress);
    }();
    if (written != out_ && extension_of(out_) != ".png")
      print_warnings({"ffmpeg is not installed, so the frames are written as PNG files"});
    return written;
  }
  std::string write_cpp() const {
    const GlitchThresholds thresholds = flags_.thresholds();
    const Recording replay = logs_.stored(file_);
    std::optional<Glitch> glitch;
    if (glitch_) glitch = glitch_by_id(load_frames(replay, games()), thresholds, *glitch_);
    write_file(out_, standalone_cpp(replay, glitch ? &*glitch : nullptr, games().factory()));
    return out_;
  }

  std::string file_;
  LogFlags logs_;
  std::string out_;
  std::optional<std::int64_t> glitch_, from_, to_;
  std::optional<std::string> shot_;
  ThresholdFlags flags_;
};

}  // namespace

std::unique_ptr<Command> export_file() { return std::make_unique<Export>(); }

}  // namespace tickscope::commands
