// A lag-compensated shot as it was logged, and the policy by which a server rewinds for it.
#pragma once

#include "tickscope/model/body.h"

namespace tickscope {

enum class TimeSource : std::uint8_t { view, full_rtt, half_rtt, none };
constexpr auto names_of(TimeSource) { return std::array{"view", "full-rtt", "half-rtt", "none"}; }

struct Policy {
  TimeSource time = TimeSource::view;
  double max_rewind_ms = 500;
  double history_ms = 1000;
  double tolerance_ms = 200;  ///< How far a claimed view time may stray from the full-rtt time.
  double offset_ms = 0;
  Extra extra{};
  /// Hitbox names, best first. Of those that a ray passes through on the body that it hits, the best counts.
  /// With none, the nearest surface does.
  std::vector<std::string> parts{};
  bool operator==(const Policy&) const = default;
};

struct BodyRow {
  BodyId id{};
  BodyState state{};
  bool operator==(const BodyRow&) const = default;
};

struct BodyShapes {
  BodyId id{};
  std::vector<Shape> shapes{};
  Extra extra{};
  bool operator==(const BodyShapes&) const = default;
};

/// What one side made of a shot. What it leaves out comes from the recording at that side's time.
struct ShotSide {
  std::optional<BodyId> hit{};
  std::string part{};
  std::optional<double> used_ms{};  ///< The server's only.
  std::optional<Vec2> origin{};     ///< The client's only, like `direction`.
  std::optional<Vec2> direction{};
  std::vector<BodyRow> poses{};
  std::vector<BodyShapes> shapes{};
  std::vector<BodyId> absent{};  ///< Bodies that this side did not have at all.
  Extra extra{};
  // The rest need format version 2.
  bool hit_logged = true;                     ///< Whether an empty `hit` means a miss.
  std::optional<std::vector<BodyId>> hits{};  ///< Of an attack that can hit several.
  std::optional<Tick> used_tick{};            ///< The server's only, like `refused`.
  std::optional<std::string> refused{};       ///< The reason.
  // The client's only, in any version.
  std::optional<float> range{};
  std::optional<float> width{};
  bool operator==(const ShotSide&) const = default;
};

/// What a client's `fire` and a server's `shot` say alike of an attack. With none of it, that is one ray.
struct Attack {
  std::optional<Key> key{};
  std::optional<std::uint32_t> pellet{};
  std::string weapon{};
  bool pierce = false;
  std::optional<Shape> shape{};        ///< A swing or a blast, in place of the ray.
  std::optional<BodyId> projectile{};  ///< The body that flies, in this log.

  bool is_ray() const { return !shape && !projectile; }
  bool operator==(const Attack&) const = default;
};

/// The fields that a version 2 `shot` has left out.
struct Unlogged {
  bool id = false;
  bool origin = false;
  bool direction = false;
  bool range = false;
  bool rtt_ms = false;
  bool interp_ms = false;
  bool operator==(const Unlogged&) const = default;
};

struct ShotJoin;

struct Shot {
  ShotId id{};
  Tick tick{};
  BodyId shooter{};
  Vec2 origin{};
  Vec2 direction{};  ///< Of any length but 0.
  float range = 0;
  float width = 0;
  double rtt_ms = 0;
  double interp_ms = 0;
  std::optional<double> now_ms{};
  std::optional<double> view_ms{};  ///< The server time that the client was drawing.
  std::vector<BodyId> ignore{};
  std::optional<std::uint32_t> mask{};
  std::optional<ShotSide> client{};
  std::optional<ShotSide> server{};
  Extra extra{};
  // The rest need format version 2.
  Attack attack{};
  Unlogged unlogged{};
  /// What joining a match's logs has found out about it. It is never stored.
  std::shared_ptr<const ShotJoin> join{};
  bool operator==(const Shot&) const = default;
};

/// How old the client's view is by the measured latency: the snapshot travelled down and the shot travelled
/// up.
inline double full_rtt_ms(const Shot& shot, double now_ms) { return now_ms - shot.rtt_ms - shot.interp_ms; }

/// The shooter, and every body that either side hit or gave a pose or shapes for.
inline std::vector<BodyId> bodies_named_by(const Shot& shot) {
  std::vector<BodyId> named{shot.shooter};
  for (const auto* side : {&shot.client, &shot.server}) {
    if (!*side) continue;
    if ((*side)->hit) named.push_back(*(*side)->hit);
    for (const BodyId id : (*side)->hits.value_or(std::vector<BodyId>())) named.push_back(id);
    for (const BodyRow& row : (*side)->poses) named.push_back(row.id);
    for (const BodyShapes& shapes : (*side)->shapes) named.push_back(shapes.id);
  }
  return named;
}

}  // namespace tickscope
