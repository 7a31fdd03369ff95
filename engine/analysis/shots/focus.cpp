#include "engine/analysis/shots/focus.h"

#include "engine/analysis/shots/join.h"
#include "engine/model/outline.h"

namespace tickscope {

ShotFocus::ShotFocus(const Recording& recording, Shot chosen, std::optional<Policy> what_if,
                     std::shared_ptr<const Theory> theory)
    : shot(std::move(chosen)),
      policy(std::move(what_if)),
      rules(policy.value_or(recording.header().policy)),
      verdict(judge(recording, shot, policy, std::move(theory))),
      views(views_of(recording, shot, policy, {}, verdict.theory)) {
  constexpr double longest_ms = 10'000;
  const double oldest_ms =
      std::min({verdict.client_ms, verdict.rewind.used_ms, full_rtt_ms(shot, verdict.now_ms)});
  const double age_ms = std::clamp(verdict.now_ms - oldest_ms, 4 * recording.header().tick_ms(),
                                   std::max(longest_ms, 4 * recording.header().tick_ms()));
  window = {verdict.now_ms - 1.35 * age_ms, verdict.now_ms};
  if (verdict.target && is_judged_by_ray(shot)) spans = hit_spans(recording, shot, *verdict.target, window);
}

void ShotFocus::try_rewind(const Recording& recording, std::optional<double> time_ms) {
  trial_ms = time_ms ? std::optional(std::clamp(*time_ms, window.from_ms, window.to_ms)) : std::nullopt;
  views = views_of(recording, shot, policy, trial_ms, verdict.theory);
}

TickPlace ShotFocus::place_of(const Recording& recording, ShotMoment moment) const {
  const double time_ms = moment == ShotMoment::shooter_saw ? verdict.client_ms : server_ms();
  const Tick tick = recording.tick_at(time_ms);
  if (moment == ShotMoment::arrival || tick >= shot.tick) return {shot.tick};
  const double from_ms = recording.time_ms(tick);
  const double share = (time_ms - from_ms) / (recording.time_ms(tick + 1) - from_ms);
  constexpr double rounding = 1e-3;
  if (share > 1 - rounding) return {tick + 1};
  return {tick, share > rounding ? share : 0};
}

TickRange ShotFocus::stretch(const Recording& recording) const {
  return {std::min(place_of(recording, ShotMoment::shooter_saw).tick,
                   place_of(recording, ShotMoment::server_tested).tick),
          shot.tick};
}

std::string ShotFocus::title() const {
  const char* result = verdict.outcome != Outcome::unknown ? name_of(verdict.outcome)
                       : verdict.hit                       ? "hit"
                                                           : "missed";
  return "Shot " + verdict.ids->text(shot.id) + " by " + verdict.shooter_name + ": " + result;
}

Bounds ShotFocus::impact_bounds() const {
  Bounds bounds;
  for (const Moment* moment : {&views.client, &views.server, &views.present}) {
    const Target* target = verdict.target ? moment->find(*verdict.target) : nullptr;
    if (target == nullptr || target->def->is_static()) continue;
    // A target that has respawned far away is no part of the impact.
    if (moment == &views.present && !bounds.empty() &&
        length(target->pose.position - bounds.center()) > 10 * target->reach)
      continue;
    add_to_bounds(bounds, target->def->shapes, target->pose);
  }
  // If something on the server was in the way, that is the story.
  const auto& seen = views.client_hit;
  if (const auto& hit = views.server_hit;
      hit && seen && hit->body != seen->body && hit->distance < seen->distance) {
    for (const Moment* moment : {&views.client, &views.server}) {
      const Target* blocker = moment->find(hit->body);
      if (blocker != nullptr && !blocker->def->is_static())
        add_to_bounds(bounds, blocker->def->shapes, blocker->pose);
    }
    bounds.add(narrow(hit->point));
  }
  if (const auto approach = server_approach(); approach && !bounds.empty())
    bounds.add(narrow(approach->on_ray));
  if (bounds.empty()) {
    const double distance = views.server_hit ? views.server_hit->distance : shot.range;
    bounds.add(narrow(server_ray(shot).at(distance)),
               static_cast<float>(std::max(distance, shot.range * 0.1) * 0.1));
  }
  return bounds;
}

Bounds ShotFocus::whole_bounds() const {
  Bounds bounds = impact_bounds();
  // A point-blank shot still needs its surroundings.
  bounds.add(bounds.center(), length(bounds.size()));
  bounds.add(shot.origin);
  if (const Target* shooter = views.present.find(shot.shooter);
      shooter != nullptr && length(shooter->pose.position - shot.origin) < shot.range) {
    add_to_bounds(bounds, shooter->def->shapes, shooter->pose);
  }
  return bounds;
}

std::optional<Approach> ShotFocus::server_approach() const {
  const Target* target = verdict.target ? views.server.find(*verdict.target) : nullptr;
  if (target == nullptr || !is_judged_by_ray(shot)) return std::nullopt;
  const Ray ray = server_ray(shot);
  const auto whole = closest_approach(ray, *target);
  const bool aimed_at_part = whole && whole->gap == 0 && shot.client && shot.client->hit == verdict.target &&
                             !shot.client->part.empty();
  return aimed_at_part ? closest_approach(ray, *target, shot.client->part) : whole;
}

}  // namespace tickscope
