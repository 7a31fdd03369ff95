#include <tickscope/box2d.h>

#include "tests/sdk/captures.h"
#include "tests/support/plain_box2d.h"
#include "tickscope/model/random.h"

namespace tickscope::test {
namespace {

b2Body* add_ball(b2World& world, b2Vec2 position, b2BodyType type = b2_dynamicBody) {
  b2BodyDef def;
  def.type = type;
  def.position = position;
  b2CircleShape circle;
  circle.m_radius = 0.25F;
  b2Body* body = world.CreateBody(&def);
  body->CreateFixture(&circle, 1);
  return body;
}

BodyState state_of(const b2Body& body) {
  return {{{body.GetPosition().x, body.GetPosition().y}, body.GetAngle()},
          {body.GetLinearVelocity().x, body.GetLinearVelocity().y},
          body.GetAngularVelocity()};
}

/// A tumbler whose bodies come and go at random, with a contact listener and user data of its own.
struct BusyGame : b2ContactListener {
  BusyGame() { world->SetContactListener(this); }
  void BeginContact(b2Contact* /*contact*/) override { ++touches; }

  /// `leaving` is told of a body that goes.
  void step(const std::function<void(b2Body*)>& leaving) {
    if (!balls.empty() && random.chance(0.2)) {
      std::swap(balls[random.below(balls.size())], balls.back());
      leaving(balls.back());
      world->DestroyBody(balls.back());
      balls.pop_back();
    }
    for (int i = 0; i < 2 && random.chance(0.2); ++i) {
      balls.push_back(add_ball(*world, {static_cast<float>(random.between(-2, 2)), 3}));
      balls.back()->GetUserData().pointer = ++made;
    }
    world->Step(1.0F / 60, 8, 3);
  }
  /// Oldest first.
  std::vector<BodyState> states() const {
    std::vector<BodyState> all;
    for (const b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext())
      all.insert(all.begin(), state_of(*body));
    return all;
  }

  std::unique_ptr<b2World> world = plain_world(tumbler_scene(30));
  Random random{3};
  std::vector<b2Body*> balls;
  std::uintptr_t made = 0;
  int touches = 0;
};

class Box2dRecorderTest : public Captures {
 protected:
  void step(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) {
      world.Step(1.0F / 60, 8, 3);
      recorder.step();
    }
  }
  /// Such as "spawn 2, teleport 1".
  static std::string changes_at(const Recording& capture, int tick) {
    std::string text;
    for (const Change& change : capture.frame(Tick{tick}, Detail::changes).changes)
      text +=
          (text.empty() ? "" : ", ") + std::string(name_of(change.kind)) + " " + std::to_string(change.id);
    return text;
  }
  Recording finish() {
    EXPECT_TRUE(recorder.close());
    EXPECT_EQ(problems, std::vector<std::string>{});
    return open(folder / "run.jsonl");
  }

