#include "engine/sim/simulation.h"

#include <gtest/gtest.h>

#include "engine/model/input_log.h"
#include "engine/sim/step_clock.h"
#include "tests/support/tumbler.h"
#include "tickscope/game/state_hash.h"
#include "tickscope/lagcomp/history.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

/// Has one verb and one number of its own.
class Counter : public Game {
 public:
  bool apply(const Action& action, Stage& /*stage*/) override {
    count_ += action.verb == "count" ? 1 : 0;
    return action.verb == "count";
  }
  std::uint64_t hash() const override { return count_; }
  GameState save() const override { return {count_}; }
  void restore(const GameState& state) override { count_ = std::any_cast<int>(state.value); }

 private:
  int count_ = 0;
};

std::unique_ptr<Game> make_counter(const Scene& /*scene*/) { return std::make_unique<Counter>(); }

Action on(std::uint32_t body, const char* verb) { return Action{verb}.with("body", BodyId{body}); }

TEST(StepClock, EveryFrameRateGivesTheSameHashes) {
  InputLog inputs;
  for (int tick = 0; tick < 240; tick += 7)
    inputs.add(Tick{tick}, on(1 + tick % 20, "impulse").with("value", Vec2{1, 2}));
  const auto hashes_at = [&](int frames_a_second) {
    Simulation simulation(test::tumbler(20), make_counter);
    StepClock clock(60);
    std::vector<std::uint64_t> hashes;
    for (int drawn = 0; drawn < 4 * frames_a_second; ++drawn) {
      for (int due = clock.advance(1.0 / frames_a_second); due > 0; --due) {
        simulation.step(inputs.at(simulation.tick()));
        hashes.push_back(*simulation.frame().hash);
      }
    }
    return hashes;
  };
  const std::vector<std::uint64_t> expected = hashes_at(60);
  EXPECT_EQ(std::set(expected.begin(), expected.end()).size(), 240U);
  EXPECT_EQ(hashes_at(30), expected);
  EXPECT_EQ(hashes_at(144), expected);
}

TEST(StepClock, DropsWhatAStallWouldOweAndKeepsTheRemainder) {
  StepClock clock(60);
  EXPECT_EQ(clock.advance(10), 15);
  EXPECT_EQ(clock.advance(-1), 0);
  EXPECT_EQ(clock.advance(0.05, 0.5), 1);
  EXPECT_NEAR(clock.share(), 0.5, 1e-9);
}

TEST(Simulation, JudgingShotsChangesNoHash) {
  Simulation plain(test::tumbler(40), make_counter);
  Simulation judged(test::tumbler(40), make_counter);
  History history;
  Random random(1);
  int boxes_hit = 0;
  for (int tick = 0; tick < 600; ++tick) {
    history.push(judged.frame());
    const auto hit = history
                         .judge({.direction = narrow({random.between(-1, 1), -1}),
                                 .range = 20,
                                 .rtt_ms = random.between(50, 300)})
                         .hit;
    boxes_hit += hit ? 1 : 0;
    plain.step();
    judged.step();
    ASSERT_EQ(judged.frame().hash, plain.frame().hash);
  }
  EXPECT_GT(boxes_hit, 300);
}

const Scene drifting{
    .gravity = {}, .bodies = {{.id = BodyId{1}, .kind = BodyKind::dynamic, .shapes = {Shape::box({1, 2})}}}};

TEST(Simulation, TheActionsOfATickMakeTheNextFrameInOrder) {
  Simulation simulation(drifting, make_counter);
  const std::vector actions{
      on(1, "set_position").with("value", Vec2{5, 0}), on(1, "set_velocity").with("value", Vec2{6, 0}),
      on(1, "impulse").with("value", Vec2{12, 0}), on(1, "force").with("value", Vec2{0, 120}),
      Action{.verb = "spawn", .def = BodyDef{.id = BodyId{2}}}};
  const StepResult result = simulation.step(actions);
  EXPECT_EQ(result.notes, (std::vector<Note>{Input{Tick{0}, actions}}));
  EXPECT_TRUE(result.refusals.empty());
  const Frame& frame = simulation.frame();
  EXPECT_EQ(frame.tick, Tick{1});
  EXPECT_FLOAT_EQ(frame.states[0].pose.position.x, 5.2F);
  EXPECT_FLOAT_EQ(frame.states[0].velocity.y, 1);
  ASSERT_EQ(frame.changes.size(), 2U);
  EXPECT_EQ(frame.changes[0].kind, ChangeKind::teleport);
  EXPECT_EQ(frame.changes[1].kind, ChangeKind::spawn);
  EXPECT_EQ(frame.changes[1].tick, Tick{1});
}

