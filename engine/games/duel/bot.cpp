#include "engine/games/duel/bot.h"

#include "tickscope/game/state_hash.h"

namespace tickscope::duel {
namespace {

constexpr float touching = paddle_radius + puck_radius;
constexpr float look_ahead_seconds = 0.12F;
constexpr double boost_to_strike = 30;
constexpr double boost_to_fetch = 80;

/// It lets go of the stick when it is nearly there.
Vec2 stick_toward(Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  return is_finite(way) && length(way) > 0.15F ? shortened(way, 1.0F) : Vec2{};
}

std::optional<Vec2> pickup_in_half(const World& world, float side) {
  for (const Pickup& pickup : pickups) {
    const Vec2 place = world.state(pickup.id).pose.position;
    if (place.x * side > 0 && std::abs(place.y) < half_width) return place;
  }
  return std::nullopt;
}

}  // namespace

PaddleInput Bot::decide(const World& world, const Tally& tally) {
  const float side = side_of(seat_);
  const Vec2 own = world.state(paddles[seat_]).pose.position;
  const BodyState seen = world.state(puck);
  const Vec2 ahead = seen.pose.position + seen.velocity * look_ahead_seconds;
  const Vec2 goal{-side * half_length, static_cast<float>(random_.between(-2 * half_goal, 2 * half_goal))};

  if (tally.serve_at || ahead.x * side < 0) {
    const bool has_time = tally.serve_at || seen.velocity.x * side < 1;
    const auto pickup = pickup_in_half(world, side);
    if (pickup && has_time && tally.boost[seat_] < boost_to_fetch) return {stick_toward(own, *pickup)};
    return {stick_toward(own, {side * (half_length - 2), ahead.y / 3})};
  }
  // With the puck behind it, it goes round, so as not to knock it into its own goal.
  if ((ahead.x - own.x) * side > 0) {
    const float round = own.y > ahead.y ? touching : -touching;
    return {stick_toward(own, ahead + Vec2{side * touching, round} * 1.3F)};
  }
  const Vec2 shot = normalized(goal - ahead);
  if (!(dot(normalized(ahead - own), shot) > 0.5F))
    return {stick_toward(own, ahead - shot * 1.3F * touching)};
  return {stick_toward(own, ahead), tally.boost[seat_] > boost_to_strike && length(ahead - own) < 3};
}

const PaddleInput& Bot::play(const World& world, const Tally& tally, double now_ms) {
  if (now_ms >= decide_at_ms_) {
    held_ = decide(world, tally);
    decide_at_ms_ = now_ms + random_.between(90, 180);
  }
  return held_;
}

std::uint64_t Bot::hash(std::uint64_t seed) const {
  return held_.hash(hash_value(random_.state(), hash_value(decide_at_ms_, seed)));
}

}  // namespace tickscope::duel
