// Chooses the file for a peer's log. The peer's name only suggests it.
#pragma once

#include <filesystem>
#include <string>

namespace tickscope::collect {

/// Such as "red.jsonl" or "red-2.jsonl". It is a plain name on any system, and nothing in the folder has it,
/// in any case of its letters.
std::string free_file_name(const std::filesystem::path& folder, const std::string& peer);

}  // namespace tickscope::collect
