#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/analysis/shots/clip.h"
#include "engine/analysis/shots/findings.h"
#include "engine/analysis/shots/inference/stored_theory.h"
#include "engine/analysis/subject.h"
#include "engine/format/json/extra.h"
#include "engine/format/jsonl/reader.h"
#include "engine/format/scene/scene_file.h"
#include "engine/model/limits.h"
#include "engine/platform/file.h"
#include "engine/platform/output_file.h"
#include "engine/sim/replay.h"
#include "engine/store/copy.h"
#include "engine/store/marks_file.h"

namespace tickscope::commands {
namespace {

/// Of a file, or of those in a folder.
std::uintmax_t size_of(const std::filesystem::path& path) {
  std::error_code error;
  if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) return size;
  std::uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) bytes += size_of(entry.path());
  return bytes;
}

class Convert final : public Command {
 public:
  About about() const override {
    return {"convert",
            "Change a recording's encoding, make one file of a match, cut a clip, or import a scene",
            "tickscope convert match.tickrec clip.jsonl --from 700 --to 800"};
  }

  void declare(Options& options) override {
    options.text("IN", input_,
                 "A recording, a match, a scene, a R.U.B.E. file, or the name of a bundled scene");
    options.text(
        "OUT", output_,
        "For a recording .tickrec or .jsonl, for a match .tickrec or a new folder, and for a scene .json");
    logs_.declare(options);
    options.flag("--inputs-only", inputs_only_, "Keep only a replay's scene, inputs and hashes");
    options.flag("--frames", frames_, "Simulate an inputs-only replay and store its frames");
    options.integer("--from", from_, 0, limits::tick, "The first tick of a clip");
    options.integer("--to", to_, 0, limits::tick, "The last tick of a clip");
    options.text("--shot", shot_, "Cut a clip of this shot, and a second on each side");
    options.json(json_);
  }

  Exit run() override {
    if (inputs_only_ && frames_) throw InputError("--inputs-only and --frames exclude each other");
    if (shot_ && (from_ || to_)) throw InputError("give --shot or else --from and --to, not both");
    const bool is_folder = is_match_folder(input_, games());
    const auto file = is_folder ? nullptr : open_unless_bundled(input_, games());
    if (is_folder || (file && kind_of(file) != FileKind::scene)) {
      convert_logs(file);
    } else {
      convert_scene(load_scene(file, input_, games()));
    }
    const std::uintmax_t bytes = size_of(output_);
    if (json_) {
      print_json(JsonWriter().begin_object().field("file", output_).field("bytes", bytes).end_object());
    } else {
      print_line(fmt::format("Wrote {}: {} bytes", output_, bytes));
    }
    return Exit::fine;
  }

 private:
  void convert_scene(const Scene& scene) const {
    if (inputs_only_ || frames_ || from_ || to_ || shot_)
      throw InputError(
          input_ + ": this is a scene; --inputs-only, --frames, --shot, --from and --to need a recording");
    if (extension_of(output_) != ".json") {
      throw InputError(fmt::format(
          "{}: {} is a scene, so this name must end in .json; `tickscope record` makes a recording", output_,
          input_));
    }
    write_file(output_, scene_text(scene));
  }

  /// `file` is null for a folder.
  void convert_logs(const std::shared_ptr<const File>& file) const {
    // A bad name is told before the long part.
    if (!file && !logs_.peer()) {
      names_a_match_file(output_);
    } else if (!file || !is_match_file(*file) || logs_.peer()) {
      encoding_for(output_);
    }
    const bool in_place = file && same_file(input_, output_);
    const std::optional<FileVersion> version =
        in_place ? std::optional(FileVersion::of(*file)) : std::nullopt;
    Match match = file ? logs_.open(file) : logs_.open(input_);
    if (in_place && !match.lone && logs_.peer())
      throw InputError(output_ + ": one peer's log would replace the whole match; write to another file");
    if (in_place && match.lone) protect_other_text(file);
    if (logs_.peer() && shot_ && match.peers.size() > 1 && match.main().role == Role::server)
      throw InputError(
          "a clip of a shot needs the server's log and the shooter's, so give --shot without --peer");
    if (logs_.peer() && !match.lone) {
      const MarkEdits marks = load_marks_beside(match, match.peer(logs_.peer()));
      match = Match::of(match.peer(logs_.peer()).recording);
      return write(match, {{.marks = marks}});
    }
    match.peer(logs_.peer());
    MatchCopy copy;
    for (const MatchPeer& peer : match.peers)
      copy.push_back({.marks = load_marks_beside(match, peer), .source_file = version});
    std::optional<MarksFile> marks_file;
    // They go into the recording. On Windows, the old one cannot be read once it is replaced.
    if (in_place && !copy[0].marks.empty()) marks_file.emplace(input_).take(*file);
    write(match, copy);
    if (marks_file) marks_file->save();
  }

  void write(Match& match, MatchCopy copy) const {
    for (const MatchPeer& peer : match.peers) check_for_gaps(peer.recording);
    Recording& main = match.peers[0].recording;
    if (frames_ || from_ || to_ || shot_) main = load_frames(main, games());
    if (from_ || to_ || shot_) add_clip(match, copy);
    for (CopyOptions& options : copy) options.inputs_only = inputs_only_;
    ConsoleProgress progress("Writing " + output_);
    if (inputs_only_) protect_last_frames(main, progress);
    match.lone ? save_copy(main, output_, copy[0], progress) : save_match(match, output_, copy, progress);
  }

  void add_clip(const Match& match, MatchCopy& copy) const {
    const Recording& main = match.main().recording;
    const bool joined = !match.lone || main.header().version >= 2;
    const std::vector<Shot> shots = LogFlags().shots(match);
    const Shot* only = shot_ ? &shot_by_id(shots, main, *shot_) : nullptr;
    const TickRange ticks = only != nullptr ? ticks_around(main, *only)
                                            : TickRange{Tick{from_.value_or(raw(main.ticks().first))},
                                                        Tick{to_.value_or(raw(main.ticks().last))}};
    copy[0].clip = ticks;
    ConsoleProgress progress("Judging " + input_);
    const TheoryRef theory = theory_of(main, shots, progress);
    const Extra subject =
        (only != nullptr ? Subject::of(findings_of(std::vector{judge(main, *only, {}, theory)})[0])
                         : Subject{ticks.first})
            .as_clip_header();
    if (!joined && only == nullptr) {
      copy[0].clip_header = merged(theory_for_clip(*theory, main.ids(), ticks), subject);
      return;
    }
    const MatchCopy plan = plan_clip(
        match, ticks, only != nullptr ? std::span(only, 1) : shots_within(shots, ticks), theory.get());
    for (std::size_t i = 0; i < copy.size(); ++i) {
      copy[i].clip = plan[i].clip;
      copy[i].clip_header = plan[i].clip_header;
      copy[i].keeps_attack = plan[i].keeps_attack;
    }
    copy[0].clip_header = merged(copy[0].clip_header, subject);
  }

  /// A copy has only the records of one run.
  void protect_other_text(const std::shared_ptr<const File>& file) const {
    Progress progress;
    if (tickrec::looks_like_tickrec(*file) || is_plain_log(file, progress)) return;
    throw InputError(input_ +
                     ": it holds more than one run's records in order, and the rest would be lost; write "
                     "to another file");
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
  LogFlags logs_;
  std::optional<std::string> shot_;
  bool inputs_only_ = false;
  bool frames_ = false;
  std::optional<std::int64_t> from_;
  std::optional<std::int64_t> to_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> convert() { return std::make_unique<Convert>(); }

}  // namespace tickscope::commands
