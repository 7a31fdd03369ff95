// A kind of change that may cure a glitch, in amounts from mild to strong.
#pragma once

#include <functional>

#include "engine/analysis/glitches/glitch.h"
#include "engine/sim/replay_plan.h"
#include "tickscope/model/frame.h"

namespace tickscope::cure {

/// What was changed, for people.
struct Edit {
  std::string subject;  ///< Such as "the restitution of ball".
  std::string from;
  std::string to;
  std::string box2d;  ///< The line of Box2D 2.4 that does it.
};

struct Remedy {
  std::string_view name;   ///< As in JSON.
  std::string_view label;  ///< For people.
  std::vector<double> amounts{1};
  /// The amount that the replay has now, if those in between are worth a try.
  std::optional<double> present;
  bool whole_amounts = false;
  /// It is called on several threads at once, so it must not read the case's `replay`.
  std::function<Edit(ReplayPlan&, double amount)> apply;
};

/// What the remedies are chosen from.
struct Case {
  const Recording* replay;
  const Glitch* glitch;
  ReplayPlan plan;
  Frame start;  ///< The glitch's first frame.
  /// Its bodies, and those that are joined to them or touch them, as they were at its start or its end.
  std::vector<BodyRef> group;

  Case(const Recording& recording, const Glitch& found);
  /// Null if the game makes that body itself, so that no change to the plan reaches it.
  const BodyDef* planned(BodyId id) const;
  /// Such as "ball and floor", or "link 1 and 5 more".
  std::string names(std::span<const BodyId> ids) const;
};

/// Changes the bodies wherever the plan makes them.
void edit_bodies(ReplayPlan& plan, std::span<const BodyId> ids, const std::function<void(BodyDef&)>& edit);
/// The joint's other body.
inline BodyId across(const JointDef& joint, BodyId id) { return joint.bodies[joint.bodies[0] == id ? 1 : 0]; }
/// To four digits, with no needless ones.
std::string number(double value);
/// The same, as a float in C++.
std::string code(double value);
std::string code(Vec2 value);

using Offer = std::optional<Remedy>;

// Each gives nothing where it does not apply.
Offer bullet(const Case& sick);
Offer continuous_collision(const Case& sick);
Offer restitution_threshold(const Case& sick);
Offer less_restitution(const Case& sick);
Offer more_iterations(const Case& sick);
Offer smaller_steps(const Case& sick);
Offer mass_ratio(const Case& sick);
Offer damping(const Case& sick);
Offer rope(const Case& sick);
Offer chain(const Case& sick);
Offer cut_corners(const Case& sick);
Offer thicker_wall(const Case& sick);
Offer more_room(const Case& sick);
Offer start_clear(const Case& sick);
Offer new_wall(const Case& sick);

/// Those that fit the glitch, first the ones that change least how the game plays.
std::vector<Remedy> remedies_for(const Case& sick);

}  // namespace tickscope::cure
