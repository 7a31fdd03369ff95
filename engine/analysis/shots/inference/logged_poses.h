// What the poses that each side logged show over a whole match, without any guess at the server's results.
#pragma once

#include "engine/analysis/shots/inference/theory.h"

namespace tickscope {

std::vector<Inference> inferences_from_poses(const Recording& recording, std::span<const Shot> shots,
                                             Progress& progress);

}  // namespace tickscope
