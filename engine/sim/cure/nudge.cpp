#include "engine/sim/cure/nudge.h"

#include <set>

#include "tickscope/model/error.h"
#include "tickscope/model/random.h"

namespace tickscope::cure {

ReplayPlan nudged(ReplayPlan plan, int number) {
  if (number == 0) return plan;
  Random random(static_cast<std::uint64_t>(number));
  const auto within = [&](double most) { return static_cast<float>(random.between(-most, most)); };
  // The golden ratio spreads any run of numbers evenly over the step.
  const auto lag = static_cast<float>(std::fmod(number * std::numbers::phi, 1));
  std::set<BodyId> jointed;
  for (const JointDef& joint : plan.scene.joints) jointed.insert(joint.bodies.begin(), joint.bodies.end());
  for (BodyDef* body : plan.bodies()) {
    if (body->kind != BodyKind::dynamic) continue;
    body->position += Vec2{within(0.002), within(0.002)};
    body->velocity = body->velocity * (1 + within(0.02));
    constexpr float longest_move = 2;
    const Vec2 back = body->velocity * static_cast<float>(-lag / plan.scene.tick_hz);
    if (!jointed.contains(body->id)) body->position += back * std::min(1.0F, longest_move / length(back));
  }
  plan.scene.gravity = plan.scene.gravity * (1 + within(0.02));
  for (JointDef& joint : plan.scene.joints) joint.motor_speed *= 1 + within(0.02);
  std::vector<std::pair<Tick, Action>> rests;
  for (auto& [tick, action] : plan.actions) {
    if (action.verb != "impulse" && action.verb != "force" && action.verb != "set_velocity") continue;
    try {
      const Vec2 value = action.params.vec2("value") * (1 + within(0.02));
      // A point is in the world, so it would be the wrong one a tick later.
      const float first = action.params.has("point") ? 1 : 1 - lag;
      action.params.set("value", value * first);
      if (first < 1)
        rests.emplace_back(tick + 1,
                           Action(action).with("value", action.verb == "set_velocity" ? value : value * lag));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the game refuses it too.
    }
  }
  plan.actions.insert(plan.actions.begin(), rests.begin(), rests.end());
  std::ranges::stable_sort(plan.actions, {}, [](const auto& timed) { return timed.first; });
  return plan;
}

}  // namespace tickscope::cure
