// Whether the area of a swing or a blast overlaps a body.
#pragma once

#include "engine/model/outline.h"
#include "tickscope/lagcomp/ray.h"

namespace tickscope {

/// A shape that stands at an origin, with its +x along a direction. It refers to the shape.
class PlacedArea {
 public:
  /// An aim with no direction, as a round blast may have, points along +x.
  PlacedArea(const Shape& area, const Ray& aim)
      : area_(&area),
        outline_(area),
        origin_(aim.origin),
        forward_(aim.direction == Vec2d{} ? Vec2d{1, 0} : aim.direction) {}

  /// The same area, in the frame of a body or a shape that has this transform.
  PlacedArea seen_from(const TransformD& frame) const;

  const Outline& outline() const { return outline_; }
  Vec2d origin() const { return origin_; }
  Vec2d to_own(Vec2d point) const {
    return {dot(forward_, point - origin_), cross(forward_, point - origin_)};
  }
  /// Empty unless it is a circle with the origin as its centre.
  std::optional<double> radius_around_origin() const;
  /// One of the outline's edges, with its radius.
  Ray edge(std::size_t index) const;
  /// A ray to cull with: the rectangle around it holds the area.
  Ray cover() const;
  /// Touching counts.
  bool overlaps(const Shape& shape) const;

 private:
  Vec2d from_own(Vec2d point) const {
    return origin_ + forward_ * point.x + perpendicular(forward_) * point.y;
  }
  Vec2d corner(std::size_t index) const { return from_own(widen(outline_[index])); }
  bool edge_meets_box(Vec2d half) const;

  const Shape* area_;
  Outline outline_;
  Vec2d origin_;
  Vec2d forward_;
};

/// Of the body's shapes that `aim` tests and the area overlaps, the point that is nearest to the origin.
std::optional<Hit> nearest_overlapped(const PlacedArea& area, const Ray& aim, const BodyDef& body,
                                      const Pose& pose);

}  // namespace tickscope
