// The planted matches and the real ones. Each is a folder, with its truth in a file beside it.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/format/json/value.h"
#include "tests/support/files.h"

namespace tickscope::test {

/// Empty if there is no such folder.
inline std::vector<std::filesystem::path> matches_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> matches;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.is_directory()) matches.push_back(entry.path());
  }
  std::ranges::sort(matches);
  return matches;
}

inline std::vector<std::filesystem::path> planted_matches() { return matches_in(data_path("matches")); }

/// Logged from public games. They are not in the repository, so tests skip without them.
inline std::vector<std::filesystem::path> real_matches() {
  const char* chosen = std::getenv("TICKSCOPE_MATCHES_DIR");
  return matches_in(chosen != nullptr
                        ? chosen
                        : std::filesystem::path(TICKSCOPE_SOURCE_DIR) / "../shared/cases/matches/real");
}

inline JsonDocument truth_of(const std::filesystem::path& match) {
  return JsonDocument(read_all(match.string() + ".truth.json"));
}

}  // namespace tickscope::test
