// Comparing what clients drew with the server's truth, against loading their match.
#include "engine/analysis/picture/picture_fault.h"
#include "tests/bench/beside_loading.h"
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

void compare_pictures(const Match& match, Progress& progress) {
  keep(find_picture_faults(match, clients_of(match), {}, progress));
}

void compare_in_turn(const Match& match, Progress& progress) {
  for (const MatchPeer* client : clients_of(match)) keep(find_picture_faults(match, *client, {}, progress));
}

}  // namespace

void pictures(const test::Scratch& folder) {
  using Style = test::StutterPlan::Style;
  for (const auto& [style, name] :
       {std::pair{Style::interpolate, "that interpolate"}, {Style::newest, "that stutter throughout"}}) {
    test::StutterMatch(eight_players(120, style)).write(folder / name);
    print_cost_beside_loading(fmt::format("Check the pictures of two minutes of 8 clients {}", name),
                              folder / name, compare_pictures);
  }
  const auto write = [&](int seconds) {
    test::StutterPlan plan = eight_players(seconds, Style::interpolate);
    plan.clients = 2;
    test::StutterMatch(plan).write(folder / "long");
  };
  print_memory_by_length("`glitches --peer`", folder / "long", write, compare_in_turn);
}

}  // namespace tickscope::bench
