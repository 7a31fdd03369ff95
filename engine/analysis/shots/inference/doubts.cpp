#include "engine/analysis/shots/inference/doubts.h"

#include <fmt/core.h>

#include "engine/analysis/shots/explanation.h"

namespace tickscope {
namespace {

Assumptions chosen_from(const Theory& theory, bool (*wanted)(const Inference&)) {
  Assumptions assumed{.pings = &theory.pings};
  for (const Inference& inference : theory.inferences) {
    if (wanted(inference)) assumed.hypotheses.push_back(inference.hypothesis);
  }
  return assumed;
}

class Doubter {
 public:
  Doubter(const Sides& sides, const Assumptions& assumed, const Theory& theory, Verdict& verdict)
      : sides_(sides), shot_(sides.shot), assumed_(assumed), theory_(theory), verdict_(verdict) {
    for (const Inference& inference : theory.inferences) {
      if (std::ranges::count(assumed.hypotheses, inference.hypothesis) == 0) continue;
      const Assumptions without = replacing(inference.hypothesis, nullptr);
      const bool moves_time =
          server_test_of(sides.past, shot_, without).rewind.used_ms != sides.rewind.used_ms;
      if (moves_time ||
          (!inference.hypothesis.rests_on_poses() && !gives_result(sides.past, shot_, without) &&
           gives_result(sides.past, shot_, assumed)))
        needed_.push_back(&inference);
    }
  }

  void mark() const {
    for (const Inference* inference : needed_) {
      const Hypothesis& hypothesis = inference->hypothesis;
      // These are mistakes of the query, and stand for no field that was left out.
      if (hypothesis.cause() == Cause::stepped_over ||
          (hypothesis.cause() == Cause::server_query && hypothesis.kind != Hypothesis::Kind::area_query))
        continue;
      const bool is_time = hypothesis.is_about_time() || hypothesis.kind == Hypothesis::Kind::posed_time;
      const std::string name = !is_time                ? hypothesis.field(false)
                               : shot_.server->used_ms ? "tested_ms"
                                                       : "used_ms";
      if (std::ranges::count(verdict_.inferred, name) == 0) verdict_.inferred.push_back(name);
    }
  }

  void weigh(const std::function<Cause(const Assumptions&)>& cause_under) {
    if (!gives_result(sides_.past, shot_, assumed_)) return doubt_the_query();
    for (const Inference* inference : needed_) {
      const Hypothesis& hypothesis = inference->hypothesis;
      for (const Hypothesis& rival : inference->rivals) {
        const Assumptions other = replacing(hypothesis, &rival);
        if (gives_result(sides_.past, shot_, other) && cause_under(other) != verdict_.cause)
          return name_both(hypothesis, rival.claim(header()), field_between(hypothesis, &rival));
      }
      if (!inference->is_firm() && cause_under(replacing(hypothesis, nullptr)) != verdict_.cause)
        return name_both(hypothesis, "has a fault in its query", field_between(hypothesis, nullptr));
    }
    for (const Inference* inference : needed_) {
      if (inference->hypothesis.kind != Hypothesis::Kind::steps_only)
        verdict_.explanation += support_of(*inference);
    }
  }

 private:
  const Header& header() const { return sides_.past.header(); }

  Assumptions replacing(const Hypothesis& hypothesis, const Hypothesis* other) const {
    Assumptions changed = assumed_;
    const auto place = changed.hypotheses.erase(std::ranges::find(changed.hypotheses, hypothesis));
    if (other != nullptr) changed.hypotheses.insert(place, *other);
    return changed;
  }

  std::string field_between(const Hypothesis& a, const Hypothesis* b) const {
    for (const Hypothesis* each : {&a, b}) {
      if (each != nullptr && each->is_about_time() && !shot_.server->used_ms) return each->field(false);
    }
    const Hypothesis& chosen = b != nullptr && (a.is_about_time() || a.is_about_query()) ? *b : a;
    return chosen.field(true);
  }

  void leave_unexplained(const std::string& reason, const std::string& field) {
    verdict_.cause = Cause::unexplained;
    verdict_.symptom = {.subject = field};
    verdict_.explanation =
        fmt::format("{} {} Log {} to tell them apart.", disagreement_text(sides_), reason, field);
  }

  void name_both(const Hypothesis& first, const std::string& second, const std::string& field) {
    leave_unexplained(fmt::format("Two things fit the match equally well: the server {}, or it {}.",
                                  first.claim(header()), second),
                      field);
  }

