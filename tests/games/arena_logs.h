// An arena match for tests, recorded as a replay or as a log for each peer.
#pragma once

#include <gtest/gtest.h>

#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/verdict.h"
#include "engine/sim/match/match_recorder.h"
#include "engine/sim/replay_recorder.h"
#include "engine/store/match/open_match.h"
#include "tests/games/arena_run.h"
#include "tests/store/logs.h"
#include "tests/support/files.h"

namespace tickscope {

using test::notes_of_type;

struct ArenaLogs {
  using Script = std::map<int, std::vector<Action>>;  ///< By tick.

  ArenaLogs(const Scene& scene, int ticks, Encoding encoding = Encoding::tickrec, Script script = {},
            bool contacts = false) {
    MatchRecorder recorder(scene, make_bundled_game, folder.path(), encoding, contacts);
    for (int tick = 0; tick < ticks; ++tick) EXPECT_TRUE(recorder.step(script[tick]).refusals.empty());
    recorder.finish();
    truth = recorder.peers();
    last_hash = recorder.simulation().frame().hash;
    Warnings warnings;
    joined = open_match(folder.path(), warnings, progress);
    EXPECT_EQ(warnings, Warnings{});
  }

  const Recording& log(const std::string& peer) const { return joined.peer(peer).recording; }
  std::vector<Verdict> verdicts() {
    return judge_all(joined.main().recording, shots_of(joined, joined.main(), progress), {}, progress);
  }

  test::Scratch folder;
  Progress progress;
  std::vector<RecordedPeer> truth;
  std::optional<std::uint64_t> last_hash;
  Match joined;
};

inline Recording replay_of(const Scene& scene, int ticks) {
  const auto file = File::temporary("replay");
  Simulation simulation(scene, make_bundled_game);
  const auto writer = make_writer(file, Encoding::tickrec, replay_header(scene));
  ReplayRecorder recorder(simulation, *writer, false);
  for (int tick = 0; tick < ticks; ++tick) recorder.step();
  writer->finish({});
  return Recording(file);
}

inline std::vector<Verdict> verdicts_of_replay(const Scene& scene, int ticks) {
  const Match lone = Match::of(replay_of(scene, ticks));
  Progress progress;
  return judge_all(lone.main().recording, shots_of(lone, lone.main(), progress), {}, progress);
}

}  // namespace tickscope
