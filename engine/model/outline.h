// Every kind of shape as one primitive: points with a radius around them. A circle is one point with a
// radius, and a box, polygon, edge or chain is several with none. Geometry is written over this, and not kind
// by kind.
#pragma once

#include "tickscope/model/shape.h"

namespace tickscope {

/// In the body's frame. It refers to the shape and allocates nothing.
class Outline {
 public:
  explicit Outline(const Shape& shape)
      : shape_(&shape),
        placement_({shape.center, shape.angle}),
        size_(shape.kind == ShapeKind::box      ? 4
              : shape.kind == ShapeKind::circle ? 1
                                                : shape.points.size()) {}

  std::size_t size() const { return size_; }
  float radius() const { return shape_->has_area() ? shape_->radius : 0; }
  bool closed() const { return shape_->has_area() || shape_->loop; }
  /// A lone point has one edge, of no length.
  std::size_t edge_count() const { return closed() || size_ == 0 ? size_ : size_ - 1; }

  /// `size()` wraps to the first point, so edge i runs from [i] to [i + 1].
  Vec2 operator[](std::size_t i) const {
    if (i == size_) i = 0;
    if (shape_->kind == ShapeKind::circle) return shape_->center;
    if (shape_->kind != ShapeKind::box) return placement_.to_world(shape_->points[i]);
    const Vec2 half = shape_->size * 0.5F;
    return placement_.to_world({i == 1 || i == 2 ? half.x : -half.x, i >= 2 ? half.y : -half.y});
  }
  std::vector<Vec2> corners() const;

  /// Whether the point lies among the points themselves, leaving the radius aside.
  bool encloses(Vec2d point) const;
  /// The nearest point of any edge, likewise.
  Vec2d nearest_on_edges(Vec2d point) const;
  /// Convex lists of points that, each with the radius, cover the shape: counterclockwise polygons of at most
  /// `most_points`, single edges, or a lone point.
  std::vector<std::vector<Vec2>> convex_parts(std::size_t most_points) const;

 private:
  const Shape* shape_;
  Transform placement_;
  std::size_t size_;
};

/// The radius about the body's origin that holds all of the shapes.
float reach_of(const std::vector<Shape>& shapes);
bool contains(const Shape& shape, Vec2d local_point);
/// The nearest point of the shape's boundary.
Vec2d nearest_on_surface(const Shape& shape, Vec2d local_point);
/// 0 for a point inside.
double distance_to(const Shape& shape, Vec2d local_point);
void add_to_bounds(Bounds& bounds, const std::vector<Shape>& shapes, const Pose& pose);

}  // namespace tickscope
