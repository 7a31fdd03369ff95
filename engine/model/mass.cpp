#include "engine/model/mass.h"

#include "engine/model/outline.h"
#include "engine/model/polygon.h"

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
}

Mass mass_of(const BodyDef& body) {
  if (body.mass) return *body.mass;
  MassMoments moments;
  for (const Shape& shape : body.shapes) {
    if (!shape.has_area()) continue;
    const Outline outline(shape);
    const std::vector<Vec2> corners = outline.corners();
    std::vector<Vec2d> points(corners.size());
    std::ranges::transform(corners, points.begin(), widen);
    if (signed_area(corners) < 0) std::ranges::reverse(points);
    moments.add(points, outline.radius(), shape.density);
  }
  return {static_cast<float>(moments.mass), narrow(moments.center()), static_cast<float>(moments.second)};
}

}  // namespace tickscope
