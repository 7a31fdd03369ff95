#include "engine/lagcomp/shape_cast.h"

#include <bit>

#include "engine/model/outline.h"

namespace tickscope {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

double distance_to_circle(const Ray& ray, Vec2d center, double radius) {
  const Vec2d to_center = center - ray.origin;
  if (dot(to_center, to_center) <= radius * radius) return 0;
  const double along = dot(to_center, ray.direction);
  const double aside = cross(ray.direction, to_center);
  if (along < 0 || std::abs(aside) > radius) return never;
  return std::max(0.0, along - std::sqrt(radius * radius - aside * aside));
}

/// For a segment that the ray's line crosses or touches. A side is how far that end lies left of the line.
double distance_across(const Ray& ray, Vec2d a, Vec2d b, double side_a, double side_b) {
  const double along_a = dot(ray.direction, a - ray.origin);
  const double along_b = dot(ray.direction, b - ray.origin);
  if (side_a == side_b)
    return std::max(along_a, along_b) < 0 ? never : std::max(0.0, std::min(along_a, along_b));
  const double along = along_a + (along_b - along_a) * (side_a / (side_a - side_b));
  return along < 0 ? never : along;
}

/// Works from each end's side of the ray, so two edges that share a corner leave no crack to slip through.
double distance_to_segment(const Ray& ray, Vec2d a, Vec2d b) {
  const double side_a = cross(ray.direction, a - ray.origin);
  const double side_b = cross(ray.direction, b - ray.origin);
  if ((side_a > 0 && side_b > 0) || (side_a < 0 && side_b < 0)) return never;
  return distance_across(ray, a, b, side_a, side_b);
}

double distance_to_capsule(const Ray& ray, Vec2d a, Vec2d b, double radius) {
  if (length(nearest_on_segment(ray.origin, a, b) - ray.origin) <= radius) return 0;
  const Vec2d side = perpendicular(normalized(b - a)) * radius;
  return std::min({distance_to_segment(ray, a + side, b + side), distance_to_segment(ray, a - side, b - side),
                   distance_to_circle(ray, a, radius), distance_to_circle(ray, b, radius)});
}

/// For a thin ray from outside. It finds the edges that the ray's line crosses with no branch for each.
double distance_to_box(const Ray& local, const Outline& outline) {
  std::array<Vec2d, 4> corners;
  std::array<double, 4> sides;
  unsigned left = 0;
  unsigned right = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = widen(outline[i]);
    sides[i] = cross(local.direction, corners[i] - local.origin);
    left |= static_cast<unsigned>(sides[i] > 0) << i;
    right |= static_cast<unsigned>(sides[i] < 0) << i;
  }
  const auto both_ends = [](unsigned bits) { return bits & (bits >> 1 | bits << 3); };
  double nearest = never;
  for (unsigned crossed = ~(both_ends(left) | both_ends(right)) & 0xF; crossed != 0; crossed &= crossed - 1) {
    const int edge = std::countr_zero(crossed);
    const int next = (edge + 1) % 4;
    nearest =
        std::min(nearest, distance_across(local, corners[edge], corners[next], sides[edge], sides[next]));
  }
  return nearest;
}

}  // namespace

// Inlining the outline makes a box's four corners straight-line code.
[[gnu::flatten]] double distance_to_shape(const Ray& local, const Shape& shape) {
  const Outline outline(shape);
  // A wide ray meets a shape where a thin one meets that shape grown by the ray's radius.
  const double radius = outline.radius() + local.radius;
  if (outline.size() == 1) return distance_to_circle(local, widen(outline[0]), radius);
  if (shape.kind == ShapeKind::box && radius == 0) {
    const Vec2d away = local.origin - widen(shape.center);
    const bool near = dot(away, away) <= dot(widen(shape.size), widen(shape.size));
    return near && outline.encloses(local.origin) ? 0 : distance_to_box(local, outline);
  }
  if (outline.encloses(local.origin)) return 0;
  double nearest = never;
  Vec2d a = widen(outline[0]);
  for (std::size_t i = 0; i < outline.edge_count(); ++i) {
    const Vec2d b = widen(outline[i + 1]);
    nearest = std::min(
        nearest, radius > 0 ? distance_to_capsule(local, a, b, radius) : distance_to_segment(local, a, b));
    a = b;
  }
  return nearest;
}

Vec2d nearest_in_shape(const Shape& shape, Vec2d local_point) {
  if (shape.kind == ShapeKind::circle) {
    const Vec2d away = local_point - widen(shape.center);
    const double size = length(away);
    return size <= shape.radius ? local_point : widen(shape.center) + away * (shape.radius / size);
  }
  if (shape.kind != ShapeKind::box || shape.radius > 0)
    return contains(shape, local_point) ? local_point : nearest_on_surface(shape, local_point);
  const TransformD box({shape.center, shape.angle});
  const Vec2d half = widen(shape.size) * 0.5;
  const Vec2d point = box.to_local(local_point);
  const Vec2d inside{std::max(-half.x, std::min(point.x, half.x)),
                     std::max(-half.y, std::min(point.y, half.y))};
  return local_point + box.rotate(inside - point);
}

Vec2d point_touched(const Ray& ray, double distance, const Shape& shape, const TransformD& body) {
  if (ray.radius <= 0) return ray.at(distance);
  const Vec2d reached = in_body_frame(ray, body).at(distance);
  return contains(shape, reached) ? ray.at(distance) : body.to_world(nearest_on_surface(shape, reached));
}

}  // namespace tickscope
