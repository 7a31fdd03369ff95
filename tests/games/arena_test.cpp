#include <gtest/gtest.h>

#include <set>

#include "engine/lagcomp/moment.h"
#include "tests/games/arena_run.h"
#include "tickscope/lagcomp/history.h"
#include "tickscope/model/error.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

Action fire_at(Vec2 aim) { return control(red).with("aim", aim).with("fire", true); }
std::vector<Action> click(Vec2 aim) { return {fire_at(aim), control(red)}; }

TEST(Arena, AClickWithinOneTickFiresOnceAndHeldFireFourTimesASecond) {
  Duel duel;
  duel.play(30, click({3, 8}));
  ASSERT_EQ(duel.shots.size(), 1U);
  const Shot& shot = duel.shots[0];
  EXPECT_EQ(shot.id, ShotId{1});
  EXPECT_EQ(shot.tick, Tick{33});
  EXPECT_NEAR(*shot.view_ms, 350, 1e-6);
  EXPECT_EQ(shot.server->hit, blue);
  EXPECT_EQ(shot.server->part, "head");
  EXPECT_EQ(duel.view(blue).status, "red 0, blue 0 | health 75 | rifle");
  EXPECT_EQ(duel.view(red).health[1].share, 0.75F);
  duel.play(120, {fire_at({0, 0})});
  EXPECT_EQ(duel.shots.size(), 9U);
}

TEST(Arena, CrouchingShrinksTheHitboxesAndHalvesTheSpeed) {
  Duel duel;
  duel.play(30, click({3, 8.34F}));
  duel.play(30, {control(blue).with("crouch", true)});
  duel.play(30, click({3, 8.34F}));
  EXPECT_EQ(duel.shots.at(0).server->part, "body");
  EXPECT_NE(duel.shots.at(1).server->hit, blue);
  duel.play(20, {control(blue).with("crouch", true).with("move", Vec2{9, 0}),
                 control(red).with("move", Vec2{9, 0})});
  EXPECT_FLOAT_EQ(duel.frame().state_of(blue)->velocity.x, 3);
  EXPECT_FLOAT_EQ(duel.frame().state_of(red)->velocity.x, 6);
}

TEST(Arena, TheDeadRespawnAtTheirStartUnderTheSameId) {
  Duel duel;
  duel.play(63, {fire_at({3, 8})});  // The fourth shot at the head arrives at tick 78.
  EXPECT_EQ(duel.frame().def_of(blue), nullptr);
  EXPECT_EQ(duel.view(blue).frame.def_of(blue), nullptr);
  EXPECT_EQ(duel.view(blue).status, "red 1, blue 0 | respawn in 1.8 s");
  duel.play(120, {control(red), control(blue).with("crouch", true)});
  EXPECT_TRUE(duel.refusals.empty());
  EXPECT_EQ(duel.position(blue), (Vec2{3, 8}));
  EXPECT_EQ(duel.view(blue).status, "red 1, blue 0 | health 100 | rifle");
  EXPECT_EQ(duel.view(blue).frame.layout->find(blue)->born, Tick{78 + 120 + 1});
}

TEST(Arena, AClientMovesAtOnceAndTheServerFollowsItsPathAlongAWall) {
  Duel duel;
  std::vector<Vec2> predicted;
  std::vector<Vec2> actual;
  for (int i = 0; i < 60; ++i) {
    duel.play(1, {control(red).with("move", Vec2{-1, 1})});
    predicted.push_back(duel.predicted(red));
    actual.push_back(duel.position(red));
  }
  EXPECT_LT(predicted[0].x, -3);
  EXPECT_EQ(actual[2].x, -3);
  for (std::size_t i = 0; i + 3 < actual.size(); ++i)
    EXPECT_LT(length(predicted[i] - actual[i + 3]), 0.06) << i;
  EXPECT_NEAR(predicted.back().y, 9.5, 0.02);
  EXPECT_EQ(duel.view(red).frame.tick, duel.frame().tick);
  EXPECT_NEAR(duel.view(red).frame.time_ms, duel.frame().time_ms - 150, 1e-6);
}