TEST(Simulation, TheOtherCommonVerbsTakeEffect) {
  Simulation simulation(drifting, make_counter);
  simulation.step(std::vector{Action{"set_gravity"}.with("value", Vec2{0, 60}),
                              on(1, "set_body").with("gravity_scale", 2.0).with("density", 6.0),
                              on(1, "torque").with("value", 300.0)});
  EXPECT_FLOAT_EQ(simulation.frame().states[0].velocity.y, 2);
  EXPECT_FLOAT_EQ(simulation.frame().states[0].spin, 1);
  simulation.step(std::vector{on(1, "delete")});
  EXPECT_TRUE(simulation.frame().states.empty());
}

TEST(Simulation, ABadActionIsNamedAndChangesNothing) {
  Simulation untouched(drifting, make_counter);
  untouched.step();
  for (const auto& [action, cause] : std::vector<std::pair<Action, std::string>>{
           {on(9, "impulse").with("value", Vec2{1, 0}), "there is no body 9"},
           {on(1, "force"), R"("value" is missing)"},
           {on(1, "set_position").with("value", Vec2{1e9F, 0}), "beyond the limit"},
           {on(1, "set_body").with("density", -1.0), "density must be 0 or more"},
           {on(1, "set_body").with("densty", 1.0), "is not known"},
           {Action{"set_iterations"}.with("velocity", 4e9), "from 1 to 1000"},
           {Action{.verb = "spawn", .def = drifting.bodies[0]}, "already a body 1"},
           {Action{"dance"}, "no such action"}}) {
    Simulation simulation(drifting, make_counter);
    const StepResult result = simulation.step({&action, 1});
    ASSERT_EQ(result.refusals.size(), 1U) << cause;
    EXPECT_TRUE(result.refusals[0].text().starts_with("actions[0] (\"" + action.verb + "\" at tick 0): "));
    EXPECT_NE(result.refusals[0].text().find(cause), std::string::npos) << result.refusals[0].text();
    EXPECT_EQ(simulation.frame().hash, untouched.frame().hash);
  }
}

TEST(Simulation, ASnapshotAndTheHashIncludeTheGame) {
  Simulation simulation(drifting, make_counter);
  const auto first = simulation.frame().hash;
  const Simulation::Snapshot snapshot = simulation.snapshot();
  simulation.step(std::vector{Action{"count"}});
  EXPECT_NE(simulation.frame().hash, first);
  simulation.restore(snapshot);
  simulation.step();
  EXPECT_EQ(simulation.tick(), Tick{1});
  EXPECT_EQ(simulation.frame().hash, first);
}

TEST(StateHash, SeesEveryBitOfEveryBody) {
  Frame frame = Simulation(drifting, make_counter).frame();
  const BodyState state = frame.states[0];
  std::set hashes{state_hash(frame)};
  for (std::size_t bit = 0; bit < 8 * sizeof state; ++bit) {
    frame.states[0] = state;
    reinterpret_cast<unsigned char*>(frame.states.data())[bit / 8] ^= 1 << bit % 8;
    hashes.insert(state_hash(frame));
  }
  EXPECT_EQ(hashes.size(), 8 * sizeof state + 1);
}

TEST(InputLog, FindsTheFirstTickThatDiffers) {
  InputLog a;
  a.add(Tick{3}, Action{"count"});
  InputLog b = a;
  EXPECT_EQ(a.first_difference(b), std::nullopt);
  b.add(Tick{9}, Action{"count"});
  EXPECT_EQ(a.first_difference(b), Tick{9});
  a.add(Tick{5}, Action{"count"});
  EXPECT_EQ(b.first_difference(a), Tick{5});
}

}  // namespace
}  // namespace tickscope
