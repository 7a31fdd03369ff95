// Times an analysis of a match beside the loading of that match.
#pragma once

#include <chrono>

#include "engine/store/match/open_match.h"
#include "tests/bench/measure.h"

namespace tickscope::bench {

/// The medians, in seconds. Loading takes a thread for each log, so both go by the clock on the wall.
template <class Analyse>
std::pair<double, double> loading_and_analysis(const std::filesystem::path& folder, Analyse&& analyse) {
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
  return {median(loading), median(analysis)};
}

}  // namespace tickscope::bench
