#include "engine/analysis/shots/flight/flight.h"

#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/view_time.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

/// A projectile that missed by a little in one test may hit this much later in another.
constexpr double flight_overrun_ms = 100;

double horizon_ms(const FlightLog& log, const Header& header) {
  return std::max(log.server.duration_ms(), log.client_duration_ms) +
         std::max(flight_overrun_ms, 2 * header.tick_ms());
}

bool is_named(const std::optional<ShotSide>& side, BodyId id) {
  return side && (side->hit == id || (side->hits && std::ranges::count(*side->hits, id) > 0));
}

}  // namespace

Flight::Flight(const Recording& recording, const Shot& shot)
    : shot_(&shot),
      log_(shot.join->flight.get()),
      now_ms_(shot.now_ms.value_or(recording.time_ms(shot.tick))),
      server_(log_->server.continued_to(horizon_ms(*log_, recording.header()), log_->client.speed)),
      client_(log_->client.continued_to(horizon_ms(*log_, recording.header()), log_->server.speed)),
      past_(
          recording,
          {.tick = std::min(
               recording.tick_at(now_ms_ + log_->server.lead_ms + horizon_ms(*log_, recording.header())) + 2,
               recording.ticks().last)}) {}

double Flight::time_for_view(double view_ms) const {
  return view_ms + (log_->client.steps.empty() ? 0 : log_->client.lead_ms - log_->server.lead_ms);
}

FlightTest Flight::client_test(double time_ms) const {
  return {.time_ms = time_ms,
          .pins = false,
          .client_shapes = true,
          .client_poses = true,
          .client_path = !client_.steps.empty()};
}

const Track* Flight::track_of(BodyId id) const {
  const auto found = std::ranges::find(log_->drawn, id, &Track::id);
  return found != log_->drawn.end() ? &*found : nullptr;
}

std::optional<Target> Flight::target_at(const FlightTest& test, BodyId id, double ms) const {
  std::optional<Target> target;
  Bracket bracket = past_.around(world_ms(test, ms));
  const LayoutBody* body = bracket.from->layout->find(id);
  if (body != nullptr && test.pins && !body->def->rewind) {
    bracket = past_.around(world_ms({.time_ms = now_ms_}, ms));
    body = bracket.from->layout->find(id);
  }
  if (body != nullptr) target = {body->def, *bracket.pose_of(id), body->reach};
  const Track* track = test.client_poses || test.client_shapes ? track_of(id) : nullptr;
  if (track == nullptr) return target;
  // A client may take a body away in the very frame in which it is hit.
  if (!track->def || (track->vanishes && ms > track->steps.back().ms + 2 * log_->client.step_ms))
    return test.client_poses ? std::nullopt : target;
  if (!target && !test.client_poses) return target;
  if (!target || test.client_shapes)
    target = {track->def, target ? target->pose : Pose{}, reach_of(track->def->shapes)};
  if (test.client_poses) target->pose = track->at(ms);
  return target;
}

bool Flight::can_hit(const BodyDef& body) const {
  return !log_->projectiles->contains(body.id) || is_named(shot_->client, body.id) ||
         is_named(shot_->server, body.id);
}

Ray Flight::step_ray(const FlightTest& test, Vec2d from, Vec2d to) const {
  Ray ray = (test.client_path ? client_query(*shot_) : server_query(*shot_)).ray;
  const Ray line = ray_between(from, to);
  std::tie(ray.origin, ray.direction, ray.range) = std::tie(line.origin, line.direction, line.range);
  if (ray.radius == 0) ray.radius = path(test).radius;
  if (test.as_point) ray.radius = 0;
  return ray;
}

/// `target` is the body at the end of the step.
std::optional<Hit> Flight::test_step(const FlightTest& test, std::size_t step, const Target& target) const {
  const Path& flown = path(test);
  const Path::Step& from = flown.steps[step > 0 ? step - 1 : 0];
  const Ray ray = step_ray(test, widen(from.position), widen(flown.steps[step].position));
  if (test.steps_only) {
    const Ray standing =
        step_ray(test, ray.at(ray.range - flown.half_length), ray.at(ray.range + flown.half_length));
    return cast(standing, std::span(&target, 1));
  }
  const std::optional<Target> before = target_at(test, target.def->id, from.ms);
  // A body that respawned or teleported did not pass through the places between.
  const auto life = [&](double ms) {
    const LayoutBody* body = past_.around(world_ms(test, ms)).from->layout->find(target.def->id);
    return body != nullptr ? body->jumped : Tick{};
  };
  const bool moved = before && life(from.ms) == life(flown.steps[step].ms);
  return sweep(ray, *target.def, moved ? before->pose : target.pose, target.pose);
}

