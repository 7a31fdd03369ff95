#include "engine/sim/branch.h"

#include "engine/sim/replay.h"
#include "tests/support/runs.h"
#include "tickscope/model/random.h"

namespace tickscope::test {
namespace {

/// A game with no rules, which counts the steps taken.
GameFactory counting(int& steps) {
  class Counter final : public Game {
   public:
    explicit Counter(int& count) : count_(&count) {}
    bool apply(const Action& /*action*/, Stage& /*stage*/) override { return false; }
    void update(Stage& /*stage*/) override { ++*count_; }

   private:
    int* count_;
  };
  return [&steps](const Scene&) { return std::make_unique<Counter>(steps); };
}

/// Returns the frames of straight play.
std::vector<Frame> expect_exact_restores(const Scene& scene, const InputLog& inputs, std::uint64_t seed) {
  constexpr int span = 600;
  std::vector<Frame> played = straight_play(scene, inputs, 2 * span);
  TimeMachine machine(scene, make_bundled_game);
  Progress progress;
  machine.seek(inputs, Tick{span}, progress);
  EXPECT_GT(machine.snapshot_count(), 10U);
  Random random(seed);
  for (int round = 0; round < 6; ++round) {
    const std::size_t start = random.below(span);
    Simulation& simulation = machine.seek(inputs, played[start].tick, progress);
    for (std::size_t tick = start; tick <= start + span; ++tick) {
      const Frame frame = simulation.frame_with_contacts();
      if (!same_bodies(frame, played[tick]) || frame.contacts != played[tick].contacts) {
        ADD_FAILURE() << "restored at " << start << " and parted at " << tick;
        break;
      }
      simulation.step(inputs.at(simulation.tick()));
    }
  }
  return played;
}

TEST(TimeMachine, RestoresEveryJointTypeExactlyAmongSpawnsDeletionsAndSleepers) {
  Random random(3);
  InputLog inputs;
  for (std::uint32_t i = 0; i < 24; ++i) {
    const Tick tick{i * 45 + 7};
    inputs.add(tick, spawn_ball(100 + i, {static_cast<float>(random.between(-14, 14)), 12}));
    if (i % 2 == 0) inputs.add(tick + 150, Action{"delete"}.with("body", BodyId{100 + i}));
  }
  inputs.add(Tick{200}, Action{"grab"}.with("body", BodyId{8}).with("point", Vec2{-6, 11}));
  inputs.add(Tick{420}, Action{"release"});
  inputs.add(Tick{500}, Action{"delete"}.with("body", BodyId{12}));  // It takes the gear with it.
  const std::vector<Frame> played = expect_exact_restores(bundled_scene("joints").value(), inputs, 1);

  const Frame& middle = played[400];
  EXPECT_TRUE(std::ranges::any_of(middle.bodies(), [&](const LayoutBody& body) {
    return !body.def->is_static() && middle.state_of(body.id)->is_asleep();
  }));
  EXPECT_LT(played[501].layout->joints.size(), played[0].layout->joints.size());
}

Action walk(Vec2 direction) { return Action{"control"}.with("body", BodyId{1}).with("move", direction); }

TEST(TimeMachine, RestoresTheArenaExactlyWithItsLinksBotsAndDeaths) {
  Scene scene = bundled_scene("arena").value();
  scene.seed = 11;
  scene.game.options.set("rtt_ms", 150.0).set("jitter_ms", 30.0).set("loss", 0.1);
  InputLog inputs;
  inputs.add(Tick{100}, walk({1, 0}).with("fire", true).with("aim", Vec2{5, 5}));
  inputs.add(Tick{300}, Action{"link"}.with("rtt_ms", 60.0));
  inputs.add(Tick{450}, Action{"release"}.with("body", BodyId{1}));
  const std::vector<Frame> played = expect_exact_restores(scene, inputs, 2);
  EXPECT_TRUE(std::ranges::any_of(
      played, [&](const Frame& frame) { return frame.bodies().size() < played[0].bodies().size(); }));
}

TEST(TimeMachine, SharesSnapshotsBeforeAForkAndNoneAfterIt) {
  int steps = 0;
  TimeMachine machine(small_scene(), counting(steps));
  Progress progress;
  const InputLog first = small_inputs();
  InputLog second = first;
  second.add(Tick{128}, push(3, {0, 9}));
  machine.seek(first, Tick{300}, progress);
  steps = 0;
  EXPECT_TRUE(same_bodies(machine.seek(second, Tick{300}, progress).frame(),
                          straight_play(small_scene(), second, 300).back()));
  EXPECT_EQ(steps, 300 - 128);
  steps = 0;
  EXPECT_TRUE(same_bodies(machine.seek(first, Tick{290}, progress).frame(),
                          straight_play(small_scene(), first, 290).back()));
  EXPECT_EQ(steps, 290 - 288);
}

TEST(TimeMachine, DoesNotTrustASimulationThatTheCallerStepped) {
  TimeMachine machine(small_scene(), make_bundled_game);
  Progress progress;
  machine.seek({}, Tick{9}, progress).step(std::vector{push(2, {5, 0})});
  EXPECT_TRUE(
      same_bodies(machine.seek({}, Tick{10}, progress).frame(), straight_play(small_scene(), {}, 10).back()));
}

TEST(TimeMachine, ThinsEvenlyToStayInItsBudget) {
  const std::size_t one = Simulation(small_scene(), make_bundled_game).snapshot().bytes();
  const std::vector<Frame> played = straight_play(small_scene(), small_inputs(), 2000);
  for (const std::size_t room : {0, 1, 12}) {
    int steps = 0;
    TimeMachine machine(small_scene(), counting(steps), room * one);
    Progress progress;
    for (const int tick : {2000, 250, 1999, 760, 1500}) {
      steps = 0;
      EXPECT_TRUE(same_bodies(machine.seek(small_inputs(), Tick{tick}, progress).frame(), played[tick]));
      EXPECT_LE(machine.snapshot_bytes(), room * one);
      EXPECT_TRUE(room < 12 || tick == 2000 || steps < 512) << steps;
    }
  }
}

TEST(TimeMachine, WorksAgainAfterACancelledSeek) {
  TimeMachine machine(small_scene(), make_bundled_game);
  Progress cancelled;
  cancelled.cancel();
  EXPECT_THROW(machine.seek({}, Tick{50}, cancelled), Cancelled);
  Progress progress;
  EXPECT_TRUE(
      same_bodies(machine.seek({}, Tick{50}, progress).frame(), straight_play(small_scene(), {}, 50).back()));
}

std::string branched(const std::string& source, const InputLog& inputs, int last, TimeMachine& machine) {
  const auto out = File::temporary("branch");
  Progress progress;
  simulate_branch(opened(source), inputs, Tick{last}, machine, out, progress);
  return bytes_of(*out);
}

TEST(Branch, EqualsARunThatHadItsInputsFromTheStart) {
  const std::string source = record(small_scene(), small_inputs(), 100);
  TimeMachine machine(small_scene(), make_bundled_game);
  std::vector<InputLog> changed(6, small_inputs());
  changed[1].add(Tick{0}, push(2, {0, 1}));
  changed[2].replace(Tick{20}, {});
  changed[3].add(Tick{64}, Action{"set_gravity"}.with("value", Vec2{0, -3}));
  changed[4].add(Tick{100}, Action{"set_iterations"}.with("velocity", 1.0));
  changed[5].add(Tick{120}, push(3, {0, 4}));
  for (const InputLog& inputs : changed) {
    for (const int last : {50, 130})
      EXPECT_TRUE(branched(source, inputs, last, machine) == record(small_scene(), inputs, last)) << last;
  }
}

TEST(Branch, TakesOverAPlayerInTheArenaAndKeepsTheShotsBefore) {
  const Scene scene = bundled_scene("arena").value();
  InputLog inputs;
  inputs.add(Tick{250}, walk({0, 1}));
  const std::string expected = record(scene, inputs, 320);
  ASSERT_LT(Notes::of(opened(expected)).shots.at(0).tick, Tick{250});
  TimeMachine machine(scene, make_bundled_game);
  for (const bool frames : {true, false})
    EXPECT_TRUE(branched(record(scene, {}, 300, {.frames = frames}), inputs, 320, machine) == expected);
}

TEST(Branch, CopiesAGoodPastAndSimulatesAnyOther) {
  const Scene scene = small_scene();
  InputLog inputs = small_inputs();
  inputs.add(Tick{96}, push(3, {0, 4}));
  const std::string expected = record(scene, inputs, 100);
  const std::string binary = record(scene, small_inputs(), 100);
  const std::string text = record(scene, small_inputs(), 100, {Encoding::jsonl});
  int steps = 0;
  TimeMachine machine(scene, counting(steps));
  Progress progress;
  machine.seek(inputs, Tick{96}, progress);
  for (const std::string& good : {binary, text}) {
    steps = 0;
    EXPECT_TRUE(branched(good, inputs, 100, machine) == expected);
    EXPECT_EQ(steps, 4);
  }
  for (const std::string& other :
       {record(scene, small_inputs(), 100, {.frames = false}), damaged(binary, tickrec::BlockType::states, 1),
        edited(text, R"("frame","tick":3,)", "[2,0,", "[2,7,")}) {
    steps = 0;
    EXPECT_TRUE(branched(other, inputs, 100, machine) == expected);
    EXPECT_EQ(steps, 100);
  }
}

TEST(Branch, KeepsTheMarksBeforeItsForkAndReportsRefusals) {
  std::string text = record(small_scene(), {}, 60, {Encoding::jsonl});
  for (const std::string tick : {"10", "50"}) {
    const std::string frame = R"({"type":"frame","tick":)" + tick + ",";
    text.insert(text.find(frame), R"({"type":"mark","text":"m","tick":)" + tick + "}\n");
  }
  InputLog inputs;
  inputs.add(Tick{30}, push(99, {1, 0}));
  TimeMachine machine(small_scene(), make_bundled_game);
  const auto out = File::temporary("branch");
  Progress progress;
  const auto refusals = simulate_branch(opened(text), inputs, Tick{60}, machine, out, progress);
  ASSERT_EQ(refusals.size(), 1U);
  EXPECT_NE(refusals[0].text().find("99"), std::string::npos);
  EXPECT_EQ(Notes::of(Recording(out)).marks, (std::vector<Mark>{{Tick{10}, "m"}}));
  EXPECT_TRUE(verify(Recording(out), make_bundled_game, progress).ok());
}

TEST(Branch, RefusesACapture) {
  TimeMachine machine(small_scene(), make_bundled_game);
  EXPECT_EQ(error_of([&] { branched(read_all(data_path("shots/teleport.jsonl")), {}, 5, machine); }),
            "run: this is a capture; it has no scene to simulate, so it cannot be branched");
}

}  // namespace
}  // namespace tickscope::test
