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

  static Trace of(const Shot& shot, const Verdict& verdict, const ShotViews& views, Side side);
};

inline const Moment& world_of(const ShotViews& views, Side side) {
  return side == Side::client ? views.client : views.server;
}
inline Ray ray_of(const Shot& shot, Side side) {
  return side == Side::client ? client_ray(shot) : server_ray(shot);
}

/// What stops the shot's ray in that world. Only a static body stops one that pierces.
std::optional<Hit> first_stop(const Ray& ray, bool pierces, const Moment& world);

/// Every body that a side says it hit. Empty if that is not known.
std::optional<std::vector<BodyId>> reported_hits(const Shot& shot, const Verdict& verdict, Side side);

}  // namespace tickscope
