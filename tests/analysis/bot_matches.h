// One-minute bot matches in the arena, as captures, and the faults that its rifle can have.
#pragma once

#include <gtest/gtest.h>

#include "engine/analysis/shots/cause.h"
#include "engine/games/games.h"
#include "engine/sim/replay_recorder.h"
#include "engine/store/notes.h"
#include "tests/support/sanitized.h"

namespace tickscope::test {

constexpr int match_ticks = 3600;

/// The header has no scene, so the analysis cannot see which fault is on.
inline Recording bot_capture(const Scene& scene, int ticks) {
  const auto file = File::temporary(scene.name);
  const auto writer =
      make_writer(file, Encoding::tickrec, {.tick_hz = scene.tick_hz, .policy = scene.policy});
  Simulation simulation(scene, make_bundled_game);
  ReplayRecorder recorder(simulation, *writer, false);
  for (int i = 0; i < ticks; ++i) recorder.step();
  writer->finish({});
  return Recording(file);
}

class BotMatches : public testing::Test {
  void SetUp() override {
    if (test::sanitized) GTEST_SKIP() << "minutes of play are too slow under the sanitizers";
  }
};

struct KnownFault {
  std::string name;
  Cause cause;
  std::string verdict;  ///< Part of what the match's verdict says that the server does wrong.
  friend std::ostream& operator<<(std::ostream& out, const KnownFault& fault) { return out << fault.name; }
};

inline std::vector<KnownFault> rifle_faults() {
  return {{"half-rtt", Cause::rewind_time, "half the round trip too little"},
          {"one-tick-late", Cause::rewind_time, "one tick late"},
          {"whole-ticks", Cause::rewind_time, "rewinds to a whole tick"},
          {"victim-ping", Cause::rewind_time, "the victim's round trip"},
          {"teammates-not-rewound", Cause::not_rewound, "does not rewind the shooter's teammates"},
          {"door-not-rewound", Cause::not_rewound, "does not rewind kinematic bodies"},
          {"crouch-not-rewound", Cause::shape, "keeps the present hitboxes"},
          {"respawn-history", Cause::lifecycle, "across a respawn"},
          {"centre-sort", Cause::server_query, "sorts hits by the bodies' origins"},
          {"muzzle", Cause::ray, "25 cm to the right"}};
}

}  // namespace tickscope::test
