// What the logs hold of one projectile: its path on each side, and where its shooter drew the targets.
#pragma once

#include "engine/analysis/shots/projectile_ids.h"

namespace tickscope {

/// Times are in ms since the projectile was at the attack's origin.
struct Path {
  struct Step {
    float ms = 0;
    Vec2 position;
  };

  std::vector<Step> steps;  ///< Empty if the log has no such body.
  /// At its launch, in units a second: its own, or else the weapon's usual one. A last step may be cut short,
  /// so it takes three points to show it.
  std::optional<double> speed;
  Vec2 direction;
  float step_ms = 0;  ///< Its log's tick.
  float radius = 0;
  float half_length = 0;  ///< What an arrow has beyond its radius, before and behind.
  /// When it was at the origin, from the time of its attack. It is negative if the game let it catch up.
  double lead_ms = 0;
  /// Whether it would have flown on: it ended on a body that can move, or where reading stopped.
  bool cut_short = false;

  double duration_ms() const { return steps.empty() ? 0 : steps.back().ms; }
  Vec2d at(double ms) const;
  /// In units a second. Empty if its speed is not known.
  std::optional<Vec2d> launch_velocity() const;
  /// If it was cut short, with the steps that it would have made up to that time. `other_speed` is for
  /// one whose own is not known.
  Path continued_to(double ms, std::optional<double> other_speed) const;
};

/// One body on the shooter's screen, on the clock of the shooter's path.
struct Track {
  struct Step {
    float ms = 0;
    Pose pose;
  };

  BodyId id{};
  BodyRef def;  ///< The client's. Null if it never drew the body.
  std::vector<Step> steps;
  bool vanishes = false;  ///< After its last step, the client no longer drew it.

  /// It holds its first and last poses.
  Pose at(double ms) const;
};

struct FlightLog {
  Path server;
  Path client;
  /// No log has the client's path, so it is the server's, from the client's origin and in its direction.
  bool client_inferred = false;
  double client_duration_ms = 0;
  std::vector<Track> drawn;  ///< The bodies that either side hit, and the one that it passed nearest.
  std::shared_ptr<const BodySet> projectiles;  ///< The match's. They do not hit each other.

  /// Whether the server's ended so soon that nothing shows how it was moving.
  bool is_too_short() const { return server.cut_short && !server.speed && !client.speed; }
};

struct Launch {
  BodyId projectile{};
  TickRange ticks;  ///< From the attack to the tick by which the projectile had gone.
  double time_ms = 0;
  Vec2 origin;
  Vec2 direction;
  std::optional<double> usual_speed{};
};

Path read_path(const Recording& recording, const Launch& launch);
/// The non-static body, of those that `wanted` passes, whose origin came nearest to the path.
std::optional<BodyId> nearest_to_path(const Recording& recording, const Launch& launch, const Path& path,
                                      const std::function<bool(BodyId)>& wanted);
/// It runs on a little after the path's end.
Track read_track(const Recording& recording, const Launch& launch, const Path& path, BodyId id);
/// The same path from another origin, in another direction.
Path relaunched(Path path, const Launch& from, Vec2 origin, Vec2 direction);

}  // namespace tickscope
