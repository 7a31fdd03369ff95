// The remedies that were tried on a glitch, and what came of each.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

/// It draws nothing until they have been tried.
void draw_cures(const Context& context, const Glitch& glitch);

}  // namespace tickscope::ui