  std::string support_of(const Inference& inference) const {
    const Hypothesis& hypothesis = inference.hypothesis;
    if (hypothesis.kind == Hypothesis::Kind::posed_time) {
      return fmt::format(
          " That time is inferred: every pose that the server logged is the recording's at it, as on {} "
          "shots.",
          inference.explained);
    }
    const std::string claim = hypothesis.claim(header());
    if (inference.explained == 1)
      return fmt::format(" This is inferred: the server's result follows if it {}.", claim);
    return fmt::format(
        " Inferred from the whole match: the server {}. That explains {} of its results, and contradicts {}.",
        claim, inference.explained,
        inference.contradicted == 0 ? "none" : std::to_string(inference.contradicted));
  }

  /// Whether some other moment of the recording gives the server's result.
  bool another_time_fits() const {
    const double step_ms = header().tick_ms() / 4;
    const double reach_ms =
        std::min(header().policy.history_ms, sides_.past.now_ms() - sides_.past.first_ms());
    Shot other = shot_;
    for (int i = 0; i <= 1024 && i * step_ms <= reach_ms; ++i) {
      other.server->used_ms = sides_.past.now_ms() - i * step_ms;
      if (gives_result(sides_.past, other, {})) return true;
    }
    return false;
  }

  /// The query is to blame only if the world that it was given is known.
  void doubt_the_query() {
    if (verdict_.cause != Cause::server_query || !shot_.server->poses.empty()) return;
    const bool time_logged = shot_.server->used_ms.has_value();
    if (theory_.results < Theory::fewest_results) {
      if (another_time_fits())
        verdict_.explanation += " That takes its poses from the recording: log server.poses to be sure.";
      return;
    }
    for (const Inference& inference : theory_.inferences) {
      const Hypothesis& hypothesis = inference.hypothesis;
      if (inference.explained < 3 || hypothesis.is_about_query() || hypothesis.cause() == Cause::none)
        continue;
      return leave_unexplained(
          fmt::format("Elsewhere in the match the server {}, but that does not give this result. Either it "
                      "tested other poses here, or its query is at fault.",
                      hypothesis.claim(header())),
          field_between(hypothesis, nullptr));
    }
    if (theory_.all_near_things) {
      return leave_unexplained(
          "Such results are near things all through the match. Either the server's poses or hitboxes differ "
          "a little "
          "from the recording's, or its query is at fault.",
          "server.poses and server.shapes");
    }
    // Over a whole match that logs no time, a wrong time or pose is likelier than a fault of the query.
    if (!time_logged && (theory_.unexplained > 2 || another_time_fits())) {
      leave_unexplained(
          "Either the server tested another time or pose than its policy gives, or its query is at fault.",
          "server.used_ms");
    }
  }

  const Sides& sides_;
  const Shot& shot_;
  const Assumptions& assumed_;
  const Theory& theory_;
  Verdict& verdict_;
  std::vector<const Inference*> needed_;  ///< Those that make a difference to this shot.
};

}  // namespace

Assumptions assumptions_for(const Recording& recording, const Shot& shot, const Theory& theory) {
  Assumptions certain =
      chosen_from(theory, [](const Inference& each) { return each.hypothesis.rests_on_poses(); });
  if (certain.hypotheses.size() == theory.inferences.size() || !has_result(shot)) return certain;
  const Past past(recording, shot);
  Assumptions firm = chosen_from(theory, [](const Inference& each) { return each.is_firm(); });
  for (const Assumptions& assumed : {firm, theory.assumptions()}) {
    if (gives_result(past, shot, assumed)) return assumed;
  }
  // A time that the match bears out is still nearer the truth than one that it refutes.
  const bool moves_time = std::ranges::any_of(firm.hypotheses, &Hypothesis::is_about_time);
  return !moves_time && gives_result(past, shot, certain) ? certain : firm;
}

void weigh_inferences(const Sides& sides, const Assumptions& assumed, const Theory& theory,
                      const std::function<Cause(const Assumptions&)>& cause_under, Verdict& verdict) {
  if (!sides.is_reported || !has_result(sides.shot) || verdict.lost) return;
  Doubter doubter(sides, assumed, theory, verdict);
  doubter.mark();
  if (verdict.disputed()) doubter.weigh(cause_under);
}

}  // namespace tickscope
