// What one body's own path shows: shaking, a capped speed, leaving the world, and NaN.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// Reversals further apart are a swing or a bounce.
constexpr double reversal_seconds = 0.07;
constexpr int least_reversals = 8;
/// Box2D's b2_maxRotation, for one step.
constexpr double most_turn = std::numbers::pi / 2;
/// Out here a float no longer holds millimetres.
constexpr double farthest = 10'000;
/// Faster than anyone runs.
constexpr double falling_speed = 10;

bool is_at(double value, double limit) { return std::abs(value - limit) < 2e-6 * limit; }

/// Whether scenery lies on all four sides of the point.
bool is_walled_in(const Step& step, Vec2d point) {
  const std::array<Box, 4> rays{Box{{-Box::far, point.y}, point}, Box{point, {Box::far, point.y}},
                                Box{{point.x, -Box::far}, point}, Box{point, {point.x, Box::far}}};
  std::array<bool, 4> blocked{};
  for (const Body& wall : step.bodies) {
    if (wall.dynamic()) continue;
    for (const Piece& piece : wall.solid->pieces) {
      Box box;
      for (const Vec2d corner : piece.points)
        box.add(Box::around(wall.to.place.to_world(corner), piece.radius));
      if (box.meets({point, point})) continue;
      for (std::size_t i = 0; i < rays.size(); ++i) blocked[i] = blocked[i] || box.meets(rays[i]);
    }
  }
  return blocked == std::array{true, true, true, true};
}

/// Whether a body that is `away` from the world will not come back.
bool is_lost(const Step& step, Body& body, Vec2d away) {
  if (length(away) > farthest) return true;
  const Vec2d pull = step.gravity_on(body);
  const Vec2d down = step.gravity ? normalized(pull) : step.down;
  const bool below = dot(away, down) - body.solid->reach > step.limits.world_margin;
  if (pull != Vec2d{}) return below && dot(body.to.velocity, down) > 0;
  // With no word of gravity, a fall must be told from a walk to the south.
  const bool plunging = body.memory.falling > 0.4 && dot(body.to.velocity, down) > falling_speed;
  const bool deep = body.memory.stood && dot(away, down) > 20 * step.limits.world_margin;
  if (below && (plunging || deep)) return true;
  if (!body.memory.walled_in) body.memory.walled_in = is_walled_in(step, *body.memory.home);
  return *body.memory.walled_in;
}

}  // namespace

void find_jitter(Step& step, GlitchList& findings) {
  for (Body& body : step.bodies) {
    if (!body.dynamic()) continue;
    auto& shake = body.memory.shake;
    const Island& island = step.islands[body.island];
    const Vec2d move = body.to.center - body.from.center;
    const double turn =
        body.solid->round ? 0 : shorter_arc(body.from.angle, body.to.angle) * body.solid->reach;
    const double size = std::sqrt(dot(move, move) + turn * turn);
    if (body.age == 0 || island.handled || island.powered || size > std::max(body.solid->reach, 0.1)) {
      shake = {};
      continue;
    }
    if (size < step.limits.jitter_distance) continue;
    const bool reversed = dot(move, shake.move) + turn * shake.turn < 0;
    shake.move = move;
    shake.turn = turn;
    if (!reversed) continue;
    if (shake.reversals == 0 ||
        (shake.latest < step.before && step.seconds_since(shake.latest) > reversal_seconds))
      shake = {.move = move, .turn = turn, .since = step.before};
    shake.latest = step.frame.tick;
    shake.total += size;
    const double seconds = step.seconds_since(shake.since);
    if (++shake.reversals < least_reversals || seconds < step.limits.jitter_seconds * island.patience())
      continue;
    const double mean = shake.total / shake.reversals;
    findings.add(step,
                 {GlitchKind::jitter,
                  key_of(step.bodies[body.assembly]),
                  shake.since,
                  {body.id},
                  mean,
                  body.to.center,
                  fmt::format("{} shook by {}, turning back {:.0f} times a second; bring masses closer, "
                              "add iterations, or raise the restitution threshold",
                              step.label(body), step.distance(mean), shake.reversals / seconds)});
  }
}

