// Follows one client's steps, replays and corrections of one body, and finds where it parts from the server.
#pragma once

#include <set>

#include "engine/analysis/prediction/input_extras.h"
#include "engine/analysis/prediction/input_numbers.h"
#include "engine/analysis/prediction/snaps.h"
#include "engine/analysis/prediction/step_causes.h"

namespace tickscope::prediction {

/// How much of a client's log could be checked.
struct Coverage {
  std::size_t inputs = 0;
  std::size_t compared = 0;  ///< Inputs that the server's log has an answer to.
  std::size_t applied = 0;   ///< Of those, the ones that it has a step of.
  std::size_t tested = 0;    ///< First passes that began in the server's state, and changed it.
  std::size_t untested = 0;  ///< Those that began in another, and so say nothing of the rules.
  std::size_t corrections = 0;
  std::size_t corrections_compared = 0;
  std::size_t unmarked_replays = 0;  ///< Steps that are replays, and do not say so.
  std::size_t without_common_field = 0;
};

/// Records wait until the server's log has gone some seconds past them, and are then forgotten.
class PredictedBody {
 public:
  /// How late an input may be and still count as applied. The clocks may be off by about as much.
  static constexpr double patience_ms = 5000;

  /// It refers to `found` and `coverage`, and adds to them.
  PredictedBody(const Pair& pair, Tolerance tolerance, std::vector<Misprediction>& found, Coverage& coverage)
      : pair_(pair), tolerance_(tolerance), found_(&found), coverage_(&coverage) {}

  /// Give it the client's records `patience_ms` ahead of the server's.
  void add_client(StepRecord record);
  void add_server(StepRecord record);
  /// The server's log has been read up to this time.
  void catch_up(double now_ms);
  /// No more of either log will come.
  void finish();

  const Pair& pair() const { return pair_; }
  double latest_ms() const { return latest_ms_; }

 private:
  struct Waiting {
    StepRecord record;
    std::optional<std::int64_t> number;
  };

  bool is_unmarked_replay(const StepRecord& record) const;
  bool is_due(const Waiting& waiting, double now_ms) const;
  void take_next();
  void take_step(const StepRecord& step, std::int64_t number);
  void take_correction(const StepRecord& correction, std::optional<std::int64_t> number);
  /// The server's step that answers a step of the client's.
  std::optional<std::size_t> answer_to(std::int64_t number) const;
  /// Whether the server's log would show it if this input had been applied.
  bool would_show(const StepRecord& step, std::int64_t number) const;
  bool has_gap(std::size_t first, std::size_t last) const;
  /// Whether the server's log has a gap close to this step of its own, or between it and the one before.
  bool is_near_gap(std::size_t step) const;
  std::optional<std::size_t> last_equal(const FieldList& state, ServerSteps::Span span) const;
  void count_first_pass(const StepRecord& step, bool applied);
  void see_harmless(const StepRecord& step, const StepRecord& answer);
  void agree(std::size_t step);
  void report(const StepRecord& record, std::size_t actual, StepVerdict verdict);

  Pair pair_;
  Tolerance tolerance_;
  std::vector<Misprediction>* found_;
  Coverage* coverage_;
  double latest_ms_ = std::numeric_limits<double>::lowest();

  // What has been read.
  InputNumbers numbers_;
  ServerSteps server_;
  bool server_has_joined_ = false;  ///< It has applied one of this client's inputs.
  std::deque<Waiting> waiting_;
  std::optional<Tick> latest_correction_;
  std::optional<std::int64_t> latest_acknowledged_;

  // What has been judged.
  std::deque<FirstPass> inputs_;
  std::optional<FieldList> held_;
  std::optional<std::int64_t> held_as_of_;
  bool just_corrected_ = false;
  bool has_acknowledged_ = false;  ///< A correction has named an input that the server had applied.
  Vec2d heading_;
  std::size_t gaps_ = 0;
  bool agrees_ = true;
  std::optional<std::size_t> agreed_;  ///< The server's step that left the state which the client holds.
  std::size_t harmless_inputs_ = 0;
  std::size_t harmless_lengths_ = 0;
  InputExtras input_extras_;
  std::optional<CorrectionCause> usual_;
  std::set<std::int64_t> reported_;
  Snaps snaps_;
};

}  // namespace tickscope::prediction
