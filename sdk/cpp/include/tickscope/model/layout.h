// Which bodies and joints exist, and the records that change that.
#pragma once

#include <span>

#include "tickscope/model/joint.h"

namespace tickscope {

struct LayoutBody {
  BodyId id{};
  float reach = 0;  ///< reach_of its shapes.
  BodyRef def{};
  Tick born{};    ///< The tick of its spawn.
  Tick jumped{};  ///< The tick of its spawn or latest teleport. Two frames that agree on it may be blended.

  static LayoutBody spawned(BodyRef def, Tick tick);
  void redefine(BodyRef replacement);
};

class Scenery;

/// The lists are sorted by id. Frames share a layout until something changes it.
struct Layout {
  std::vector<LayoutBody> bodies{};
  std::vector<JointRef> joints{};
  /// For Tickscope's own use, and null in every frame that it gives to a game: static bodies that are not
  /// listed in `bodies`, though `find` finds them.
  std::shared_ptr<const Scenery> scenery{};
  std::vector<BodyId> taken{};  ///< Out of the scenery: each is now in `bodies`, or has gone.

  /// Where the body is, or where it would be inserted.
  std::size_t body_slot(BodyId id) const;
  std::size_t joint_slot(JointId id) const;
  const LayoutBody* find(BodyId id) const;
  const JointDef* find(JointId id) const;
};

using LayoutRef = std::shared_ptr<const Layout>;

/// In the order in which the changes of one tick apply.
enum class ChangeKind : std::uint8_t { unjoint, despawn, spawn, redefine, reshape, teleport, joint };
constexpr auto names_of(ChangeKind) {
  return std::array{"unjoint", "despawn", "spawn", "redefine", "reshape", "teleport", "joint"};
}

struct Change {
  ChangeKind kind = ChangeKind::spawn;
  Tick tick{};
  std::uint32_t id = 0;  ///< A joint's for `joint` and `unjoint`, else a body's.
  BodyRef body{};        ///< For `spawn` and `redefine`; for `reshape` only its shapes count.
  JointRef joint{};
  Extra extra{};
};

/// The changes that turn one layout into the other. Spawns and teleports keep their own ticks; the rest get
/// `tick`.
std::vector<Change> changes_between(const Layout& from, const Layout& to, Tick tick);

}  // namespace tickscope
