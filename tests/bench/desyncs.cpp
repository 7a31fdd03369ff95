// Finding a desync, beside loading the match that it is in.
#include "engine/analysis/desync/desync.h"
#include "tests/bench/beside_loading.h"
#include "tests/support/rollback_match.h"

namespace tickscope::bench {
namespace {

MatchAnalysis expecting_desync(const std::string& cause) {
  return [cause](const Match& match, Progress& progress) {
    const DesyncReport report = find_desync(match, {}, progress);
    if ((report.desync ? name_of(report.desync->cause) : "") != cause)
      throw std::runtime_error("desync: the result is wrong");
  };
}

void print_desync_cost(const std::string& work, const test::RollbackPlan& plan, const std::string& folder) {
  test::write_rollback_match(plan, folder);
  print_cost_beside_loading(work, folder, expecting_desync(plan.fault));
}

}  // namespace

void desyncs(const test::Scratch& folder) {
  constexpr int ticks = 36'000;
  print_desync_cost("`desync` on ten minutes of rollback, in sync", {.ticks = ticks}, folder / "in sync");
  print_desync_cost("The same, with a desync in its last second",
                    {.fault = "not_restored", .ticks = ticks, .fault_after = ticks - 30}, folder / "desync");
  print_desync_cost("Ten minutes of lockstep, with 4 peers and 200 bodies",
                    {.peers = 4, .ticks = ticks, .delay = 0, .crates = 196}, folder / "lockstep");
  const auto write = [&](int seconds) {
    test::write_rollback_match({.ticks = 60 * seconds}, folder / "long");
  };
  print_memory_by_length("`desync`", folder / "long", write, expecting_desync(""));
}

}  // namespace tickscope::bench
