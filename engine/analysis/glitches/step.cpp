#include "engine/analysis/glitches/step.h"

#include <fmt/core.h>

namespace tickscope::glitches {

namespace {

std::string number(double value) {
  const double size = std::abs(value);
  return size >= 100 && size < 1e7 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

}  // namespace

std::string Step::distance(double metres) const {
  return number(metres * units_per_meter) + (units_per_meter == 1 ? " m" : " units");
}

std::string Step::place(Vec2d metres) const {
  return fmt::format("({}, {})", number(metres.x * units_per_meter), number(metres.y * units_per_meter));
}

std::string Step::load(const Body& heavy, const Body& light) const {
  const std::string weight = units_per_meter == 1 ? number(heavy.solid->mass) + " kg, " : "";
  return fmt::format("{}, which weighs {}{} times as much as {}", label(heavy), weight,
                     number(heavy.solid->mass / light.solid->mass), label(light));
}

const Body* Step::find(BodyId id) const {
  const std::size_t slot = frame.layout->body_slot(id);
  return slot < bodies.size() && bodies[slot].id == id ? &bodies[slot] : nullptr;
}

bool is_behind(const Body& body, const Piece& piece, const Body& owner, const Piece& line) {
  if (!line.shape->is_one_sided()) return false;
  const Vec2d center = owner.to.place.to_local(body.to.place.to_world(piece.center));
  return dot(line.normals[0], center - line.points[0]) < 0;
}

}  // namespace tickscope::glitches
