// One recording in the window (the original, a branch, or one to compare with), and what is known about it.
#pragma once

#include "engine/analysis/glitch.h"
#include "engine/analysis/match.h"
#include "engine/timeline/copy.h"
#include "engine/timeline/replay.h"
#include "ui/model/job.h"

namespace tickscope::ui {

struct JudgedShots {
  std::vector<Verdict> verdicts;  ///< In the order of the shots.
  MatchSummary summary;
  std::array<std::vector<Tick>, 4> ticks;  ///< For each outcome, the ticks of its shots.

  void add(const std::vector<Verdict>& more, const Header& header);
};

class Take {
 public:
  Take(std::string title, Recording recording)
      : name(std::move(title)), recording_(std::move(recording)), planned_last_(recording_.ticks().last) {}

  /// Has `work` write the frames into `file` in the background. The ticks that are ready can be read
  /// meanwhile.
  void fill(std::shared_ptr<File> file, Tick planned_last, std::string label, Job::Work work);
  void stop_filling() { filling_.cancel(); }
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
  void edit_marks(const std::function<void(std::vector<Mark>&)>& edit);
  /// For a new branch, whose file gets only those marks before the fork that were saved.
  void inherit_marks(const Take& from, Tick until);
  /// For a copy that has the marks as they now stand.
  CopyOptions copy_options() const;
  /// Takes in new frames and finished work. Throws what that work threw.
  void update();

  const Recording& recording() const { return recording_; }
  const Header& header() const { return recording_.header(); }
  /// False until the first frames of a `fill` have arrived.
  bool ready() const { return !awaited_; }
  bool filling() const { return filling_.running(); }
  /// Whether the notes and verdicts cover every frame that is here.
  bool indexed() const { return ready() && !stale_ && !indexing_.running(); }
  /// Including the ticks that are still to be simulated.
  TickRange planned() const;
  const Notes& notes() const { return notes_; }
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
  std::filesystem::path path;          ///< Where it is saved, if it is.
  std::filesystem::path unsaved_path;  ///< Where it is kept until then, if it is worth keeping.
  bool marks_unsaved = false;
  bool growing = false;  ///< Another program is still writing it.
  std::optional<Tick> fork;
  std::weak_ptr<Take> parent;
  std::optional<Verification> verification;

 private:
  void adopt_awaited();
  void start_indexing();

  Recording recording_;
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
  bool marks_edited_ = false;
  Tick marks_inherited_until_{};
  GlitchThresholds thresholds_;
  std::optional<GlitchReport> glitches_;
  std::vector<Tick> glitch_ends_;
  std::vector<Tick> input_ticks_;
  std::optional<Tick> searched_to_;
  Job indexing_{true};  ///< A branch made from half of the inputs would be wrong.
  Job filling_, checking_, verifying_, rejudging_, tuning_job_, detecting_;
};

}  // namespace tickscope::ui