TEST(Arena, AClientIsCorrectedAndItsStaleOriginRefusedAfterATeleport) {
  Duel duel;
  duel.play(30, {Action{"set_position"}.with("body", red).with("value", Vec2{-9, 8}), fire_at({3, 8})});
  EXPECT_EQ(duel.shots.at(0).client->origin, (Vec2{-3, 8}));
  EXPECT_EQ(duel.shots.at(0).origin, (Vec2{-9, 8}));
  EXPECT_EQ(duel.predicted(red), (Vec2{-9, 8}));
}

TEST(Arena, AShotAtAnOlderPictureClaimsThatPicturesTime) {
  Duel duel;
  duel.play(30, {control(blue).with("move", Vec2{0, -1})});
  const Frame newest = duel.view(red).frame;
  duel.play(10, {fire_at({3, 8}).with("drawn_ms_ago", 10.0)});
  const Shot& shot = duel.shots.at(0);
  EXPECT_NEAR(*shot.view_ms, newest.time_ms - 10, 1e-6);
  EXPECT_NEAR(shot.client->poses[1].state.pose.position.y, newest.state_of(blue)->pose.position.y + 0.06,
              1e-4);
}

TEST(Arena, HeavyLossDelaysShotsButEatsNone) {
  Duel duel;
  duel.play(600, {Action{"link"}.with("loss", 0.5).with("jitter_ms", 40.0), fire_at({0, 0})});
  duel.play(60, {control(red)});
  EXPECT_EQ(duel.shots.size(), 40U);
}

TEST(Arena, ALinkActionChangesOnePlayersMeasuredRoundTrip) {
  Duel duel;
  duel.play(240, {Action{"link"}.with("body", red).with("rtt_ms", 300.0).with("interp_ms", 50.0), fire_at({}),
                  control(blue).with("aim", Vec2{}).with("fire", true)});
  for (const Shot& shot : std::span(duel.shots).last(4)) {
    EXPECT_NEAR(shot.rtt_ms, shot.shooter == red ? 300 : 100, 0.01);
    EXPECT_EQ(shot.interp_ms, shot.shooter == red ? 50 : 100);
  }
}

TEST(Arena, AReleasedPlayersBotFindsAnEnemyBehindCover) {
  Scene scene = duel_scene();
  scene.bodies[0].position = {-14, 0};
  scene.bodies[1].position = {14, 0};
  Duel duel(scene);
  EXPECT_EQ(duel.position(red), (Vec2{-14, 0}));
  duel.play(900, {Action{"release"}.with("body", red)});
  EXPECT_TRUE(std::ranges::any_of(duel.shots, [](const Shot& shot) { return shot.server->hit == blue; }));
}

TEST(Arena, OnACleanLinkTheServersVerdictAndClockMatchTheShots) {
  const Scene scene = *bundled_scene("arena-clean");
  ArenaRun match(scene);
  History history(scene.policy);
  std::set<BodyId> shooters;
  for (int i = 0; i < 900; ++i) {
    history.push(match.frame());
    match.shots.clear();
    match.play(1);
    for (const Shot& shot : match.shots) {
      shooters.insert(shot.shooter);
      const Judgement judgement = history.judge(shot);
      EXPECT_EQ(shot.server->used_ms, judgement.rewind.used_ms);
      EXPECT_EQ(shot.server->hit, judgement.hit->body);
      EXPECT_NEAR(full_rtt_ms(shot, history.present().time_ms), *shot.view_ms, 0.01);
      EXPECT_TRUE(shot.server->shapes.empty() && shot.server->absent.empty());
    }
  }
  EXPECT_EQ(shooters.size(), 6U);
}

