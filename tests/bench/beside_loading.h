// Measures an analysis of a match beside the loading of that match.
#pragma once

#include <malloc.h>

#include <chrono>
#include <functional>
#include <thread>

#include "engine/store/match/open_match.h"
#include "tests/bench/bench.h"

namespace tickscope::bench {

using MatchAnalysis = std::function<void(const Match&, Progress&)>;

/// Loading uses every core, so both go by the clock on the wall.
inline void print_cost_beside_loading(const std::string& work, const std::filesystem::path& folder,
                                      const MatchAnalysis& analyse) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> loading, analysis;
  for (int run = 0; run < 3; ++run) {
    Warnings warnings;
    Progress progress;
    const Clock::time_point start = Clock::now();
    const Match match = open_match(folder, warnings, progress);
    const Clock::time_point loaded = Clock::now();
    analyse(match, progress);
    analysis.push_back(std::chrono::duration<double>(Clock::now() - loaded).count());
    loading.push_back(std::chrono::duration<double>(loaded - start).count());
  }
  print_cost(work, median(analysis), median(loading), "Load its folder", 1);
}

/// The most that the heap grows by. The process's own peak would be that of loading.
inline double megabytes_to_analyse(const std::filesystem::path& folder, const MatchAnalysis& analyse) {
  Warnings warnings;
  Progress progress;
  const Match match = open_match(folder, warnings, progress);
  const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double before = in_use();
  double most = before;
  std::atomic<bool> done = false;
  const std::jthread work([&] {
    analyse(match, progress);
    done = true;
  });
  for (; !done; std::this_thread::sleep_for(std::chrono::microseconds(200))) most = std::max(most, in_use());
  return (most - before) / 1e6;
}

/// `write` makes a match of that many seconds in the folder.
inline void print_memory_by_length(const std::string& work, const std::filesystem::path& folder,
                                   const std::function<void(int)>& write, const MatchAnalysis& analyse) {
  write(300);
  const double shorter = megabytes_to_analyse(folder, analyse);
  write(3000);
  const double longer = megabytes_to_analyse(folder, analyse);
  // Less than this is lost in what the allocator holds anyway.
  const bool slight = longer < 1;
  print_row(fmt::format("Memory of {} on 50 minutes", work), fmt::format("{:.2f} MB", longer),
            fmt::format("5 minutes: {:.2f} MB", shorter),
            slight ? "" : fmt::format("{:.2f}x", longer / shorter), slight ? "Under 1 MB" : "At most 1.5x",
            slight || longer <= 1.5 * shorter);
}

}  // namespace tickscope::bench
