#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/csv_flags.h"
#include "app/glitch_flags.h"
#include "app/load.h"
#include "engine/analysis/shots/inference/theory.h"
#include "engine/analysis/shots/join.h"
#include "engine/model/limits.h"
#include "engine/platform/output_file.h"
#include "engine/report/csv.h"
#include "engine/sim/standalone/standalone.h"
#include "ui/render/animation.h"

namespace tickscope::commands {
namespace {

class Export final : public Command {
 public:
  About about() const override {
    return {"export", "Write a range of ticks as a GIF, a video or CSV, or a sandbox replay as a C++ program",
            "tickscope export small.tickrec --glitch 1 -o repro.cpp"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, LogFlags::path_help);
    logs_.declare(options);
    options.text("-o,--output", out_, "The file to write: .gif, .mp4, .webm, .png for frames, .csv or .cpp");
    options.integer("--from", from_, 0, limits::tick, "The first tick (default: the first)");
    options.integer("--to", to_, 0, limits::tick, "The last tick (default: the last)");
    options.text("--shot", shot_, "Have an animation stop on this shot, and explain it");
    options.repeated("--hide-layer", hidden_, "Leave this layer of the game's drawing out of an animation");
    csv_.declare(options);
    options.integer("--glitch", glitch_, 1, INT32_MAX, "Have the C++ program check for this glitch");
    flags_.declare(options);
  }

  Exit run() override {
    const bool animation = ui::is_animation_name(out_);
    const bool table = extension_of(out_) == ".csv";
    if (!animation && !table && extension_of(out_) != ".cpp")
      throw InputError(out_ + ": the output must end in .cpp, .csv, .gif, .mp4, .webm or .png");
    if ((animation || table) && glitch_)
      throw InputError("--glitch is for a .cpp output; give --from and --to");
    if (!animation && !table && (from_ || to_))
      throw InputError("--from and --to are for an animation or a .csv");
    if (!animation && (shot_ || !hidden_.empty()))
      throw InputError("--shot and --hide-layer are for an animation");
    if (!table && csv_.given()) throw InputError("--body, --field and --quantity are for a .csv output");
    print_line("Wrote " + (animation ? write_animation() : table ? write_csv() : write_cpp()) + ".");
    return Exit::fine;
  }

 private:
  TickRange chosen_range(const Recording& recording) const {
    const TickRange range{checked_tick(recording, from_.value_or(raw(recording.ticks().first))),
                          checked_tick(recording, to_.value_or(raw(recording.ticks().last)))};
    if (range.first > range.last)
      throw InputError(
          fmt::format("the range starts at tick {}, after its end at {}", range.first, range.last));
    return range;
  }
  std::string write_csv() const {
    const Recording recording = logs_.frames(file_, games());
    const TickRange range = chosen_range(recording);
    ConsoleProgress progress("Reading " + file_);
    write_file(out_, series_csv(csv_.read(recording, progress), recording, range));
    return out_;
  }
  std::string write_animation() const {
    const Match match = logs_.match(file_, games());
    const Recording& recording = (shot_ ? judge_of(match, logs_.peer()) : match.peer(logs_.peer())).recording;
    const TickRange range = chosen_range(recording);
    const LayerNames hidden = layers_named(recording, hidden_);
    const std::vector<Shot> shots = shot_ ? logs_.shots(match) : std::vector<Shot>();
    const std::optional<Shot> held =
        shot_ ? std::optional(shot_by_id(shots, recording, *shot_)) : std::nullopt;
    std::string written = [&] {
      ConsoleProgress progress("Drawing " + out_);
      return ui::export_animation(recording, range, out_, std::nullopt, held, progress, hidden,
                                  theory_of(recording, shots, progress))
          .string();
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
  std::vector<std::string> hidden_;
  CsvFlags csv_;
  ThresholdFlags flags_;
};

}  // namespace

std::unique_ptr<Command> export_file() { return std::make_unique<Export>(); }

}  // namespace tickscope::commands
