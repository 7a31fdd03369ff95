// The rules of the history's piercing, overlap and swept queries, on worlds small enough to picture.
#include <gtest/gtest.h>

#include "tests/support/files.h"
#include "tickscope/lagcomp.h"

namespace tickscope {
namespace {

/// Bodies along the x axis, and a shooter at the origin who aims along it.
class Lineup : public testing::Test {
 protected:
  using Ids = std::vector<std::uint32_t>;

  static BodyDef ball(std::uint32_t id, Vec2 position, BodyKind kind = BodyKind::dynamic) {
    return {.id = BodyId{id}, .kind = kind, .position = position, .shapes = {Shape::circle(0.5F)}};
  }
  static Ids ids_of(const HitList& list) {
    Ids ids;
    for (const Hit& hit : list.hits) ids.push_back(raw(hit.body));
    return ids;
  }
  void start(const std::vector<BodyDef>& bodies) {
    frames.spawn(ball(0, {}));
    for (const BodyDef& body : bodies) frames.spawn(body);
    history.push(frames.frame());
  }
  /// Adds a frame, 100 ms on, in which body 1 is here.
  void move_to(Vec2 position, bool jumps = false) {
    frames.begin(frames.frame().tick + 1, frames.frame().time_ms + 100);
    if (jumps) frames.teleport(BodyId{1});
    frames.move(BodyId{1}, {position});
    history.push(frames.frame());
  }
  Ids pierced() { return ids_of(history.pierce(server_ray(shot), 0, room)); }
  Ids overlapped() { return ids_of(history.overlap(server_ray(shot), Shape::box({20, 1}, {9, 0}), 0, room)); }
  std::optional<SweptHit> swept(double from_ms, double to_ms) const {
    return history.sweep(server_ray(shot), from_ms, to_ms);
  }

