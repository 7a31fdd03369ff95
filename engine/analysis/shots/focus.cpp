#include "engine/analysis/shots/focus.h"

#include "engine/analysis/shots/join.h"
#include "engine/model/outline.h"

namespace tickscope {

ShotFocus::ShotFocus(const Recording& recording, Shot chosen, std::optional<Policy> what_if)
    : shot(std::move(chosen)),
      policy(std::move(what_if)),
      rules(policy.value_or(recording.header().policy)),
      verdict(judge(recording, shot, policy)),
      views(views_of(recording, shot, policy)) {
  constexpr double longest_ms = 10'000;
  const double oldest_ms =
      std::min({verdict.client_ms, verdict.rewind.used_ms, full_rtt_ms(shot, verdict.now_ms),
                shot.join ? shot.join->fired_ms.value_or(verdict.now_ms) : verdict.now_ms});
  const double age_ms = std::clamp(verdict.now_ms - oldest_ms, 4 * recording.header().tick_ms(),
                                   std::max(longest_ms, 4 * recording.header().tick_ms()));
  window = {verdict.now_ms - 1.35 * age_ms, verdict.now_ms};
  // With no shot, the present is only the start of the tick in which it was due.
  if (shot.join && shot.join->fired_ms && shot.join->arrival != ShotJoin::Arrival::answered)
    window.to_ms = std::clamp(*shot.join->fired_ms + verdict.rtt_ms / 2, window.to_ms, window.to_ms + age_ms);
  if (verdict.target && is_judged_by_ray(shot)) spans = hit_spans(recording, shot, *verdict.target, window);
  find_involved();
}

void ShotFocus::gather_fan(const Recording& recording, std::span<const Shot> shots) {
  fan.clear();
  for (const Shot& pellet : pellets_with(shot, shots))
    fan.push_back({pellet, judge(recording, pellet, policy)});
  trace_fan(recording);
  find_involved();
}

void ShotFocus::trace_fan(const Recording& recording) {
  for (Pellet& pellet : fan) {
    const ShotViews own = views_of(recording, pellet.shot, policy, trial_ms);
    const auto scores = [&](Side side) {
      const auto hits = reported_hits(pellet.shot, pellet.verdict, side);
      return hits && std::ranges::any_of(*hits, [&](BodyId id) {
               const Target* body = world_of(own, side).find(id);
               return body == nullptr || !body->def->is_static();
             });
    };
    pellet.client = Trace::of(pellet.shot, pellet.verdict, own, Side::client);
    pellet.server = Trace::of(pellet.shot, pellet.verdict, own, Side::server);
    pellet.client_hit = scores(Side::client);
    pellet.server_hit = trial_ms
                            ? std::ranges::count(pellet.server.strikes, false, &Trace::Strike::is_static) > 0
                            : scores(Side::server);
  }
}

void ShotFocus::find_involved() {
  involved_.clear();
  if (verdict.target) involved_.insert(*verdict.target);
  for (const Side side : {Side::client, Side::server}) {
    for (const BodyId id : reported_hits(shot, verdict, side).value_or(std::vector<BodyId>()))
      involved_.insert(id);
    for (const Trace::Strike& strike : trace(side).strikes) involved_.insert(strike.body);
    for (const Pellet& pellet : fan) {
      for (const Trace::Strike& strike : pellet.trace(side).strikes) involved_.insert(strike.body);
    }
  }
}

void ShotFocus::try_rewind(const Recording& recording, std::optional<double> time_ms) {
  trial_ms = time_ms ? std::optional(std::clamp(*time_ms, window.from_ms, window.to_ms)) : std::nullopt;
  views = views_of(recording, shot, policy, trial_ms);
  trace_fan(recording);
  find_involved();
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
  if (const auto nearest = approach(Side::server); nearest && !bounds.empty())
    bounds.add(narrow(nearest->on_ray));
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
  // A pellet that misses may fly on far beyond all that matters.
  const double far = target_range().value_or(shot.range) * 1.15;
  for (const Side side : {Side::client, Side::server}) {
    for (const Pellet& pellet : fan) {
      const std::vector<Vec2d>& path = pellet.trace(side).path;
      if (path.empty()) continue;
      const Vec2d way = path.back() - path.front();
      bounds.add(narrow(path.front() + normalized(way) * std::min(length(way), far)));
    }
    for (const BodyId id : involved_) {
      const Target* body = world_of(views, side).find(id);
      if (body != nullptr && !body->def->is_static()) add_to_bounds(bounds, body->def->shapes, body->pose);
    }
  }
  return bounds;
}

std::optional<Approach> ShotFocus::approach(Side side) const {
  const Target* target = verdict.target ? world_of(views, side).find(*verdict.target) : nullptr;
  if (target == nullptr || !shot.attack.is_ray() || (side == Side::server && !verdict.tested))
    return std::nullopt;
  const Ray ray = ray_of(shot, side);
  const auto whole = closest_approach(ray, *target);
  const bool aimed_at_part = side == Side::server && whole && whole->gap == 0 && shot.client &&
                             shot.client->hit == verdict.target && !shot.client->part.empty();
  return aimed_at_part ? closest_approach(ray, *target, shot.client->part) : whole;
}

std::optional<double> ShotFocus::target_range() const {
  if (!verdict.target) return std::nullopt;
  if (verdict.hit == verdict.target && verdict.distance) return verdict.distance;
  for (const Side side : {verdict.tested ? Side::server : Side::client, Side::client}) {
    const Target* target = world_of(views, side).find(*verdict.target);
    if (target == nullptr || !is_finite(target->pose)) continue;
    const Vec2d origin = TransformD(target->pose).to_local(ray_of(shot, side).origin);
    std::optional<double> least;
    for (const Shape& shape : target->def->shapes) {
      const double distance = distance_to(shape, origin);
      if (ray_of(shot, side).tests(shape) && std::isfinite(distance))
        least = std::min(distance, least.value_or(distance));
    }
    if (least) return least;
  }
  return std::nullopt;
}

std::string ShotFocus::label_of(BodyId id) const {
  for (const Moment* moment : {&views.server, &views.client, &views.present}) {
    if (const Target* target = moment->find(id); target != nullptr && !target->def->name.empty())
      return target->def->name;
  }
  return "body " + verdict.ids->text(id);
}

std::string ShotFocus::hits_text(std::span<const BodyId> hits, const std::string& part) const {
  if (hits.empty()) return "nothing";
  std::string text;
  for (std::size_t i = 0; i < hits.size(); ++i)
    text += (i == 0 ? "" : i + 1 == hits.size() ? " and " : ", ") + label_of(hits[i]);
  return hits.size() > 1 || part.empty() ? text : text + ", " + part;
}

}  // namespace tickscope
