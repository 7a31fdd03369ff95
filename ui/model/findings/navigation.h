// Goes from one event or finding to the next. A direction is 1 for later and -1 for earlier.
#pragma once

#include "ui/model/findings/filters.h"
#include "ui/model/selection.h"

namespace tickscope::ui {

/// To a finding that is listed, or a mark. In a recording with no shots and no filter, it stops at inputs
/// too.
void go_to_next_event(const OpenRecording& recording, const FindingFilters& filters, Playback& playback,
                      Selection& selection, int direction);
/// Selects the next one that passes the filter, from the selected one if the playhead is within that. False
/// if there is none.
bool go_to_next_finding(const FindingSource& source, const FindingFilter& filter, Tick now,
                        Selection& selection, int direction);

}  // namespace tickscope::ui
