// The work that is divided among cores: two threads beside one.
#include "engine/platform/cores.h"

#include <chrono>

#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/tuning.h"
#include "engine/games/games.h"
#include "engine/platform/tasks.h"
#include "engine/sim/cure/cure.h"
#include "engine/sim/minimize.h"
#include "engine/store/match/open_match.h"
#include "tests/bench/bench.h"
#include "tests/bench/sixteen_clients.h"
#include "tests/support/dominoes.h"

namespace tickscope::bench {
namespace {

constexpr double ample_seconds = 1e6;

void print_gain_of_two_cores(const std::string& name, const std::function<void()>& work) {
  const auto elapsed_on = [&](std::size_t count) {
    const TaskThreads threads(count);
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  std::vector<double> one, two;
  for (int run = 0; run < 3; ++run) {
    one.push_back(elapsed_on(1));
    two.push_back(elapsed_on(2));
  }
  const double gain = median(one) / median(two);
  print_row(name, time_text(median(two)), "One core: " + time_text(median(one)),
            fmt::format("{:.2f}x faster", gain), "1.7x", gain >= 1.7);
}

Recording replay_without_input(const test::Scratch& folder, const std::string& name, const Scene& scene,
                               int ticks) {
  Progress progress;
  PlannedFile(folder / name)
      .write({.scene = scene, .actions = {}, .ticks = Tick{ticks}}, make_bundled_game, progress);
  return open(folder / name);
}

Glitch first_glitch_of(const Recording& replay) {
  Progress progress;
  return find_glitches(replay, {}, progress).glitches.at(0);
}

}  // namespace

void cores(const test::Scratch& folder) {
  if (usable_cores() < 2) {
    print_row("Work on two cores", "Not measured: there is only one", "", "", "1.7x", false);
    return;
  }
  Progress progress;

  const Match arena =
      Match::of(replay_without_input(folder, "arena.tickrec", *bundled_scene("arena"), 36'000));
  const std::vector<Shot> shots = shots_of(arena, arena.main(), progress);
  print_gain_of_two_cores(fmt::format("`tune` on {} shots", shots.size()),
                          [&] { keep(tune(arena.main().recording, shots, progress)); });

  const Recording row = replay_without_input(folder, "row.tickrec", test::dominoes(35, 100), 900);
  const Glitch fall = first_glitch_of(row);
  print_gain_of_two_cores("`minimize` 35 dominoes and 100 crates", [&] {
    keep(minimize(row, fall, {}, make_bundled_game, ample_seconds, folder / "small.tickrec", progress));
  });

  Scene scene = *bundled_scene("glitch-joint-stretch");
  test::add_crates(scene, 100);
  const Recording chain = replay_without_input(folder, "chain.tickrec", scene, 300);
  const Glitch stretch = first_glitch_of(chain);
  print_gain_of_two_cores("`cure` a stretched chain beside 100 crates", [&] {
    keep(find_cures(chain, stretch, {}, make_bundled_game, ample_seconds, progress));
  });

  test::MadeMatch(sixteen_clients(300)).write(folder / "match");
  print_gain_of_two_cores("Open and join five minutes of 16 clients", [&] {
    Warnings warnings;
    keep(open_match(folder / "match", warnings, progress));
  });
}

}  // namespace tickscope::bench
