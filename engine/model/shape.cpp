#include "engine/model/shape.h"

#include "engine/model/error.h"
#include "engine/model/limits.h"
#include "engine/model/polygon.h"

namespace tickscope {
namespace {

void require(bool condition, const std::string& message) {
  if (!condition) throw InputError(message);
}

}  // namespace

std::vector<Vec2> Outline::corners() const {
  std::vector<Vec2> all(size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = (*this)[i];
  return all;
}

float reach_of(const std::vector<Shape>& shapes) {
  float reach = 0;
  for (const Shape& shape : shapes) {
    if (shape.kind == ShapeKind::circle) reach = std::max(reach, length(shape.center) + shape.radius);
    const Outline outline(shape);
    for (std::size_t i = 0; i < outline.size(); ++i) reach = std::max(reach, length(outline[i]));
  }
  return reach;
}

bool contains(const Shape& shape, Vec2d local_point) {
  if (shape.kind == ShapeKind::circle) return length(local_point - widen(shape.center)) <= shape.radius;
  if (!shape.has_area()) return false;
  const Outline outline(shape);
  bool inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2d a = widen(outline[i]) - local_point;
    const Vec2d b = widen(outline[i + 1]) - local_point;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > a.y)) inside = !inside;
  }
  return inside;
}

Vec2d nearest_on_surface(const Shape& shape, Vec2d local_point) {
  if (shape.kind == ShapeKind::circle) {
    const Vec2d away = normalized(local_point - widen(shape.center));
    return widen(shape.center) + (away == Vec2d{} ? Vec2d{1, 0} : away) * shape.radius;
  }
  const Outline outline(shape);
  Vec2d best = widen(outline[0]);
  for (std::size_t i = 0; i < outline.edge_count(); ++i) {
    const Vec2d point = nearest_on_segment(local_point, widen(outline[i]), widen(outline[i + 1]));
    if (dot(point - local_point, point - local_point) < dot(best - local_point, best - local_point))
      best = point;
  }
  return best;
}

void add_to_bounds(Bounds& bounds, const std::vector<Shape>& shapes, const Pose& pose) {
  const Transform transform(pose);
  if (shapes.empty()) bounds.add(pose.position);
  for (const Shape& shape : shapes) {
    if (shape.kind == ShapeKind::circle) bounds.add(transform.to_world(shape.center), shape.radius);
    const Outline outline(shape);
    for (std::size_t i = 0; i < outline.size(); ++i) bounds.add(transform.to_world(outline[i]));
  }
}

void check_shape(const Shape& shape) {
  const std::size_t count = shape.points.size();
  switch (shape.kind) {
    case ShapeKind::box:
      require(shape.size.x > 0 && shape.size.y > 0, "a box needs a width and a height above 0");
      break;
    case ShapeKind::circle: require(shape.radius > 0, "a circle needs a radius above 0"); break;
    case ShapeKind::polygon:
      require(count >= 3, "a polygon needs at least 3 points");
      require(count <= limits::polygon_points,
              "a polygon may have at most " + std::to_string(limits::polygon_points) + " points");
      require(!crosses_itself(shape.points),
              "the polygon crosses itself; list its points in order around it");
      require(signed_area(shape.points) != 0, "the polygon has no area: its points lie on one line");
      break;
    case ShapeKind::edge:
      require(count == 2, "an edge needs exactly 2 points");
      require(shape.points[0] != shape.points[1], "the edge has no length");
      break;
    case ShapeKind::chain:
      require(count >= (shape.loop ? 3 : 2), "a chain needs at least 2 points, and a loop 3");
      require(count <= limits::chain_points,
              "a chain may have at most " + std::to_string(limits::chain_points) + " points");
      break;
  }
  require(!shape.loop || shape.kind == ShapeKind::chain, "only a chain can be a loop");
}

}  // namespace tickscope
