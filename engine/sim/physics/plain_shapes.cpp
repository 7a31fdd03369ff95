#include "engine/sim/physics/plain_shapes.h"

#include <box2d/b2_common.h>

#include "engine/model/mass.h"
#include "engine/model/outline.h"
#include "engine/model/polygon.h"
#include "engine/model/rounded.h"
#include "engine/model/welding.h"

namespace tickscope {
namespace {

/// Each side of a convex part moved outward, with a straight cut across each corner.
std::vector<Vec2> with_cut_corners(std::span<const Vec2d> corners, double outward) {
  std::vector<Vec2> cut;
  const auto add = [&](Vec2d point) {
    if (cut.empty() ||
        std::min(length(narrow(point) - cut.back()), length(narrow(point) - cut.front())) > b2_linearSlop / 2)
      cut.push_back(narrow(point));
  };
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const CornerTurn turn = turn_at(corners, i);
    add(corners[i] + turn.before * outward);
    add(corners[i] + turn.after * outward);
  }
  return cut;
}

}  // namespace

// A polygon whose skin is the whole radius would be simpler, but Box2D 2.4 keeps its corners square against
// other polygons. Replays depend on these shapes and their order, so they must never change.
std::vector<Shape> plain_shapes(const Shape& rounded) {
  const Outline outline(rounded);
  std::vector<Shape> plain;
  const auto add = [&](ShapeKind kind) -> Shape& {
    Shape& made = plain.emplace_back(rounded);
    made.kind = kind;
    made.radius = made.angle = 0;
    made.center = {};
    made.points.clear();
    return made;
  };
  // The skin is part of the radius, so that the flat sides are flush with the circles.
  const float skin = std::min(b2_polygonRadius, rounded.radius / 2);
  for (const std::vector<Vec2>& part : outline.convex_parts(b2_maxPolygonVertices)) {
    const std::vector<Vec2d> corners = distinct_corners(part);
    if (corners.size() < 2) continue;
    const std::vector<Vec2> cut = with_cut_corners(corners, rounded.radius - skin);
    if (cut.size() < 3) continue;
    for (std::vector<Vec2>& piece : convex_pieces(cut, b2_maxPolygonVertices)) {
      if (!survives_welding(piece)) continue;
      Shape& polygon = add(ShapeKind::polygon);
      polygon.points = std::move(piece);
      polygon.skin = skin;
    }
  }
  for (const Vec2d corner : distinct_corners(outline.corners())) {
    Shape& circle = add(ShapeKind::circle);
    circle.center = narrow(corner);
    circle.radius = rounded.radius;
  }
  return plain;
}

std::optional<BodyDef> with_plain_shapes(const BodyDef& def) {
  if (std::ranges::none_of(def.shapes, is_rounded)) return std::nullopt;
  BodyDef plain = def;
  plain.shapes.clear();
  for (const Shape& shape : def.shapes)
    std::ranges::move(is_rounded(shape) ? plain_shapes(shape) : std::vector{shape},
                      std::back_inserter(plain.shapes));
  if (const Mass mass = mass_of(def); mass.mass > 0) plain.mass = mass;
  return plain;
}

}  // namespace tickscope