Calls Flight::calls(const FlightTest& test) const {
  const Path& flown = path(test);
  const Path& logged = test.client_path ? log_->client : log_->server;
  const bool several = hits_several(*shot_);
  Calls calls;
  for (std::size_t step = 0; step < flown.steps.size(); ++step) {
    const double ms = flown.steps[step].ms;
    const Vec2d from = widen(flown.steps[step > 0 ? step - 1 : 0].position);
    const Vec2d to = widen(flown.steps[step].position);
    // Where the path is logged, it has already shown which walls stop it.
    const bool meets_walls = ms > logged.duration_ms() || (test.client_path && log_->client_inferred);
    std::vector<std::pair<double, Call>> met;
    const auto try_body = [&](BodyId id, const BodyRef& part = nullptr) {
      std::optional<Target> target = target_at(test, id, ms);
      if (target && part) target->def = part;
      if (!target || !can_hit(*target->def) || std::ranges::count(calls, id, &Call::body) > 0) return;
      if (const std::optional<Hit> hit = test_step(test, step, *target))
        met.emplace_back(hit->distance, Call{id, hit->shape->part, target->def->is_static()});
    };
    const auto frame = past_.around(world_ms(test, ms)).from;
    // No target is expected to cover more than this in a step.
    const double stride = 2 * past_.header().units_per_meter + flown.radius + flown.half_length;
    for (std::size_t slot = 0; slot < frame->states.size(); ++slot) {
      const LayoutBody& body = frame->bodies()[slot];
      const Vec2d center = widen(frame->states[slot].pose.position);
      if ((body.def->is_static() && !meets_walls) || track_of(body.id) != nullptr) continue;
      if (!body.def->rewind ||
          length(nearest_on_segment(center, from, to) - center) <= 2 * body.reach + stride)
        try_body(body.id);
    }
    if (meets_walls) {
      Ray swath = step_ray(test, from, to);
      swath.radius += stride;
      std::vector<BodyRef> walls;
      search_scenery(
          *frame->layout, [&](const Box& box) { return could_reach(swath, swath.range, box); },
          [&](const Target& wall) { walls.push_back(wall.def); });
      std::ranges::stable_sort(walls, {}, &BodyDef::id);
      for (const BodyRef& wall : walls) {
        if (track_of(wall->id) == nullptr) try_body(wall->id, wall);
      }
    }
    for (const Track& track : log_->drawn) try_body(track.id);
    std::ranges::stable_sort(met, {}, [](const auto& entry) { return entry.first; });
    for (auto& entry : met) {
      calls.push_back(std::move(entry.second));
      if (!several || calls.back().is_static) return calls;
    }
  }
  return calls;
}

std::optional<Encounter> Flight::encounter(const FlightTest& test, BodyId id) const {
  const Path& flown = path(test);
  double least = std::numeric_limits<double>::infinity();
  std::optional<double> nearest_ms;
  std::optional<Target> before;
  for (std::size_t step = 0; step < flown.steps.size() && least > 0; ++step) {
    const Path::Step& to = flown.steps[step];
    const std::optional<Target> after = target_at(test, id, to.ms);
    const std::optional<Target> start = std::exchange(before, after);
    if (!after) continue;
    const Path::Step& from = start && !test.steps_only ? flown.steps[step - 1] : to;
    // In the body's frame, as it stands at the end of the step.
    const Vec2d moved = &from != &to ? widen(after->pose.position) - widen(start->pose.position) : Vec2d{};
    const Ray ray = step_ray(test, widen(from.position) + moved, widen(to.position));
    const std::optional<Approach> approach = closest_approach(ray, *after);
    if (!approach || !(approach->gap < least)) continue;
    least = approach->gap;
    const double share = ray.range > 0 ? length(approach->on_ray - ray.origin) / ray.range : 1;
    nearest_ms = from.ms + (to.ms - from.ms) * share;
  }
  const std::optional<Target> target = nearest_ms ? target_at(test, id, *nearest_ms) : std::nullopt;
  if (!target) return std::nullopt;
  const Vec2d place = flown.at(*nearest_ms);
  const Ray standing = step_ray(test, place, place);
  Approach approach = closest_approach(standing, *target).value_or(Approach{0, place, place});
  approach.gap = std::max(0.0, least);
  if (approach.gap > 0) approach.on_ray += normalized(approach.on_body - place) * standing.radius;
  return Encounter{*nearest_ms, place, *target, approach};
}

std::optional<BodyId> Flight::most_nearly_hit(const FlightTest& test) const {
  if (!log_->drawn.empty()) return log_->drawn.front().id;
  const Ray filter = server_ray(*shot_);
  return nearest_to_path(past_.recording(), {.time_ms = test.time_ms}, log_->server, [&](BodyId id) {
    return id != filter.shooter && std::ranges::count(filter.ignore, id) == 0 &&
           !log_->projectiles->contains(id);
  });
}

Moment Flight::world(const FlightTest& test, double ms) const {
  Moment moment = past_.at(world_ms(test, ms));
  if (test.pins) moment.pin_unrewound(*past_.around(world_ms({.time_ms = now_ms_}, ms)).from);
  for (const Track& track : log_->drawn) {
    moment.remove(track.id);
    if (std::optional<Target> target = target_at(test, track.id, ms)) moment.put(std::move(*target));
  }
  return moment;
}

std::optional<double> Flight::time_of_meeting(BodyId id, double near_ms) const {
  const Track* track = track_of(id);
  const std::optional<Encounter> met =
      track != nullptr && track->def ? encounter(client_test(near_ms), id) : std::nullopt;
  if (!met) return std::nullopt;
  const Vec2d drawn = widen(met->target.pose.position);
  const double step_ms = std::max(1.0, past_.header().tick_ms() / 4);
  // Of two times at which it was there, the nearer to the one given wins.
  const double cost_per_ms = met->target.reach / view_search_ms;
  std::optional<double> best_ms;
  double least = met->target.reach;
  for (int i = 0; i * step_ms <= view_search_ms; ++i) {
    const double time_ms = now_ms_ - i * step_ms;
    const std::optional<Pose> pose = past_.around(world_ms({.time_ms = time_ms}, met->ms)).pose_of(id);
    if (!pose) continue;
    const double cost = length(widen(pose->position) - drawn) + cost_per_ms * std::abs(time_ms - near_ms);
    if (cost < least) std::tie(least, best_ms) = std::pair(cost, time_ms);
  }
  return best_ms;
}

bool Flight::lost(const FlightTest& test) const {
  return std::ranges::any_of(
      server_.steps, [&](const Path::Step& step) { return past_.around(world_ms(test, step.ms)).lost(); });
}

}  // namespace tickscope