  FrameBuilder frames;
  History history{{.parts = {"head"}}};
  Shot shot{.direction = {1, 0}, .range = 20};
  std::array<Hit, 8> room;
};

TEST_F(Lineup, AWallStopsAPiercingRayAndDoesNotShieldFromAnArea) {
  start({ball(1, {6, 0}), ball(2, {2, 0}), ball(3, {8, 0}, BodyKind::fixed), ball(4, {10, 0}),
         ball(5, {6, 0})});
  EXPECT_EQ(pierced(), (Ids{2, 1, 5}));
  EXPECT_EQ(overlapped(), (Ids{2, 1, 5, 4}));
  shot.ignore = {BodyId{3}, BodyId{1}};
  EXPECT_EQ(pierced(), (Ids{2, 5, 4}));
  EXPECT_EQ(overlapped(), (Ids{2, 5, 4}));
}

TEST_F(Lineup, EveryQueryPassesThroughWhatARayDoes) {
  std::vector<BodyDef> bodies;
  for (std::uint32_t id = 1; id <= 5; ++id) bodies.push_back(ball(id, {2.0F * id, 0}));
  bodies[0].shapes[0].sensor = true;
  bodies[1].shapes[0].filter.category = 2;
  bodies[2].enabled = false;
  bodies[4].shapes[0].sensor = true;
  bodies[4].shapes[0].part = "head";
  start(bodies);
  shot.mask = 1;
  shot.ignore = {BodyId{4}};
  EXPECT_EQ(pierced(), Ids{5});
  EXPECT_EQ(overlapped(), Ids{5});
  EXPECT_EQ(swept(0, 10).value().body, BodyId{5});
}

TEST_F(Lineup, ABodyThatIsNotRewoundIsWhereItIsNow) {
  BodyDef door = ball(1, {5, 9});
  door.rewind = false;
  start({door});
  move_to({5, 0});
  EXPECT_EQ(pierced(), Ids{1});
  EXPECT_EQ(overlapped(), Ids{1});
  EXPECT_NEAR(swept(0, 10).value().distance, 4.5, 1e-9);
}

TEST_F(Lineup, AProjectileMeetsATargetThatCrossesItsPathOnlyIfBothAreThereAtOnce) {
  start({ball(1, {10, -10})});
  move_to({10, 10});
  move_to({10, -10});
  EXPECT_NEAR(swept(0, 100).value().time_ms, 50 - 50 / std::hypot(20, 20), 1e-4);
  EXPECT_FALSE(swept(0, 200));
  EXPECT_NEAR(swept(60, 240).value().time_ms, 150, 3);
  EXPECT_NEAR(swept(-100, 200).value().time_ms, 50, 3);
  EXPECT_NEAR(swept(50, 50).value().distance, 9.5, 1e-9);
  EXPECT_EQ(swept(50, 0).value().time_ms, 50);
}

TEST_F(Lineup, AProjectileDoesNotMeetATargetAlongItsTeleport) {
  start({ball(1, {10, -10})});
  move_to({10, 10}, true);
  EXPECT_FALSE(swept(0, 100));
}

TEST_F(Lineup, AProjectileThatStandsStillIsRunInto) {
  start({ball(1, {10.5F, 0})});
  move_to({-9.5F, 0});
  shot.range = 0;
  const SweptHit hit = swept(0, 100).value();
  EXPECT_EQ(hit.distance, 0);
  EXPECT_NEAR(hit.time_ms, 50, 1e-6);
}

TEST_F(Lineup, JudgingRanksPartsAndGivesTheSideToLog) {
  std::vector bodies{ball(1, {5, 0}), ball(2, {6, 0})};
  bodies[0].shapes.push_back({.kind = ShapeKind::circle, .radius = 0.5F, .center = {3, 0}, .part = "head"});
  start(bodies);
  move_to({5, 9});
  shot.rtt_ms = 100;
  const ShotSide one{.hit = BodyId{1}, .part = "head", .used_ms = 0};
  EXPECT_EQ(history.judge(shot).server_side(), one);
  EXPECT_EQ(history.judge(shot, room).server_side(), one);
  EXPECT_TRUE(history.judge(shot, {}).truncated);
  EXPECT_EQ(history.cast(server_ray(shot), 0)->shape->part, "");

  shot.attack.pierce = true;
  const AttackJudgement both = history.judge(shot, room);
  EXPECT_EQ(both.server_side(),
            (ShotSide{.hit = BodyId{1}, .used_ms = 0, .hits = std::vector{BodyId{1}, BodyId{2}}}));
  EXPECT_EQ(both.hits[0].shape->part, "head");

  shot.attack.shape = Shape::circle(1);
  EXPECT_EQ(history.judge(shot, room).server_side(), (ShotSide{.used_ms = 0, .hits = std::vector<BodyId>()}));
  shot.attack.projectile = BodyId{2};
  EXPECT_THROW(history.judge(shot, room), InputError);
}

TEST_F(Lineup, AnEmptyHistoryAndNumbersThatAreNotFiniteHitNothing) {
  shot.attack.pierce = true;
  EXPECT_TRUE(pierced().empty() && overlapped().empty() && !swept(0, 1) &&
              history.judge(shot, room).hits.empty());
  start({ball(1, {5, 0}), {.id = BodyId{2}, .kind = BodyKind::dynamic, .shapes = {Shape::box({1, 1})}}});
  move_to({5, 0});
  EXPECT_FALSE(swept(0, NAN) || swept(NAN, 0) || swept(0, INFINITY) || swept(-INFINITY, 0));
  EXPECT_TRUE(history.overlap(server_ray(shot), Shape::polygon({}), 0, room).hits.empty());
  for (const Vec2 origin : {Vec2{NAN, 0}, Vec2{0, NAN}, Vec2{INFINITY, 0}}) {
    shot.origin = origin;
    EXPECT_TRUE(pierced().empty() && overlapped().empty() && !swept(0, 100) && !history.judge(shot).hit);
    EXPECT_TRUE(history.overlap(server_ray(shot), Shape::circle(9), 0, room).hits.empty());
  }
}

TEST_F(Lineup, ARayWithNoEndStillMissesWhatItPasses) {
  BodyDef beside = ball(1, {5, 0});
  beside.shapes[0].center = {0, 1};
  start({beside, ball(2, {1e6F, 0})});
  shot.range = INFINITY;
  EXPECT_EQ(pierced(), Ids{2});
}

TEST_F(Lineup, TheManualsExamplesHit) {
  const BodyId red{0};
  start({ball(1, {2, 0}), ball(2, {4, 0})});
  std::string source = test::read_all(TICKSCOPE_SOURCE_DIR "/tests/lagcomp/attack_test.cpp");
  // clang-format off
// example begins
std::array<Hit, 16> hits;
const Shot rail{.shooter = red, .direction = {1, 0}, .range = 50, .rtt_ms = 100, .attack = {.pierce = true}};
const AttackJudgement pierced = history.judge(rail, hits);
// example ends
  EXPECT_EQ(ids_of(pierced), (Ids{1, 2}));
// example begins
const Shape blade = Shape::box({2, 1}, {1, 0});  // 2 m ahead of the origin, and 1 m wide.
const Shot swing{.shooter = red, .direction = {1, 0}, .rtt_ms = 100, .attack = {.shape = blade}};
const AttackJudgement struck = history.judge(swing, hits);
// example ends
  EXPECT_EQ(ids_of(struck), Ids{1});
// example begins
Ray step = ray_between({0, 0}, {3, 0});  // Where the rocket was, and where it is now.
step.radius = 0.1;
step.shooter = red;
const double then_ms = history.rewind({.rtt_ms = 100}).used_ms;
const std::optional<SweptHit> impact = history.sweep(step, then_ms - 10, then_ms);  // A tick of 10 ms.
// example ends
  // clang-format on
  EXPECT_NEAR(impact.value().distance, 1.4, 1e-6);

  const std::string guide = test::read_all(TICKSCOPE_SOURCE_DIR "/docs/guides/add-lag-compensation.md");
  for (int i = 0; i < 3; ++i) {
    source.erase(0, source.find('\n', source.find("// example begins")));
    EXPECT_NE(guide.find(source.substr(0, source.find("// example ends"))), std::string::npos) << i;
  }
}

}  // namespace
}  // namespace tickscope
