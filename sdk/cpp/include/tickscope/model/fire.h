// What is logged of an attack besides the server's `shot`.
#pragma once

#include "tickscope/model/shot.h"

namespace tickscope {

/// A client's attack. The shooter, the key and the pellet join it to the server's shot.
struct Fire {
  Tick tick{};
  BodyId shooter{};
  Attack attack{};
  Vec2 origin{};
  Vec2 direction{};
  std::optional<float> range{};  ///< A shape or a projectile needs none.
  float width = 0;
  std::vector<BodyId> ignore{};
  std::optional<std::uint32_t> mask{};
  std::optional<double> time_ms{};
  std::optional<double> view_ms{};  ///< On the server's clock.
  bool hit_logged = false;          ///< Whether an empty `hit` means a miss.
  std::optional<BodyId> hit{};
  std::optional<std::vector<BodyId>> hits{};
  std::string part{};
  Extra extra{};
  bool operator==(const Fire&) const = default;
};

/// The `hit` record: a projectile struck, on this log's side.
struct ProjectileHit {
  Tick tick{};
  BodyId shooter{};
  Key key{};
  std::optional<std::uint32_t> pellet{};
  std::optional<BodyId> hit{};
  std::string part{};
  Extra extra{};
  /// In a log that holds both sides of its shots: it was the shooter's own copy that struck, or that ended
  /// without a hit.
  bool client = false;
  bool operator==(const ProjectileHit&) const = default;
};

}  // namespace tickscope
