// Where an attack went on one side, and what it met there, as plain points to draw and to frame.
#pragma once

#include "engine/analysis/shots/verdict.h"

namespace tickscope {

enum class Side : std::uint8_t { client, server };

struct Trace {
  struct Strike {
    BodyId body{};
    Vec2d point;
    bool is_static = false;
  };

  std::vector<Vec2d> path;  ///< From its origin. Empty on a server that never tested it.
  std::vector<Strike> strikes;

  /// Of a piercing ray, a swing or a projectile, the strikes are only those that the side reported. With
  /// `trial`, the server's world is one that it never tested, and they are all that it would meet.
  static Trace of(const Shot& shot, const Verdict& verdict, const ShotViews& views, Side side, bool trial);
};

inline const Moment& world_of(const ShotViews& views, Side side) {
  return side == Side::client ? views.client : views.server;
}
inline Ray ray_of(const Shot& shot, Side side) {
  return side == Side::client ? client_ray(shot) : server_ray(shot);
}

/// Null unless it is a projectile whose path that side has.
inline const FlightView* flight_of(const ShotViews& views, Side side) {
  const std::optional<FlightView>& flight = side == Side::client ? views.client_flight : views.server_flight;
  return flight && !flight->path.empty() ? &*flight : nullptr;
}
/// Where a swing's shape stands.
inline Pose pose_along(const Ray& aim) {
  return {narrow(aim.origin), static_cast<float>(std::atan2(aim.direction.y, aim.direction.x))};
}
/// Null unless it is a swing or a blast.
const Shape* area_of(const Shot& shot, Side side);

/// What stops the ray in that world. Only a static body stops one that pierces.
std::optional<Hit> first_stop(const Ray& ray, bool pierces, const Moment& world);

/// Every body that a side says it hit. Empty if that is not known.
std::optional<std::vector<BodyId>> reported_hits(const Shot& shot, const Verdict& verdict, Side side);

}  // namespace tickscope
