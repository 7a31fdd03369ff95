// The part of the HTML report on players who were pulled back.
#pragma once

#include "engine/store/match/match.h"

namespace tickscope {

/// Empty unless a client's inputs can be compared with the server's. With a `peer` that is a client, it has
/// only that one's. At most `worst` corrections get a picture.
std::string correction_section(const Match& match, const std::optional<std::string>& peer, std::size_t worst,
                               Progress& progress);

}  // namespace tickscope
