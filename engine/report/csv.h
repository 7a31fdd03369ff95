// CSV: users' text as a cell, and plotted series as a table.
#pragma once

#include "engine/analysis/watches/series.h"

namespace tickscope {

/// Quoted. Text that a spreadsheet would take for a formula gets a leading `'`.
std::string csv_text(std::string_view text);

/// A row for each tick at which any of them has a sample. A value that does not exist is an empty cell. With
/// a `range`, it has only those ticks, and starts with a row for the first.
std::string series_csv(std::span<const Series> all, const Recording& recording,
                       std::optional<TickRange> range = std::nullopt);

}  // namespace tickscope
