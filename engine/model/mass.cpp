#include "engine/model/mass.h"

#include "engine/model/outline.h"
#include "engine/model/rounded.h"

namespace tickscope {

void MassMoments::add(std::span<const Vec2d> points, double radius, double density) {
  density = std::max(density, 0.0);
  if (points.size() == 1) {
    const double disc = density * std::numbers::pi * radius * radius;
    mass += disc;
    first += points[0] * disc;
    second += disc * (radius * radius / 2 + dot(points[0], points[0]));
  }
  // Triangles fanned from the origin. Their signs cancel outside the shape.
  for (std::size_t i = 0; i < points.size() && points.size() > 2; ++i) {
    const Vec2d a = points[i];
    const Vec2d b = points[(i + 1) % points.size()];
    const double triangle = density * cross(a, b) / 2;
    mass += triangle;
    first += (a + b) * (triangle / 3);
    second += triangle * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
  }
  // The rounding: a strip along each side, and a sector at each corner. In a notch the sector is negative,
  // which is nearly what the two strips share.
  for (std::size_t i = 0; i < points.size() && points.size() > 1 && radius > 0; ++i) {
    const Vec2d a = points[i];
    const Vec2d b = points[(i + 1) % points.size()];
    const CornerTurn turn = turn_at(points, i);
    add(std::array{a, a + turn.after * radius, b + turn.after * radius, b}, 0, density);
    const double sector = density * radius * radius * turn.angle / 2;
    const Vec2d lever = perpendicular(turn.before - turn.after) * (density * radius * radius * radius / 3);
    mass += sector;
    first += a * sector + lever;
    second += sector * (radius * radius / 2 + dot(a, a)) + 2 * dot(a, lever);
  }
}

Mass mass_of(const BodyDef& body) {
  if (body.mass) return *body.mass;
  MassMoments moments;
  for (const Shape& shape : body.shapes) {
    if (!shape.has_area()) continue;
    const Outline outline(shape);
    moments.add(distinct_corners(outline.corners()), outline.radius(), shape.density);
  }
  // The sums leave a symmetric shape a hair off its centre.
  if (dot(moments.first, moments.first) < 1e-24 * moments.mass * moments.second) moments.first = {};
  return {static_cast<float>(moments.mass), narrow(moments.center()), static_cast<float>(moments.second)};
}

}  // namespace tickscope
