// Tests a changed replay: the glitch must be gone and no new one there, from its own start and from nudged
// ones.
#pragma once

#include <set>

#include "engine/sim/budget.h"
#include "engine/sim/cure/remedy.h"

namespace tickscope::cure {

struct OutOfTime {};

struct Verdict {
  std::string failure;            ///< Why it is no cure. Empty if it is one.
  double step_seconds = 0;        ///< What simulating one of the original's ticks took, at best.
  std::size_t glitches_left = 0;  ///< Others, which the replay had anyway.
  Edit edit;                      ///< As it was made at the last start that was tried.
};

/// It refers to its arguments. Its methods throw OutOfTime.
class Proof {
 public:
  Proof(const Case& sick, GlitchThresholds thresholds, const GameFactory& make_game, const Budget& budget);

  /// False if simulating the replay does not show the glitch. That simulation runs whatever the budget.
  bool begin();
  /// Chooses the nudged starts, and prefers those from which the glitch still comes.
  void choose_nudges();
  /// Several threads may test at once, and each may call `change` on several.
  Verdict test(const std::function<Edit(ReplayPlan&)>& change, Progress& progress) const;

  std::size_t nudges() const { return starts_.size() - 1; }
  std::size_t nudges_tried() const { return nudges_tried_; }
  std::size_t nudges_with_glitch() const;
  double step_seconds() const { return step_seconds_; }

 private:
  /// A glitch or a sequel, in the original's ticks.
  struct Fault {
    GlitchKind kind = GlitchKind::tunnelling;
    TickRange ticks;
    std::vector<BodyId> bodies;  ///< Not the static ones.
    bool is_sequel = false;
  };
  struct Start {
    int nudge = 0;  ///< 0 is the replay's own.
    bool has_glitch = false;
    std::vector<Fault> others;  ///< What is wrong from this start anyway.
    double step_seconds = 0;
  };
  struct Run {
    std::vector<Fault> faults;
    double step_seconds = 0;
  };

  Run simulate(const ReplayPlan& plan, int nudge, const std::function<bool(const Fault&)>& ends_it,
               bool on_budget, const Progress& progress) const;
  std::vector<Fault> faults_of(const GlitchReport& report, std::int64_t steps_a_tick) const;
  Start baseline(int nudge, const Progress& progress) const;
  Verdict test_from(const Start& start, const std::function<Edit(ReplayPlan&)>& change,
                    const Progress& progress) const;
  bool is_the_glitch(const Fault& fault) const;
  /// Empty if the fault does not count against a cure.
  std::string objection(const Fault& fault, const Start& start) const;

  const Case* sick_;
  GlitchThresholds thresholds_;
  const GameFactory* make_game_;
  const Budget* budget_;
  std::set<BodyId> scenery_;
  Fault wanted_;
  std::vector<Start> starts_;
  double step_seconds_ = INFINITY;

  std::size_t nudges_tried_ = 0;
};

}  // namespace tickscope::cure
