// Remedies that make the solver work harder, and leave the bodies' shapes and materials alone.
#include <fmt/format.h>

#include "engine/model/limits.h"
#include "engine/model/traits.h"
#include "engine/sim/cure/remedy.h"
#include "engine/store/recording.h"

namespace tickscope::cure {
namespace {

std::string step_line(const Scene& scene) {
  return fmt::format("world.Step(1.0f / {}, {}, {});", code(scene.tick_hz), scene.velocity_iterations,
                     scene.position_iterations);
}

std::string iterations_of(const Scene& scene) {
  return fmt::format("{} and {}", scene.velocity_iterations, scene.position_iterations);
}

/// A way through joints from a body to one that is not dynamic, as its joints from that end.
std::vector<const JointDef*> way_to_anchor(const Frame& frame, BodyId load) {
  std::map<BodyId, const JointDef*> reached_by{{load, nullptr}};
  std::vector<BodyId> found{load};

  for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    if (frame.def_of(found[next])->kind != BodyKind::dynamic) {
      std::vector<const JointDef*> way;
      for (BodyId id = found[next]; id != load; id = across(*way.back(), id))
        way.push_back(reached_by.at(id));
      return way;
    }
    for (const JointRef& joint : frame.layout->joints) {
      const bool keeps_length = joint->type == JointType::revolute || joint->type == JointType::weld ||
                                joint->type == JointType::distance;
      if (keeps_length && joint->touches(found[next]) &&
          reached_by.emplace(across(*joint, found[next]), joint.get()).second)
        found.push_back(across(*joint, found[next]));
    }
  }
  return {};
}

}  // namespace

Offer bullet(const Case& sick) {
  std::vector<BodyId> all;  // The one that is tried alone comes first.
  const std::span<const BodyId> pair = sick.glitch->lead_bodies();
  // Box2D sweeps every dynamic body against those that are not, and two bullets are as good as one.
  for (const BodyId id : pair) {
    const BodyDef* now = sick.start.def_of(id);
    if (now == nullptr || now->kind != BodyKind::dynamic || now->bullet) return std::nullopt;
    if (all.empty() && sick.planned(id) != nullptr) all.push_back(id);
  }
  if (all.empty()) return std::nullopt;
  for (const BodyId id : sick.glitch->bodies) {
    const BodyDef* body = sick.planned(id);
    if (body != nullptr && body->kind == BodyKind::dynamic && id != all[0]) all.push_back(id);
  }
  Remedy remedy{.name = "bullet", .label = "A bullet flag"};
  if (sick.glitch->bodies.size() > pair.size()) remedy.amounts.push_back(static_cast<double>(all.size()));
  remedy.apply = [&sick, all](ReplayPlan& plan, double count) {
    const auto chosen = std::span(all).first(static_cast<std::size_t>(count));
    edit_bodies(plan, chosen, [](BodyDef& body) { body.bullet = true; });
    const bool was_off = !std::exchange(plan.scene.continuous, true);
    return Edit{
        "the bullet flag of " + sick.names(chosen) + (was_off ? ", and continuous collision" : ""), "off",
        "on",
        was_off ? "body->SetBullet(true); world.SetContinuousPhysics(true);" : "body->SetBullet(true);"};
  };
  return remedy;
}

Offer continuous_collision(const Case& sick) {
  if (sick.plan.scene.continuous) return std::nullopt;
  return Remedy{.name = "continuous", .label = "Continuous collision", .apply = [](ReplayPlan& plan, double) {
                  plan.scene.continuous = true;
                  return Edit{"continuous collision", "off", "on", "world.SetContinuousPhysics(true);"};
                }};
}

Offer more_iterations(const Case& /*sick*/) {
  return Remedy{.name = "iterations",
                .label = "More iterations",
                .amounts = {2, 4, 8, 16, 32},
                .present = 1,
                .apply = [](ReplayPlan& plan, double times) {
                  const auto raised = [&](double count) {
                    return std::min<double>(std::ceil(std::max(count, 1.0) * times), limits::iterations);
                  };
                  const std::string before = iterations_of(plan.scene);
                  for (int* count : {&plan.scene.velocity_iterations, &plan.scene.position_iterations})
                    *count = static_cast<int>(raised(*count));
                  for (auto& [tick, action] : plan.actions) {
                    for (const char* key : {"velocity", "position"}) {
                      if (action.verb == "set_iterations" && action.params.has(key))
                        action.params.set(key, raised(action.params.number(key)));
                    }
                  }
                  return Edit{"the velocity and position iterations", before, iterations_of(plan.scene),
                              step_line(plan.scene)};
                }};
}

