// The small charts of the match panel.
#pragma once

#include "engine/analysis/shots/tuning.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

/// A bar for each bin, stacked by outcome. With `as_shares` every bar is full height.
void bin_chart(const Context& context, const char* id, std::span<const ShotSummary::Bin> bins,
               bool as_shares);
/// Agreement against hits behind cover. Returns the trial that was clicked, if any.
const Trial* trial_plot(const Context& context, const Tuning& tuning);

}  // namespace tickscope::ui
