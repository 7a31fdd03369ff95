#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/format/scene/scene_file.h"
#include "engine/model/limits.h"
#include "engine/platform/file.h"
#include "engine/platform/output_file.h"
#include "engine/sim/replay.h"
#include "engine/store/copy.h"
#include "engine/store/marks_file.h"

namespace tickscope::commands {
namespace {

class Convert final : public Command {
 public:
  About about() const override {
    return {"convert", "Change a recording's encoding, cut a clip, or import a scene",
            "tickscope convert match.tickrec clip.jsonl --from 700 --to 800"};
  }

  void declare(Options& options) override {
    options.text("IN", input_, "A recording, a scene, a R.U.B.E. file, or the name of a bundled scene");
    options.text("OUT", output_, "For a recording .tickrec or .jsonl, and for a scene .json");
    options.flag("--inputs-only", inputs_only_, "Keep only a replay's scene, inputs and hashes");
    options.flag("--frames", frames_, "Simulate an inputs-only replay and store its frames");
    options.integer("--from", from_, 0, limits::tick, "The first tick of a clip");
    options.integer("--to", to_, 0, limits::tick, "The last tick of a clip");
    options.json(json_);
  }

  Exit run() override {
    if (inputs_only_ && frames_) throw InputError("--inputs-only and --frames exclude each other");
    const auto file = open_unless_bundled(input_, games());
    if (file && kind_of(file) != FileKind::scene) {
      convert_recording(file);
    } else {
      convert_scene(load_scene(file, input_, games()));
    }
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(output_, error);
    const std::uintmax_t bytes = error ? 0 : size;
    if (json_) {
      print_json(JsonWriter().begin_object().field("file", output_).field("bytes", bytes).end_object());
    } else {
      print_line(fmt::format("Wrote {}: {} bytes", output_, bytes));
    }
    return Exit::fine;
  }

 private:
  void convert_scene(const Scene& scene) const {
    if (inputs_only_ || frames_ || from_ || to_)
      throw InputError(input_ +
                       ": this is a scene; --inputs-only, --frames, --from and --to need a recording");
    if (extension_of(output_) != ".json") {
      throw InputError(fmt::format(
          "{}: {} is a scene, so this name must end in .json; `tickscope record` makes a recording", output_,
          input_));
    }
    write_file(output_, scene_text(scene));
  }

  void convert_recording(const std::shared_ptr<const File>& file) const {
    encoding_for(output_);  // A bad name is told before the long part.
    CopyOptions options{.inputs_only = inputs_only_, .marks = load_marks_beside(*file)};
    const bool in_place = same_file(input_, output_);
    if (in_place) options.source_file = FileVersion::of(*file);
    Recording source = load_unchecked(file);
    check_for_gaps(source);
    if (frames_ || from_ || to_) source = load_frames(source, games());
    if (from_ || to_) {
      options.clip = {Tick{from_.value_or(raw(source.ticks().first))},
                      Tick{to_.value_or(raw(source.ticks().last))}};
    }
    ConsoleProgress progress("Writing " + output_);
    if (inputs_only_) protect_last_frames(source, progress);
    save_copy(source, output_, options, progress);
    if (!in_place || options.marks.empty()) return;
    MarksFile marks_file(input_);
    marks_file.take(*file);  // They are in the recording now.
    marks_file.save();
  }

  /// Frames that simulating would not give again must not be dropped from their only file.
  void protect_last_frames(const Recording& source, Progress& progress) const {
    if (!source.header().replayable() || !source.header().has_frames || !same_file(input_, output_) ||
        tickscope::verify(source, games().factory(), progress).ok())
      return;
    throw InputError(input_ +
                     ": it does not verify, so its frames would be lost for good; write to another file");
  }

  std::string input_;
  std::string output_;
  bool inputs_only_ = false;
  bool frames_ = false;
  std::optional<std::int64_t> from_;
  std::optional<std::int64_t> to_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> convert() { return std::make_unique<Convert>(); }

}  // namespace tickscope::commands
