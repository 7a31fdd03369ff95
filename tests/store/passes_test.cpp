// Every pass over a tick, rebuilt from a stored log.
#include "engine/store/passes/pass_index.h"
#include "tests/store/logs.h"
#include "tests/support/rollback_match.h"

namespace tickscope::test {
namespace {

using SeenPasses = std::vector<RollbackPeer::Seen>;

void add_seen(const TickPasses& at, const Recording& recording, SeenPasses& seen) {
  const BodyId first{recording.ids().find(Key::of("e0")).value()};
  for (const Pass& pass : at.passes) {
    seen.push_back({static_cast<int>(pass.number), static_cast<int>(raw(at.tick)),
                    pass.state->frame.state_of(first)->pose.position.x,
                    std::get<double>(*pass.state->fields(std::nullopt).find("charge")),
                    pass.state->frame.states.size()});
  }
}

TEST(Passes, EachIsAsTheGameMadeItFromTheStartAndFromAnyTick) {
  for (int seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    SeenPasses made;
    const Recording recording = opened(rollback_log_of({.seed = static_cast<std::uint64_t>(seed),
                                                        .fault = seed % 3 == 0 ? "not_restored" : "",
                                                        .peers = 3,
                                                        .delay = 1 + seed % 7,
                                                        .ids = RollbackPlan::Ids::strings,
                                                        .logs_restored = seed % 2 == 0},
                                                       1, &made));
    std::ranges::stable_sort(made, {}, &RollbackPeer::Seen::tick);
    ASSERT_GT(made.size(), 70U);

    SeenPasses streamed, sought;
    PassReader reader(recording, PassReader::Passes::all);
    reader.next();
    while (reader.next_tick()) add_seen(reader.next(), recording, streamed);
    EXPECT_TRUE(streamed == made);

    Progress progress;
    const PassIndex log(recording, progress);
    for (Tick tick{1}; tick <= recording.ticks().last; ++tick)
      add_seen(log.passes_over(recording, {tick, tick}).at(0), recording, sought);
    EXPECT_TRUE(sought == made);
    EXPECT_EQ(log.summary().deepest, 1 + seed % 7);
    EXPECT_EQ(log.summary().confirmed, Tick{60 - seed % 7});
  }
}

TEST(Passes, APassHasTheInputsThatItKnewAndTheStateThatItWasGiven) {
  const Recording recording = opened(R"({"type":"header","format":"tickscope","version":2,"tick_hz":60}
{"type":"spawn","tick":0,"id":1}
{"type":"frame","tick":0,"bodies":[[1,0,0,0]]}
{"type":"fields","tick":0,"id":1,"set":{"hp":9,"mp":1}}
{"type":"input","tick":0,"player":1,"actions":[{"b":1.0,"a":2}]}
{"type":"input","tick":0,"player":"two","actions":[],"predicted":true}
{"type":"frame","tick":1,"bodies":[{"id":1,"x":1,"y":0}],"hash":7}
{"type":"rollback","tick":0}
{"type":"fields","tick":0,"id":1,"set":{"hp":8}}
{"type":"input","tick":0,"player":"two","actions":["jump"]}
{"type":"input","tick":0,"player":"two","actions":["duck"]}
{"type":"frame","tick":1,"bodies":[[1,2,0,0]]}
)");
  PassReader reader(recording, PassReader::Passes::all);
  const TickPasses first = reader.next();
  ASSERT_EQ(first.restores.size(), 1U);
  EXPECT_EQ(*first.restores[0].saved->fields(0).find("hp"), FieldValue(9.0));
  EXPECT_EQ(*first.restores[0].restored->fields(0).find("hp"), FieldValue(8.0));
  EXPECT_EQ(*first.restores[0].restored->fields(0).find("mp"), FieldValue(1.0));

  const std::vector<Pass>& passes = reader.next().passes;
  ASSERT_EQ(passes.size(), 2U);
  const PlayerInput own{"1", R"([{"a":2,"b":1}])"};
  EXPECT_EQ(passes[0].inputs, (PlayerInputs{own, {"two", "[]", true}}));
  EXPECT_EQ(passes[0].state->frame.states[0].pose.position.x, 1);
  EXPECT_EQ(passes[0].state->hash, "7");
  EXPECT_EQ(passes[1].inputs, (PlayerInputs{own, {"two", R"(["jump","duck"])"}}));
  EXPECT_EQ(passes[1].inputs, first.inputs);
  EXPECT_EQ(passes[1].before, first.restores[0].restored);
  // The restored state is only evidence.
  EXPECT_EQ(*passes[1].state->fields(0).find("hp"), FieldValue(9.0));
}

}  // namespace
}  // namespace tickscope::test