void find_speed_clamps(Step& step, GlitchList& findings) {
  // A threshold that the user has set outranks what is known of the engine.
  const bool is_given = step.limits.clamp_distance != GlitchThresholds{}.clamp_distance;
  if (step.traits.speed_limit == SpeedLimit::none && !is_given) return;
  const bool per_second = step.traits.speed_limit == SpeedLimit::per_second;
  const double top_speed = per_second && !is_given ? 400 : step.limits.clamp_distance * step.tick_hz;
  const double top_spin = (per_second ? most_turn / 2 : most_turn) * step.tick_hz;
  for (Body& body : step.bodies) {
    const bool was_clamped = std::exchange(body.memory.clamped, false);
    if (body.def().is_static() || !body.to.finite || !body.to.measured || body.memory.gone) continue;
    const double speed = length(body.to.velocity);
    // An engine may cap the move and leave the velocity be.
    const bool held_back =
        !step.traits.only_physics && body.age > 0 && speed > 1.05 * top_speed &&
        std::abs(length(body.to.center - body.from.center) / step.seconds / top_speed - 1) < 1e-3;
    const bool too_fast = is_at(speed, top_speed) || held_back;
    if (!too_fast && !is_at(std::abs(body.to.spin), top_spin)) continue;
    if (was_clamped) {
      body.memory.clamped = true;
      findings.extend(step, GlitchKind::speed_clamp, key_of(body));
      continue;
    }
    // A body that was given exactly the top speed has lost nothing.
    const double top = too_fast ? top_speed : top_spin;
    const double had = too_fast ? length(body.from.velocity) : std::abs(body.from.spin);
    const bool spawned = step.traits.only_physics && body.age == 0 && step.frame.tick != step.before &&
                         (too_fast ? length(widen(body.def().velocity)) : std::abs(body.def().spin)) > top;
    if (!spawned && (is_at(had, top) || (!step.traits.only_physics && had < 0.9 * top))) continue;
    // Any small thing that is struck off-centre spins up to the limit, and no one misses the rest.
    const bool driven = body.age <= 1 || body.pushed || (body.jointed && step.islands[body.island].powered);
    if (!too_fast && !driven) continue;
    body.memory.clamped = true;
    const std::string cut = had > top * 1.001 && too_fast ? ", down from " + step.speed(had) : "";
    const std::string limit = too_fast ? step.speed(top) + cut : fmt::format("{:.3g} rad/s", top);
    findings.add(step,
                 {GlitchKind::speed_clamp,
                  key_of(body),
                  step.before,
                  {body.id},
                  std::max(had, top) / (too_fast ? 1 : step.units_per_meter),
                  body.from.center,
                  fmt::format("{} was held to the engine's limit of {}; shorten the step, scale the world "
                              "down, or use a ray for so fast a thing",
                              step.label(body), limit)});
  }
}

void find_escapes(Step& step, GlitchList& findings) {
  if (step.world.empty()) return;
  for (Body& body : step.bodies) {
    if (!body.dynamic() || !body.to.finite || !body.def().enabled) continue;
    const Vec2d away = step.world.offset_to(body.to.center);
    const double distance = length(away) - body.solid->reach;
    const Island& island = step.islands[body.island];
    body.memory.stood |= island.supported;
    if (island.supported || dot(body.to.velocity, step.down) <= 0) {
      body.memory.falling = 0;
    } else if (body.has_history() && dot(body.to.velocity - body.from.velocity, step.down) > step.seconds) {
      body.memory.falling += step.seconds;
    }
    if (island.supported || distance <= step.limits.world_margin) {
      if (std::exchange(body.memory.gone, false)) findings.withdraw(GlitchKind::out_of_world, key_of(body));
    } else if (body.memory.gone) {
      findings.extend(step, GlitchKind::out_of_world, key_of(body));
    } else if (!body.pushed && is_lost(step, body, away)) {
      body.memory.gone = true;
      findings.add(
          step,
          {GlitchKind::out_of_world,
           key_of(body),
           step.frame.tick,
           {body.id},
           distance,
           body.to.center,
           fmt::format("{} left the world: it was {} beyond all of the scenery, at {}; close the "
                       "gap, or remove bodies that fall out",
                       step.label(body), step.distance(distance), step.speed(length(body.to.velocity)))});
    }
  }
}

void find_non_finite(const Step& step, GlitchList& findings) {
  for (const Body& body : step.bodies) {
    if (body.to.finite) continue;
    if (!body.from.finite && body.jumped <= step.before) {
      findings.extend(step, GlitchKind::non_finite, key_of(body));
      continue;
    }
    const char* what = is_finite(body.to.center) ? "velocity" : "pose";
    findings.add(step, {GlitchKind::non_finite,
                        key_of(body),
                        step.frame.tick,
                        {body.id},
                        0,
                        body.from.finite ? std::optional(body.from.center) : std::nullopt,
                        fmt::format("the {} of {} is not a finite number; look for a huge force or speed, a "
                                    "division by zero, or a zero vector that was normalised",
                                    what, step.label(body))});
  }
}

}  // namespace tickscope::glitches
