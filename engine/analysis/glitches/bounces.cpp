// Bounces that an engine left out, because the bodies met too slowly.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// With less, no one waits for a bounce.
constexpr double least_restitution = 0.25;
/// A threshold is there to end the hops that would be lower than this.
constexpr double least_hop = 0.25;
/// Matter.js's Resolver._restingThresh is 2 pixels in a sixtieth of a second.
constexpr double matter_threshold = 120;
/// Matter.js takes several steps to stop a slow body, or holds it and leaves it its velocity.
constexpr double stopping_seconds = 0.15;

Vec2d velocity_at(const Motion& motion, Vec2d arm) {
  return motion.velocity + perpendicular(arm) * motion.spin;
}

/// How fast the two were coming together at the point, at one end of the step.
double closing_speed(const Body& a, const Body& b, const Touch& touch, Motion Body::* when) {
  return dot(
      velocity_at(b.*when, touch.point - b.to.center) - velocity_at(a.*when, touch.point - a.to.center),
      touch.normal);
}

/// What acted on it before the step, but for damping.
double pull_on(const Step& step, const Body& body) {
  return body.dynamic() ? length(step.pull_on(body, body.earlier_velocity, body.from.velocity)) : 0;
}

/// Whether anything else touches them that could have taken up the bounce. A floor to roll on could not.
bool is_crowded(const Step& step, const Near& near, Vec2d normal) {
  const auto is_ours = [&](std::size_t slot) {
    return (slot == near.a || slot == near.b) && step.bodies[slot].dynamic();
  };
  return std::ranges::any_of(step.nears, [&](const Near& other) {
    if (other.gap > touching_gap || (!is_ours(other.a) && !is_ours(other.b)) ||
        (other.a == near.a && other.b == near.b))
      return false;
    if (step.bodies[other.b].dynamic()) return true;
    const double along = dot(step.touch_of(other).normal, normal) * (other.a == near.a ? 1 : -1);
    return along < -0.3;
  });
}

bool is_free(const Body& body) {
  return !body.dynamic() || (body.age >= (body.from.measured ? 2 : 3) && !body.pushed && !body.jointed);
}

}  // namespace

std::optional<LostBounces::Approach> LostBounces::approach_of(const Step& step, const Near& near) {
  const Body& a = step.bodies[near.a];
  const Body& b = step.bodies[near.b];
  const Shape& first = *near.piece_a->shape;
  const Shape& second = *near.piece_b->shape;
  const Touch touch = step.touch_of(near);
  const Approach approach{
      .tick = step.before,
      .speed = closing_speed(a, b, touch, &Body::from),
      .restitution = std::max(first.restitution, second.restitution),
      .threshold = (step.traits.solver == Solver::matter
                        ? matter_threshold
                        : std::min(first.restitution_threshold, second.restitution_threshold)) /
                   step.units_per_meter,
      .second_came = b.dynamic() && dot(a.from.velocity + b.from.velocity, touch.normal) > 0};
  const double owed = approach.restitution * approach.speed;
  const bool has_met = near.gap < 0 || closing_speed(a, b, touch, &Body::to) < 0.9 * approach.speed;
  if (!has_met || !(owed > step.limits.bounce_speed)) return std::nullopt;
  const bool would_show = owed * owed >= 2 * least_hop * std::max(pull_on(step, a), pull_on(step, b));
  return would_show && approach.speed <= approach.threshold * 1.001 ? approach : Approach{.settled = true};
}

void LostBounces::judge(const Step& step, const Near& near, Approach& approach, Episodes& episodes) {
  const Body& a = step.bodies[near.a];
  const Body& b = step.bodies[near.b];
  const Touch touch = step.touch_of(near);
  const double closing = closing_speed(a, b, touch, &Body::to);
  const double owed = approach.restitution * approach.speed;
  if (closing > 0.1 * owed && step.seconds_since(approach.tick) < stopping_seconds) return;
  approach.settled = true;
  const bool sinks_on = -near.gap > approach.speed * stopping_seconds / 2 && closing > 0.1 * owed;
  if (-closing > 0.25 * owed || sinks_on || is_crowded(step, near, touch.normal)) return;
  const Body& comer = approach.second_came ? b : a;
  const Body& other = approach.second_came ? a : b;
  Episode& episode = episodes.add(
      step,
      {GlitchKind::lost_bounce, key_of(comer), approach.tick, {comer.id, other.id}, owed, touch.point, [&] {
         return Story{fmt::format("{} did not bounce off {}, though the restitution is {:.3g}: it came "
                                  "in at {}, under the engine's threshold of {}",
                                  step.label(comer), step.label(other), approach.restitution,
                                  step.speed(approach.speed), step.speed(approach.threshold)),
                      step.advice().for_bounces};
       }});
  episode.stream = 0;  // One setting loses them all.
}

void LostBounces::look(const Step& step, Episodes& episodes) {
  if (step.advice().for_bounces == nullptr) return;
  const auto earlier = std::exchange(approaches_, {});
  for (const Near& near : step.nears) {
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    if (std::max(near.piece_a->shape->restitution, near.piece_b->shape->restitution) < least_restitution ||
        near.gap > touching_gap || !is_free(a) || !is_free(b) || !a.to.measured)
      continue;
    const Key key{key_of(a.id, b.id), static_cast<std::size_t>(near.piece_b - b.solid->pieces.data())};
    const auto known = earlier.find(key);
    const std::optional<Approach> found = known != earlier.end() ? known->second : approach_of(step, near);
    if (!found) continue;
    Approach& approach = approaches_.emplace(key, *found).first->second;
    if (!approach.settled) judge(step, near, approach, episodes);
  }
}

}  // namespace tickscope::glitches
