// A body at one pose.
#pragma once

#include "tickscope/model/body.h"

namespace tickscope {

struct Target {
  BodyRef def;
  Pose pose;
  float reach = 0;  ///< reach_of its shapes.
};

}  // namespace tickscope
