// The Box2D recorder in a match, and in units other than metres.
#include <tickscope/box2d.h>

#include "engine/store/field_log.h"
#include "tests/sdk/captures.h"

namespace tickscope::test {
namespace {

b2Body* add_player(b2World& world, std::uintptr_t id, b2Vec2 position, b2BodyType type = b2_kinematicBody,
                   float radius = 0.25F) {
  b2BodyDef def;
  def.type = type;
  def.position = position;
  def.userData.pointer = id;
  b2CircleShape circle;
  circle.m_radius = radius;
  b2Body* body = world.CreateBody(&def);
  body->CreateFixture(&circle, 1);
  return body;
}

std::optional<GameKey> id_in_user_data(const b2Body& body) {
  const std::uintptr_t id = const_cast<b2Body&>(body).GetUserData().pointer;
  return id != 0 ? std::optional<GameKey>(id) : std::nullopt;
}

bool jumped_into(const Frame& frame) {
  return std::ranges::count(frame.changes, ChangeKind::teleport, &Change::kind) > 0;
}

class Box2dMatchTest : public Captures {
 protected:
  void SetUp() override { options.peer = {"red", PeerRole::peer}; }
  /// Such as "7 at 1, red#2 at 0".
  static std::string bodies_at(const Recording& log, int tick) {
    const Frame frame = log.frame(Tick{tick});
    std::string text;
    for (std::size_t i = 0; i < frame.states.size(); ++i) {
      text += (i > 0 ? ", " : "") + log.ids().text(frame.bodies()[i].id) + " at " +
              std::to_string(std::lround(frame.states[i].pose.position.x));
    }
    return text;
  }

  b2World world{{0, 0}};
};

TEST_F(Box2dMatchTest, ATeleportIsHalfAMetreInAnyUnits) {
  for (const float scale : {0.01F, 1.0F, 32.0F, 1000.0F}) {
    b2World scaled({0, 0});
    b2Body* walker = add_player(scaled, 0, {0, 0});
    options.units_per_meter = scale;
    Box2dRecorder recorder(scaled, folder / "run.tickrec", options);
    Box2dFrames frames(scaled, 0, false, scale);
    for (const float metres : {0.06F, 0.45F, 0.55F, 0.06F, 20.0F}) {
      walker->SetTransform(walker->GetPosition() + b2Vec2(metres * scale, 0), 0);
      scaled.Step(1.0F / 60, 8, 3);
      EXPECT_EQ(jumped_into(recorder.step()), metres > 0.5F) << metres << " m at " << scale;
      EXPECT_EQ(jumped_into(frames.step(recorder.frame().time_ms)), metres > 0.5F)
          << metres << " m at " << scale;
    }
  }
}

TEST_F(Box2dMatchTest, TheSolversPushIsNoTeleportInSmallUnits) {
  for (const float x : {0.0F, 0.1F}) add_player(world, 0, {x, 0}, b2_dynamicBody, 1);
  Box2dFrames frames(world, 0, false, 0.01);
  for (int tick = 1; tick <= 20; ++tick) {
    world.Step(1.0F / 60, 8, 3);
    EXPECT_FALSE(jumped_into(frames.step(steady_ms(Tick{tick}, 60)))) << tick;
  }
  EXPECT_GT(world.GetBodyList()->GetPosition().x, 0.9F);
}

TEST_F(Box2dMatchTest, StepsThatCatchUpWithTheClockMakeNoTeleports) {
  add_player(world, 0, {0, 0})->SetLinearVelocity({100, 0});
  double now_ms = 0;
  Box2dRecorder recorder(world, folder / "red.jsonl", options, [&] { return now_ms += 0.01; });
  world.Step(1.0F / 60, 8, 3);
  EXPECT_FALSE(jumped_into(recorder.step()));
}

TEST_F(Box2dMatchTest, BodiesHaveTheGamesIdsInWhateverOrderTheyWereMade) {
  b2Body* late = add_player(world, 9, {9, 0});
  add_player(world, 0, {5, 0});
  Box2dRecorder recorder(world, folder / "red.jsonl", options, {}, id_in_user_data);
  add_player(world, 2, {2, 0})->SetLinearVelocity({60, 0});
  add_player(world, 2, {7, 0});
  recorder.step();
  world.DestroyBody(late);
  late = add_player(world, 9, {-9, 0});
  recorder.name(late, "reborn");
  EXPECT_EQ(recorder.id(late), recorder.id_for(9));
  world.Step(1.0F / 60, 8, 3);
  recorder.step();
  ASSERT_TRUE(recorder.close());

  const Recording log = open(folder / "red.jsonl");
  EXPECT_EQ(bodies_at(log, 1), "2 at 2, 9 at 9, red#2 at 5, red#4 at 7");
  EXPECT_EQ(bodies_at(log, 2), "2 at 3, 9 at -9, red#2 at 5, red#4 at 7");
  EXPECT_EQ(log.frame(Tick{1}).label_of(BodyId{9}), "body 9");
  EXPECT_EQ(log.frame(Tick{2}).label_of(BodyId{9}), "reborn");
  EXPECT_EQ(problems, std::vector<std::string>{"body_id gave two bodies the id 2; the second is red#4"});
}

TEST_F(Box2dMatchTest, ARollbackMayMoveBodiesMakeThemAnewOrMakeANewWorld) {
  for (const std::string_view way : {"move", "remake", "new world"}) {
    b2World first({0, 0});
    b2World second({0, 0});
    b2Body* runner = add_player(first, 1, {0, 0});
    runner->SetLinearVelocity({60, 0});
    b2Body* victim = add_player(first, 2, {-5, 0});
    Box2dRecorder recorder(first, folder / "red.jsonl", options, {}, id_in_user_data);
    recorder.name(runner, "runner");
    recorder.part(runner->GetFixtureList(), "head");
    recorder.fields(BodyId{2}, {{"health", 3}});
    const auto step = [&](b2World& stepped, int ticks) {
      for (int i = 0; i < ticks; ++i) {
        stepped.Step(1.0F / 60, 8, 3);
        recorder.step();
      }
    };
    step(first, 3);
    first.DestroyBody(victim);
    b2Body* bullet = add_player(first, 3, {50, 0});
    step(first, 3);

    b2World& restored = way == "new world" ? second : first;
    first.DestroyBody(bullet);
    if (way != "move") first.DestroyBody(runner);
    add_player(restored, 2, {-5, 0});
    if (way != "move") runner = add_player(restored, 1, {0, 0});
    runner->SetTransform({2, 0}, 0);
    runner->SetLinearVelocity({-60, 0});
    ASSERT_TRUE(recorder.rollback(Tick{2}, way == "new world" ? &restored : nullptr));
    step(restored, 4);
    ASSERT_TRUE(recorder.close());

    const Recording log = open(folder / "red.jsonl");
    for (int tick = 3; tick <= 6; ++tick) {
      EXPECT_EQ(bodies_at(log, tick), "1 at " + std::to_string(4 - tick) + ", 2 at -5") << way;
      for (const Change& change : log.frame(Tick{tick}, Detail::changes).changes)
        EXPECT_EQ(change.kind, ChangeKind::redefine) << way;
    }
    const Frame last = log.frame(Tick{6});
    EXPECT_EQ(last.label_of(BodyId{1}) + " " + last.def_of(BodyId{1})->shapes.at(0).part, "runner head")
        << way;
    EXPECT_EQ(FieldLog::of(log, Tick{6}).at(last, BodyId{2}).size(), 1U) << way;
  }
  EXPECT_EQ(problems, std::vector<std::string>{});
}

}  // namespace
}  // namespace tickscope::test
