// The faults of clients' pictures as findings. The cause is the fault's kind.
#pragma once

#include "engine/analysis/finding.h"
#include "engine/analysis/picture/picture_fault.h"

namespace tickscope {

/// Its rows begin as those of `glitch_kind` do, so that one list can hold both.
extern const FindingKind picture_kind;

/// Whose ticks a finding counts in. Its row always gives both.
enum class TicksOf : std::uint8_t { client, server };

/// With ids from 1. `ids` are the server's.
std::vector<Finding> findings_of(std::vector<PictureFault> faults, const IdTableRef& ids, TicksOf ticks);
/// Only for a finding of `picture_kind`.
const PictureFault& picture_fault_of(const Finding& finding);

/// Such as "snapshots lost".
const char* reason_label(PictureReason reason);

}  // namespace tickscope
