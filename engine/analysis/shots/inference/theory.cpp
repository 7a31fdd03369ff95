#include "engine/analysis/shots/inference/theory.h"

#include "engine/analysis/shots/flight/flight.h"
#include "engine/analysis/shots/inference/candidates.h"
#include "engine/analysis/shots/inference/logged_poses.h"
#include "engine/analysis/shots/inference/stored_theory.h"
#include "engine/analysis/shots/join.h"

namespace tickscope {
namespace {

/// A server may have several faults, and each round finds one.
constexpr int most_rounds = 4;
/// A hypothesis stands only if it explains this many results for each that it contradicts.
constexpr std::size_t explained_per_contradiction = 4;

/// One shot, ready to be tested many times.
class ResultCheck {
 public:
  ResultCheck(const Past& past, const Shot& shot) : past_(past), shot_(shot) {
    if (shot.attack.projectile) flight_.emplace(past.recording(), shot);
  }

  bool passes(const Assumptions& assumed) {
    const ServerTest test = server_test_of(past_, shot_, assumed);
    if (!logged_) logged_ = logged_calls(*shot_.server, past_, test.rewind.used_ms);
    if (!flight_) return same_calls(*logged_, server_query(shot_, test.rules).calls_in(test.world(past_)));
    // Most hypotheses change nothing for a projectile, and a flight is long.
    const FlightTest flown{test.rewind.used_ms, test.rules.steps_only, test.rules.as_point};
    const auto [place, fresh] = flown_.try_emplace({flown.time_ms, flown.steps_only, flown.as_point});
    if (fresh) place->second = same_calls(*logged_, flight_->calls(flown));
    return place->second;
  }

 private:
  const Past& past_;
  const Shot& shot_;
  std::optional<Flight> flight_;
  std::optional<Calls> logged_;
  std::map<std::tuple<double, bool, bool>, bool> flown_;
};

class TheoryFinder {
 public:
  TheoryFinder(const Recording& recording, std::span<const Shot> shots, Progress& progress)
      : recording_(recording), progress_(progress), theory_(std::make_shared<Theory>()) {
    for (const Shot& shot : shots) {
      if (!shot.join || shot.join->rtt_known) theory_->pings.add(shot.shooter, shot.tick, shot.rtt_ms);
      if (has_result(shot)) shots_.push_back(&shot);
    }
    theory_->shots = shots.size();
    theory_->results = shots_.size();
    theory_->inferences = inferences_from_poses(recording, shots, progress);
  }

  TheoryRef find() {
    for (int round = 0;; ++round) {
      check_all();
      if (failing_.empty() || round == most_rounds) break;
      const std::optional<Inference> best = best_of(score(candidates_for(recording_, failing_)));
      if (!best) break;
      theory_->inferences.push_back(*best);
    }
    theory_->unexplained = failing_.size();
    theory_->all_near_things = are_near_things();
    return theory_;
  }

 private:
  void check_all() {
    failing_.clear();
    passing_.clear();
    const Assumptions assumed = theory_->assumptions();
    for (const Shot* shot : shots_) {
      progress_.report(static_cast<double>(failing_.size() + passing_.size()),
                       static_cast<double>(shots_.size()));
      const Past past(recording_, *shot);
      if (past.present().lost) continue;
      (gives_result(past, *shot, assumed) ? passing_ : failing_).push_back(shot);
    }
  }

