// The numbers and the movement that the arena's server and clients share. Replays depend on all of them.
#pragma once

#include "engine/games/arena/weapons.h"
#include "tickscope/model/body.h"

namespace tickscope::arena {

constexpr std::uint32_t collider_category = 2;
constexpr std::uint32_t shot_mask = 0xFFFF & ~collider_category;
constexpr int full_health = 100;

constexpr double run_speed = 6;
constexpr double crouch_speed = 3;
constexpr double acceleration = 60;
constexpr double turn_speed = 30;
constexpr float crouch_scale = 0.65F;
/// Box2D slows any body to this many metres a step.
constexpr double most_travel = 2;

/// What a player, human or bot, is doing with the keys and the mouse.
struct Control {
  Vec2 move;  ///< No longer than 1.
  std::optional<Vec2> aim;
  bool crouch = false;
  bool fire = false;
  double drawn_ms_ago = 0;
  Weapon weapon = Weapon::rifle;
};

/// How a client asks its body to move for one tick.
struct Stride {
  Vec2 move;
  float facing = 0;
  bool crouch = false;
};

/// The state with the velocity and spin that the stride gives it for the coming step.
inline BodyState steered(BodyState state, const Stride& stride, double tick_ms, double speed = run_speed) {
  const double seconds = tick_ms / 1000;
  const Vec2d wanted = widen(stride.move) * (stride.crouch ? crouch_speed : speed);
  const Vec2d velocity = widen(state.velocity);
  state.velocity = narrow(velocity + shortened(wanted - velocity, acceleration * seconds));
  const double spin = shorter_arc(state.pose.angle, stride.facing) / seconds;
  state.spin = static_cast<float>(std::clamp(spin, -turn_speed, turn_speed));
  return state;
}

/// Whether a timer has run out. One that is set to a whole number of ticks takes just that many.
inline bool is_due(double due_ms, double now_ms) { return due_ms <= now_ms + 1e-6; }

}  // namespace tickscope::arena
