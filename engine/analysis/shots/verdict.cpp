#include "engine/analysis/shots/verdict.h"

#include "engine/analysis/shots/cover.h"
#include "engine/analysis/shots/explanation.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/reported.h"
#include "engine/analysis/shots/suspicion.h"

namespace tickscope {
namespace {

std::optional<BodyId> most_nearly_hit(const Ray& ray, const Moment& world) {
  std::optional<BodyId> best;
  std::pair<double, double> least{std::numeric_limits<double>::infinity(), 0};
  for (const Target& target : world.targets()) {
    if (target.def->is_static() || !ray.tests(*target.def)) continue;
    const Vec2d center = widen(target.pose.position);
    const double aside = length(nearest_on_segment(center, ray.origin, ray.at(ray.range)) - center);
    if (aside - target.reach - ray.radius > least.first) continue;
    const std::optional<Approach> approach = closest_approach(ray, target);
    if (!approach) continue;
    if (const std::pair rank{approach->gap, length(approach->on_ray - ray.origin)}; rank < least) {
      least = rank;
      best = target.def->id;
    }
  }
  return best;
}

std::optional<BodyId> target_of(const Sides& sides) {
  if (sides.claim && sides.claim->counts()) return sides.claim->body;
  if (sides.decision.counts()) return sides.decision.body;
  if (!sides.shot.attack.is_ray()) return std::nullopt;
  return sides.claim ? most_nearly_hit(client_ray(sides.shot), sides.client)
                     : most_nearly_hit(server_ray(sides.shot), sides.server);
}

std::optional<double> displacement_of(const Sides& sides, BodyId id) {
  const Target* drawn = sides.client.find(id);
  const Target* tested = sides.server.find(id);
  if (drawn == nullptr || tested == nullptr || !is_finite(drawn->pose) || !is_finite(tested->pose))
    return std::nullopt;
  return length(widen(drawn->pose.position) - widen(tested->pose.position));
}

Verdict judge_on_the_logs(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy) {
  const Sides sides(recording, shot, policy);
  Verdict verdict{.id = shot.id,
                  .tick = shot.tick,
                  .shooter = shot.shooter,
                  .shooter_name = sides.label(shot.shooter),
                  .now_ms = sides.past.now_ms(),
                  .client_ms = sides.client_ms,
                  .rtt_ms = shot.rtt_ms,
                  .interp_ms = shot.interp_ms,
                  .rewind = sides.rewind,
                  .hit = sides.decision.body,
                  .part = sides.impact ? sides.decision.part : "",
                  .outcome = outcome_of(sides.claim, sides.decision),
                  .target = target_of(sides),
                  .lost = sides.lost(),
                  .ids = shot.join ? shot.join->ids : recording.shared_ids(),
                  .attack = shot.attack,
                  .view_ms = shot.view_ms};
  if (verdict.hit) {
    verdict.hit_name = sides.label(*verdict.hit);
    verdict.hits = {*verdict.hit};
  }
  if (verdict.target) verdict.target_name = sides.label(*verdict.target);
  if (shot.join) {
    verdict.peer = shot.join->peer;
    verdict.inferred = shot.join->inferred;
    verdict.rtt_known = shot.join->rtt_known;
    verdict.tested =
        shot.join->arrival == ShotJoin::Arrival::answered && !(shot.server && shot.server->refused);
    if (!verdict.tested) verdict.rewind.clamp = Clamp::none;
    if (sides.report != nullptr && shot.join->server_hits) verdict.hits = *shot.join->server_hits;
  }
  if (!is_judged_by_ray(shot)) {
    verdict.part = sides.decision.part;
    judge_as_reported(sides, verdict);
    return verdict;
  }
  verdict.suspicions = suspicions_of(sides);
  if (shot.view_ms) verdict.time_error_ms = sides.rewind.used_ms - *shot.view_ms;
  if (verdict.target) verdict.displacement = displacement_of(sides, *verdict.target);
  if (sides.impact) {
    verdict.distance = sides.impact->distance;
    verdict.point = sides.impact->point;
    verdict.behind_cover =
        cover_of(sides.past, shot, sides.server, *sides.impact, sides.rewind.used_ms).has_value();
  }
  std::optional<Diagnosis> diagnosis;
  if (verdict.disputed()) {
    diagnosis = find_cause(sides);
    verdict.cause = diagnosis->cause;
  }
  verdict.explanation = explain(sides, verdict, diagnosis);
  return verdict;
}

}  // namespace

Verdict judge(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy) {
  Verdict verdict = judge_on_the_logs(recording, shot, policy);
  if (verdict.disputed() && shot.join && shot.join->from_another_match) {
    verdict.cause = Cause::unexplained;
    verdict.explanation =
        "Most attacks in the log of " + shot.join->peer +
        " start far from the server's of the same keys, and point elsewhere. That log is likely "
        "from another match or run, so this dispute may not be real.";
  }
  return verdict;
}

std::vector<Verdict> judge_all(const Recording& recording, std::span<const Shot> shots,
                               const std::optional<Policy>& policy, Progress& progress) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(shots.size());
  for (const Shot& shot : shots) {
    progress.report(static_cast<double>(verdicts.size()), static_cast<double>(shots.size()));
    verdicts.push_back(judge(recording, shot, policy));
  }
  return verdicts;
}

}  // namespace tickscope
