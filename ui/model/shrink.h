// Minimises the current replay down to one of its glitches, in the background, and lists the result beside
// it.
#pragma once

#include "ui/model/session.h"

namespace tickscope::ui {

void shrink(Session& session, const Glitch& glitch, double budget_seconds);

}  // namespace tickscope::ui
