// Puts a comparison of two recordings into words.
#pragma once

#include "engine/analysis/diff/diff.h"

namespace tickscope {

std::string comparison_text(const Comparison& result, const Pairing& pairing, double tolerance);

}  // namespace tickscope
