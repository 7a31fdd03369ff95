#include "engine/analysis/shots/flight/flight_cause.h"

namespace tickscope {
namespace {

/// A static body that the server's path goes through where the shooter's projectile ended.
std::optional<BodyId> wall_stepped_over(const Sides& sides) {
  const FlightLog& log = sides.flight->log();
  if (log.client.steps.size() < 2 || log.client_inferred) return std::nullopt;
  const double ended_ms = log.client.duration_ms();
  const double step_ms = ended_ms - log.client.steps[log.client.steps.size() - 2].ms;
  if (ended_ms + step_ms >= log.server.duration_ms()) return std::nullopt;
  Ray ray = sides.tested.ray;
  const Ray line = ray_between(log.server.at(ended_ms - step_ms), log.server.at(ended_ms + step_ms));
  std::tie(ray.origin, ray.direction, ray.range) = std::tie(line.origin, line.direction, line.range);
  ray.radius = log.server.radius;
  NearestHit nearest(ray);
  for (const Target& target : sides.server.targets()) {
    if (target.def->is_static()) nearest.test(*target.def, target.pose);
  }
  return nearest.result() ? std::optional(nearest.result()->body) : std::nullopt;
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
  if (sides.lost()) return diagnosis;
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
    if (diagnosis.graze ? !settles_firmly(diagnosis.after) : !settles(diagnosis.after)) continue;
    if (cause == Cause::ray) diagnosis.wall = wall_stepped_over(sides);
    return conclude(diagnosis.wall ? Cause::stepped_over : cause);
  }
  diagnosis.before = diagnosis.after;
  return diagnosis;
}

}  // namespace tickscope
