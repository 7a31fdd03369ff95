#include "engine/analysis/shots/focus.h"

#include "engine/analysis/shots/join.h"
#include "engine/model/namesakes.h"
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
      std::min({verdict.client_ms, verdict.rewind.used_ms, full_rtt_ms(shot, verdict.now_ms),
                shot.join ? shot.join->fired_ms.value_or(verdict.now_ms) : verdict.now_ms});
  const double age_ms = std::clamp(verdict.now_ms - oldest_ms, 4 * recording.header().tick_ms(),
                                   std::max(longest_ms, 4 * recording.header().tick_ms()));
  window = {verdict.now_ms - 1.35 * age_ms, verdict.now_ms};
  // With no shot, the present is only the start of the tick in which it was due.
  if (shot.join && shot.join->fired_ms && shot.join->arrival != ShotJoin::Arrival::answered)
    window.to_ms = std::clamp(*shot.join->fired_ms + verdict.rtt_ms / 2, window.to_ms, window.to_ms + age_ms);
  if (verdict.target) spans = hit_spans(recording, shot, *verdict.target, window);
  find_involved();
}

void ShotFocus::gather_fan(const Recording& recording, std::span<const Shot> shots) {
  fan.clear();
  for (const Shot& pellet : pellets_with(shot, shots))
    fan.push_back({pellet, judge(recording, pellet, policy, verdict.theory)});
  trace_fan(recording);
  find_involved();
}

void ShotFocus::trace_fan(const Recording& recording) {
  for (Pellet& pellet : fan) {
    const ShotViews own = views_of(recording, pellet.shot, policy, trial_ms, verdict.theory);
    const auto scores = [&](Side side) {
      const auto hits = reported_hits(pellet.shot, pellet.verdict, side);
      return hits && std::ranges::any_of(*hits, [&](BodyId id) {
               const Target* body = world_of(own, side).find(id);
               return body == nullptr || !body->def->is_static();
             });
    };
    pellet.client = Trace::of(pellet.shot, pellet.verdict, own, Side::client, false);
    pellet.server = Trace::of(pellet.shot, pellet.verdict, own, Side::server, trial_ms.has_value());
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
  views = views_of(recording, shot, policy, trial_ms, verdict.theory);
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
          shot.attack.projectile && shot.join ? std::max(shot.tick, shot.join->last_tick) : shot.tick};
}

std::string ShotFocus::title() const {
  const char* result = !verdict.claimed_part.empty()         ? "hit another part"
                       : verdict.outcome != Outcome::unknown ? name_of(verdict.outcome)
                       : verdict.hit                         ? "hit"
                                                             : "missed";
  return "Shot " + verdict.ids->text(shot.id) + " by " + verdict.shooter_name + ": " + result;
}

std::optional<Approach> ShotFocus::approach(Side side) const {
  if (side == Side::client) return views.client_approach;
  return verdict.tested ? views.server_approach : std::nullopt;
}

std::optional<std::array<Vec2d, 2>> ShotFocus::step_over() const {
  const FlightView* flight = flight_of(views, Side::server);
  if (verdict.cause != Cause::stepped_over || trial_ms || flight == nullptr || !flight->place)
    return std::nullopt;
  // Its place is where it first touched the target, which may be at the very end of the step before.
  std::vector<Vec2d> points = flight->path;
  points.insert(points.end(), flight->onward.begin(), flight->onward.end());
  std::optional<std::array<Vec2d, 2>> nearest;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double aside =
        length(nearest_on_segment(*flight->place, points[i - 1], points[i]) - *flight->place);
    if (aside > least || points[i - 1] == points[i]) continue;
    least = aside;
    nearest = {points[i - 1], points[i]};
  }
  return nearest;
}

std::optional<double> ShotFocus::target_range() const {
  if (!verdict.target) return std::nullopt;
  if (shot.attack.is_ray() && verdict.hit == verdict.target && verdict.distance) return verdict.distance;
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
    const Target* target = moment->find(id);
    if (target == nullptr || target->def->name.empty()) continue;
    const std::string& name = target->def->name;
    const auto is_namesake = [&](const Target& other) {
      return other.def->id != id && other.def->name == name;
    };
    return std::ranges::any_of(moment->targets(), is_namesake) ? name_with_id(name, verdict.ids->text(id))
                                                               : name;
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
