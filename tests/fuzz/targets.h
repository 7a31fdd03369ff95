// What each fuzzer does with its bytes: read them, and put whatever is accepted through its paces.
#pragma once

#include <string>
#include <string_view>

namespace tickscope::fuzz {

/// `target` is scene, rube, jsonl or tickrec. Returns why the bytes were refused, or nothing. Any exception
/// that comes out is a fault.
std::string exercise(std::string_view target, std::string_view bytes);

}  // namespace tickscope::fuzz
