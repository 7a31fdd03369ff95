#include "engine/analysis/shots/verdict.h"

#include "engine/analysis/shots/cover.h"
#include "engine/analysis/shots/explanation.h"
#include "engine/analysis/shots/flight/flight_cause.h"
#include "engine/analysis/shots/inference/doubts.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/reported.h"
#include "engine/analysis/shots/suspicion.h"

namespace tickscope {
namespace {

std::optional<double> displacement_of(const Sides& sides, BodyId id) {
  const auto apart = [](const Target* drawn, const Target* tested) -> std::optional<double> {
    if (drawn == nullptr || tested == nullptr || !is_finite(drawn->pose) || !is_finite(tested->pose))
      return std::nullopt;
    return length(widen(drawn->pose.position) - widen(tested->pose.position));
  };
  if (!sides.flight) return apart(sides.client.find(id), sides.server.find(id));
  const auto met = sides.flight->encounter(sides.flight->client_test(sides.client_ms), id);
  return met ? apart(&met->target, sides.flight->world({sides.rewind.used_ms}, met->ms).find(id))
             : std::nullopt;
}

std::optional<bool> agrees_at_view(const Sides& sides, const Verdict& verdict) {
  if (!sides.claim) return std::nullopt;
  if (std::abs(sides.rewind.used_ms - sides.client_ms) < 0.01) return !verdict.disputed();
  const Calls calls = sides.flight ? sides.flight->calls({sides.client_ms})
                                   : server_query(sides.shot, sides.test.rules.mended())
                                         .calls_in(sides.past.rewound_to(sides.client_ms));
  return sides.outcome_with(calls) == Outcome::agreed;
}

/// All but the cause, the explanation, and what only a test of the attack can give.
Verdict facts_of(const Sides& sides) {
  const Shot& shot = sides.shot;
  Verdict verdict{.id = shot.id,
                  .tick = shot.tick,
                  .shooter = shot.shooter,
                  .shooter_name = sides.name_of(shot.shooter),
                  .now_ms = sides.past.now_ms(),
                  .client_ms = sides.client_ms,
                  .rtt_ms = shot.rtt_ms,
                  .interp_ms = shot.interp_ms,
                  .rewind = sides.rewind,
                  .hit = sides.decision.body,
                  .part = sides.impact || !shot.attack.is_ray() ? sides.decision.part : "",
                  .outcome = outcome_of(sides.claim, sides.decision),
                  .target = target_of(sides),
                  .lost = sides.lost(),
                  .ids = shot.join ? shot.join->ids : sides.past.recording().shared_ids(),
                  .attack = shot.attack,
                  .view_ms = sides.view_ms};
  for (const Call& call : sides.decisions) {
    // A piercing ray ends on a wall that is not among its hits.
    if (sides.is_reported || !call.is_static || !hits_several(shot)) verdict.hits.push_back(*call.body);
  }
  if (hits_several(shot) && !sides.decision.counts()) {
    verdict.hit = verdict.hits.empty() ? std::nullopt : std::optional(verdict.hits.front());
    verdict.part.clear();
  }
  if (verdict.hit) verdict.hit_name = sides.name_of(*verdict.hit);
  if (verdict.target) verdict.target_name = sides.name_of(*verdict.target);
  if (verdict.disputed() && sides.claim->body == sides.decision.body)
    verdict.claimed_part = sides.claim->part;
  if (sides.is_reported && shot.server->used_ms && shot.server->used_ms != sides.rewind.used_ms)
    verdict.logged_ms = shot.server->used_ms;
  if (shot.join) {
    verdict.peer = shot.join->peer;
    verdict.inferred = shot.join->inferred;
    verdict.rtt_known = shot.join->rtt_known;
    verdict.tested =
        shot.join->arrival == ShotJoin::Arrival::answered && !(shot.server && shot.server->refused);
    if (!verdict.tested) verdict.rewind.clamp = Clamp::none;
  }
  // A result that was worked out from frames that stand in for lost ones disputes nothing.
  const auto is_result = [](const std::string& name) {
    return name.ends_with("hit") || name.ends_with("hits");
  };
  if (verdict.lost && shot.join && (!sides.is_reported || std::ranges::any_of(verdict.inferred, is_result)))
    verdict.outcome = Outcome::unknown;
  if (sides.view_ms && !shot.view_ms) verdict.inferred.emplace_back("view_ms");
  return verdict;
}

void measure(const Sides& sides, Verdict& verdict) {
  verdict.suspicions = suspicions_of(sides);
  const Bracket tested = sides.past.around(sides.rewind.used_ms + 0.01);
  verdict.tests_a_frame = sides.rewind.used_ms - tested.from->time_ms < 0.01;
  verdict.tests_the_present = tested.from->tick == sides.shot.tick;
  // A projectile's meeting with its target gives the shooter's time even where no view time does.
  if (sides.view_ms || (sides.flight && sides.issue && sides.client_ms != sides.rewind.used_ms))
    verdict.time_error_ms = sides.rewind.used_ms - sides.client_ms;
  if (verdict.target) verdict.displacement = displacement_of(sides, *verdict.target);
  const Vec2d moved = sides.tested.ray.origin - sides.aimed.ray.origin;
  verdict.origin_offset = {dot(moved, sides.aimed.ray.direction), cross(sides.aimed.ray.direction, moved)};
  verdict.agrees_at_view = agrees_at_view(sides, verdict);
  if (!sides.impact || verdict.hit != sides.impact->body) return;
  verdict.distance = sides.impact->distance;
  verdict.point = sides.impact->point;
  verdict.behind_cover =
      !verdict.lost &&
      cover_of(sides.past, sides.shot, sides.server, *sides.impact, sides.rewind.used_ms).has_value();
}

Verdict judge_on_the_logs(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy,
                          const TheoryRef& theory) {
  const Assumptions assumed = theory ? assumptions_for(recording, shot, *theory) : Assumptions{};
  const Sides sides(recording, shot, policy, assumed);
  Verdict verdict = facts_of(sides);
  verdict.theory = theory;
  if (theory && verdict.target) verdict.target_rtt_ms = theory->pings.of(*verdict.target, shot.tick);
  if (!can_be_tested(shot)) {
    judge_as_reported(sides, verdict);
    return verdict;
  }
  measure(sides, verdict);
  std::optional<CauseStory> story;
  if (verdict.disputed() && sides.flight) {
    const FlightDiagnosis diagnosis = find_flight_cause(sides);
    verdict.cause = diagnosis.cause;
    story = flight_story(sides, diagnosis, *verdict.target);
  } else if (verdict.disputed()) {
    const Diagnosis diagnosis = find_cause(sides);
    verdict.cause = diagnosis.cause;
    story = cause_story(sides, diagnosis, verdict.outcome, *verdict.target);
  }
  if (story) verdict.symptom = story->symptom;
  verdict.explanation = explain(sides, verdict, story ? story->text : "");
  const auto cause_under = [&](const Assumptions& others) {
    const Sides again(recording, shot, policy, others);
    if (outcome_of(again.claim, again.decision) == Outcome::agreed) return verdict.cause;
    return again.flight ? find_flight_cause(again).cause : find_cause(again).cause;
  };
  if (theory && !time_on_other_clock(sides)) weigh_inferences(sides, assumed, *theory, cause_under, verdict);
  return verdict;
}

}  // namespace

const char* Verdict::result_text() const {
  if (outcome == Outcome::unknown) return hit ? "hit" : "miss";
  return claimed_part.empty() ? name_of(outcome) : "other part";
}

Verdict judge(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy,
              TheoryRef theory) {
  if (Progress unwatched; !theory && !policy) theory = theory_of(recording, std::span(&shot, 1), unwatched);
  Verdict verdict = judge_on_the_logs(recording, shot, policy, policy ? nullptr : theory);
  if (verdict.disputed() && shot.join && shot.join->from_another_match) {
    verdict.cause = Cause::unexplained;
    verdict.symptom = {};
    verdict.explanation =
        "Most attacks in the log of " + shot.join->peer +
        " start far from the server's of the same keys, and point elsewhere. That log is likely "
        "from another match or run, so this dispute may not be real.";
  }
  return verdict;
}

std::vector<Verdict> judge_all(const Recording& recording, std::span<const Shot> shots,
                               const std::optional<Policy>& policy, Progress& progress, TheoryRef theory) {
  if (!theory && !policy) theory = theory_of(recording, shots, progress);
  std::vector<Verdict> verdicts;
  verdicts.reserve(shots.size());
  for (const Shot& shot : shots) {
    progress.report(static_cast<double>(verdicts.size()), static_cast<double>(shots.size()));
    verdicts.push_back(judge(recording, shot, policy, theory));
  }
  return verdicts;
}

}  // namespace tickscope
