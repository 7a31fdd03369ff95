// What a recording starts with.
#pragma once

#include "tickscope/model/scene.h"

namespace tickscope {

// The newest versions that this build reads.
constexpr int scene_version = 1;
constexpr int recording_version = 2;

enum class Role : std::uint8_t { server, client, peer };
constexpr auto names_of(Role) { return std::array{"server", "client", "peer"}; }

/// The process that wrote a log.
struct Peer {
  std::string name{};
  Role role = Role::server;
  Extra extra{};
  bool operator==(const Peer&) const = default;
};

struct Header {
  double tick_hz = 60;
  double units_per_meter = 1;
  bool y_down = false;
  Policy policy{};
  std::string recorded_with{};   ///< The recorder, or the build that simulated it. See `traits_of`.
  std::optional<Scene> scene{};  ///< Only a replay has one.
  bool has_frames = true;        ///< False for a replay that holds only inputs and hashes.
  Extra extra{};
  /// A copy keeps it, since a game's own record in version 1 may have a name that version 2 uses.
  int version = 1;
  std::optional<Peer> peer{};  ///< Needs version 2.

  bool replayable() const { return scene.has_value(); }
  double tick_ms() const { return 1000 / tick_hz; }
};

}  // namespace tickscope
