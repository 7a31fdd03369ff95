#include "engine/sim/cure/remedy.h"

#include <fmt/core.h>

#include <set>

#include "engine/model/namesakes.h"
#include "engine/model/outline.h"
#include "engine/store/recording.h"

namespace tickscope::cure {
namespace {

/// A group is followed no further.
constexpr std::size_t largest_group = 200;

Bounds bounds_at(const Frame& frame, std::size_t slot) {
  Bounds bounds;
  add_to_bounds(bounds, frame.bodies()[slot].def->shapes, frame.states[slot].pose);
  return bounds;
}

bool are_close(const Bounds& a, const Bounds& b, float margin) {
  return a.low.x - margin <= b.high.x && b.low.x - margin <= a.high.x && a.low.y - margin <= b.high.y &&
         b.low.y - margin <= a.high.y;
}

void add_group(std::map<BodyId, BodyRef>& group, const Frame& frame, std::span<const BodyId> first,
               double tick_hz) {
  std::vector<Bounds> bounds(frame.states.size());
  for (std::size_t slot = 0; slot < bounds.size(); ++slot) bounds[slot] = bounds_at(frame, slot);
  std::vector<BodyId> found(first.begin(), first.end());
  std::set<BodyId> seen(first.begin(), first.end());
  const auto add = [&](BodyId id) {
    if (found.size() < largest_group && seen.insert(id).second) found.push_back(id);
  };
  for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const LayoutBody* body = frame.layout->find(found[next]);
    if (body == nullptr) continue;
    group.emplace(body->id, body->def);
    if (body->def->kind != BodyKind::dynamic) continue;
    for (const JointRef& joint : frame.layout->joints) {
      if (joint->touches(body->id)) add(across(*joint, body->id));
    }
    const std::size_t own = frame.layout->body_slot(body->id);
    const auto margin = static_cast<float>(0.05 + length(frame.states[own].velocity) / tick_hz);
    for (std::size_t slot = 0; slot < bounds.size(); ++slot) {
      if (are_close(bounds[own], bounds[slot], margin)) add(frame.bodies()[slot].id);
    }
  }
}

using Maker = Offer (*)(const Case&);

std::vector<Maker> makers_for(GlitchKind kind) {
  switch (kind) {
    case GlitchKind::tunnelling:
      return {bullet, continuous_collision, thicker_wall, more_iterations, smaller_steps, mass_ratio};
    case GlitchKind::ghost_collision: return {chain, cut_corners, smaller_steps};
    case GlitchKind::penetration: return {more_iterations, more_room, start_clear, smaller_steps, mass_ratio};
    case GlitchKind::explosion:
    case GlitchKind::energy_gain:
      return {more_iterations, less_restitution, smaller_steps, mass_ratio, damping};
    case GlitchKind::jitter:
      return {restitution_threshold, more_iterations, less_restitution, smaller_steps, mass_ratio, damping};
    case GlitchKind::joint_stretch: return {rope, more_iterations, smaller_steps, mass_ratio};
    case GlitchKind::speed_clamp: return {smaller_steps};
    case GlitchKind::out_of_world: return {new_wall};
    case GlitchKind::non_finite: return {more_iterations, smaller_steps, mass_ratio};
    case GlitchKind::lost_bounce: return {restitution_threshold};
  }
  return {};
}

}  // namespace

Case::Case(const Recording& recording, const Glitch& found)
    : replay(&recording),
      glitch(&found),
      plan(ReplayPlan::of(recording, "cured")),
      start(recording.frame(found.tick)) {
  std::map<BodyId, BodyRef> near;
  add_group(near, start, found.bodies, plan.scene.tick_hz);
  add_group(near, recording.frame(found.lead_end_tick), found.bodies, plan.scene.tick_hz);
  for (const auto& [id, body] : near) group.push_back(body);
}

const BodyDef* Case::planned(BodyId id) const {
  const auto found = std::ranges::find(plan.scene.bodies, id, &BodyDef::id);
  const BodyDef* latest = found != plan.scene.bodies.end() ? &*found : nullptr;
  for (const auto& [tick, action] : plan.actions) {
    if (action.def && action.def->id == id && tick <= glitch->tick) latest = &*action.def;
  }
  return latest;
}

std::string Case::names(std::span<const BodyId> ids) const {
  const auto name = [&](BodyId id) {
    const BodyDef* body = start.def_of(id) != nullptr ? start.def_of(id) : planned(id);
    return body != nullptr ? distinct_label(*start.layout, *body) : start.label_of(id);
  };
  if (ids.size() < 2) return ids.empty() ? "the scenery" : name(ids[0]);
  return fmt::format("{} and {}", name(ids[0]),
                     ids.size() == 2 ? name(ids[1]) : fmt::format("{} more", ids.size() - 1));
}

void edit_bodies(ReplayPlan& plan, std::span<const BodyId> ids, const std::function<void(BodyDef&)>& edit) {
  for (BodyDef* body : plan.bodies()) {
    if (std::ranges::count(ids, body->id) > 0) edit(*body);
  }
}

std::string number(double value) {
  return std::abs(value) >= 1000 && std::abs(value) < 1e9 ? fmt::format("{:.0f}", value)
                                                          : fmt::format("{:.4g}", value + 0.0);
}

std::string code(double value) {
  const std::string digits = number(value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string code(Vec2 value) { return fmt::format("b2Vec2({}, {})", code(value.x), code(value.y)); }

std::vector<Remedy> remedies_for(const Case& sick) {
  std::vector<Remedy> remedies;
  for (const Maker make : makers_for(sick.glitch->kind)) {
    if (Offer offer = make(sick); offer && !offer->amounts.empty()) remedies.push_back(std::move(*offer));
  }
  return remedies;
}

}  // namespace tickscope::cure
