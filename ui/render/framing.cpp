#include "ui/render/framing.h"

#include <set>

#include "engine/model/outline.h"

namespace tickscope::ui {
namespace {

Bounds grown(Bounds bounds, float margin) {
  return {bounds.low - Vec2{margin, margin}, bounds.high + Vec2{margin, margin}};
}

float span_of(const Bounds& bounds) { return std::max(bounds.size().x, bounds.size().y); }

}  // namespace

Bounds overview_bounds(const Frame& frame) {
  Bounds scenery;
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    if (const BodyDef& def = *frame.bodies()[i].def; def.is_static())
      add_to_bounds(scenery, def.shapes, frame.states[i].pose);
  }
  Bounds near;
  Bounds moving;
  float largest = 0;
  const Bounds region = grown(scenery, span_of(scenery));
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const BodyDef& def = *frame.bodies()[i].def;
    const Pose& pose = frame.states[i].pose;
    if (def.is_static()) continue;
    add_to_bounds(moving, def.shapes, pose);
    largest = std::max(largest, frame.bodies()[i].reach);
    const Vec2 at = pose.position;
    if (!scenery.empty() && at.x >= region.low.x && at.x <= region.high.x && at.y >= region.low.y &&
        at.y <= region.high.y)
      add_to_bounds(near, def.shapes, pose);
  }
  const float surroundings = 20 * largest;
  const Bounds all = bounds_of(frame);
  if (near.empty() || span_of(all) <= 2 * surroundings) return all;
  // The scenery may be one wall in an open field, so nothing is far while the bodies stay large enough to
  // see.
  if (span_of(moving) <= 10 * surroundings) near = moving;
  const Bounds reach = grown(near, std::max(span_of(near) / 2, std::min(span_of(scenery) / 4, surroundings)));
  for (const Vec2 corner : {scenery.low, scenery.high})
    near.add(
        {std::clamp(corner.x, reach.low.x, reach.high.x), std::clamp(corner.y, reach.low.y, reach.high.y)});
  if (span_of(moving) < 2 * span_of(near)) {
    for (const Vec2 corner : {moving.low, moving.high}) near.add(corner);
  }
  return near;
}

Bounds assembly_bounds(const Frame& frame, BodyId id) {
  Bounds bounds;
  std::set<BodyId> seen{id};
  for (std::vector<BodyId> waiting{id}; !waiting.empty();) {
    const BodyDef* def = frame.def_of(waiting.back());
    waiting.pop_back();
    if (def == nullptr || (def->is_static() && def->id != id)) continue;
    add_to_bounds(bounds, def->shapes, frame.state_of(def->id)->pose);
    for (const JointRef& joint : frame.layout->joints) {
      const BodyId other = joint->bodies[joint->bodies[0] == def->id ? 1 : 0];
      if (joint->touches(def->id) && seen.insert(other).second) waiting.push_back(other);
    }
  }
  return bounds;
}

Bounds glitch_bounds(const Recording& recording, const Frame& frame, const Glitch& glitch) {
  if (glitch.bodies.empty()) return {};
  Bounds bounds = assembly_bounds(frame, glitch.bodies[0]);
  const auto meter = static_cast<float>(recording.header().units_per_meter);
  if (const auto point = brief_point(glitch)) bounds.add(*point, meter);
  const Frame before = recording.frame(glitch.tick - 1);
  if (const BodyState* state = before.state_of(glitch.bodies[0])) bounds.add(state->pose.position, meter / 2);
  return bounds;
}

}  // namespace tickscope::ui
