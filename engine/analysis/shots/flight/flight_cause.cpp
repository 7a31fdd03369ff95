#include "engine/analysis/shots/flight/flight_cause.h"

namespace tickscope {
namespace {

std::optional<BodyId> wall_between(const Sides& sides, Vec2d from, Vec2d to, double radius) {
  Ray ray = sides.tested.ray;
  const Ray line = ray_between(from, to);
  std::tie(ray.origin, ray.direction, ray.range, ray.radius) =
      std::tie(line.origin, line.direction, line.range, radius);
  const auto hit = sides.server.nearest(ray, [](const Target& target) { return target.def->is_static(); });
  return hit ? std::optional(hit->body) : std::nullopt;
}

/// Whether the two paths are the same, but for rounding, for as long as both last.
bool fly_alike(const Path& server, const Path& client, double noise) {
  // The last step may have been cut short.
  const double ms =
      std::max(0.0, std::min(server.duration_ms() - server.step_ms, client.duration_ms() - client.step_ms));
  return std::abs(server.radius - client.radius) <= noise && length(server.at(0) - client.at(0)) <= noise &&
         length(server.at(ms) - client.at(ms)) <= noise;
}

/// A static body that the server's projectile went through on its way to its hit, where the shooter's ended.
void find_wall(const Sides& sides, FlightDiagnosis& diagnosis) {
  const FlightLog& log = sides.flight->log();
  const Path& path = sides.flight->path({});
  const auto hit = sides.decision.counts() ? sides.flight->encounter(diagnosis.before, *sides.decision.body)
                                           : std::nullopt;
  if (!hit || log.client_inferred || log.client.cut_short ||
      !fly_alike(path, log.client, std::max<double>(path.radius, 0.05 * sides.past.header().units_per_meter)))
    return;
  const double around_ms = 2 * std::max(log.client.step_ms, log.server.step_ms);
  for (std::size_t i = 1; i < path.steps.size() && path.steps[i - 1].ms < hit->ms; ++i) {
    if (std::abs(path.steps[i].ms - log.client.duration_ms()) > around_ms) continue;
    const Vec2d place = path.at(std::min<double>(path.steps[i].ms, hit->ms));
    if (!diagnosis.wall) diagnosis.wall = wall_between(sides, widen(path.steps[i - 1].position), place, 0);
    if (diagnosis.wall && wall_between(sides, place, place, path.radius) == diagnosis.wall)
      diagnosis.touches_wall = true;
  }
}

/// Whether the shorter of two paths ends for no reason but its age. One that ends at a wall grazed it.
bool expires_early(const Sides& sides, const Path& server, const Path& client) {
  const double step_ms = std::max(server.step_ms, client.step_ms);
  const auto& [shorter, longer] =
      server.duration_ms() < client.duration_ms() ? std::tie(server, client) : std::tie(client, server);
  const double ended_ms = shorter.duration_ms();
  return longer.duration_ms() - ended_ms > 2 * step_ms &&
         !wall_between(sides, longer.at(ended_ms - step_ms), longer.at(ended_ms + step_ms),
                       2 * longer.radius);
}

/// Whether the step from one test to the other changed more than the rounding of the logs.
bool is_real_change(const Sides& sides, Cause cause, const FlightTest& before, const FlightTest& after) {
  const Flight& flight = *sides.flight;
  if (cause == Cause::clamped || cause == Cause::history_gap || cause == Cause::rewind_time) return true;
  const double noise = 5 * sides.past.margin_at(sides.shot.origin);
  if (cause == Cause::ray) {
    return !fly_alike(flight.path(before), flight.path(after), noise) ||
           expires_early(sides, flight.path(before), flight.path(after));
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
