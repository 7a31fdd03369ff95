// A body's mass, as its shapes and their densities give it.
#pragma once

#include "engine/model/body.h"

namespace tickscope::ui {

/// The inertia is about the body's origin.
inline Mass mass_of(const BodyDef& body) {
  if (body.mass) return *body.mass;
  double mass = 0;
  double inertia = 0;
  Vec2d moment;
  for (const Shape& shape : body.shapes) {
    if (shape.kind == ShapeKind::circle) {
      const double disc = shape.density * std::numbers::pi * shape.radius * shape.radius;
      mass += disc;
      moment += widen(shape.center) * disc;
      inertia += disc * (shape.radius * shape.radius / 2 + dot(shape.center, shape.center));
    }
    // Triangles fanned from the origin. Their signs cancel outside the shape.
    const Outline outline(shape);
    double winding = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
      winding += cross(widen(outline[i]), widen(outline[i + 1]));
    for (std::size_t i = 0; i < outline.size() && shape.has_area(); ++i) {
      const Vec2d a = widen(outline[i]);
      const Vec2d b = widen(outline[i + 1]);
      const double triangle = std::copysign(shape.density, winding) * cross(a, b) / 2;
      mass += triangle;
      moment += (a + b) * (triangle / 3);
      inertia += triangle * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
    }
  }
  return {static_cast<float>(mass), mass > 0 ? narrow(moment / mass) : Vec2{}, static_cast<float>(inertia)};
}

}  // namespace tickscope::ui
