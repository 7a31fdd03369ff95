// Springs as Box2D made them before 2.4.
#pragma once

#include "tickscope/model/joint.h"

namespace tickscope {

/// Gives the joint, in place of its frequency and damping ratio, the stiffness and damping that those once
/// meant. They were for the mass that the joint feels, with its lever arms, where 2.4 takes the bodies' own.
/// That mass changes as the bodies turn; this takes it as they stand.
void convert_old_spring(JointDef& joint, const BodyDef& first, const BodyDef& second);

}  // namespace tickscope
