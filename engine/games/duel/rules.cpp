#include "engine/games/duel/rules.h"

#include "tickscope/game/state_hash.h"

namespace tickscope::duel {
namespace {

// In metres and seconds.
constexpr double paddle_speed = 6;
constexpr double paddle_acceleration = 60;
constexpr double full_boost_speed = 5;  ///< What a full meter adds. A lower one adds its share.
constexpr double boost_drain = 80;
constexpr double boost_refill = 7;
constexpr float most_puck_speed = 15;
constexpr float serve_speed = 5;
constexpr float faulty_serve_speed = 5.5F;
constexpr double serve_wait_seconds = 1;
constexpr double most_seconds_in_a_half = 7;
constexpr double first_deal_seconds = 2;
constexpr double deal_seconds = 6;

void take_pickups(std::size_t seat, World& world, Tally& tally) {
  for (const Pickup& pickup : pickups) {
    const Vec2 apart = world.state(pickup.id).pose.position - world.state(paddles[seat]).pose.position;
    if (!(length(apart) < paddle_radius + pickup.radius)) continue;
    tally.boost[seat] = std::min(full_boost, tally.boost[seat] + pickup.boost);
    world.teleport(pickup.id, {pickup.tray});
  }
}

}  // namespace

PaddleInput PaddleInput::rounded() const {
  const auto to_hundredths = [](float axis) { return static_cast<float>(std::lround(axis * 100)) / 100; };
  return {{to_hundredths(move.x), to_hundredths(move.y)}, boost, edits};
}

std::uint64_t PaddleInput::hash(std::uint64_t seed) const {
  return hash_value(move.x, hash_value(move.y, hash_value(boost, seed)));
}

std::uint64_t Tally::hash() const {
  std::uint64_t sum = hash_value(seed, random.state());
  for (const std::size_t seat : {red, blue}) sum = hash_value(score[seat], hash_value(boost[seat], sum));
  for (const Tick tick : {serve_at.value_or(Tick{-1}), crossed_at, deal_at}) sum = hash_value(tick, sum);
  return hash_value(serve_to == red, hash_value(puck_half == red, sum));
}

std::vector<Fields> Tally::fields() const {
  const auto number = [](Tick tick) { return FieldValue(static_cast<double>(raw(tick))); };
  std::vector<Fields> all{{.set = {{"seed", static_cast<double>(seed)}, {"deal_at", number(deal_at)}}}};
  for (const std::size_t seat : {red, blue}) {
    all.push_back(
        {.id = paddles[seat], .set = {{"score", static_cast<double>(score[seat])}, {"boost", boost[seat]}}});
  }
  all.push_back({.id = puck,
                 .set = {{"serve_at", serve_at ? number(*serve_at) : FieldValue()},
                         {"serve_to", std::string(seat_names[serve_to])},
                         {"half", std::string(seat_names[puck_half])},
                         {"crossed_at", number(crossed_at)}}});
  return all;
}

Rules::Rules(const Scene& scene, Fault fault, std::size_t seat)
    : tick_hz_(scene.tick_hz),
      seed_(scene.seed),
      fault_(seat == blue || fault == Fault::input_not_rounded || fault == Fault::meter_not_saved
                 ? fault
                 : Fault::none) {}

std::int64_t Rules::ticks_in(double seconds) const { return std::llround(seconds * tick_hz_); }

Tally Rules::first_tally() const {
  // Of 32 bits, so that a field holds it exactly.
  const auto seed = static_cast<std::uint32_t>(Random(has(Fault::seed_not_shared) ? ~seed_ : seed_).next());
  return {.seed = seed,
          .serve_at = Tick{ticks_in(serve_wait_seconds)},
          .deal_at = Tick{ticks_in(first_deal_seconds)}};
}

void Rules::move_paddle(std::size_t seat, const PaddleInput& input, World& world, Tally& tally) const {
  double& meter = tally.boost[seat];
  const double speed = paddle_speed + (input.boost ? full_boost_speed * meter / full_boost : 0);
  const Vec2d velocity = widen(world.state(paddles[seat]).velocity);
  const Vec2d change = shortened(widen(input.move) * speed - velocity, paddle_acceleration / tick_hz_);
  world.set_velocity(paddles[seat], narrow(velocity + change), 0);
  meter = std::clamp(meter + (input.boost ? -boost_drain : boost_refill) / tick_hz_, 0.0, full_boost);
  if (has(Fault::meter_in_floats)) meter = static_cast<float>(meter);
}

/// One goes to each half.
void Rules::deal_pickups(Tick tick, World& world, Tally& tally) const {
  std::array order = pickups;
  if (has(Fault::pickups_reversed)) std::ranges::reverse(order);
  double side = tally.random.chance(0.5) ? 1 : -1;
  for (const Pickup& pickup : order) {
    const Vec2d place{side * tally.random.between(1.5, half_length - 2),
                      tally.random.between(1 - half_width, half_width - 1)};
    world.teleport(pickup.id, {narrow(place)});
    side = -side;
  }
  tally.deal_at = tick + ticks_in(deal_seconds);
}

void Rules::serve(Tick tick, World& world, Tally& tally) const {
  const Vec2 direction{side_of(tally.serve_to), static_cast<float>(tally.random.between(-1, 1))};
  const float speed = has(Fault::faster_serve) ? faulty_serve_speed : serve_speed;
  world.set_velocity(puck, normalized(direction) * speed, 0);
  tally.serve_at.reset();
  tally.puck_half = tally.serve_to;
  tally.crossed_at = tick;
}

std::optional<std::size_t> Rules::watch_puck(Tick tick, World& world, Tally& tally) const {
  const BodyState state = world.state(puck);
  const std::size_t half = state.pose.position.x < 0 ? red : blue;
  if (half != tally.puck_half) {
    tally.puck_half = half;
    tally.crossed_at = tick;
  }
  const bool is_goal = std::abs(state.pose.position.x) > half_length + puck_radius;
  if (!is_goal && tick - tally.crossed_at < ticks_in(most_seconds_in_a_half)) {
    world.set_velocity(puck, shortened(state.velocity, most_puck_speed), state.spin);
    return std::nullopt;
  }
  world.teleport(puck, {});
  world.set_velocity(puck, {}, 0);
  tally.serve_at = tick + ticks_in(serve_wait_seconds);
  tally.serve_to = is_goal ? half : other_seat(half);
  if (!is_goal) return std::nullopt;
  ++tally.score[other_seat(half)];
  return other_seat(half);
}

std::optional<std::size_t> Rules::play(Tick tick, const std::array<PaddleInput, 2>& inputs, World& world,
                                       Tally& tally) const {
  for (const std::size_t seat : {red, blue}) {
    take_pickups(seat, world, tally);
    move_paddle(seat, inputs[seat], world, tally);
  }
  if (tick == tally.deal_at) deal_pickups(tick, world, tally);
  const std::optional<std::size_t> scorer = tally.serve_at ? std::nullopt : watch_puck(tick, world, tally);
  if (tick == tally.serve_at) serve(tick, world, tally);
  if (has(Fault::sparks_draw_random) && (inputs[red].boost || inputs[blue].boost)) tally.random.next();
  return scorer;
}

}  // namespace tickscope::duel