  /// Those that stand. One is dropped as soon as it cannot, so that most never meet most shots.
  std::vector<Inference> score(const std::vector<Hypothesis>& candidates) const {
    const Assumptions accepted = theory_->assumptions();
    std::vector<Inference> standing;
    for (const Hypothesis& candidate : candidates) {
      if (std::ranges::count(accepted.hypotheses, candidate) == 0 &&
          (shots_.size() >= Theory::fewest_results || candidate.shows_in_one_shot()))
        standing.push_back({candidate});
    }
    const auto try_on = [&](const Shot& shot, bool passed_before) {
      progress_.report(1, 1);
      const Past past(recording_, shot);
      ResultCheck check(past, shot);
      Assumptions assumed = accepted;
      assumed.hypotheses.emplace_back();
      for (Inference& inference : standing) {
        assumed.hypotheses.back() = inference.hypothesis;
        if (check.passes(assumed) != passed_before)
          ++(passed_before ? inference.contradicted : inference.explained);
      }
    };
    const auto has_fallen = [](const Inference& inference) {
      return inference.explained <
             std::max<std::size_t>(1, inference.contradicted * explained_per_contradiction);
    };
    for (const Shot* shot : failing_) try_on(*shot, false);
    // Among many odd results, any hypothesis gives a few by chance.
    std::erase_if(standing, [&](const Inference& inference) {
      return !inference.hypothesis.shows_in_one_shot() && inference.explained * 8 < failing_.size();
    });
    std::erase_if(standing, has_fallen);
    for (std::size_t i = 0; i < passing_.size() && !standing.empty(); ++i) {
      try_on(*passing_[i], true);
      std::erase_if(standing, has_fallen);
    }
    return standing;
  }

  /// A fault in a query spoils hits through the middle of a body too. A small error in its pose or size does
  /// not.
  bool are_near_things() const {
    constexpr std::size_t most_tried = 200;
    std::size_t tried = 0;
    std::size_t near = 0;
    for (std::size_t i = 0; i < failing_.size(); i += 1 + failing_.size() / most_tried) {
      const Shot& shot = *failing_[i];
      if (shot.attack.projectile || !shot.server->poses.empty()) continue;
      const Past past(recording_, shot);
      ++tried;
      near += std::ranges::any_of(std::array{0.6, 0.8, 1.2, 1.5},
                                  [&](double scale) {
                                    Assumptions assumed = theory_->assumptions();
                                    assumed.hypotheses.push_back({Hypothesis::Kind::scaled_shapes, scale});
                                    return gives_result(past, shot, assumed);
                                  })
                  ? 1
                  : 0;
    }
    return tried >= Theory::fewest_results && near * 4 >= tried * 3;
  }

  static std::optional<Inference> best_of(const std::vector<Inference>& standing) {
    if (standing.empty()) return std::nullopt;
    const auto gain = [](const Inference& inference) { return inference.explained - inference.contradicted; };
    // Of equals the first wins, and the candidates come plainest first.
    Inference best = *std::ranges::max_element(standing, {}, gain);
    for (const Inference& other : standing) {
      if (other.hypothesis != best.hypothesis && gain(other) + gain(best) / 10 >= gain(best))
        best.rivals.push_back(other.hypothesis);
    }
    return best;
  }

  const Recording& recording_;
  Progress& progress_;
  std::shared_ptr<Theory> theory_;
  std::vector<const Shot*> shots_;
  std::vector<const Shot*> failing_;  ///< Those whose result the theory so far does not give.
  std::vector<const Shot*> passing_;
};

}  // namespace

Assumptions Theory::assumptions() const {
  Assumptions assumed{.pings = &pings};
  for (const Inference& inference : inferences) assumed.hypotheses.push_back(inference.hypothesis);
  return assumed;
}

TheoryRef theory_of(const Recording& recording, std::span<const Shot> shots, Progress& progress) {
  if (TheoryRef stored = stored_theory_of(recording, shots.size())) return stored;
  return TheoryFinder(recording, shots, progress).find();
}

bool has_result(const Shot& shot) {
  return can_be_tested(shot) && shot.server && (shot.server->hit_logged || shot.server->hits) &&
         !(shot.join &&
           (shot.join->result_inferred || (shot.join->flight && shot.join->flight->is_too_short())));
}

bool gives_result(const Past& past, const Shot& shot, const Assumptions& assumed) {
  return ResultCheck(past, shot).passes(assumed);
}

}  // namespace tickscope
