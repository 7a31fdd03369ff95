// A fault that came of another, and so is told with it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tickscope/model/ids.h"

namespace tickscope {

struct Sequel {
  std::string_view kind;  ///< A constant, as in JSON.
  TickRange ticks;
  std::vector<BodyId> bodies;
  std::string message;
  bool operator==(const Sequel&) const = default;
};

}  // namespace tickscope
