// Comparing what clients drew with the server's truth, against loading their match.
#include <malloc.h>

#include <thread>

#include "engine/analysis/picture/picture_fault.h"
#include "engine/store/match/open_match.h"
#include "tests/bench/bench.h"
#include "tests/support/stutter_match.h"

namespace tickscope::bench {
namespace {

/// Eight players and eight other bodies, on a link that loses one snapshot in ten.
test::StutterPlan eight_players(double seconds, test::StutterPlan::Style style) {
  using Motion = test::StutterPlan::Motion;
  return {.seconds = seconds,
          .server_hz = 60,
          .ticks_per_snapshot = 3,
          .clients = 8,
          .motions = {Motion::circle, Motion::circle, Motion::sway, Motion::stop_and_go, Motion::stop_and_go,
                      Motion::bounce, Motion::shake, Motion::rest},
          .loss = 0.1,
          .style = style,
          .predicts = true};
}

/// Of all threads, since loading uses several.
template <class Work>
double process_seconds_of(Work&& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Match match_of_pictures(const std::filesystem::path& folder) {
  Warnings warnings;
  Progress progress;
  return open_match(folder, warnings, progress);
}

void compare_pictures(const Match& match) {
  Progress progress;
  for (const MatchPeer* client : clients_of(match)) keep(find_picture_faults(match, *client, {}, progress));
}

/// The most that the heap grows by. The process's own peak would be that of loading.
double megabytes_to_compare(const Match& match) {
  const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double before = in_use();
  double most = before;
  std::atomic<bool> done = false;
  const std::jthread work([&] {
    compare_pictures(match);
    done = true;
  });
  for (; !done; std::this_thread::sleep_for(std::chrono::microseconds(200))) most = std::max(most, in_use());
  return (most - before) / 1e6;
}

}  // namespace

void pictures(const test::Scratch& folder) {
  using Style = test::StutterPlan::Style;
  for (const auto& [style, name] :
       {std::pair{Style::interpolate, "that interpolate"}, {Style::newest, "that stutter throughout"}}) {
    test::StutterMatch(eight_players(120, style)).write(folder / name);
    std::vector<double> loading, comparing;
    for (int run = 0; run < 3; ++run) {
      std::optional<Match> match;
      loading.push_back(process_seconds_of([&] { match = match_of_pictures(folder / name); }));
      comparing.push_back(process_seconds_of([&] { compare_pictures(*match); }));
    }
    print_cost(fmt::format("Compare two minutes of 8 clients {}", name), median(comparing), median(loading),
               "Load the match", 1);
  }
  std::vector<double> megabytes;
  for (const double seconds : {120, 1200}) {
    test::StutterPlan plan = eight_players(seconds, Style::interpolate);
    plan.clients = 2;
    test::StutterMatch(plan).write(folder / "long");
    megabytes.push_back(megabytes_to_compare(match_of_pictures(folder / "long")));
  }
  print_row("Memory to compare 20 minutes of 2 clients", fmt::format("{:.2f} MB", megabytes[1]),
            fmt::format("Two minutes: {:.2f} MB", megabytes[0]),
            fmt::format("{:.2f}x", megabytes[1] / megabytes[0]), "At most 1.5x",
            megabytes[1] <= 1.5 * megabytes[0]);
}

}  // namespace tickscope::bench