TEST(Arena, EachSidesLogRebuildsItsHitFromTheRecording) {
  for (const char* name : {"arena", "fault-crouch-not-rewound", "fault-respawn-history"}) {
    ArenaRun match(*bundled_scene(name));
    History recording({.history_ms = 1e9});
    for (int i = 0; i < 900; ++i) {
      recording.push(match.frame());
      match.play(1);
    }
    const auto rebuilt_hit = [&](const ShotSide& side, double time_ms, const Ray& ray) {
      Moment moment(recording.between(time_ms));
      for (const BodyId id : side.absent) moment.remove(id);
      for (const BodyRow& row : side.poses) {
        const Target* known = moment.find(row.id);
        Target target = known != nullptr ? *known : Target{std::make_shared<BodyDef>(BodyDef{.id = row.id})};
        target.pose = row.state.pose;
        moment.put(target);
      }
      for (const BodyShapes& entry : side.shapes) moment.reshape(entry.id, entry.shapes);
      const std::optional<Hit> hit = cast(ray, moment.targets());
      return hit ? std::pair(std::optional(hit->body), hit->shape->part)
                 : std::pair(std::optional<BodyId>(), std::string());
    };
    EXPECT_GT(match.shots.size(), 60U);
    for (const Shot& shot : match.shots) {
      if (!shot.attack.is_ray()) continue;
      const ShotSide& client = *shot.client;
      const ShotSide& server = *shot.server;
      EXPECT_EQ(rebuilt_hit(client, *shot.view_ms, client_ray(shot)), std::pair(client.hit, client.part));
      EXPECT_EQ(rebuilt_hit(server, *server.used_ms, server_ray(shot)), std::pair(server.hit, server.part));
    }
  }
}

TEST(Arena, ResumingASnapshotGivesTheSameHashesAndShotsFor600Ticks) {
  if (!Simulation::has_snapshots()) GTEST_SKIP();
  Random random(3);
  for (const char* name : {"arena", "fault-respawn-history"}) {
    ArenaRun match(*bundled_scene(name));
    match.play(static_cast<int>(300 + random.below(300)), {control(red).with("fire", true)});
    const Simulation::Snapshot snapshot = match.simulation.snapshot();
    const auto go_on = [&] {
      std::vector<std::uint64_t> hashes;
      match.shots.clear();
      for (int i = 0; i < 600; ++i) {
        match.play(1);
        hashes.push_back(*match.frame().hash);
      }
      return std::pair(hashes, match.shots);
    };
    const auto straight = go_on();
    match.play(20, {Action{"link"}.with("rtt_ms", 400.0), control(blue)});
    match.simulation.restore(snapshot);
    EXPECT_GT(straight.second.size(), 40U);
    EXPECT_TRUE(go_on() == straight);
  }
}

TEST(Arena, TheSeedAloneDecidesABotMatch) {
  const auto positions = [](std::uint64_t seed) {
    Scene scene = *bundled_scene("arena");
    scene.seed = seed;
    ArenaRun match(scene);
    match.play(240);
    return match.frame().states;
  };
  EXPECT_TRUE(positions(1) == positions(1));
  EXPECT_FALSE(positions(1) == positions(2));
}

TEST(Arena, PlayGoesOnWhateverTheGenericActionsDoToItsBodies) {
  const Scene scene = *bundled_scene("arena");
  ArenaRun match(scene);
  Random random(5);
  for (int round = 0; round < 150; ++round) {
    const BodyDef& def = scene.bodies[random.below(round % 2 == 0 ? 6 : scene.bodies.size())];
    const std::array mischief{Action{"delete"},
                              Action{"spawn", {}, def},
                              Action{"spawn", {}, BodyDef{.id = def.id}},
                              Action{"set_position"}.with("value", Vec2{9e5, -9e5}).with("angle", 1e30),
                              Action{"set_position"}.with("value", Vec2{0, 4}),
                              Action{"impulse"}.with("value", Vec2{3e38F, 3e38F}).with("point", Vec2{1e5, 0}),
                              Action{"set_velocity"}.with("value", Vec2{1e15F, 0}),
                              Action{"set_body"}.with("kind", std::string("static")),
                              Action{"set_body"}.with("enabled", false),
                              Action{"control"}.with("aim", Vec2{3e38F, -3e38F}).with("fire", true)};
    match.play(8, {Action(mischief[random.below(mischief.size())]).with("body", def.id)});
    for (const BodyId player : match.simulation.game().players()) {
      const Frame drawn = match.view(player).frame;
      ASSERT_EQ(drawn.states.size(), drawn.bodies().size());
    }
  }
  for (const Shot& shot : match.shots) {
    EXPECT_TRUE(is_finite(shot.origin));
    EXPECT_NEAR(length(shot.direction), 1, 1e-4);
  }
  EXPECT_GT(raw(match.shots.back().tick), 1100);
}

