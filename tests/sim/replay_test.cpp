#include "engine/sim/replay.h"

#include <set>

#include "tests/support/runs.h"

namespace tickscope::test {
namespace {

using tickrec::BlockType;

Verification verified(const std::string& bytes) {
  Progress progress;
  return verify(opened(bytes), make_bundled_game, progress);
}

std::string small_text(bool frames = true) {
  return record(small_scene(), small_inputs(), 60, {Encoding::jsonl, frames});
}

void expect_divergence(const Verification& result, int tick, std::optional<std::uint32_t> body,
                       const std::string& field) {
  ASSERT_TRUE(result.divergence) << result.stopped;
  EXPECT_FALSE(result.ok());
  EXPECT_EQ(result.divergence->tick, Tick{tick}) << result.divergence->message;
  EXPECT_EQ(result.divergence->body, body ? std::optional(BodyId{*body}) : std::nullopt);
  EXPECT_EQ(result.divergence->field, field);
}

std::string with_other_hash(std::string text, int tick) {
  const std::string before = R"("tick":)" + std::to_string(tick) + R"(,"hash":")";
  return text.replace(text.find(before) + before.size(), 16, "00000000000000ff");
}

TEST(Verify, PassesEveryBundledSceneInBothEncodings) {
  for (const BundledScene& bundled : bundled_scenes()) {
    for (const Encoding encoding : {Encoding::tickrec, Encoding::jsonl}) {
      const Verification result = verified(record(bundled_scene(bundled.name).value(), {}, 90, {encoding}));
      EXPECT_TRUE(result.ok()) << bundled.name << result.divergence.value_or(Divergence{}).message;
      EXPECT_EQ(result.checked_to, Tick{90});
    }
  }
}

TEST(Verify, PassesEachRubeFileOver600Ticks) {
  if (!std::filesystem::exists(rube_folder())) GTEST_SKIP() << "no R.U.B.E. files";
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(rube_folder())) {
    if (entry.path().extension() != ".json") continue;
    Warnings warnings;
    const Verification result = verified(record(read_scene(File::open(entry), warnings), {}, 600));
    EXPECT_TRUE(result.ok()) << entry << result.divergence.value_or(Divergence{}).message;
    EXPECT_EQ(result.checked_to, Tick{600});
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(Verify, PassesAJsonlWhoseBodyOverflowed) {
  InputLog inputs;
  for (int tick = 2; tick < 6; ++tick) inputs.add(Tick{tick}, push(2, {3e38F, 3e38F}));
  EXPECT_TRUE(verified(record(small_scene(), inputs, 20, {Encoding::jsonl})).ok());
}

TEST(Verify, NamesATamperedFrameWithBothValues) {
  const Verification result = verified(edited(small_text(), R"("frame","tick":3,)", "[2,0,", "[2,7,"));
  expect_divergence(result, 3, 2, "position");
  EXPECT_EQ(result.checked_to, Tick{2});
  EXPECT_TRUE(result.divergence->recorded.starts_with("[7,"));
  EXPECT_TRUE(result.divergence->simulated.starts_with("[0,"));
  EXPECT_TRUE(result.divergence->message.starts_with("At tick 3 the position of ball (body 2) is [7,"));
}

TEST(Verify, NamesATamperedHash) {
  for (const bool frames : {true, false}) {
    const Verification result = verified(with_other_hash(small_text(frames), 40));
    expect_divergence(result, 40, {}, "hash");
    EXPECT_EQ(result.divergence->recorded, R"("00000000000000ff")");
  }
}

TEST(Verify, FindsATamperedInputAtTheTickOfItsEffect) {
  const std::string input = R"("type":"input")";
  expect_divergence(verified(edited(small_text(), input, "[1,0]", "[2,0]")), 6, 2, "position");
  expect_divergence(verified(edited(small_text(false), input, "[1,0]", "[2,0]")), 6, {}, "hash");
  expect_divergence(verified(edited(small_text(), input, R"("delete")", R"("release")")), 21, 4, "exists");
}

TEST(Verify, NamesATamperedShapeAndAnInventedShot) {
  expect_divergence(verified(edited(small_text(), R"("type":"spawn","tick":13)", "0.3", "0.4")), 13, 4,
                    "def.shapes[0].circle");
  const std::string frame = R"({"type":"frame","tick":9,)";
  const std::string shot =
      R"({"type":"shot","tick":9,"id":1,"shooter":2,"origin":[0,0],"direction":[1,0],"range":5,"rtt_ms":0,"interp_ms":0})";
  expect_divergence(verified(edited(small_text(), "", frame, shot + "\n" + frame)), 9, {}, "shots[0]");
}

TEST(Verify, NamesAnotherBuildWhenItDiverges) {
  const std::string text = edited(small_text(), "", build_description(), "Tickscope 9");
  EXPECT_TRUE(verified(text).ok());
  EXPECT_NE(verified(with_other_hash(text, 1)).divergence.value().message.find("recorded with Tickscope 9"),
            std::string::npos);
}

TEST(Verify, SaysThatItLacksTheGameVersion) {
  Scene scene = small_scene();
  scene.game.version = 7;
  const auto future_game = [](const Scene&) { return make_bundled_game(small_scene()); };
  const Verification result = verified(record(scene, {}, 5, {.make_game = future_game}));
  EXPECT_FALSE(result.ok() || result.divergence);
  EXPECT_NE(result.stopped.find("version 7"), std::string::npos) << result.stopped;
}

TEST(Verify, RefusesACaptureAndAReplayWithNothingToCompare) {
  EXPECT_EQ(error_of([] { verified(read_all(data_path("shots/teleport.jsonl"))); }),
            "run: this is a capture; it has no scene to simulate, so it cannot be verified");
  const std::string bare =
      header_json(replay_header(small_scene(), false), true) + "\n" + R"({"type":"end","tick":30})";
  EXPECT_EQ(verified(bare).stopped, "The file holds no hashes and no frames to compare with.");
}

TEST(Verify, TellsDamageFromADivergence) {
  const std::string whole = record(small_scene(8), small_inputs(), 30);
  const Verification frames_lost = verified(damaged(whole, BlockType::states, 1));
  EXPECT_EQ(frames_lost.stopped, "The file is damaged at ticks 8 to 15; the rest matches.");
  EXPECT_EQ(frames_lost.checked_to, Tick{30});
  const Verification inputs_lost = verified(damaged(whole, BlockType::chunk, 1));
  EXPECT_FALSE(inputs_lost.ok() || inputs_lost.divergence);
  EXPECT_NE(inputs_lost.stopped.find("inputs may be lost"), std::string::npos);
  EXPECT_EQ(inputs_lost.checked_to, Tick{7});
}

TEST(Verify, FailsOnFramesThatPassTheirChecksumAndDoNotDecode) {
  std::string bytes = record(small_scene(), {}, 90);
  const auto file = File::holding("run", bytes);
  auto block = tickrec::find_block(*file, 0);
  while (block.value().type != tickrec::BlockType::states) block = tickrec::find_block(*file, block->end);
  bytes.replace(block->offset, block->end - block->offset,
                tickrec::frame_block(block->type, std::string(block->payload.size(), '\xFF')));
  Progress progress;
  EXPECT_EQ(verify(opened(bytes), make_bundled_game, progress).stopped,
            "The file is damaged at ticks 0 to 31; the rest matches.");
}

TEST(FillFrames, GivesWhatRecordingWithFramesWouldHave) {
  Progress progress;
  const auto out = File::temporary("filled");
  EXPECT_TRUE(fill_frames(opened(small_text(false)), make_bundled_game, out, progress).ok());
  EXPECT_TRUE(bytes_of(*out) == record(small_scene(), small_inputs(), 60));
}

TEST(FillFrames, GoesOnPastADivergenceAndKeepsItAndTheNotes) {
  const std::string end = R"({"type":"end")";
  const std::string notes = R"({"type":"mark","tick":60,"text":"m"})"
                            "\n"
                            R"({"type":"odd","tick":60})"
                            "\n";
  Warnings warnings;
  Progress progress;
  const Recording filled =
      with_frames(opened(edited(with_other_hash(small_text(false), 40), "", end, notes + end)),
                  make_bundled_game, warnings, progress);
  EXPECT_EQ(warnings.size(), 1U);
  EXPECT_EQ(filled.frame(Tick{60}).states, straight_play(small_scene(), small_inputs(), 60).back().states);
  EXPECT_EQ(Notes::of(filled).marks.size(), 1U);
  int unknown = 0;
  filled.read_notes(
      [&](const Note& note) { unknown += std::holds_alternative<UnknownRecord>(note) ? 1 : 0; });
  EXPECT_EQ(unknown, 1);
  expect_divergence(verify(filled, make_bundled_game, progress), 40, {}, "hash");
}

TEST(FillFrames, CallsFramesLostRatherThanInventThemWithoutTheirInputs) {
  const std::string whole = record(small_scene(8), small_inputs(), 30, {.frames = false});
  Warnings warnings;
  Progress progress;
  const Recording filled =
      with_frames(opened(damaged(whole, BlockType::chunk, 1)), make_bundled_game, warnings, progress);
  EXPECT_EQ(filled.find_gaps(), (std::vector{TickRange{Tick{8}, Tick{30}}}));
  EXPECT_EQ(warnings.size(), 1U);
}

TEST(RecordView, HoldsWhatThePlayersClientShowedAtEachTick) {
  const Scene scene = bundled_scene("arena").value();
  const Recording replay = opened(record(scene, {}, 600, {.frames = false}));
  const auto out = File::temporary("view");
  Progress progress;
  record_view(replay, make_bundled_game, BodyId{1}, out, progress);
  const Recording view(out);
  EXPECT_FALSE(view.header().replayable());
  Simulation simulation(scene, make_bundled_game);
  std::set<std::size_t> body_counts;
  for (; simulation.tick() <= Tick{600}; simulation.step()) {
    const Frame shown = simulation.game().view_of(BodyId{1}).frame;
    const Frame stored = view.frame(simulation.tick());
    ASSERT_EQ(stored.states, shown.states) << raw(simulation.tick());
    for (const LayoutBody& body : shown.bodies()) ASSERT_EQ(stored.def_of(body.id)->shapes, body.def->shapes);
    body_counts.insert(shown.bodies().size());
  }
  EXPECT_GT(body_counts.size(), 1U);
  EXPECT_EQ(error_of([&] { record_view(replay, make_bundled_game, BodyId{999}, out, progress); }),
            "run: body 999 is not a player with a client");
}

/// Pushes the ball on its twentieth update, and at every update after a `wind` action.
class LeakyGame final : public Game {
 public:
  enum class Leak : std::uint8_t { none, counter, flag };
  explicit LeakyGame(Leak leak) : leak_(leak) {}

  bool apply(const Action& action, Stage& /*stage*/) override {
    if (action.verb == "wind") state_.windy = true;
    return action.verb == "wind";
  }
  void update(Stage& stage) override {
    if (++state_.updates == 20 || state_.windy) stage.world.apply_impulse(BodyId{2}, {0.1F, 0});
  }
  GameState save() const override { return {state_}; }
  void restore(const GameState& saved) override {
    const auto state = std::any_cast<State>(saved.value);
    if (leak_ != Leak::counter) state_.updates = state.updates;
    if (leak_ != Leak::flag) state_.windy = state.windy;
  }

 private:
  struct State {
    int updates = 0;
    bool windy = false;
  };
  Leak leak_;
  State state_;
};

Verification sync_tested(LeakyGame::Leak leak) {
  const GameFactory make_game = [leak](const Scene&) { return std::make_unique<LeakyGame>(leak); };
  InputLog inputs;
  inputs.add(Tick{40}, Action{"wind"});
  const Recording replay = opened(record(small_scene(), inputs, 60, {.make_game = make_game}));
  Progress progress;
  EXPECT_TRUE(verify(replay, make_game, progress).ok());
  return sync_test(replay, make_game, progress);
}

TEST(SyncTest, FindsStateThatAGameForgetsWherePlainVerifyingDoesNot) {
  EXPECT_TRUE(sync_tested(LeakyGame::Leak::none).ok());
  // Each tick is stepped twice, so the twentieth update makes frame 10.
  expect_divergence(sync_tested(LeakyGame::Leak::counter), 10, 2, "position");
  // Only the deep rollback, to tick 32, goes back before the flag was set.
  expect_divergence(sync_tested(LeakyGame::Leak::flag), 33, 2, "position");
}

TEST(SyncTest, PassesEveryBundledScene) {
  for (const BundledScene& bundled : bundled_scenes()) {
    Progress progress;
    const Verification result =
        sync_test(opened(record(bundled_scene(bundled.name).value(), {}, 90)), make_bundled_game, progress);
    EXPECT_TRUE(result.ok()) << bundled.name << result.divergence.value_or(Divergence{}).message;
  }
}

}  // namespace
}  // namespace tickscope::test
