// Remedies that change a body's shapes.
#include <fmt/format.h>

#include "engine/analysis/glitches/solid.h"
#include "engine/model/outline.h"
#include "engine/model/polygon.h"
#include "engine/model/welding.h"
#include "engine/sim/cure/remedy.h"
#include "engine/sim/cure/tile_outline.h"

namespace tickscope::cure {
namespace {

/// The shape of the glitch's second body that is nearest to where it happened.
std::optional<std::size_t> shape_that_was_met(const Case& sick) {
  const BodyId id = sick.glitch->bodies[1];
  const BodyDef* body = sick.planned(id);
  const BodyState* state = sick.start.state_of(id);
  if (body == nullptr || state == nullptr || !sick.glitch->point) return std::nullopt;
  const Vec2d point = widen(Transform(state->pose).to_local(*sick.glitch->point));
  std::optional<std::size_t> nearest;
  for (std::size_t i = 0; i < body->shapes.size(); ++i) {
    if (!body->shapes[i].sensor &&
        (!nearest || distance_to(body->shapes[i], point) < distance_to(body->shapes[*nearest], point)))
      nearest = i;
  }
  return nearest;
}

struct Thickness {
  Vec2 way;  ///< Across the shape, in its body's frame.
  float from = 0;
  float width = INFINITY;
};

Thickness least_thickness(const std::vector<Vec2>& corners) {
  Thickness least;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 way = perpendicular(normalized(corners[(i + 1) % corners.size()] - corners[i]));
    const auto [low, high] = std::ranges::minmax(corners, {}, [&](Vec2 corner) { return dot(corner, way); });
    if (const float width = dot(high - low, way); width > 0 && width < least.width)
      least = {way, dot(low, way), width};
  }
  return least;
}

Shape as_polygon(Shape shape, std::vector<Vec2> corners) {
  shape.kind = ShapeKind::polygon;
  shape.points = std::move(corners);
  shape.size = shape.center = {};
  shape.angle = 0;
  return shape;
}

std::string polygon_line(const std::vector<Vec2>& points, const char* call) {
  constexpr std::size_t most_listed = 8;
  std::string list;
  for (std::size_t i = 0; i < std::min(points.size(), most_listed); ++i)
    list += fmt::format("{}{{{}, {}}}", i > 0 ? ", " : "", code(points[i].x), code(points[i].y));
  return fmt::format("b2Vec2 points[] = {{{}{}}}; {}(points, {}", list,
                     points.size() > most_listed ? ", ..." : "", call, points.size());
}

}  // namespace

Offer thicker_wall(const Case& sick) {
  const std::optional<std::size_t> index = shape_that_was_met(sick);
  const BodyState* comer = sick.start.state_of(sick.glitch->bodies[0]);
  if (!index || comer == nullptr) return std::nullopt;
  const std::array ids{sick.glitch->bodies[1]};
  const BodyDef& wall = *sick.planned(ids[0]);
  const Shape& shape = wall.shapes[*index];
  if (shape.kind != ShapeKind::box && shape.kind != ShapeKind::polygon) return std::nullopt;
  const Thickness thin = least_thickness(Outline(shape).corners());
  // The side that the body came to stays where it is.
  const Vec2 came_from = Transform(sick.start.state_of(ids[0])->pose).to_local(comer->pose.position);
  const float face = thin.from + (dot(came_from, thin.way) > thin.from + thin.width / 2 ? thin.width : 0);

  // Wherever a step ends, the body's centre must be short of the wall's middle. Less could pass only by luck.
  const glitches::Solid solid(sick.start.layout->find(sick.glitch->bodies[0])->def, 1, false);
  const double radius =
      solid.pieces.empty() ? 0 : std::ranges::min(solid.pieces, {}, &glitches::Piece::inner).inner;
  const double safe = 2.15 * (sick.glitch->size / sick.plan.scene.tick_hz - radius);
  const double least = safe > thin.width ? safe : 2 * thin.width;
  Remedy remedy{.name = "thicker_wall",
                .label = "A thicker wall",
                .amounts = {least, 2 * least, 4 * least},
                .present = std::max<double>(thin.width, safe)};
  remedy.apply = [&sick, ids, index, shape, thin, face](ReplayPlan& plan, double width) {
    std::vector<Vec2> corners = Outline(shape).corners();
    for (Vec2& corner : corners)
      corner += thin.way * ((dot(corner, thin.way) - face) * (static_cast<float>(width) / thin.width - 1));
    Shape thick = as_polygon(shape, corners);
    std::string line = polygon_line(corners, "polygon.Set") + ");";
    if (shape.kind == ShapeKind::box) {
      thick = shape;
      thick.size = {length(corners[1] - corners[0]), length(corners[2] - corners[1])};
      thick.center = (corners[0] + corners[2]) / 2.0F;
      line = fmt::format("polygon.SetAsBox({}, {}, {}, {});", code(thick.size.x / 2), code(thick.size.y / 2),
                         code(thick.center), code(thick.angle));
    }
    edit_bodies(plan, ids, [&](BodyDef& body) {
      if (*index < body.shapes.size() && body.shapes[*index] == shape) body.shapes[*index] = thick;
    });
    return Edit{"the thickness of " + sick.names(ids), number(thin.width) + " m", number(width) + " m", line};
  };
  return remedy;
}

