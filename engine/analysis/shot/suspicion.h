// Flags what a client claims that its measured latency or its own position cannot explain.
#pragma once

#include "engine/analysis/shot/sides.h"

namespace tickscope {

/// A sentence for each such claim.
std::vector<std::string> suspicions_of(const Sides& sides);

}  // namespace tickscope
