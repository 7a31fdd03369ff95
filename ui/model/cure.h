// Tries the remedies for a glitch of the current replay in the background, and opens those that work.
#pragma once

#include "engine/sim/cure/cure.h"
#include "ui/model/session.h"

namespace tickscope::ui {

/// The report is kept with the recording's glitches.
void search_for_cures(Session& session, const Glitch& glitch, double budget_seconds);
/// Lists the cured replay beside the current one, and shows it where the glitch was.
void open_cure(Session& session, const Glitch& glitch, const Treatment& cure);

}  // namespace tickscope::ui
