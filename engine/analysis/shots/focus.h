// One shot under close study: its three views, its moments, and the rewind time that is being tried.
#pragma once

#include "engine/analysis/shots/verdict.h"

namespace tickscope {

enum class ShotMoment : std::uint8_t { shooter_saw, server_tested, arrival };

/// A time, as a tick and a share of the way to the next.
struct TickPlace {
  Tick tick{};
  double share = 0;
  bool operator==(const TickPlace&) const = default;
};

struct ShotFocus {
  ShotFocus(const Recording& recording, Shot chosen, std::optional<Policy> what_if,
            std::shared_ptr<const Theory> theory = {});
  /// Empty goes back to the time that the server used.
  void try_rewind(const Recording& recording, std::optional<double> time_ms);

  /// What to show to see the whole shot, and to see its impact.
  Bounds whole_bounds() const;
  Bounds impact_bounds() const;
  /// How near the server's ray came to the target, or to the hitbox that the shooter hit.
  std::optional<Approach> server_approach() const;
  /// Such as "Shot 41 by Red 1: denied".
  std::string title() const;
  double server_ms() const { return trial_ms.value_or(verdict.rewind.used_ms); }
  /// None is after the shot's own tick, which is its arrival.
  TickPlace place_of(const Recording& recording, ShotMoment moment) const;
  /// From the earliest of its moments to its arrival.
  TickRange stretch(const Recording& recording) const;

  Shot shot;
  std::optional<Policy> policy;
  Policy rules;  ///< `policy`, or else the recording's.
  Verdict verdict;
  ShotViews views;
  TimeSpan window;              ///< The stretch of time that the diagram shows.
  std::vector<TimeSpan> spans;  ///< When the ray hits the target.
  std::optional<double> trial_ms;
};

}  // namespace tickscope
