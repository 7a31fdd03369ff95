// Mispredictions as findings.
#pragma once

#include "engine/analysis/finding.h"
#include "engine/analysis/prediction/misprediction.h"

namespace tickscope {

extern const FindingKind correction_kind;

/// `ids` are the server's.
std::vector<Finding> findings_of(std::vector<Misprediction> mispredictions, const IdTableRef& ids);
/// The finding must be of `correction_kind`.
const Misprediction& misprediction_of(const Finding& finding);

}  // namespace tickscope
