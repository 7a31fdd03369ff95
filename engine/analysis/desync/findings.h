// A desync as a finding.
#pragma once

#include "engine/analysis/desync/desync.h"
#include "engine/analysis/finding.h"

namespace tickscope {

extern const FindingKind desync_kind;

/// One, or none if the peers did not part. Its bodies are those that this table has, by its numbers.
std::vector<Finding> findings_of(const std::shared_ptr<const DesyncReport>& report, const IdTableRef& ids);
/// The finding must be of `desync_kind`.
const DesyncReport& desync_report_of(const Finding& finding);

}  // namespace tickscope
