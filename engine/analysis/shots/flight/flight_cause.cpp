#include "engine/analysis/shots/flight/flight_cause.h"

namespace tickscope {
namespace {

/// A static body that the server's path goes on through, where the shooter's projectile ended.
void find_wall(const Sides& sides, FlightDiagnosis& diagnosis) {
  const FlightLog& log = sides.flight->log();
  const double ended_ms = log.client.duration_ms();
  if (log.client_inferred || log.client.cut_short || ended_ms >= sides.flight->path({}).duration_ms()) return;
  const double around_ms = 2 * std::max(log.client.step_ms, log.server.step_ms);
  const auto wall_on = [&](Vec2d from, Vec2d to) {
    Ray ray = sides.tested.ray;
    const Ray line = ray_between(from, to);
    std::tie(ray.origin, ray.direction, ray.range) = std::tie(line.origin, line.direction, line.range);
    ray.radius = log.server.radius;
    NearestHit nearest(ray);
    for (const Target& target : sides.server.targets()) {
      if (target.def->is_static()) nearest.test(*target.def, target.pose);
    }
    return nearest.result() ? std::optional(nearest.result()->body) : std::nullopt;
  };
  const Path& path = sides.flight->path({});
  for (std::size_t i = 1; i < path.steps.size(); ++i) {
    if (std::abs(path.steps[i].ms - ended_ms) > around_ms) continue;
    const Vec2d place = widen(path.steps[i].position);
    if (!diagnosis.wall) diagnosis.wall = wall_on(widen(path.steps[i - 1].position), place);
    if (diagnosis.wall && wall_on(place, place) == diagnosis.wall) diagnosis.touches_wall = true;
  }
}

/// Whether the step from one test to the other changed more than the rounding of the logs.
bool is_real_change(const Sides& sides, Cause cause, const FlightTest& before, const FlightTest& after) {
  const Flight& flight = *sides.flight;
  if (cause == Cause::clamped || cause == Cause::history_gap || cause == Cause::rewind_time) return true;
  const double noise = 5 * sides.past.margin_at(sides.shot.origin);
  if (cause == Cause::ray) {
    const Path& server = flight.path(before);
    const Path& client = flight.path(after);
    const double both_ms = std::min(server.duration_ms(), client.duration_ms());
    return std::abs(server.duration_ms() - client.duration_ms()) >
               2 * std::max(server.step_ms, client.step_ms) ||
           std::abs(server.radius - client.radius) > noise || length(server.at(0) - client.at(0)) > noise ||
           length(server.at(both_ms) - client.at(both_ms)) > noise;
  }
  Calls met = flight.calls(before);
  std::ranges::copy(flight.calls(after), std::back_inserter(met));
  return std::ranges::any_of(met, [&](const Call& call) {
    const std::optional<Encounter> one = flight.encounter(before, *call.body);
    const std::optional<Encounter> other = flight.encounter(after, *call.body);
    if (!one || !other) return true;
    const double ms = one->approach.gap == 0 ? one->ms : other->ms;
    const Moment first = flight.world(before, ms);
    const Moment second = flight.world(after, ms);
    const Target* a = first.find(*call.body);
    const Target* b = second.find(*call.body);
    if (a == nullptr || b == nullptr) return true;
    return length(a->pose.position - b->pose.position) +
                   std::abs(shorter_arc(a->pose.angle, b->pose.angle)) * a->reach >
               noise ||
           !sides.past.same_hitboxes(a->def->shapes, b->def->shapes);
  });
}

/// False if the difference that `cause` names is plainly not there.
bool take_away_from_flight(const Sides& sides, Cause cause, FlightTest& test) {
  const Rewind& rewind = sides.rewind;
  const FlightLog& log = sides.flight->log();
  const auto move_to = [&](double time_ms) {
    return std::abs(std::exchange(test.time_ms, time_ms) - time_ms) > 0.5;
  };
  switch (cause) {
    case Cause::clamped: return rewind.clamp == Clamp::max_rewind && move_to(rewind.requested_ms);
    case Cause::history_gap: return rewind.clamp == Clamp::history && move_to(rewind.requested_ms);
    case Cause::rewind_time: return move_to(sides.client_ms);
    case Cause::not_rewound: return std::exchange(test.pins, false);
    case Cause::shape: return test.client_shapes = !log.drawn.empty();
    case Cause::client_path: return test.client_poses = !log.drawn.empty();
    default: return test.client_path = !log.client.steps.empty();
  }
}

}  // namespace

FlightDiagnosis find_flight_cause(const Sides& sides) {
  const FlightTest swept{sides.rewind.used_ms};
  FlightDiagnosis diagnosis{.before = swept, .after = swept};
  if (sides.lost() || sides.flight->log().is_too_short()) return diagnosis;
  const auto settles = [&](const FlightTest& test) {
    return outcome_of(sides.claim, sides.narrowed(sides.flight->calls(test))) == Outcome::agreed;
  };
  // A game may move its projectiles before its players or after them.
  const auto settles_firmly = [&](FlightTest test) {
    const double tick_ms = sides.past.header().tick_ms();
    return std::ranges::all_of(std::array{-tick_ms, 0.0, tick_ms},
                               [&, from_ms = test.time_ms](double off_ms) {
                                 test.time_ms = from_ms + off_ms;
                                 return settles(test);
                               });
  };
  const auto conclude = [&](Cause cause) {
    diagnosis.cause = cause;
    return diagnosis;
  };

  const FlightTest stepwise{.time_ms = swept.time_ms, .steps_only = true};
  const bool steps_only = sides.test.rules.steps_only;
  if (settles(swept)) {
    if (sides.test.rules.as_point && !settles({.time_ms = swept.time_ms, .as_point = true}))
      return conclude(Cause::server_query);
    const bool firm = settles_firmly(swept);
    if ((firm || steps_only) && !settles(stepwise)) {
      diagnosis.before = stepwise;
      return conclude(Cause::stepped_over);
    }
    if (firm) return conclude(Cause::server_query);
    diagnosis.graze = true;
  }
  // The client runs the same game, so what it missed it may have stepped over too.
  diagnosis.after.steps_only = steps_only && !sides.claim->counts();
  for (const Cause cause : {Cause::clamped, Cause::history_gap, Cause::rewind_time, Cause::not_rewound,
                            Cause::shape, Cause::client_path, Cause::ray}) {
    diagnosis.before = diagnosis.after;
    if (!take_away_from_flight(sides, cause, diagnosis.after)) continue;
    if (!settles(diagnosis.after) || (diagnosis.graze && !settles_firmly(diagnosis.after))) continue;
    if (cause == Cause::ray) find_wall(sides, diagnosis);
    if (diagnosis.wall) return conclude(diagnosis.touches_wall ? Cause::server_query : Cause::stepped_over);
    if (is_real_change(sides, cause, diagnosis.before, diagnosis.after)) return conclude(cause);
    diagnosis.graze = true;
  }
  diagnosis.before = diagnosis.after;
  return diagnosis;
}

}  // namespace tickscope
