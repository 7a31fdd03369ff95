// Turns a body's shapes into Box2D fixtures, refusing whatever Box2D would assert on.
#pragma once

#include <box2d/box2d.h>

#include "tickscope/model/body.h"

namespace tickscope {

inline b2Vec2 to_box2d(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_box2d(b2Vec2 v) { return {v.x, v.y}; }

/// Throws InputError, naming the field, for a body that Box2D cannot hold.
void check_body(const BodyDef& def);
/// The body must have passed `check_body`. It replaces any fixtures that the body has, and sets its mass.
void attach_shapes(b2Body& body, const BodyDef& given);
/// Throws InputError, naming `field`, for a point too far out for float physics.
void check_point(Vec2 point, const std::string& field);
/// Throws InputError, naming `field`, for a setting so large that the solver's products would overflow.
void check_size(float value, const char* field);

}  // namespace tickscope
