// Finds which moment of the server's world a client was drawing, or a server's logged poses are of.
#pragma once

#include <functional>

#include "engine/analysis/shots/past.h"
#include "engine/analysis/shots/verdict.h"

namespace tickscope {

/// How long before a shot was fired its view may lie.
constexpr double view_search_ms = 1500;

struct EarlierView {
  double ago_ms = 0;
  std::vector<BodyRow> drawn;
};
/// Gives what the same client drew at least that many milliseconds before.
using EarlierViews = std::function<EarlierView(double)>;

/// The time within `window` that best fits these poses. Empty where nothing moved, or no single time fits, as
/// when a client eases toward the newest snapshot. `earlier` tells apart the times at which a body that
/// turned back passed one place.
std::optional<double> view_time_of(const Recording& server, std::span<const BodyRow> drawn, TimeSpan window,
                                   const EarlierViews& earlier = {});
/// The same from the poses on a shot's own `client` side.
std::optional<double> drawn_time_of(const Past& past, const Shot& shot);

/// Whether the recording has each of these poses at that time.
bool poses_match(const Past& past, std::span<const BodyRow> poses, double time_ms);
/// The time nearest to `near_ms` at which it has them all, with no spawn or teleport of theirs in between.
/// Empty if there is none, or if it has them at `near_ms`.
std::optional<double> time_of_poses(const Past& past, std::span<const BodyRow> poses, double near_ms);

}  // namespace tickscope
