// Warns of what a scene may say and Box2D will take, but that will not do what it seems to.
#pragma once

#include "tickscope/model/error.h"
#include "tickscope/model/scene.h"

namespace tickscope {

/// Each kind of doubt is given once, for the first body or joint that raises it.
Warnings warnings_about(const Scene& scene);

}  // namespace tickscope
