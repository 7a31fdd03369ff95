// The shotgun, the swing and the rocket, each in a duel that a script plays.
#include <gtest/gtest.h>

#include <set>

#include "engine/games/arena/arena.h"
#include "tests/games/arena_logs.h"

namespace tickscope {
namespace {

Action holding(const char* weapon) { return control(red).with("weapon", std::string(weapon)); }
std::vector<Action> attack_with(const char* weapon, Vec2 aim = {3, 8}) {
  return {holding(weapon).with("aim", aim).with("fire", true), holding(weapon).with("aim", aim)};
}

Scene duel_with(const char* option, Params::Value value) {
  Scene scene = duel_scene();
  scene.game.options.set(option, std::move(value));
  return scene;
}

std::vector<BodyId> rockets_in(const Frame& frame) {
  std::vector<BodyId> ids;
  for (const LayoutBody& body : frame.bodies()) {
    if (body.def->name == "rocket") ids.push_back(body.id);
  }
  return ids;
}

TEST(Weapons, AControlThatNamesNoneHoldsTheFirstOfTheOption) {
  Duel all;
  all.play(30, {control(red).with("fire", true)});
  EXPECT_EQ(all.shots.at(0).attack, (Attack{.key = Key::of(30), .weapon = "rifle"}));

  Duel limited(duel_with("weapons", std::string(" rocket, melee")));
  EXPECT_EQ(limited.view(red).status, "red 0, blue 0 | health 100 | rocket");
  EXPECT_EQ(arena::weapons_of(limited.simulation.game()),
            (std::vector{arena::Weapon::rocket, arena::Weapon::melee}));
  limited.play(1, {holding("rifle")});
  EXPECT_EQ(limited.refusals.at(0).reason, "\"weapon\" must be one of rocket, melee");
}

TEST(Weapons, Version1HasOnlyTheRifleAndDoesNotNameIt) {
  Scene scene = duel_scene();
  scene.game.version = 1;
  EXPECT_EQ(replay_header(scene).version, 1);
  Duel duel(scene);
  duel.play(30, {holding("rifle"), control(red).with("fire", true)});
  EXPECT_EQ(duel.refusals.size(), 1U);
  EXPECT_EQ(duel.shots.at(0).attack, Attack{});
  EXPECT_EQ(duel.view(red).status, "red 0, blue 0 | health 100");
  EXPECT_TRUE(arena::weapons_of(duel.simulation.game()).empty());
}

TEST(Weapons, ChangingWeaponDoesNotCutAReloadShort) {
  Duel duel;
  duel.play(1, attack_with("rocket", {0, 0}));
  duel.play(60, {holding("rifle").with("fire", true)});
  EXPECT_EQ(duel.shots.at(1).tick - duel.shots.at(0).tick, 48);
}

TEST(Weapons, PelletsShareAKeyAndSpreadAlikeOnBothSidesUnlessTheSeedsDiffer) {
  for (const bool faulty : {false, true}) {
    Duel duel(duel_with("fault", std::string(faulty ? "pellet-seed" : "none")));
    duel.play(30, attack_with("shotgun"));
    ASSERT_EQ(duel.shots.size(), 6U);
    std::set<float> slopes;
    for (std::uint32_t i = 0; i < 6; ++i) {
      const Shot& shot = duel.shots[i];
      EXPECT_EQ(shot.attack, (Attack{.key = Key::of(30), .pellet = i, .weapon = "shotgun"}));
      EXPECT_EQ(shot.client->direction != shot.direction, faulty);
      EXPECT_LE(std::abs(shot.direction.y), 0.12);
      slopes.insert(shot.direction.y);
    }
    EXPECT_EQ(slopes.size(), 6U);
    EXPECT_LT(duel.view(red).health[1].share, 1);
  }
}

TEST(Weapons, ASwingHitsEveryBodyInItsFanAndNoWall) {
  Scene scene = duel_scene();
  scene.bodies[0].position = {0, 9.3F};
  scene.bodies[1].position = {1.5F, 9.3F};
  const BodyId crate{500};
  scene.bodies.push_back(
      {.id = crate, .kind = BodyKind::dynamic, .position = {0.9F, 8.6F}, .shapes = {Shape::circle(0.2F)}});
  Duel duel(scene);
  duel.play(30, attack_with("melee", {3, 9.3F}));
  const Shot& shot = duel.shots.at(0);
  EXPECT_TRUE(shot.attack.shape);
  EXPECT_EQ(shot.client->hits, (std::vector{blue, crate}));
  EXPECT_EQ(shot.server->hits, shot.client->hits);
  EXPECT_EQ(duel.view(red).health[1].share, 0.65F);
  EXPECT_GT(duel.position(crate).x, 1);
}

TEST(Weapons, ASwingAtAPlayerWhoHasLeftCountsOnlyIfItIsRewound) {
  for (const bool faulty : {false, true}) {
    Scene scene = duel_with("fault", std::string(faulty ? "melee-not-rewound" : "none"));
    scene.bodies[1].position = {-1.3F, 8};
    Duel duel(scene);
    duel.play(12, {control(blue).with("move", Vec2{1, 0})});
    duel.play(10, attack_with("melee"));
    const Shot& shot = duel.shots.at(0);
    EXPECT_EQ(shot.client->hits, std::vector{blue});
    EXPECT_EQ(shot.server->hits->empty(), faulty);
    EXPECT_NEAR(*shot.server->used_ms, faulty ? steady_ms(shot.tick, 60) : *shot.view_ms, 1e-6);
  }
}

TEST(Weapons, EachSideFliesItsOwnRocketFromTheShotsOrigin) {
  Duel duel;
  duel.play(1, attack_with("rocket"));
  const std::vector<BodyId> own = rockets_in(duel.view(red).frame);
  ASSERT_EQ(own.size(), 1U);
  EXPECT_LT(length(duel.view(red).frame.state_of(own[0])->pose.position - Vec2{-3, 8}), 1e-5);
  duel.play(3);
  const Shot shot = duel.shots.at(0);
  const BodyId real = shot.attack.projectile.value();
  EXPECT_NE(real, own[0]);
  EXPECT_EQ(shot.tick + 1, duel.frame().tick);
  EXPECT_LT(length(duel.position(real) - shot.origin), 1e-5);
  EXPECT_FALSE(shot.client->hit_logged || shot.server->hit_logged);

  duel.play(9);
  EXPECT_EQ(rockets_in(duel.view(red).frame), own);
  EXPECT_EQ(rockets_in(duel.view(blue).frame), std::vector{real});
  duel.play(30);
  ASSERT_EQ(duel.hits.size(), 2U);
  EXPECT_EQ(
      duel.hits[0],
      (ProjectileHit{
          .tick = duel.hits[1].tick - 3, .shooter = red, .key = Key::of(30), .hit = blue, .client = true}));
  EXPECT_EQ(duel.hits[1].hit, blue);
  EXPECT_FALSE(duel.hits[1].client);
  EXPECT_EQ(duel.view(red).health[1].share, 0.55F);
  EXPECT_TRUE(rockets_in(duel.frame()).empty() && rockets_in(duel.view(red).frame).empty());
}

TEST(Weapons, ARocketHitsAPlayerWhoHasDodgedOnlyOnTheServer) {
  for (const TimeSource time : {TimeSource::view, TimeSource::none}) {
    Scene scene = duel_scene();
    scene.policy.time = time;
    Duel duel(scene);
    duel.play(4, attack_with("rocket"));
    duel.play(60, {control(blue).with("move", Vec2{0, -1})});
    EXPECT_EQ(duel.hits.at(0).hit, blue);
    EXPECT_EQ(duel.hits.size(), time == TimeSource::view ? 2U : 1U);
  }
}

TEST(Weapons, AFastRocketStepsOverAPlayerOnlyWithTheFaultAndNeverOverAWall) {
  for (const bool faulty : {false, true}) {
    Scene scene = duel_with("fault", std::string(faulty ? "rocket-steps" : "none"));
    scene.game.options.set("rocket_speed", 90.0);
    scene.bodies[1].position = {3.7F, 8};
    Duel duel(scene);
    duel.play(20, attack_with("rocket"));
    EXPECT_EQ(duel.hits.at(0).hit, blue);
    EXPECT_EQ(duel.hits.size(), faulty ? 1U : 2U);
    EXPECT_TRUE(rockets_in(duel.frame()).empty());
  }
}

TEST(Weapons, AClientsResultWaitsForItsShotAndIsDroppedWithIt) {
  Duel slow(duel_with("rtt_ms", 600.0));
  slow.play(60, attack_with("rocket", {-3, 20}));
  ASSERT_EQ(slow.hits.size(), 1U);
  EXPECT_EQ(
      slow.hits[0],
      (ProjectileHit{.tick = slow.shots.at(0).tick, .shooter = red, .key = Key::of(30), .client = true}));

  Duel dead;
  dead.play(1, attack_with("rocket"));
  dead.play(60, {Action{"delete"}.with("body", red)});
  EXPECT_TRUE(dead.shots.empty() && dead.hits.empty());
}

TEST(Weapons, WithKillTradesAnAttackOutlivesItsShooter) {
  Duel duel(duel_with("kill_trades", true));
  duel.play(1, attack_with("rocket"));
  duel.play(60, {Action{"delete"}.with("body", red)});
  EXPECT_EQ(duel.shots.at(0).origin, (Vec2{-3, 8}));
  EXPECT_EQ(duel.view(blue).status, "red 0, blue 0 | health 55 | rifle");
}

TEST(Weapons, ARocketEndsAtItsRangeOrWhenAnActionRemovesIt) {
  Scene open = duel_scene();
  std::erase_if(open.bodies, [](const BodyDef& body) { return body.is_static(); });
  const BodyId first_id{1'000'000};
  open.bodies.push_back({.id = first_id, .position = {0, 20}, .shapes = {Shape::circle(1)}});
  Duel duel(open);
  duel.play(100, attack_with("rocket", {-9, 8}));
  const BodyId rocket = duel.shots.at(0).attack.projectile.value();
  EXPECT_NE(rocket, first_id);
  EXPECT_NE(duel.view(red).frame.def_of(first_id), nullptr);
  EXPECT_NEAR(duel.position(rocket).x, -43, 0.01);
  duel.play(1);
  EXPECT_EQ(duel.frame().def_of(rocket), nullptr);

  duel.play(6, attack_with("rocket"));
  const BodyId second = duel.shots.at(1).attack.projectile.value();
  duel.play(120, {Action{"delete"}.with("body", second), Action{"spawn", {}, BodyDef{.id = second}}});
  EXPECT_TRUE(duel.refusals.empty());
  EXPECT_NE(duel.frame().def_of(second), nullptr);
  EXPECT_EQ(duel.view(red).health[1].share, 1);
}

TEST(Weapons, PlayGoesOnWhateverTheGenericActionsDoToARocket) {
  const std::array mischief{
      Action{"set_position"}.with("value", Vec2{9e5, -9e5}),
      Action{"impulse"}.with("value", Vec2{3e38F, 3e38F}), Action{"set_velocity"}.with("value", Vec2{}),
      Action{"set_body"}.with("kind", std::string("static")), Action{"set_body"}.with("enabled", false)};
  for (const Action& action : mischief) {
    Duel duel;
    duel.play(6, attack_with("rocket"));
    duel.play(100, {Action(action).with("body", *duel.shots.at(0).attack.projectile)});
    EXPECT_TRUE(duel.refusals.empty()) << action.verb;
    EXPECT_TRUE(rockets_in(duel.frame()).empty()) << action.verb;
  }
}

TEST(Weapons, EachPeerLogsItsOwnRocketAndItsOwnHit) {
  const ArenaLogs logs(duel_scene(), 60, Encoding::jsonl,
                       {{0, {control(red), control(blue)}}, {30, attack_with("rocket")}});
  const Recording& client = logs.log("red-1");
  const Fire fire = notes_of_type<Fire>(client).at(0);
  EXPECT_FALSE(fire.hit_logged);
  EXPECT_EQ(rockets_in(client.frame(fire.tick + 1)), std::vector{*fire.attack.projectile});
  for (const char* peer : {"server", "red-1"}) {
    const std::vector<ProjectileHit> hits = notes_of_type<ProjectileHit>(logs.log(peer));
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0],
              (ProjectileHit{.tick = hits[0].tick, .shooter = red, .key = Key::of(30), .hit = blue}));
  }
}

TEST(Weapons, BotsChooseThemByRange) {
  ArenaRun match(*bundled_scene("arena-weapons"));
  match.play(1200);
  std::map<std::string, std::vector<float>> distances;
  for (const Shot& shot : match.shots) {
    const BodyId target = shot.client->hits && !shot.client->hits->empty()
                              ? shot.client->hits->front()
                              : shot.client->hit.value_or(shot.shooter);
    const auto row = std::ranges::find(shot.client->poses, target, &BodyRow::id);
    if (target != shot.shooter && row != shot.client->poses.end())
      distances[shot.attack.weapon].push_back(length(row->state.pose.position - shot.origin));
  }
  const auto median = [&](const char* weapon) {
    std::ranges::sort(distances[weapon]);
    return distances[weapon].at(distances[weapon].size() / 2);
  };
  EXPECT_LT(median("melee"), 2.4);
  EXPECT_NEAR(median("shotgun"), 3.7, 1.3);
  EXPECT_NEAR(median("rifle"), 7, 2);
  EXPECT_GE(match.hits.size(), 10U);
}

}  // namespace
}  // namespace tickscope
