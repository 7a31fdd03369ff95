// Finds which moment of the server's world a client was drawing.
#pragma once

#include "engine/analysis/shots/verdict.h"

namespace tickscope {

/// How long before a shot was fired its view may lie.
constexpr double view_search_ms = 1500;

/// The time within `window` that best fits these poses. Empty where nothing moved, or no single time fits, as
/// when a client eases toward the newest snapshot.
std::optional<double> view_time_of(const Recording& server, std::span<const BodyRow> drawn, TimeSpan window);

}  // namespace tickscope