Offer smaller_steps(const Case& sick) {
  // Any other game's rules count in ticks.
  if (!traits_of(sick.replay->header()).only_physics) return std::nullopt;
  Remedy remedy{.name = "smaller_steps",
                .label = "Smaller steps",
                .amounts = {2, 4, 8, 16},
                .present = 1,
                .whole_amounts = true};
  std::erase_if(remedy.amounts,
                [&](double times) { return times * sick.plan.scene.tick_hz > limits::max_tick_hz; });
  remedy.apply = [](ReplayPlan& plan, double times) {
    const auto count = static_cast<std::int64_t>(times);
    const double before = std::exchange(plan.scene.tick_hz, plan.scene.tick_hz * times);
    plan.ticks = Tick{raw(plan.ticks) * count};
    for (const auto& [tick, action] : std::exchange(plan.actions, {})) {
      const bool lasts_a_step =
          plan.scene.auto_clear_forces && (action.verb == "force" || action.verb == "torque");
      for (std::int64_t part = 0; part < (lasts_a_step ? count : 1); ++part)
        plan.actions.emplace_back(Tick{raw(tick) * count + part}, action);
    }
    std::ranges::stable_sort(plan.actions, {}, [](const auto& timed) { return timed.first; });
    std::string line = fmt::format("for (int i = 0; i < {}; ++i) {}", count, step_line(plan.scene));
    // Box2D would clear the game's forces after the first of them.
    if (plan.scene.auto_clear_forces)
      line = "world.SetAutoClearForces(false); " + line + " world.ClearForces();";
    return Edit{"the steps in a second", number(before), number(plan.scene.tick_hz), line};
  };
  return remedy;
}

Offer rope(const Case& sick) {
  const BodyId load = sick.glitch->bodies[0];
  if (sick.start.def_of(load) == nullptr) return std::nullopt;
  const std::vector<const JointDef*> way = way_to_anchor(sick.start, load);
  if (way.size() < 2) return std::nullopt;
  const BodyId anchor = way[0]->bodies[way[1]->touches(way[0]->bodies[0]) ? 1 : 0];
  const auto anchor_on = [](const JointDef* joint, BodyId id) {
    return (*joint->local_anchors)[joint->bodies[0] == id ? 0 : 1];
  };
  std::uint32_t highest = 0;
  for (const JointDef& joint : sick.plan.scene.joints) highest = std::max(highest, raw(joint.id));
  JointDef made{.id = JointId{highest + 1},
                .type = JointType::distance,
                .name = "rope",
                .bodies = {anchor, load},
                .collide_connected = true,
                .local_anchors = std::array{anchor_on(way.front(), anchor), anchor_on(way.back(), load)},
                .min_length = 0.0F};
  float span = 0;
  BodyId link = anchor;
  for (std::size_t i = 0; i < way.size(); ++i) {
    link = across(*way[i], link);
    span += way[i]->max_length.value_or(way[i]->length.value_or(0));
    if (i + 1 < way.size()) span += length(anchor_on(way[i], link) - anchor_on(way[i + 1], link));
  }
  made.max_length = made.length = span;
  return Remedy{.name = "rope", .label = "A rope", .apply = [&sick, made](ReplayPlan& plan, double) {
                  plan.scene.joints.push_back(made);
                  return Edit{"a rope between " + sick.names(made.bodies), "none",
                              number(*made.length) + " m",
                              fmt::format("b2DistanceJointDef rope; rope.localAnchorA = {}; "
                                          "rope.localAnchorB = {}; rope.minLength = 0.0f; "
                                          "rope.maxLength = {}; rope.collideConnected = true;",
                                          code((*made.local_anchors)[0]), code((*made.local_anchors)[1]),
                                          code(*made.length))};
                }};
}

}  // namespace tickscope::cure