Offer cut_corners(const Case& sick) {
  const std::array ids{sick.glitch->bodies[0]};
  const BodyDef* body = sick.planned(ids[0]);
  const auto can_be_cut = [](const Shape& shape) {
    const std::vector<Vec2> corners = Outline(shape).corners();
    return shape.has_area() && shape.radius == 0 && 2 * corners.size() <= box2d_polygon_points &&
           is_convex(corners);
  };
  if (body == nullptr || std::ranges::none_of(body->shapes, can_be_cut)) return std::nullopt;
  Remedy remedy{
      .name = "cut_corners", .label = "Cut corners", .amounts = {0.02, 0.05, 0.1, 0.2}, .present = 0};
  remedy.apply = [&sick, ids, can_be_cut](ReplayPlan& plan, double cut) {
    std::string line;
    edit_bodies(plan, ids, [&](BodyDef& own) {
      for (Shape& shape : own.shapes) {
        if (!can_be_cut(shape)) continue;
        const Outline outline(shape);
        std::vector<Vec2> points;
        for (std::size_t i = 0; i < outline.size(); ++i) {
          const Vec2 side = outline[i + 1] - outline[i];
          const Vec2 inward = side * std::min(static_cast<float>(cut) / length(side), 0.4F);
          points.insert(points.end(), {outline[i] + inward, outline[i + 1] - inward});
        }
        line = polygon_line(points, "polygon.Set") + ");";
        shape = as_polygon(shape, std::move(points));
      }
    });
    return Edit{"the corners of " + sick.names(ids), "sharp", fmt::format("cut by {} m", number(cut)), line};
  };
  return remedy;
}

Offer chain(const Case& sick) {
  const std::optional<std::size_t> index = shape_that_was_met(sick);
  const std::vector<BodyDef>& bodies = sick.plan.scene.bodies;
  const auto owner = std::ranges::find(bodies, sick.glitch->bodies[1], &BodyDef::id);
  if (!index || owner == bodies.end() || !owner->is_static()) return std::nullopt;
  const ShapePlace met{static_cast<std::size_t>(owner - bodies.begin()), *index};
  const TileOutline outline = outline_of_tiles(bodies, met);
  if (outline.tiles.size() < 2 || outline.chains.empty()) return std::nullopt;
  return Remedy{.name = "chain",
                .label = "A chain for the tiles",
                .apply = [&sick, outline, met](ReplayPlan& plan, double) {
                  for (std::size_t i = outline.tiles.size(); i-- > 0;) {
                    std::vector<Shape>& shapes = plan.scene.bodies[outline.tiles[i].body].shapes;
                    shapes.erase(shapes.begin() + static_cast<std::ptrdiff_t>(outline.tiles[i].shape));
                  }
                  BodyDef& body = plan.scene.bodies[met.body];
                  body.shapes.insert(body.shapes.end(), outline.chains.begin(), outline.chains.end());
                  const Shape& first = outline.chains[0];
                  const std::size_t count = outline.chains.size();
                  return Edit{"the surface that " + sick.names(std::array{body.id}) + " is part of",
                              fmt::format("{} shapes", outline.tiles.size()),
                              (count > 1 ? fmt::format("{} chains", count)
                                         : fmt::format("a chain of {} points", first.points.size())) +
                                  " in that body's frame",
                              first.loop
                                  ? polygon_line(first.points, "chain.CreateLoop") + ");"
                                  : polygon_line(first.points, "chain.CreateChain") + ", before, after);"};
                }};
}

}  // namespace tickscope::cure
