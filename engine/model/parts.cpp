#include "engine/model/parts.h"

#include <utility>

#include "engine/model/outline.h"

namespace tickscope {
namespace {

constexpr std::size_t most_shapes = 16;
constexpr std::size_t edges_a_part = 32;

bool is_long_chain(const Shape& shape) {
  return shape.kind == ShapeKind::chain && shape.points.size() > 2 * edges_a_part;
}

}  // namespace

bool is_large(const BodyDef& body) {
  return body.shapes.size() > most_shapes || std::ranges::any_of(body.shapes, is_long_chain);
}

std::vector<BodyRef> parts_of(const BodyDef& body) {
  BodyDef bare = body;
  std::vector<BodyRef> parts;
  const auto add = [&](const Shape& shape) {
    const auto part = std::make_shared<BodyDef>(bare);
    part->shapes.push_back(shape);
    parts.push_back(part);
  };
  for (Shape& shape : std::exchange(bare.shapes, {})) {
    if (!is_long_chain(shape)) {
      add(shape);
      continue;
    }
    std::vector<Vec2> points = std::move(shape.points);
    if (std::exchange(shape.loop, false)) points.push_back(points.front());
    shape.ghosts.reset();
    for (std::size_t first = 0; first + 1 < points.size(); first += edges_a_part) {
      const auto run = std::span(points).subspan(first, std::min(edges_a_part + 1, points.size() - first));
      shape.points.assign(run.begin(), run.end());
      add(shape);
    }
  }
  return parts;
}

Box box_of(std::span<const Shape> shapes) {
  Box box;
  for (const Shape& shape : shapes) {
    const Outline outline(shape);
    for (std::size_t i = 0; i < outline.size(); ++i)
      box.add(Box::around(widen(outline[i]), outline.radius()));
  }
  return box;
}

}  // namespace tickscope
