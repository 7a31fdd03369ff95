// Opens a match for a test, and keeps its warnings.
#pragma once

#include "engine/store/match/open_match.h"
#include "tests/support/made_match.h"
#include "tests/support/text.h"

namespace tickscope::test {

struct Joined : Match {
  std::string warnings;  ///< A line for each.

  explicit Joined(const std::filesystem::path& path) {
    Warnings list;
    Progress progress;
    static_cast<Match&>(*this) = open_match(path, list, progress);
    for (const std::string& warning : list) warnings += warning + "\n";
  }
};

inline Joined joined(const MadeMatch& made) {
  const Scratch folder;
  made.write(folder.path());
  return Joined(folder.path());
}

inline std::string refusal_of(const std::filesystem::path& path) {
  return error_of([&] { const Joined match(path); });
}

/// A server whose clock counts from 1970, and these clients.
inline MatchPlan plan_with(std::vector<PeerPlan> clients, double seconds = 5, std::uint64_t seed = 1) {
  clients.insert(clients.begin(), {.name = "server", .role = "server", .tick_hz = 20, .clock = {1.8e12}});
  return {.seed = seed, .seconds = seconds, .peers = std::move(clients)};
}

}  // namespace tickscope::test
