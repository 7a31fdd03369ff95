// Imports the JSON that the R.U.B.E. editor and the b2dJson library write.
#pragma once

#include "engine/format/json/value.h"
#include "tickscope/model/scene.h"

namespace tickscope {

/// A body's or joint's id is its index in the file.
Scene import_rube(JsonValue world, Warnings& warnings);

}  // namespace tickscope
