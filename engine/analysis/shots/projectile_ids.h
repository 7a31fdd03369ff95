// Which bodies are projectiles. Games seldom mark them as sensors, and yet their attacks pass through them.
#pragma once

#include <set>

#include "engine/store/recording.h"

namespace tickscope {

using BodySet = std::set<BodyId>;

/// The ids in the header's `projectiles`. A member of that name that is no list of ids is the game's own.
std::vector<Key> projectiles_in(const Header& header);
/// That member, or nothing for none.
Extra projectiles_member(const std::set<Key>& ids);

}  // namespace tickscope
