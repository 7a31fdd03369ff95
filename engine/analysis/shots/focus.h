// One shot under close study: its three views, its moments, and the rewind time that is being tried.
#pragma once

#include <set>

#include "engine/analysis/shots/fan.h"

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
  /// Finds the pellets that were fired with it, among shots that are in order of tick.
  void gather_fan(const Recording& recording, std::span<const Shot> shots);
  /// Empty goes back to the time that the server used.
  void try_rewind(const Recording& recording, std::optional<double> time_ms);

  /// What to show to see the whole shot, and to see its impact. They are in focus_bounds.cpp.
  Bounds whole_bounds() const;
  Bounds impact_bounds() const;
  /// The impact in one side's world alone. With no side, it is the target at the arrival.
  Bounds impact_bounds(std::optional<Side> side) const;
  Trace trace(Side side) const { return Trace::of(shot, verdict, views, side, trial_ms.has_value()); }
  /// How near that side's attack came to the target. For the server, that may be to the hitbox that the
  /// shooter hit.
  std::optional<Approach> approach(Side side) const;
  /// The two ends of the server's step that went through the target, if that is why it missed.
  std::optional<std::array<Vec2d, 2>> step_over() const;
  /// Whether the server's world is a blend of two frames. A projectile meets many.
  bool has_history() const { return verdict.tested && !shot.attack.projectile; }
  /// From the origin to the target, whatever the attack went on to hit. Empty if it has none.
  std::optional<double> target_range() const;
  /// The target, and all that either side hit with this or another pellet.
  const std::set<BodyId>& involved() const { return involved_; }
  bool involves(BodyId id) const { return involved_.contains(id); }
  /// The body's name, with its id if another body has that name too. Or else "body 7".
  std::string label_of(BodyId id) const;
  /// Such as "nothing", "Red 1, head" or "Red 1 and Red 2". The part is that of a lone hit.
  std::string hits_text(std::span<const BodyId> hits, const std::string& part) const;
  /// Such as "Shot 41 by Red 1: denied".
  std::string title() const;
  double server_ms() const { return trial_ms.value_or(verdict.rewind.used_ms); }
  /// None is after the shot's own tick, which is its arrival.
  TickPlace place_of(const Recording& recording, ShotMoment moment) const;
  /// From the earliest of its moments to its arrival, or to the end of a projectile's flight.
  TickRange stretch(const Recording& recording) const;

  Shot shot;
  std::optional<Policy> policy;
  Policy rules;  ///< `policy`, or else the recording's.
  Verdict verdict;
  ShotViews views;
  TimeSpan window;              ///< The stretch of time that the diagram shows.
  std::vector<TimeSpan> spans;  ///< When it hits the target.
  std::optional<double> trial_ms;
  std::vector<Pellet> fan;  ///< With this shot among them. Empty unless it is one of several.

 private:
  void trace_fan(const Recording& recording);
  void find_involved();

  std::set<BodyId> involved_;
};

}  // namespace tickscope
