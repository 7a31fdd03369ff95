// The state of a game that is not a pose, such as health or a random seed.
#pragma once

#include <variant>

#include "tickscope/model/body.h"

namespace tickscope {

/// The first alternative is null.
using FieldValue = std::variant<std::monostate, double, bool, std::string>;
using FieldList = std::vector<std::pair<std::string, FieldValue>>;

/// Each value holds until it is set again, or its body despawns.
struct Fields {
  Tick tick{};
  std::optional<BodyId> id{};  ///< Empty for the world's.
  FieldList set{};
  Extra extra{};
  bool operator==(const Fields&) const = default;
};

}  // namespace tickscope