  b2World world{{0, 0}};
  Box2dRecorder recorder{world, folder / "run.jsonl", options};
};

TEST_F(Box2dRecorderTest, GivesTheGamesOwnPosesAtEveryTickAndChangesNoBitOfThem) {
  for (const char* name : {"busy.tickrec", "busy.jsonl"}) {
    BusyGame alone;
    BusyGame watched;
    Box2dRecorder watcher(*watched.world, folder / name, options);
    std::vector<std::vector<BodyState>> truth{alone.states()};
    for (int tick = 0; tick < 300; ++tick) {
      alone.step([](b2Body*) {});
      watched.step([&](b2Body* body) { watcher.despawn(body); });
      watcher.step();
      ASSERT_EQ(watched.states(), truth.emplace_back(alone.states()));
    }
    ASSERT_TRUE(watcher.close());
    EXPECT_EQ(watched.touches, alone.touches);
    EXPECT_EQ(watched.balls.at(0)->GetUserData().pointer, alone.balls.at(0)->GetUserData().pointer);

    const Recording capture = open(folder / name);
    for (int tick = 0; tick <= 300; ++tick) {
      ASSERT_EQ(capture.frame(Tick{tick}).states, truth[tick]) << tick;
      ASSERT_EQ(changes_at(capture, tick).find("teleport"), std::string::npos) << tick;
    }
    const Frame last = capture.frame(Tick{300}, Detail::contacts);
    EXPECT_EQ(raw(last.bodies().back().id), 31 + watched.world->GetBodyList()->GetUserData().pointer);
    EXPECT_GT(last.contacts.size(), 10U);
  }
}

TEST_F(Box2dRecorderTest, WritesANameThatIsGivenAfterTheLastStep) {
  b2Body* ball = add_ball(world, {0, 0});
  step(2);
  recorder.describe(ball, {.name = "Red"});
  EXPECT_EQ(finish().frame(Tick{2}).def_of(BodyId{1})->name, "Red");
}

TEST_F(Box2dRecorderTest, FindsChangedFixturesFiltersAndSettings) {
  b2Body* ball = add_ball(world, {0, 0});
  recorder.describe(ball, {.name = "Red", .team = "red"});
  recorder.part(ball->GetFixtureList(), "head");
  step();
  b2Filter filter;
  filter.categoryBits = 4;
  ball->GetFixtureList()->SetFilterData(filter);
  step();
  b2PolygonShape box;
  box.SetAsBox(1, 1, {5, 0}, 0);
  ball->CreateFixture(&box, 1);
  step();
  ball->SetBullet(true);
  step(2);

  const Recording capture = finish();
  const auto def_at = [&](int tick) { return *capture.frame(Tick{tick}).def_of(BodyId{1}); };
  EXPECT_EQ(def_at(0).name, "Red");
  EXPECT_EQ(def_at(1).shapes[0].filter.category, 1U);
  EXPECT_EQ(def_at(2).shapes[0].filter.category, 4U);
  EXPECT_EQ(changes_at(capture, 3), "redefine 1");
  EXPECT_EQ(def_at(3).shapes[0].part, "head");
  EXPECT_EQ(def_at(3).shapes[1].points[0], (Vec2{4, -1}));
  EXPECT_TRUE(def_at(4).bullet);
  EXPECT_EQ(changes_at(capture, 5), "");
}

TEST_F(Box2dRecorderTest, RecordsEdgesChainsAndLoops) {
  b2Body* ground = add_ball(world, {0, 0}, b2_staticBody);
  const std::array<b2Vec2, 3> points{{{0, 0}, {4, 0}, {4, 3}}};
  b2EdgeShape edge;
  edge.SetTwoSided(points[0], points[1]);
  b2ChainShape chain;
  chain.CreateChain(points.data(), 3, {-1, 0}, {4, 4});
  b2ChainShape loop;
  loop.CreateLoop(points.data(), 3);
  for (const b2Shape* shape : std::array<const b2Shape*, 3>{&edge, &chain, &loop})
    ground->CreateFixture(shape, 0);
  step();
  const std::vector<Shape> shapes = finish().frame(Tick{1}).def_of(BodyId{1})->shapes;
  EXPECT_TRUE(shapes.at(1).kind == ShapeKind::edge && !shapes[1].is_one_sided());
  EXPECT_TRUE(!shapes.at(2).loop && shapes[2].ghosts == (std::array{Vec2{-1, 0}, Vec2{4, 4}}));
  EXPECT_TRUE(shapes.at(3).loop && shapes[3].points.size() == 3);
}

TEST_F(Box2dRecorderTest, TellsATeleportFromSpeed) {
  b2Body* fast = add_ball(world, {0, 0});
  b2Body* door = add_ball(world, {0, 9}, b2_kinematicBody);
  step();
  fast->SetLinearVelocity({110, 0});
  step();
  door->SetTransform({0.1F, 9}, 0);
  step();
  door->SetTransform({1, 9}, 0);
  fast->SetTransform({-20, 0}, 0);
  step();
  recorder.teleport(door);
  step();
  const Recording capture = finish();
  EXPECT_EQ(changes_at(capture, 2) + changes_at(capture, 3), "");
  EXPECT_EQ(changes_at(capture, 4), "teleport 1, teleport 2");
  EXPECT_EQ(changes_at(capture, 5), "teleport 2");
}

TEST_F(Box2dRecorderTest, JudgesAWalkInTheGamesOwnUnitsAndNamesItsEngine) {
  b2Body* lift = add_ball(world, {0, 0}, b2_kinematicBody);
  options.units_per_meter = 32;
  Box2dRecorder in_pixels(world, folder / "pixels.jsonl", options);
  for (const float x : {2.0F, 4.0F, 100.0F}) {
    lift->SetTransform({x, 0}, 0);
    world.Step(1.0F / 60, 8, 3);
    in_pixels.step();
  }
  ASSERT_TRUE(in_pixels.close());
  const Recording capture = open(folder / "pixels.jsonl");
  EXPECT_EQ(changes_at(capture, 1) + changes_at(capture, 2), "");
  EXPECT_EQ(changes_at(capture, 3), "teleport 1");
  EXPECT_EQ(capture.header().recorded_with, "Box2D 2.4");
}

TEST_F(Box2dRecorderTest, SeesAReusedAddressUnlessTheNewestBodyIsReplacedUnannounced) {
  b2Body* older = add_ball(world, {0, 0});
  add_ball(world, {2, 0});
  step();
  const auto replace = [&] {
    world.DestroyBody(older);
    ASSERT_EQ(add_ball(world, {0, 0}), older);
  };
  replace();
  step();
  replace();
  step();
  recorder.despawn(older);
  replace();
  step();
  const Recording capture = finish();
  EXPECT_EQ(changes_at(capture, 2), "despawn 1, spawn 3");
  EXPECT_EQ(changes_at(capture, 3), "");
  EXPECT_EQ(changes_at(capture, 4), "despawn 3, spawn 4");
}

TEST_F(Box2dRecorderTest, FollowsJointsOfEveryType) {
  b2Body* ground = add_ball(world, {0, 0}, b2_staticBody);
  const auto join = [&](b2JointDef&& def) {
    def.bodyA = ground;
    def.bodyB = add_ball(world, {static_cast<float>(world.GetBodyCount()), 0});
    return world.CreateJoint(&def);
  };
  b2GearJointDef gear;
  gear.joint1 = join(b2RevoluteJointDef());
  gear.joint2 = join(b2PrismaticJointDef());
  join(b2DistanceJointDef());
  join(b2PulleyJointDef());
  join(b2MouseJointDef());
  gear.bodyA = gear.joint1->GetBodyB();
  gear.bodyB = gear.joint2->GetBodyB();
  world.CreateJoint(&gear);
  join(b2WheelJointDef());
  b2Joint* weld = join(b2WeldJointDef());
  join(b2FrictionJointDef());
  b2Joint* motor = join(b2MotorJointDef());
  step(2);
  static_cast<b2RevoluteJoint*>(gear.joint1)->SetMotorSpeed(3);
  world.DestroyJoint(weld);
  world.DestroyBody(motor->GetBodyB());
  step();

  const Recording capture = finish();
  const Frame first = capture.frame(Tick{1});
  ASSERT_EQ(first.layout->joints.size(), 10U);
  for (std::size_t i = 0; i < 10; ++i) EXPECT_EQ(first.layout->joints[i]->type, static_cast<JointType>(i));
  EXPECT_EQ(first.layout->joints[5]->joints, (std::array{JointId{1}, JointId{2}}));
  EXPECT_EQ(changes_at(capture, 2).find("joint"), std::string::npos);
  EXPECT_EQ(capture.frame(Tick{3}).layout->joints.size(), 8U);
  EXPECT_EQ(capture.frame(Tick{3}).layout->joints[0]->motor_speed, 3);
}

TEST_F(Box2dRecorderTest, SaysThatTheGameLetAPairPass) {
  struct : b2ContactListener {
    void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override { contact->SetEnabled(false); }
  } ghosts;
  world.SetContactListener(&ghosts);
  for (const float x : {0.0F, 0.1F}) add_ball(world, {x, 0});
  step(2);
  EXPECT_TRUE(finish().frame(Tick{2}, Detail::contacts).contacts.at(0).passes());
}

TEST_F(Box2dRecorderTest, StampsFramesWithTheGamesClock) {
  double now_ms = 1.7e12;
  Box2dRecorder stamped(world, folder / "stamped.tickrec", options, [&] { return now_ms += 17; });
  stamped.step();
  stamped.close();
  EXPECT_EQ(open(folder / "stamped.tickrec").time_ms(Tick{0}), 1.7e12 + 17);
  EXPECT_EQ(open(folder / "stamped.tickrec").time_ms(Tick{1}), 1.7e12 + 34);
}

}  // namespace
}  // namespace tickscope::test
