#include "engine/model/outline.h"

#include "engine/model/polygon.h"
#include "engine/model/rounded.h"

namespace tickscope {
namespace {

/// The outward normal of the edge that the point lies on.
Vec2d normal_at(const Outline& outline, Vec2d point) {
  const std::vector<Vec2d> corners = distinct_corners(outline.corners());
  Vec2d normal{1, 0};
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < corners.size() && corners.size() > 1; ++i) {
    const double gap =
        length(point - nearest_on_segment(point, corners[i], corners[(i + 1) % corners.size()]));
    if (gap < least) normal = turn_at(corners, i).after;
    least = std::min(least, gap);
  }
  return normal;
}

}  // namespace

std::vector<Vec2> Outline::corners() const {
  std::vector<Vec2> all(size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = (*this)[i];
  return all;
}

bool Outline::encloses(Vec2d point) const {
  if (!shape_->has_area()) return false;
  bool inside = false;
  for (std::size_t i = 0; i < size(); ++i) {
    const Vec2d a = widen((*this)[i]) - point;
    const Vec2d b = widen((*this)[i + 1]) - point;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > a.y)) inside = !inside;
  }
  return inside;
}

Vec2d Outline::nearest_on_edges(Vec2d point) const {
  Vec2d best = widen((*this)[0]);
  for (std::size_t i = 0; i < edge_count(); ++i) {
    const Vec2d near = nearest_on_segment(point, widen((*this)[i]), widen((*this)[i + 1]));
    if (dot(near - point, near - point) < dot(best - point, best - point)) best = near;
  }
  return best;
}

std::vector<std::vector<Vec2>> Outline::convex_parts(std::size_t most_points) const {
  if (shape_->kind == ShapeKind::polygon) return convex_pieces(corners(), most_points);
  if (shape_->has_area()) return {corners()};
  std::vector<std::vector<Vec2>> edges(edge_count());
  for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = {(*this)[i], (*this)[i + 1]};
  return edges;
}

float reach_of(const std::vector<Shape>& shapes) {
  float reach = 0;
  for (const Shape& shape : shapes) {
    const Outline outline(shape);
    for (std::size_t i = 0; i < outline.size(); ++i)
      reach = std::max(reach, length(outline[i]) + outline.radius());
  }
  return reach;
}

bool contains(const Shape& shape, Vec2d local_point) {
  const Outline outline(shape);
  return outline.encloses(local_point) ||
         (outline.radius() > 0 &&
          length(local_point - outline.nearest_on_edges(local_point)) <= outline.radius());
}

Vec2d nearest_on_surface(const Shape& shape, Vec2d local_point) {
  const Outline outline(shape);
  const Vec2d near = outline.nearest_on_edges(local_point);
  if (outline.radius() == 0) return near;
  const Vec2d away = outline.encloses(local_point) ? near - local_point : local_point - near;
  // On an edge, what is left of `away` is rounding, and may point anywhere.
  const bool on_edge = outline.size() > 1 ? length(away) < 1e-9 * outline.radius() : away == Vec2d{};
  return near + (on_edge ? normal_at(outline, near) : normalized(away)) * outline.radius();
}

double distance_to(const Shape& shape, Vec2d local_point) {
  return contains(shape, local_point) ? 0 : length(nearest_on_surface(shape, local_point) - local_point);
}

void add_to_bounds(Bounds& bounds, const std::vector<Shape>& shapes, const Pose& pose) {
  const Transform transform(pose);
  if (shapes.empty()) bounds.add(pose.position);
  for (const Shape& shape : shapes) {
    const Outline outline(shape);
    for (std::size_t i = 0; i < outline.size(); ++i)
      bounds.add(transform.to_world(outline[i]), outline.radius());
  }
}

}  // namespace tickscope
