#include "engine/sim/physics/fixtures.h"

#include <fmt/core.h>

#include <functional>

#include "engine/model/limits.h"
#include "engine/model/mass.h"
#include "engine/model/outline.h"
#include "engine/model/polygon.h"
#include "engine/model/rounded.h"
#include "engine/model/welding.h"
#include "engine/sim/physics/plain_shapes.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

using ShapeSink = std::function<void(b2Shape&)>;

static_assert(box2d_slop == b2_linearSlop && box2d_polygon_points == b2_maxPolygonVertices);

std::vector<b2Vec2> to_box2d(const std::vector<Vec2>& points) {
  std::vector<b2Vec2> converted;
  converted.reserve(points.size());
  for (const Vec2 point : points) converted.emplace_back(point.x, point.y);
  return converted;
}

void make_polygons(const Shape& shape, const ShapeSink& take) {
  const std::vector<Vec2> corners = Outline(shape).corners();
  b2PolygonShape polygon;
  if (shape.kind == ShapeKind::box) {
    if (signed_area(corners) <= box2d_least_area)
      throw InputError("the box is too small for Box2D: its area is under 0.5 square mm");
    if (shape.center == Vec2{} && shape.angle == 0) {
      polygon.SetAsBox(shape.size.x / 2, shape.size.y / 2);
    } else {
      polygon.SetAsBox(shape.size.x / 2, shape.size.y / 2, tickscope::to_box2d(shape.center), shape.angle);
    }
    take(polygon);
    return;
  }
  const std::vector<std::vector<Vec2>> pieces = fixture_pieces(corners);
  if (pieces.empty()) {
    throw InputError(
        "the polygon is too small or too thin for Box2D, which merges points within 2.5 mm, or it touches "
        "itself");
  }
  for (const std::vector<Vec2>& piece : pieces) {
    polygon.Set(to_box2d(piece).data(), static_cast<int>(piece.size()));
    take(polygon);
  }
}

void make_lines(const Shape& shape, const ShapeSink& take) {
  std::vector<Vec2> corners = Outline(shape).corners();
  if (shape.loop && corners.size() > 3 && corners.front() == corners.back()) corners.pop_back();
  const std::size_t count = corners.size();
  for (std::size_t i = shape.loop ? 0 : 1; i < count; ++i) {
    const std::size_t before = (i + count - 1) % count;
    if (!are_apart(corners[i], corners[before])) {
      throw InputError(
          fmt::format("points {} and {} are within 5 mm of each other, which Box2D cannot take", before, i));
    }
  }
  // With no neighbours given, the ends act as if the line ran straight on.
  std::array<Vec2, 2> ghosts{corners[0] * 2.0F - corners[1], corners[count - 1] * 2.0F - corners[count - 2]};
  const Transform placement({shape.center, shape.angle});
  if (shape.ghosts) ghosts = {placement.to_world((*shape.ghosts)[0]), placement.to_world((*shape.ghosts)[1])};
  std::vector<b2Vec2> points = to_box2d(corners);
  std::array<b2Vec2, 2> ends{tickscope::to_box2d(ghosts[0]), tickscope::to_box2d(ghosts[1])};

  if (shape.kind == ShapeKind::edge) {
    b2EdgeShape edge;
    edge.SetOneSided(ends[0], points[0], points[1], ends[1]);
    if (!shape.is_one_sided()) edge.SetTwoSided(points[0], points[1]);
    take(edge);
    return;
  }
  // A two-sided chain is two chains back to back. Separate edges would catch bodies at every joint.
  for (int side = 0; side < (shape.is_one_sided() ? 1 : 2); ++side) {
    b2ChainShape chain;
    if (shape.loop) {
      chain.CreateLoop(points.data(), static_cast<int>(count));
    } else {
      chain.CreateChain(points.data(), static_cast<int>(count), ends[0], ends[1]);
    }
    take(chain);
    std::ranges::reverse(points);
    std::swap(ends[0], ends[1]);
  }
}

void make_shapes(const Shape& shape, const ShapeSink& take) {
  if (shape.kind == ShapeKind::circle) {
    b2CircleShape circle;
    circle.m_p = tickscope::to_box2d(shape.center);
    circle.m_radius = shape.radius;
    take(circle);
    return;
  }
  const ShapeSink with_skin = [&](b2Shape& made) {
    made.m_radius = shape.skin.value_or(made.m_radius);
    take(made);
  };
  shape.has_area() ? make_polygons(shape, with_skin) : make_lines(shape, with_skin);
}

void check_not_negative(float value, const char* field) {
  if (value < 0) throw InputError(fmt::format("{} must be 0 or more, not {}", field, value));
  check_size(value, field);
}

