// The ten rifle faults, with each optional field of their shots left out in turn. It prints the table in
// docs/reference/faults.md.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "engine/analysis/shots/summary.h"
#include "tests/analysis/bot_matches.h"

namespace tickscope::test {
namespace {

struct Stripping {
  const char* fields;
  void (*strip)(Shot&);
};

void strip_server(Shot& shot) { shot.server = ShotSide{.hit = shot.server->hit}; }

constexpr std::array strippings{
    Stripping{"Nothing", [](Shot&) {}},
    Stripping{"`view_ms`", [](Shot& shot) { shot.view_ms.reset(); }},
    Stripping{"`mask`", [](Shot& shot) { shot.mask.reset(); }},
    Stripping{"`client.origin`", [](Shot& shot) { shot.client->origin.reset(); }},
    Stripping{"`client.direction`", [](Shot& shot) { shot.client->direction.reset(); }},
    Stripping{"`client.part`", [](Shot& shot) { shot.client->part.clear(); }},
    Stripping{"`client.poses`", [](Shot& shot) { shot.client->poses.clear(); }},
    Stripping{"`client.shapes`", [](Shot& shot) { shot.client->shapes.clear(); }},
    Stripping{"`client.absent`", [](Shot& shot) { shot.client->absent.clear(); }},
    Stripping{"`server.used_ms`", [](Shot& shot) { shot.server->used_ms.reset(); }},
    Stripping{"`server.part`", [](Shot& shot) { shot.server->part.clear(); }},
    Stripping{"`server.poses`", [](Shot& shot) { shot.server->poses.clear(); }},
    Stripping{"`server.shapes`", [](Shot& shot) { shot.server->shapes.clear(); }},
    Stripping{"`server.absent`", [](Shot& shot) { shot.server->absent.clear(); }},
    Stripping{"All of the server's but `hit`", strip_server},
    Stripping{"All of both sides' but `hit`, and `view_ms`", [](Shot& shot) {
                strip_server(shot);
                shot.client = ShotSide{.hit = shot.client->hit};
                shot.view_ms.reset();
              }}};

struct CauseCounts {
  int right = 0;
  int unexplained = 0;
  int wrong = 0;
};

TEST_F(BotMatches, GetNoWrongCauseWithAFieldStripped) {
  std::array<CauseCounts, strippings.size()> counts;
  Progress progress;
  for (const KnownFault& fault : rifle_faults()) {
    Scene scene = *bundled_scene("fault-" + fault.name);
    for (scene.seed = 1; scene.seed <= 2; ++scene.seed) {
      const Recording recording = bot_capture(scene, match_ticks);
      const std::vector<Shot> whole = Notes::of(recording).shots;
      const std::vector<Verdict> truth = judge_all(recording, whole, {}, progress);
      for (std::size_t row = 0; row < strippings.size(); ++row) {
        std::vector<Shot> shots = whole;
        std::ranges::for_each(shots, strippings[row].strip);
        const std::vector<Verdict> verdicts = judge_all(recording, shots, {}, progress);
        for (std::size_t i = 0; i < verdicts.size(); ++i) {
          const Cause cause = verdicts[i].cause;
          if (!verdicts[i].disputed()) continue;
          ++(cause == Cause::unexplained                       ? counts[row].unexplained
             : cause == fault.cause || cause == truth[i].cause ? counts[row].right
                                                               : counts[row].wrong);
        }
      }
    }
  }
  for (std::size_t row = 0; row < strippings.size(); ++row) {
    const auto [right, unexplained, wrong] = counts[row];
    const int disputes = right + unexplained + wrong;
    fmt::print("| {} | {} | {} | {} | {} |\n", strippings[row].fields, disputes, right, unexplained, wrong);
    EXPECT_LT(wrong * 100, disputes) << strippings[row].fields;
    EXPECT_GT(right * 2, disputes) << strippings[row].fields;
  }
}

}  // namespace
}  // namespace tickscope::test
