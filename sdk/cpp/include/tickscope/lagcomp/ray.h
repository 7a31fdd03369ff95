// A shot's ray, and what it hits.
#pragma once

#include <span>

#include "tickscope/model/shot.h"

namespace tickscope {

/// It refers to the shot's `ignore` list, which must outlive it.
struct Ray {
  Vec2d origin;
  Vec2d direction;  ///< Of length 1.
  double range = 0;
  double radius = 0;  ///< Of the swept circle; 0 for a thin ray.
  std::optional<BodyId> shooter;
  std::span<const BodyId> ignore;
  std::optional<std::uint32_t> mask;

  Vec2d at(double distance) const { return origin + direction * distance; }
  bool tests(const BodyDef& body) const;
  bool tests(const Shape& shape) const;
};

Ray server_ray(const Shot& shot);
/// The server's ray, with the client's origin, direction, range and width where it gave them.
Ray client_ray(const Shot& shot);
Ray ray_between(Vec2d from, Vec2d to);

struct Hit {
  BodyId body{};
  const Shape* shape = nullptr;  ///< Points into the body's definition.
  double distance = 0;
  Vec2d point;  ///< On the shape's surface; the origin, for a ray that starts inside.
};

}  // namespace tickscope
