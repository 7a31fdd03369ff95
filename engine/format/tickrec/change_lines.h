// The spawns and other changes that a block holds as JSON Lines.
#pragma once

#include <functional>

#include "tickscope/model/layout.h"

namespace tickscope::tickrec {

std::string change_lines(const std::vector<Change>& changes);
/// Throws InputError for a line that is not a change.
void for_each_change(std::string_view lines, const std::function<void(Change)>& take);

}  // namespace tickscope::tickrec
