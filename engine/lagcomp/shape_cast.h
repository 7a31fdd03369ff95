// A ray against one shape, in its body's frame. Every query is built on this.
#pragma once

#include "engine/model/box_tree.h"
#include "tickscope/lagcomp/ray.h"

namespace tickscope {

/// Shapes are floats, so surfaces that coincide on paper come out this far apart.
inline double tie_margin(double distance) { return 3e-7 * std::max(1.0, distance); }
/// Whether a surface at this distance is within the ray's range. A miss is not, though both be infinite.
inline bool reaches(const Ray& ray, double distance) { return distance - ray.range <= tie_margin(ray.range); }
/// Nothing farther than this can come before a hit at `distance`, or tie with it.
inline double limit_after(double distance) { return distance * (1 + 1e-6) + 1e-6; }

/// The order of hits: the nearer comes first, and in a tie the lower id.
inline bool comes_before(double distance, BodyId body, const Hit& other) {
  const bool tied = std::abs(distance - other.distance) <= tie_margin(distance);
  return tied ? body < other.body : distance < other.distance;
}

inline Ray in_body_frame(Ray ray, const TransformD& body) {
  ray.origin = body.to_local(ray.origin);
  ray.direction = body.unrotate(ray.direction);
  return ray;
}

/// Whether anything within `reach` of `center` could lie in the rectangle that holds the ray's first `range`.
inline bool could_reach(const Ray& ray, double range, Vec2 center, double reach) {
  const Vec2d to_center = widen(center) - ray.origin;
  // Reaches and blended poses are rounded to floats; the slack keeps a grazing hit from being culled.
  const double margin = reach * 1.0001 + ray.radius + 1e-6 * (std::abs(center.x) + std::abs(center.y) + 10);
  const double along = dot(to_center, ray.direction);
  return std::abs(cross(ray.direction, to_center)) <= margin && along >= -margin && along - margin <= range;
}

/// Likewise for anything in the box.
inline bool could_reach(const Ray& ray, double range, const Box& box) {
  const Vec2d half = (box.high - box.low) / 2.0;
  const Vec2d center = box.low + half;
  const Vec2d way{std::abs(ray.direction.x), std::abs(ray.direction.y)};
  const double margin = ray.radius + 1e-6 * (std::abs(center.x) + std::abs(center.y) + half.x + half.y + 10);
  const double along = dot(center - ray.origin, ray.direction);
  const double depth = dot(way, half) + margin;
  return std::abs(cross(ray.direction, center - ray.origin)) <= way.y * half.x + way.x * half.y + margin &&
         along >= -depth && along - depth <= range;
}

/// Infinite for a miss. It does not look at the ray's range.
double distance_to_shape(const Ray& local, const Shape& shape);
/// The point itself, if the shape holds it.
Vec2d nearest_in_shape(const Shape& shape, Vec2d local_point);
/// Where, in the world, a ray that meets the shape at `distance` touches it.
Vec2d point_touched(const Ray& ray, double distance, const Shape& shape, const TransformD& body);

}  // namespace tickscope
