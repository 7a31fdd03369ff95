// Tells a Box2D body that was put somewhere from one that travelled there. Nothing here is public.
#pragma once

#include <box2d/box2d.h>

#include <algorithm>

#include "tickscope/model/geometry.h"

namespace tickscope::box2d_detail {

class JumpTest {
 public:
  /// A step is taken to last at least `step_seconds`, since a game that catches up steps faster than its
  /// clock.
  explicit JumpTest(double units_per_meter, double step_seconds = 0)
      : free_slack_(0.5F * (units_per_meter >= 1e-9 && units_per_meter <= 1e9 && units_per_meter != 1
                                ? static_cast<float>(units_per_meter)
                                : b2_lengthUnitsPerMeter)),
        step_seconds_(step_seconds > 0 && step_seconds < 1e9 ? static_cast<float>(step_seconds) : 0) {}

  /// `from` was its centre of mass.
  bool has_jumped(const b2Body& body, b2Vec2 from, Vec2 old_velocity, float seconds) const {
    const b2Vec2 moved = body.GetWorldCenter() - from;
    if (!(moved.LengthSquared() > free_slack_ * free_slack_)) return false;
    const float speed = (std::max)(length(old_velocity), body.GetLinearVelocity().Length());
    const float unexplained = moved.Length() - 1.25F * speed * (std::max)(seconds, step_seconds_);
    if (body.GetType() != b2_dynamicBody) return unexplained > free_slack_;
    bool touching = false;
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
      touching = touching || edge->contact->IsTouching();
    // The solver pushes a body out of an overlap, and gives it no speed for that. Its limits are in the units
    // that Box2D was built for, whatever the game's are.
    const float touching_slack = free_slack_ + 3 * b2_maxLinearCorrection;
    // A joint may pull it any distance, and a bullet may be fired and stopped between two frames.
    if (body.GetJointList() != nullptr || (touching && body.IsBullet()))
      return unexplained > touching_slack + b2_maxTranslation;
    return unexplained > (touching ? touching_slack : free_slack_);
  }

 private:
  float free_slack_;  ///< A move is a teleport if it is this much longer than the body's speed explains.
  float step_seconds_;
};

}  // namespace tickscope::box2d_detail