void check_fixture(const Shape& shape) {
  check_shape(shape);
  const Outline outline(shape);
  for (std::size_t i = 0; i < outline.size() && outline.size() > 1; ++i) check_point(outline[i], "a corner");
  check_point(shape.center, "center");
  check_point({shape.radius, shape.skin.value_or(0)}, "the radius");
  check_not_negative(shape.density, "density");
  check_not_negative(shape.friction, "friction");
  check_not_negative(shape.restitution, "restitution");
  check_not_negative(shape.skin.value_or(0), "skin");
  const Filter& filter = shape.filter;
  if (filter.category > 0xFFFF || (filter.mask > 0xFFFF && filter.mask < 0xFFFF0000) ||
      filter.group != static_cast<std::int16_t>(filter.group)) {
    throw InputError("Box2D holds only 16 bits of a filter's category, mask and group");
  }
}

/// Box2D asserts that the inertia about the centre of mass is positive.
bool has_valid_inertia(const b2MassData& data, const BodyDef& def) {
  return std::isfinite(data.mass) && std::isfinite(data.I) &&
         (data.mass == 0 || std::isfinite(1 / data.mass)) &&
         (def.fixed_rotation || data.I <= 0 || data.I - data.mass * b2Dot(data.center, data.center) > 0);
}

/// As b2Body::ResetMassData sums it, newest fixture first.
b2MassData total_mass(const std::vector<b2MassData>& parts) {
  b2MassData total{0, {0, 0}, 0};
  for (std::size_t i = parts.size(); i-- > 0;) {
    total.mass += parts[i].mass;
    total.center += parts[i].mass * parts[i].center;
    total.I += parts[i].I;
  }
  if (total.mass > 0) total.center *= 1 / total.mass;
  return total;
}

b2MassData to_box2d(const Mass& mass) { return {mass.mass, tickscope::to_box2d(mass.center), mass.inertia}; }

}  // namespace

void check_point(Vec2 point, const std::string& field) {
  if (!(std::abs(point.x) <= limits::scene_coordinate && std::abs(point.y) <= limits::scene_coordinate)) {
    throw InputError(fmt::format("{} is beyond the limit of {:.0f} m", field, limits::scene_coordinate));
  }
}

void check_size(float value, const char* field) {
  if (!(std::abs(value) <= limits::scene_setting))
    throw InputError(fmt::format("{} is {}, beyond the limit of {:g}", field, value, limits::scene_setting));
}

void check_body(const BodyDef& def) {
  check_point(def.position, "position");
  check_size(def.angle, "angle");
  if (!is_finite(def.velocity) || !std::isfinite(def.spin))
    throw InputError("velocity and spin must be finite");
  check_not_negative(def.linear_damping, "linear_damping");
  check_not_negative(def.angular_damping, "angular_damping");
  std::vector<b2MassData> parts;
  for (std::size_t i = 0; i < def.shapes.size(); ++i) {
    const Shape& shape = def.shapes[i];
    located(fmt::format("shapes[{}]", i), [&] {
      check_fixture(shape);
      for (const Shape& plain : is_rounded(shape) ? plain_shapes(shape) : std::vector{shape}) {
        make_shapes(plain, [&](b2Shape& made) {
          if (shape.density > 0) made.ComputeMass(&parts.emplace_back(), shape.density);
        });
      }
    });
  }
  if (def.kind != BodyKind::dynamic) return;
  if (def.mass &&
      (def.mass->mass <= 0 || def.mass->inertia < 0 || !has_valid_inertia(to_box2d(*def.mass), def))) {
    throw InputError(
        "mass: the mass must be above 0, and the inertia, which is about the body's origin, 0 or above mass "
        "* |center|^2");
  }
  const bool weighed_whole = std::ranges::any_of(def.shapes, is_rounded);
  if (!def.mass && (!has_valid_inertia(total_mass(parts), def) ||
                    (weighed_whole && !has_valid_inertia(to_box2d(mass_of(def)), def)))) {
    throw InputError(
        "its mass or inertia cannot be held in floats: the density is extreme, or the shapes lie too far "
        "from the body's origin for their size");
  }
}

void attach_shapes(b2Body& body, const BodyDef& given) {
  const std::optional<BodyDef> plain = with_plain_shapes(given);
  const BodyDef& def = plain ? *plain : given;
  // Box2D works out the mass again at each fixture that has a density, and may assert on a partial body. So
  // densities go off first and on last.
  for (b2Fixture* old = body.GetFixtureList(); old != nullptr; old = old->GetNext()) old->SetDensity(0);
  while (b2Fixture* old = body.GetFixtureList()) body.DestroyFixture(old);
  for (const Shape& shape : def.shapes) {
    b2FixtureDef fixture;
    fixture.friction = shape.friction;
    fixture.restitution = shape.restitution;
    fixture.restitutionThreshold = shape.restitution_threshold;
    fixture.isSensor = shape.sensor;
    fixture.filter.categoryBits = static_cast<uint16>(shape.filter.category);
    fixture.filter.maskBits = static_cast<uint16>(shape.filter.mask);
    fixture.filter.groupIndex = static_cast<int16>(shape.filter.group);
    make_shapes(shape, [&](b2Shape& made) {
      fixture.shape = &made;
      body.CreateFixture(&fixture)->SetDensity(def.mass ? 0 : shape.density);
    });
  }
  body.ResetMassData();
  if (def.mass) {
    const b2MassData mass = to_box2d(*def.mass);
    body.SetMassData(&mass);
  }
}

}  // namespace tickscope
