// What is under the cursor, or in a box.
#pragma once

#include <optional>
#include <set>

#include "engine/model/body_mask.h"
#include "ui/model/selection.h"

namespace tickscope::ui {

/// The smallest body that holds the point, or failing that the nearest one within `slack`.
std::optional<BodyId> pick(const Frame& frame, Vec2d point, double slack, const BodyMask& mask = {});

/// The joint with the nearest anchor within `slack`. With `along`, the line between its anchors counts too.
std::optional<JointId> pick_joint(const Frame& frame, Vec2d point, double slack, bool along,
                                  const BodyMask& mask = {});
std::optional<BodyPair> pick_contact(const Frame& frame, Vec2d point, double slack, const BodyMask& mask);

/// The moving bodies that reach into the box, and the static ones that lie wholly in it.
std::set<BodyId> bodies_in(const Frame& frame, const Bounds& box, const BodyMask& mask = {});

}  // namespace tickscope::ui
