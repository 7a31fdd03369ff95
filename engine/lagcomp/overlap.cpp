#include "engine/lagcomp/overlap.h"

#include "engine/lagcomp/shape_cast.h"

namespace tickscope {
namespace {

bool is_within(Vec2d away, double radius) { return dot(away, away) <= radius * radius; }

bool circle_overlaps(Vec2d center, double radius, const Shape& shape) {
  return is_within(nearest_in_shape(shape, center) - center, radius);
}

}  // namespace

PlacedArea PlacedArea::seen_from(const TransformD& frame) const {
  PlacedArea local = *this;
  local.origin_ = frame.to_local(origin_);
  local.forward_ = frame.unrotate(forward_);
  return local;
}

std::optional<double> PlacedArea::radius_around_origin() const {
  if (area_->kind != ShapeKind::circle || area_->center != Vec2{}) return std::nullopt;
  return area_->radius;
}

Ray PlacedArea::edge(std::size_t index) const {
  Ray edge = ray_between(corner(index), corner(index + 1));
  edge.radius = outline_.radius();
  return edge;
}

Ray PlacedArea::cover() const {
  if (area_->kind == ShapeKind::circle) return {corner(0), forward_, 0, area_->radius};
  Bounds bounds;
  for (std::size_t i = 0; i < outline_.size(); ++i) bounds.add(outline_[i], outline_.radius());
  const Vec2d half = widen(bounds.size()) * 0.5;
  const double radius = std::min(half.x, half.y);
  const Vec2d along = half.x >= half.y ? forward_ : perpendicular(forward_);
  const double half_range = std::abs(half.x - half.y);
  // The bounds are rounded to floats, by a share of how far they reach from the origin.
  const Vec2d center = widen(bounds.center());
  const double slack = 1e-6 * (std::abs(center.x) + std::abs(center.y) + half.x + half.y);
  return {from_own(center) - along * half_range, along, 2 * half_range, radius + slack};
}

/// For a box around the origin. A segment misses it only if the box's axes or its own normal separate them.
bool PlacedArea::edge_meets_box(Vec2d half) const {
  bool meets = false;
  Vec2d a = corner(0);
  for (std::size_t i = 0; i < outline_.edge_count() && !meets; ++i) {
    const Vec2d b = corner(i + 1);
    const Vec2d middle = (a + b) * 0.5;
    const Vec2d way = (b - a) * 0.5;
    meets = std::max(
                {std::abs(middle.x) - std::abs(way.x) - half.x, std::abs(middle.y) - std::abs(way.y) - half.y,
                 std::abs(cross(middle, way)) - half.x * std::abs(way.y) - half.y * std::abs(way.x)}) <= 0;
    a = b;
  }
  return meets;
}

bool PlacedArea::overlaps(const Shape& shape) const {
  if (area_->kind == ShapeKind::circle) return circle_overlaps(corner(0), area_->radius, shape);
  if (shape.kind == ShapeKind::circle)
    return circle_overlaps(to_own(widen(shape.center)), shape.radius, *area_);
  // Otherwise an edge of the area meets the shape, or the area holds all of the shape.
  if (shape.kind == ShapeKind::box && shape.radius == 0 && outline_.radius() == 0) {
    return seen_from(TransformD({shape.center, shape.angle})).edge_meets_box(widen(shape.size) * 0.5) ||
           outline_.encloses(to_own(widen(shape.center)));
  }
  for (std::size_t i = 0; i < outline_.edge_count(); ++i) {
    if (const Ray ray = edge(i); distance_to_shape(ray, shape) <= ray.range) return true;
  }
  return outline_.encloses(to_own(widen(Outline(shape)[0])));
}

std::optional<Hit> nearest_overlapped(const PlacedArea& area, const Ray& aim, const BodyDef& body,
                                      const Pose& pose) {
  if (!aim.tests(body) || !is_finite(pose)) return std::nullopt;
  const TransformD transform(pose);
  const PlacedArea local = area.seen_from(transform);
  // For the usual blast, the nearest point also says whether they overlap.
  const std::optional<double> radius = area.radius_around_origin();
  std::optional<Hit> best;
  for (const Shape& shape : body.shapes) {
    if (!aim.tests(shape) || (!radius && !local.overlaps(shape))) continue;
    const Vec2d away = nearest_in_shape(shape, local.origin()) - local.origin();
    if (radius && !is_within(away, *radius)) continue;
    if (const double distance = length(away); !best || comes_before(distance, body.id, *best))
      best = {body.id, &shape, distance, area.origin() + transform.rotate(away)};
  }
  return best;
}

}  // namespace tickscope
