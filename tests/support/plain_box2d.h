// A scene of boxes as a game would build it in Box2D, with none of Tickscope in between.
#pragma once

#include <box2d/box2d.h>

#include "engine/games/tumbler.h"

namespace tickscope::test {

inline std::unique_ptr<b2World> plain_world(const Scene& scene) {
  auto world = std::make_unique<b2World>(b2Vec2{scene.gravity.x, scene.gravity.y});
  world->SetAllowSleeping(scene.allow_sleep);
  for (const BodyDef& def : scene.bodies) {
    b2BodyDef made;
    made.type = def.kind == BodyKind::dynamic ? b2_dynamicBody
                : def.is_static()             ? b2_staticBody
                                              : b2_kinematicBody;
    made.position = {def.position.x, def.position.y};
    made.angularVelocity = def.spin;
    b2Body* body = world->CreateBody(&made);
    for (const Shape& shape : def.shapes) {
      b2PolygonShape box;
      box.SetAsBox(shape.size.x / 2, shape.size.y / 2, {shape.center.x, shape.center.y}, 0);
      body->CreateFixture(&box, shape.density);
    }
  }
  return world;
}

}  // namespace tickscope::test
