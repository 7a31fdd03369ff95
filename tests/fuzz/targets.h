// What each fuzzer does with its bytes: read them, and put whatever is accepted through its paces.
#pragma once

#include <string>
#include <string_view>

#include "engine/store/match/match.h"

namespace tickscope::fuzz {

/// `target` is scene, rube, jsonl, tickrec or match. Returns why the bytes were refused, or nothing. Any
/// exception that comes out is a fault.
std::string exercise(std::string_view target, std::string_view bytes);

/// Joins up to three logs, with a form feed between one and the next.
Match match_of(std::string_view logs);

}  // namespace tickscope::fuzz