TEST(Arena, ADeletedOrOverflowedPlayerRespawns) {
  Duel duel;
  duel.play(60,
            {Action{"delete"}.with("body", red),
             Action{"impulse"}.with("body", blue).with("value", Vec2{3e38F, 0}).with("point", Vec2{0, 99})});
  EXPECT_TRUE(duel.frame().def_of(red) == nullptr && duel.frame().def_of(blue) == nullptr);
  duel.play(70);
  EXPECT_EQ(duel.position(red), (Vec2{-3, 8}));
  EXPECT_EQ(duel.position(blue), (Vec2{3, 8}));
}

TEST(Arena, ABadActionIsRefusedByNameAndChangesNothing) {
  Duel untouched;
  untouched.play(1);
  const std::vector<std::pair<Action, const char*>> cases{
      {control(BodyId{7}), "body 7 is not a player"},
      {fire_at({}).with("drawn_ms_ago", 20.0), "\"drawn_ms_ago\" must be from 0 to one tick"},
      {fire_at({}).with("move", 1.0), "\"move\" must be a pair"},
      {Action{"link"}.with("rtt_ms", 10.0).with("loss", 5.0), "\"loss\" must be from 0 to 1"},
      {Action{"link"}.with("ping", 10.0), "\"ping\" is not known"},
      {Action{"release"}, "\"body\" is missing"}};
  for (const auto& [action, expected] : cases) {
    Duel duel;
    duel.play(1, {action});
    EXPECT_NE(duel.refusals.at(0).text().find(expected), std::string::npos) << duel.refusals[0].text();
    EXPECT_EQ(duel.frame().hash, untouched.frame().hash) << expected;
  }
}

TEST(Arena, ASceneThatDoesNotSuitIsRefusedWithThePlaceAndCause) {
  const std::vector<std::pair<void (*)(Scene&), const char*>> cases{
      {[](Scene& scene) { scene.gravity.y = -10; }, "gravity"},
      {[](Scene& scene) { scene.tick_hz = 1; }, "tick_hz"},
      {[](Scene& scene) { scene.bodies.clear(); }, "two teams"},
      {[](Scene& scene) { scene.bodies[1].team.name = "red"; }, "two teams"},
      {[](Scene& scene) { scene.bodies[1].kind = BodyKind::fixed; }, "bodies[1]: a body with a team"},
      {[](Scene& scene) { scene.bodies[0].shapes.resize(1); }, "bodies[0]: a player's shapes"},
      {[](Scene& scene) { scene.game.version = 4; }, "version 4 of \"arena\""},
      {[](Scene& scene) { scene.game.options.set("weapons", std::string("rifle,bow")); },
       "\"bow\" is none of them"},
      {[](Scene& scene) { scene.game.options.set("weapons", std::string()); }, "some of rifle, shotgun"},
      {[](Scene& scene) { scene.game.options.set("rocket_speed", 115.0); },
       "\"rocket_speed\" must be from 5 to 114"},
      {[](Scene& scene) { scene.game = {"arena", 1, Params().set("weapons", std::string("rifle"))}; },
       "\"weapons\" needs version 2"},
      {[](Scene& scene) { scene.game = {"arena", 1, Params().set("fault", std::string("pellet-seed"))}; },
       "\"pellet-seed\" needs version 2"},
      {[](Scene& scene) { scene.game.options.set("rtt_ms", -1.0); },
       "game.options: \"rtt_ms\" must be from 0"},
      {[](Scene& scene) { scene.game.options.set("rtt", 1.0); }, "\"rtt\" is not known"},
      {[](Scene& scene) { scene.game.options.set("fault", std::string("lag")); }, "one of none, half-rtt"}};
  for (const auto& [spoil, expected] : cases) {
    Scene scene = duel_scene();
    spoil(scene);
    try {
      make_bundled_game(scene);
      ADD_FAILURE() << expected;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(expected), std::string::npos) << error.what();
    }
  }
}

}  // namespace
}  // namespace tickscope
