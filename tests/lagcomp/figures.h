// Random shapes, and geometry to check the queries with. It shares nothing with them: it measures distances
// to surfaces in world space, with the C library's trigonometry.
#pragma once

#include <complex>

#include "engine/lagcomp/query.h"
#include "engine/model/outline.h"
#include "tickscope/model/random.h"

namespace tickscope::test {

using Point = std::complex<double>;

template <class T>
Point point_of(Vector<T> v) {
  return {v.x, v.y};
}

struct Figure {
  std::vector<Point> points;
  double radius = 0;
  bool solid = false;
};

inline Figure figure_of(const Shape& shape, const Pose& pose) {
  Figure figure{{}, shape.radius, shape.kind == ShapeKind::box || shape.kind == ShapeKind::polygon};
  for (const Vec2 point : shape.points) figure.points.push_back(point_of(point));
  const Point half = point_of(shape.size) / 2.0;
  if (shape.kind == ShapeKind::box) figure.points = {half, std::conj(half), -half, -std::conj(half)};
  if (shape.kind == ShapeKind::circle) figure.points = {0, 0};
  if (figure.solid || shape.loop) figure.points.push_back(figure.points[0]);
  for (Point& point : figure.points) {
    point = (point * std::polar<double>(1, shape.angle) + point_of(shape.center)) *
                std::polar<double>(1, pose.angle) +
            point_of(pose.position);
  }
  return figure;
}

inline double gap_to(const Figure& figure, Point from) {
  double gap = INFINITY;
  double winding = 0;
  for (std::size_t i = 1; i < figure.points.size(); ++i) {
    const Point a = figure.points[i - 1] - from;
    const Point b = figure.points[i] - from;
    gap = std::min(gap, std::abs(a == b ? a : a + (b - a) * std::clamp((a / (a - b)).real(), 0.0, 1.0)));
    winding += std::arg(b / a);
  }
  return figure.solid && std::abs(winding) > 3 ? 0 : gap - figure.radius;
}

inline bool edges_cross(const Figure& a, const Figure& b) {
  const auto splits = [](Point from, Point to, Point p, Point q) {
    return (std::conj(to - from) * (p - from)).imag() * (std::conj(to - from) * (q - from)).imag() < 0;
  };
  for (std::size_t i = 1; i < a.points.size(); ++i) {
    for (std::size_t j = 1; j < b.points.size(); ++j) {
      if (splits(a.points[i - 1], a.points[i], b.points[j - 1], b.points[j]) &&
          splits(b.points[j - 1], b.points[j], a.points[i - 1], a.points[i]))
        return true;
    }
  }
  return false;
}

inline double gap_between(const Figure& a, const Figure& b) {
  double gap = edges_cross(a, b) ? 0 : INFINITY;
  for (const Point point : a.points) gap = std::min(gap, gap_to(b, point) - a.radius);
  for (const Point point : b.points) gap = std::min(gap, gap_to(a, point) - b.radius);
  return std::max(gap, 0.0);
}

inline Vec2 random_point(Random& random, double span) {
  return narrow({random.between(-span, span), random.between(-span, span)});
}

inline Pose random_pose(Random& random, double span) {
  return {random_point(random, span), static_cast<float>(random.between(-4, 4))};
}

inline Shape scaled(Shape shape, float scale) {
  shape.size = shape.size * scale;
  shape.radius *= scale;
  for (Vec2& point : shape.points) point = point * scale;
  return shape;
}

inline Shape random_shape(Random& random) {
  Shape shape{.kind = static_cast<ShapeKind>(random.below(5)),
              .center = random_point(random, 1),
              .angle = static_cast<float>(random.between(-4, 4))};
  if (shape.kind == ShapeKind::box) shape.size = random_point(random, 1) + Vec2{1.2F, 1.2F};
  if (shape.kind == ShapeKind::circle) shape.radius = random.between(0.1, 1.5);
  const std::size_t count = shape.kind == ShapeKind::edge      ? 2
                            : shape.kind >= ShapeKind::polygon ? 4 + random.below(7)
                                                               : 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Point point = std::polar(random.between(0.3, 2), 6.28 * i / count);
    shape.points.push_back(narrow({point.real(), point.imag()}));
  }
  if (shape.kind != ShapeKind::circle && shape.kind != ShapeKind::chain && random.chance(0.4)) {
    shape.radius = random.between(0.05, 0.8);
    if (shape.kind == ShapeKind::edge && random.chance(0.1)) shape.points[1] = shape.points[0];
    if (shape.kind == ShapeKind::box && random.chance(0.1)) shape.size.y = 0;
  }
  shape.loop = shape.kind == ShapeKind::chain && random.chance(0.5);
  shape.sensor = random.chance(0.2);
  shape.part = random.chance(0.5) ? "head" : "";
  shape.filter.category = 1U << random.below(3);
  return shape;
}

inline Target target(std::uint32_t id, Pose pose, std::vector<Shape> shapes) {
  const float reach = reach_of(shapes);
  return {std::make_shared<BodyDef>(BodyDef{.id = BodyId{id}, .shapes = std::move(shapes)}), pose, reach};
}

}  // namespace tickscope::test
