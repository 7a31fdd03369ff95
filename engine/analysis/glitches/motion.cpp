// What one body's own path shows: shaking, a capped speed, and NaN.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// Reversals further apart are a swing or a bounce.
constexpr double reversal_seconds = 0.07;
constexpr int least_reversals = 8;
/// Box2D's b2_maxRotation, for one step.
constexpr double most_turn = std::numbers::pi / 2;

bool is_at(double value, double limit) { return std::abs(value - limit) < 2e-6 * limit; }

Story story_of_jitter(const Step& step, const Body& body, double mean, double rate) {
  const std::string what = fmt::format("{} shook by {}, turning back {:.0f} times a second", step.label(body),
                                       step.distance(mean), rate);
  if (step.traits.solver == Solver::unknown)
    return {what, "look for code that overshoots its aim, or that pushes it back and forth"};

  const char* usual = body.jointed ? step.advice().for_joints : step.advice().for_contacts;
  if (std::optional<Story> story = story_of_load(step, body, what, usual)) return std::move(*story);
  const bool bounces =
      std::ranges::any_of(body.def().shapes, [](const Shape& shape) { return shape.restitution > 0; });
  if (!bounces || body.jointed) return {what, usual};
  const bool has_threshold = is_a_box2d(step.traits.solver);
  return {what,
          has_threshold ? "raise the restitution threshold, or lower its restitution" : "let it bounce less"};
}

}  // namespace

void find_jitter(Step& step, Episodes& episodes) {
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
    episodes.add(step, {GlitchKind::jitter,
                        key_of(step.bodies[body.assembly]),
                        shake.since,
                        {body.id},
                        mean,
                        body.to.center,
                        [&] { return story_of_jitter(step, body, mean, shake.reversals / seconds); }});
  }
}

void find_speed_clamps(Step& step, Episodes& episodes) {
  // A threshold that the user has set outranks what is known of the engine.
  const bool is_given = step.limits.clamp_distance != GlitchThresholds{}.clamp_distance;
  if (step.traits.speed_limit == SpeedLimit::none && !is_given) return;
  const bool per_second = step.traits.speed_limit == SpeedLimit::per_second;
  const double usual_top = per_second && !is_given ? 400 : step.limits.clamp_distance * step.tick_hz;
  const double top_spin = (per_second ? most_turn / 2 : most_turn) * step.tick_hz;
  for (Body& body : step.bodies) {
    const bool was_clamped = std::exchange(body.memory.clamped, false);
    if (body.def().is_static() || !body.to.finite || !body.to.measured || body.memory.gone) continue;
    const double speed = length(body.to.velocity);
    // Box2D takes a game's units for metres, unless it was built for others.
    const double own_top = usual_top / step.units_per_meter;
    const double top_speed = is_a_box2d(step.traits.solver) && is_at(speed, own_top) ? own_top : usual_top;
    // An engine may cap the move and leave the velocity be.
    const bool held_back =
        !step.traits.only_physics && body.age > 0 && speed > 1.05 * top_speed &&
        std::abs(length(body.to.center - body.from.center) / step.seconds / top_speed - 1) < 1e-3;
    const bool too_fast = is_at(speed, top_speed) || held_back;
    if (!too_fast && !is_at(std::abs(body.to.spin), top_spin)) continue;
    if (was_clamped) {
      body.memory.clamped = true;
      episodes.extend(step, GlitchKind::speed_clamp, key_of(body));
      continue;
    }
    // A body that was given exactly the top speed has lost nothing.
    const double top = too_fast ? top_speed : top_spin;
    const double had = too_fast ? length(body.from.velocity) : std::abs(body.from.spin);
    const bool spawned = step.traits.only_physics && body.age == 0 && step.frame.tick != step.before &&
                         (too_fast ? length(widen(body.def().velocity)) : std::abs(body.def().spin)) > top;
    // A recorder may see no speed but the one that its engine has cut. A game with no such engine may just
    // have chosen that speed.
    const bool by_engine = too_fast && !step.gravity && step.traits.solver != Solver::unknown;
    if (!spawned && !(by_engine && (body.age == 0 || !is_at(had, top))) &&
        (is_at(had, top) || (!step.traits.only_physics && had < 0.9 * top)))
      continue;
    // Any small thing that is struck off-centre spins up to the limit, and no one misses the rest.
    const bool driven = body.age <= 1 || body.pushed || (body.jointed && step.islands[body.island].powered);
    if (!too_fast && !driven) continue;
    body.memory.clamped = true;
    const std::string cut = had > top * 1.001 && too_fast ? ", down from " + step.speed(had) : "";
    const std::string limit = too_fast ? step.speed(top) + cut : fmt::format("{:.3g} rad/s", top);
    episodes.add(step,
                 {GlitchKind::speed_clamp,
                  key_of(body),
                  step.before,
                  {body.id},
                  std::max(had, top) / (too_fast ? 1 : step.units_per_meter),
                  body.from.center,
                  [&] {
                    return Story{
                        fmt::format("{} was held to the engine's limit of {}", step.label(body), limit),
                        !too_fast ? "shorten the step, or turn only its picture so fast"
                        : per_second
                            ? "raise that limit, scale the world down, or use a ray for so fast a thing"
                            : "shorten the step, scale the world down, or use a ray for so fast a thing"};
                  }});
  }
}

void find_non_finite(const Step& step, Episodes& episodes) {
  for (const Body& body : step.bodies) {
    if (body.to.finite) continue;
    if (!body.from.finite && body.jumped <= step.before) {
      episodes.extend(step, GlitchKind::non_finite, key_of(body));
      continue;
    }
    const char* what = is_finite(body.to.center) ? "velocity" : "pose";
    Episode& episode = episodes.add(
        step,
        {GlitchKind::non_finite,
         key_of(body),
         step.frame.tick,
         {body.id},
         0,
         body.from.finite ? std::optional(body.from.center) : std::nullopt,
         [&] {
           return Story{
               fmt::format("the {} of {} is not a finite number", what, step.label(body)),
               "look for a huge force or speed, a division by zero, or a zero vector that was normalised"};
         }});
    episode.stream = static_cast<std::uint64_t>(raw(step.frame.tick));
  }
}

}  // namespace tickscope::glitches
