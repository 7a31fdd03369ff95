// One recording in the window (the original, a branch, or one to compare with), and what is known about it.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/shots/summary.h"
#include "engine/sim/replay.h"
#include "engine/store/copy.h"
#include "ui/model/job.h"
#include "ui/model/marks.h"
#include "ui/model/opened.h"

namespace tickscope::ui {

struct JudgedShots {
  std::vector<Verdict> verdicts;  ///< In the order of the shots.
  MatchSummary summary;
  std::array<std::vector<Tick>, 4> ticks;  ///< For each outcome, the ticks of its shots.

  void add(const std::vector<Verdict>& more, const Header& header);
};

/// All that it takes to simulate a branch again.
struct BranchPlan {
  InputLog inputs;
  std::vector<Mark> marks;  ///< Those that its file gets from its parent's.
  Tick last;
};

class Take {
 public:
  Take(std::string title, Recording recording)
      : name(std::move(title)), recording_(std::move(recording)), planned_last_(recording_.ticks().last) {}
  /// Starts simulating an inputs-only replay, and verifying any other, unless it is `still_growing`.
  Take(const Opened& opened, const GameFactory& make_game, bool still_growing = false);

  /// Has `work` write the frames into `file` in the background. The ticks that are ready can be read
  /// meanwhile.
  void fill(std::shared_ptr<File> file, Tick planned_last, std::string label, Job::Work work);
  void stop_filling() { filling_.cancel(); }
  /// Stops any simulation, and takes in the last of its frames.
  void wind_up();
  /// Starts the search for damage and, for a replay, the check against a new simulation.
  void check(const GameFactory& make_game);
  /// Takes in the last of a file that was being followed, and checks it.
  void stop_growing(const GameFactory& make_game);
  /// Judges every shot anew in the background, or goes back to the game's own decisions.
  void set_what_if(const std::optional<Policy>& policy);
  void start_tuning();
  /// Searches in the background, unless every frame that is here has been searched.
  void look_for_glitches();
  void set_thresholds(const GlitchThresholds& thresholds);
  // These three are as in Marks.
  void edit_marks(const MarkEdits& edits);
  MarkEdits rename_mark(std::size_t index, std::string text);
  void set_saved_marks(const MarkEdits& all, const MarkEdits& written = {});
  /// For when all of it has been saved to a new file.
  void move_to(const SavedFile& file);
  /// For a copy that has the marks as they now stand.
  CopyOptions copy_options() const { return {.marks = marks_.edits()}; }
  /// Takes in new frames and finished work. Throws what that work threw.
  void update();

  const Recording& recording() const { return recording_; }
  /// As its file has it, which may be without frames.
  const Recording& stored() const { return inputs_only_ ? *inputs_only_ : recording_; }
  /// With frames, unless only a part of those has been simulated.
  const Recording& whole() const {
    return ready() && recording_.ticks().last >= stored().ticks().last ? recording_ : stored();
  }
  /// Whether it is a branch that has not been simulated to its end.
  bool cut_short() const { return plan && (!ready() || !recording_.ending().complete); }
  /// Whether it was read in place, from a file that has since been overwritten.
  bool frames_gone() const;
  /// Where it is saved, or else empty.
  std::filesystem::path path() const { return saved ? saved->path : std::filesystem::path(); }
  bool is_unsaved() const { return only_copy || !unsaved.path.empty() || !marks_.unsaved().empty(); }
  const Header& header() const { return recording_.header(); }
  /// False until the first frames of a `fill` have arrived.
  bool ready() const { return !awaited_; }
  bool filling() const { return filling_.running(); }
  /// Whether the notes and verdicts cover every frame that is here.
  bool indexed() const { return ready() && !stale_ && !indexing_.running(); }
  /// Including the ticks that are still to be simulated.
  TickRange planned() const;
  /// Without the marks.
  const Notes& notes() const { return notes_; }
  const Marks& marks() const { return marks_; }
  const JudgedShots& decided() const { return decided_; }
  /// Under the what-if policy once that is worked out, and otherwise as decided.
  const JudgedShots& judged() const { return has_what_if() ? *rejudged_ : decided_; }
  bool has_what_if() const { return rejudged_ && rejudged_->verdicts.size() == decided_.verdicts.size(); }
  const std::optional<Policy>& what_if() const { return what_if_; }
  const std::optional<Tuning>& tuning() const { return tuning_; }
  const GlitchThresholds& thresholds() const { return thresholds_; }
  const std::optional<GlitchReport>& glitches() const { return glitches_; }
  /// The last tick that any glitch up to this one in the report reaches.
  Tick glitches_last_until(std::size_t index) const { return glitch_ends_[index]; }
  /// Some of those that are under way in these ticks, the latest to start first.
  std::vector<const Glitch*> glitches_in(TickRange range, std::size_t most) const;
  const std::vector<Tick>& input_ticks() const { return input_ticks_; }
  const std::vector<TickRange>& gaps() const { return gaps_; }
  /// Goes up whenever the notes or verdicts change.
  int revision() const { return revision_; }
  std::vector<Job*> jobs() {
    return {&filling_, &indexing_, &checking_, &verifying_, &rejudging_, &tuning_job_, &detecting_};
  }

  std::string name;
  std::optional<SavedFile> saved;
  std::optional<FileVersion> compared;  ///< A later version of that file, which still held this run.
  UnsavedFolder::Claim unsaved;         ///< Where it is kept until it is saved, if it is worth keeping.
  bool only_copy = false;               ///< No file holds it any more.
  bool growing = false;                 ///< Another program is still writing it.
  std::optional<Tick> fork;
  std::weak_ptr<Take> parent;
  std::optional<BranchPlan> plan;
  std::optional<Verification> verification;

 private:
  void adopt_awaited();
  void start_indexing();
  void check_exposed();
  void take_in_frames();

  Recording recording_;
  std::optional<Recording> inputs_only_;
  std::shared_ptr<const File> exposed_;  ///< See Opened.
  FileVersion exposed_version_;
  bool in_place_ = false;
  bool overwritten_ = false;
  std::shared_ptr<File> awaited_;
  Tick planned_last_;
  bool stale_ = true;
  int revision_ = 0;
  Notes notes_;
  JudgedShots decided_;
  std::optional<Policy> what_if_;
  std::optional<JudgedShots> rejudged_;
  bool rejudge_ = false;
  std::optional<Tuning> tuning_;
  std::vector<TickRange> gaps_;
  Marks marks_;
  GlitchThresholds thresholds_;
  std::optional<GlitchReport> glitches_;
  std::vector<Tick> glitch_ends_;
  std::vector<Tick> input_ticks_;
  std::optional<Tick> searched_to_;
  Job indexing_{true};  ///< A branch made from half of the inputs would be wrong.
  Job filling_, checking_, verifying_, rejudging_, tuning_job_, detecting_;
};

}  // namespace tickscope::ui
