#include "engine/games/duel/table.h"

#include <fmt/core.h>

#include "tickscope/model/error.h"

namespace tickscope::duel {
namespace {

constexpr std::uint32_t paddle_category = 2;
constexpr float rail = 0.4F;

BodyDef paddle_body(std::size_t seat) {
  Shape disc = Shape::circle(paddle_radius);
  disc.density = 4;
  disc.friction = 0;
  disc.filter.category = paddle_category;
  return {.id = paddles[seat],
          .name = seat_names[seat],
          .kind = BodyKind::dynamic,
          .position = {side_of(seat) * 6, 0},
          .fixed_rotation = true,
          .team = {seat == red ? "red" : "blue"},
          .shapes = {disc}};
}

BodyDef puck_body() {
  Shape disc = Shape::circle(puck_radius);
  disc.friction = 0;
  disc.restitution = 0.85F;
  return {.id = puck,
          .name = "puck",
          .kind = BodyKind::dynamic,
          .linear_damping = 0.25F,
          .fixed_rotation = true,
          .bullet = true,
          .shapes = {disc}};
}

BodyDef pickup_body(const Pickup& pickup) {
  const float r = pickup.radius;
  Shape diamond = Shape::polygon({{r, 0}, {0, r}, {-r, 0}, {0, -r}});
  diamond.sensor = true;
  return {.id = pickup.id,
          .name = pickup.name,
          .kind = BodyKind::kinematic,
          .position = pickup.tray,
          .shapes = {diamond}};
}

/// One long side, and the ends as far as the goals. `up` is the sign of its y. The corners are cut, so that
/// the puck does not come to rest in one.
BodyDef rail_body(BodyId id, const char* name, float up) {
  constexpr float cut = 1;
  constexpr float end_length = half_width - half_goal;
  BodyDef body{.id = id,
               .name = name,
               .shapes = {Shape::box({2 * (half_length + rail), rail}, {0, up * (half_width + rail / 2)})}};
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 corner{side * half_length, up * half_width};
    body.shapes.push_back(Shape::box({rail, end_length}, corner + Vec2{side * rail, -up * end_length} / 2));
    body.shapes.push_back(Shape::polygon({corner, corner - Vec2{side * cut, 0}, corner - Vec2{0, up * cut}}));
  }
  return body;
}

/// They stop the paddles, and let the puck through. Those of the goals are set back, since a paddle would
/// catch on the seam with a rail.
BodyDef lines_body(BodyId id) {
  constexpr float back = half_length + rail;
  BodyDef body{.id = id, .name = "lines"};
  for (const Vec2 top : {Vec2{-back, half_goal}, Vec2{0, half_width}, Vec2{back, half_goal}}) {
    body.shapes.push_back(
        {.kind = ShapeKind::edge, .points = {top, {top.x, -top.y}}, .filter = {.mask = paddle_category}});
  }
  return body;
}

}  // namespace

Scene table_scene() {
  return {.name = "duel",
          .gravity = {},
          .allow_sleep = false,
          .game = {.name = "duel"},
          .bodies = {paddle_body(red), paddle_body(blue), puck_body(), pickup_body(pickups[0]),
                     pickup_body(pickups[1]), rail_body(BodyId{6}, "north rail", 1),
                     rail_body(BodyId{7}, "south rail", -1), lines_body(BodyId{8})}};
}

bool is_needed(BodyId id) {
  return id == puck || std::ranges::count(paddles, id) > 0 ||
         std::ranges::count(pickups, id, &Pickup::id) > 0;
}

void check_table(const Scene& scene) {
  for (const BodyDef& usual : table_scene().bodies) {
    if (is_needed(usual.id) && std::ranges::count(scene.bodies, usual.id, &BodyDef::id) == 0)
      throw InputError(
          fmt::format(R"(bodies: the duel needs a body {}, for its "{}")", usual.id, usual.name));
  }
}

}  // namespace tickscope::duel
