// Turns a joint's definition into a Box2D joint, refusing whatever Box2D would assert on.
#pragma once

#include <box2d/box2d.h>

#include "tickscope/model/layout.h"

namespace tickscope {

/// Throws InputError for a joint that cannot be made among these bodies and joints.
void check_joint(const JointDef& joint, const Layout& layout);
/// The joint must be checked and resolved. `coupled` is used only by a gear.
b2Joint* create_joint(b2World& world, const JointDef& joint, std::array<b2Body*, 2> bodies,
                      std::array<b2Joint*, 2> coupled);
/// Applies the definition's motor settings to a joint that `can_drive`.
void set_motor(b2Joint& made, const JointDef& joint);

}  // namespace tickscope
