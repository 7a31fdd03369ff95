#include "ui/render/framing.h"

#include <algorithm>
#include <set>

#include "engine/model/body_mask.h"
#include "engine/model/outline.h"

namespace tickscope::ui {
namespace {

Bounds grown(Bounds bounds, float margin) {
  return {bounds.low - Vec2{margin, margin}, bounds.high + Vec2{margin, margin}};
}

float span_of(const Bounds& bounds) { return std::max(bounds.size().x, bounds.size().y); }

Bounds scenery_bounds(const Frame& frame) {
  Bounds scenery;
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    if (const BodyDef& def = *frame.bodies()[i].def; def.is_static())
      add_to_bounds(scenery, def.shapes, frame.states[i].pose);
  }
  return scenery;
}

/// The scenery, and the four fifths of the moving bodies that are nearest to the middle of them all.
Bounds crowd_bounds(const Frame& frame, const Bounds& scenery, std::vector<std::size_t> moving) {
  const auto at = [&](std::size_t slot) { return widen(frame.states[slot].pose.position); };
  Bounds crowd = scenery;
  Vec2d middle = widen(crowd.center());
  if (crowd.empty() || moving.size() > 2) {
    for (const auto axis : {&Vec2d::x, &Vec2d::y}) {
      const auto median = moving.begin() + std::ssize(moving) / 2;
      std::ranges::nth_element(moving, median, {}, [&](std::size_t slot) { return at(slot).*axis; });
      middle.*axis = at(*median).*axis;
    }
  }
  std::ranges::sort(moving, {}, [&](std::size_t slot) { return length(at(slot) - middle); });
  moving.resize(moving.size() * 4 / 5);
  for (const std::size_t slot : moving) crowd.add(narrow(at(slot)), frame.bodies()[slot].reach);
  return crowd;
}

/// Without the bodies that lie farther from the crowd than that is wide, and are either flying away from it
/// or one of many. A player who merely stands far off is kept.
Frame without_strays(const Frame& frame, const Bounds& scenery) {
  std::vector<std::size_t> moving;
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    if (!frame.bodies()[i].def->is_static() && is_finite(frame.states[i].pose)) moving.push_back(i);
  }
  const Bounds crowd = moving.empty() ? Bounds{} : crowd_bounds(frame, scenery, moving);
  if (crowd.empty() || (moving.size() < 5 && scenery.empty())) return frame;
  return part_of(frame, [&](std::size_t slot) {
    const LayoutBody& body = frame.bodies()[slot];
    const Vec2 at = frame.states[slot].pose.position;
    const Vec2d out = widen(at) - Vec2d{std::clamp(at.x, crowd.low.x, crowd.high.x),
                                        std::clamp(at.y, crowd.low.y, crowd.high.y)};
    if (body.def->is_static() || !(length(out) - body.reach > span_of(crowd))) return true;
    constexpr double fleeing_reaches_a_second = 20;
    const bool flees =
        dot(widen(frame.states[slot].velocity), normalized(out)) > fleeing_reaches_a_second * body.reach;
    return !flees && (moving.size() < 5 || !body.def->team.name.empty());
  });
}

}  // namespace

Bounds overview_bounds(const Frame& given) {
  const Frame every = whole(given);
  const Bounds scenery = scenery_bounds(every);
  const Frame frame = without_strays(every, scenery);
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
  const Frame before = recording.foreground(glitch.tick - 1);
  if (const BodyState* state = before.state_of(glitch.bodies[0])) bounds.add(state->pose.position, meter / 2);
  return bounds;
}

}  // namespace tickscope::ui
