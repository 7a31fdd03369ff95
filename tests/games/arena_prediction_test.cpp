// How version 3 of the arena moves its players, and what every version logs of its prediction.
#include <gtest/gtest.h>

#include "tests/games/arena_logs.h"

namespace tickscope {
namespace {

Scene duel_of_version(int version) {
  Scene scene = duel_scene();
  scene.game.version = version;
  return scene;
}

Action running(BodyId player, Vec2 way) { return control(player).with("move", way); }

/// Both stand still, but for what `more` has them do.
ArenaLogs::Script still_but(ArenaLogs::Script more) {
  more[0].insert(more[0].begin(), {control(red), control(blue)});
  return more;
}

std::vector<InputStep> reds_steps(const Recording& log) {
  std::vector<InputStep> steps = notes_of_type<InputStep>(log);
  std::erase_if(steps, [](const InputStep& step) { return step.id != red; });
  return steps;
}

Vec2d place_in(const FieldList& state) {
  const std::map<std::string, FieldValue> by_name(state.begin(), state.end());
  return {std::get<double>(by_name.at("x")), std::get<double>(by_name.at("y"))};
}

bool red_touches(const Frame& frame, std::string_view name) {
  return std::ranges::any_of(frame.contacts, [&](const Contact& contact) {
    return (contact.a == red && frame.label_of(contact.b) == name) ||
           (contact.b == red && frame.label_of(contact.a) == name);
  });
}

TEST(ArenaPrediction, InVersion3BothSidesTakeTheSameStepsAlongAWallOverABadLink) {
  Scene scene = duel_of_version(3);
  scene.game.options.set("jitter_ms", 30.0).set("loss", 0.1);
  const ArenaLogs logs(scene, 150, Encoding::jsonl, still_but({{10, {running(red, {-0.6F, 0.8F})}}}));
  const std::vector<InputStep> server = reds_steps(logs.log("server"));
  std::vector<InputStep> client = reds_steps(logs.log("red-1"));
  std::erase_if(client, [](const InputStep& step) { return step.replay; });
  ASSERT_GT(server.size(), 130U);
  ASSERT_EQ(client.size(), 150U);
  for (std::size_t i = 0; i < server.size(); ++i) {
    ASSERT_EQ(server[i].seq, static_cast<std::int64_t>(i));
    ASSERT_EQ(client[i].seq, server[i].seq);
    ASSERT_EQ(client[i].input, server[i].input);
    ASSERT_EQ(client[i].state, server[i].state) << i;
  }
  EXPECT_NEAR(place_in(server.back().state).y, 9.495, 1e-4);
  // Only the first, from before any input was acknowledged, told the log anything.
  EXPECT_LE(notes_of_type<Correction>(logs.log("red-1")).size(), 1U);
}

TEST(ArenaPrediction, AStepIsInTheTickWhoseFrameHasItsResultAndItsContacts) {
  for (const int version : {2, 3}) {
    const ArenaLogs logs(duel_of_version(version), 60, Encoding::tickrec,
                         still_but({{10, {running(red, {0, 1})}}}), true);
    for (const char* peer : {"server", "red-1"}) {
      int at_wall = 0;
      for (const InputStep& step : reds_steps(logs.log(peer))) {
        if (step.replay) continue;
        const Frame frame = logs.log(peer).frame(step.tick, Detail::contacts);
        const double y = place_in(step.state).y;
        // A client of version 2 eases its picture over what it mispredicts at the wall.
        EXPECT_NEAR(frame.state_of(red)->pose.position.y, y, version == 2 && peer[0] == 'r' ? 0.02 : 1e-4);
        EXPECT_EQ(red_touches(frame, "north wall"), y > 9.49) << version << peer << " " << y;
        at_wall += y > 9.49 ? 1 : 0;
      }
      EXPECT_GT(at_wall, 20);
    }
  }
}

TEST(ArenaPrediction, InVersion2AStarvedTickHasNoSeqAndASwallowedCommandNoStep) {
  const ArenaLogs logs(duel_of_version(2), 120, Encoding::tickrec,
                       still_but({{20, {running(red, {-1, 0}), Action{"link"}.with("loss", 1.0)}},
                                  {40, {Action{"link"}.with("loss", 0.0)}}}));
  const std::vector<InputStep> steps = reds_steps(logs.log("server"));
  ASSERT_EQ(steps.size(), 120U);
  // Three ticks pass before the first command comes, and twenty in the outage.
  EXPECT_EQ(std::ranges::count_if(steps, [](const InputStep& step) { return !step.seq; }), 3 + 20);
  EXPECT_EQ(std::ranges::count(steps, std::optional<std::int64_t>(25), &InputStep::seq), 0);
  EXPECT_TRUE(steps[0].input.empty());
  EXPECT_EQ(steps.back().input, R"({"crouch":false,"move":[-1,0]})");
}

TEST(ArenaPrediction, AnActionADeathAndARespawnAreOverridesThatTheClientTakesUp) {
  for (const int version : {1, 2, 3}) {
    Scene scene = duel_of_version(version);
    scene.game.options.set("respawn_ms", 500.0);
    const ArenaLogs logs(
        scene, 120, Encoding::tickrec,
        still_but({{20, {Action{"set_position"}.with("body", red).with("value", Vec2{-5, 8})}},
                   {50, {Action{"delete"}.with("body", red)}}}));
    std::vector<std::pair<std::int64_t, std::string>> reasons;
    for (const Override& each : notes_of_type<Override>(logs.log("server"))) {
      if (each.id == red) reasons.emplace_back(raw(each.tick), each.why);
    }
    EXPECT_EQ(reasons, (decltype(reasons){{1, "spawn"}, {21, "an action"}, {51, "death"}, {81, "respawn"}}));
    const std::vector<Correction> corrections = notes_of_type<Correction>(logs.log("red-1"));
    const auto moved = [](const Correction& each) { return place_in(each.state).x == -5; };
    EXPECT_TRUE(std::ranges::any_of(corrections, moved)) << version;
    EXPECT_EQ(place_in(corrections.back().state).x, -3) << version;
  }
}

TEST(ArenaPrediction, InVersion3APlayerStaysWithABodyThatCannotFollowItsSteps) {
  Scene scene = duel_of_version(3);
  scene.game.options.set("rtt_ms", 0.0);
  Duel duel(scene);
  // The commands of a whole second arrive at once, and Box2D moves no body that far.
  duel.play(60, {running(red, {-1, 0}), Action{"link"}.with("loss", 1.0)});
  duel.play(90, {control(red), Action{"link"}.with("loss", 0.0)});
  EXPECT_LT(duel.position(red).x, -4.9);
  EXPECT_NEAR(duel.predicted(red).x, duel.position(red).x, 1e-3);
}

TEST(ArenaPrediction, ItsFaultsNeedVersion3) {
  Scene scene = duel_of_version(2);
  scene.game.options.set("fault", std::string("wrong-ack"));
  EXPECT_THROW(make_bundled_game(scene), InputError);
  scene.game.version = 3;
  EXPECT_NO_THROW(make_bundled_game(scene));
}

}  // namespace
}  // namespace tickscope
