#include "tickscope/model/shape.h"

#include "engine/model/limits.h"
#include "engine/model/polygon.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

void require(bool condition, const std::string& message) {
  if (!condition) throw InputError(message);
}

}  // namespace

void check_shape(const Shape& shape) {
  const std::size_t count = shape.points.size();
  switch (shape.kind) {
    case ShapeKind::box:
      if (shape.radius > 0)
        require(shape.size.x >= 0 && shape.size.y >= 0,
                "a rounded box needs a width and a height of 0 or more");
      else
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
      require(count == 2, shape.is_capsule() ? "a capsule needs exactly 2 points, the centres of its ends"
                                             : "an edge needs exactly 2 points");
      require(shape.is_capsule() || shape.points[0] != shape.points[1], "the edge has no length");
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
