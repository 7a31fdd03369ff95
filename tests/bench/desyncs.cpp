// Finding a desync, beside loading the match that it is in.
#include <chrono>

#include "engine/analysis/desync/desync.h"
#include "engine/store/match/open_match.h"
#include "tests/bench/bench.h"
#include "tests/support/rollback_match.h"

namespace tickscope::bench {
namespace {

/// Loading takes a thread for each log, so the two are measured by the clock on the wall.
void print_desync_cost(const std::string& work, const test::RollbackPlan& plan, const std::string& folder) {
  test::write_rollback_match(plan, folder);
  std::vector<double> loading, finding;
  for (int run = 0; run < 3; ++run) {
    using Clock = std::chrono::steady_clock;
    Warnings warnings;
    Progress progress;
    const Clock::time_point start = Clock::now();
    const Match match = open_match(folder, warnings, progress);
    const Clock::time_point loaded = Clock::now();
    const DesyncReport report = find_desync(match, {}, progress);
    finding.push_back(std::chrono::duration<double>(Clock::now() - loaded).count());
    loading.push_back(std::chrono::duration<double>(loaded - start).count());
    if ((report.desync ? name_of(report.desync->cause) : "") != plan.fault)
      throw std::runtime_error(work + ": the result is wrong");
  }
  print_cost(work, median(finding), median(loading), "Load its folder", 1);
}

}  // namespace

void desyncs(const test::Scratch& folder) {
  constexpr int ticks = 36'000;
  print_desync_cost("`desync` on ten minutes of rollback, in sync", {.ticks = ticks}, folder / "in sync");
  print_desync_cost("The same, with a desync in its last second",
                    {.fault = "not_restored", .ticks = ticks, .fault_after = ticks - 30}, folder / "desync");
  print_desync_cost("Ten minutes of lockstep, with 4 peers and 200 bodies",
                    {.peers = 4, .ticks = ticks, .delay = 0, .crates = 196}, folder / "lockstep");
}

}  // namespace tickscope::bench
