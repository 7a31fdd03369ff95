#include <gtest/gtest.h>

#include "engine/model/outline.h"
#include "tests/sim/physics/scenes.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

using namespace test;

TEST(World, EveryJointTypeHolds) {
  Box2dWorld world(scene_at(data_path("every-joint.json")));
  std::set<JointType> types;
  for (const JointRef& joint : world.layout()->joints) types.insert(joint->type);
  EXPECT_EQ(types.size(), names_of(JointType{}).size());
  float lowest_swing = 6;
  for (int tick = 0; tick < 600; ++tick) {
    world.step();
    ASSERT_LT(worst_joint_error(world), 0.03) << tick;
    lowest_swing = std::min(lowest_swing, position(world, 1).y);
  }
  const auto angle = [&](std::uint32_t id) { return world.state(BodyId{id}).pose.angle; };
  EXPECT_NEAR(lowest_swing, 4, 0.02);
  EXPECT_NEAR(position(world, 2).y, 6 - std::sqrt(2), 0.02) << "the slider rests on its limit";
  EXPECT_NEAR(position(world, 5).y, 0.5, 0.03) << "the heavy end of the pulley comes down";
  EXPECT_NEAR(position(world, 4).y, 3.5, 0.03);
  EXPECT_LT(length(position(world, 6) - Vec2{22, 7}), 0.03) << "the mouse joint reaches its target";
  EXPECT_NEAR(angle(7), 20, 0.1);
  EXPECT_NEAR(angle(8), -10, 0.1) << "the gear halves the turn";
  EXPECT_NEAR(position(world, 9).x, 40, 0.3) << "the cart drives at 0.8 m/s";
  EXPECT_NEAR(angle(12), 0, 0.02);
  EXPECT_NEAR(position(world, 13).x, 56, 0.05) << "friction stops 4 m/s within 2 m";
  EXPECT_LT(length(position(world, 14) - Vec2{61, 8}), 0.02);
  EXPECT_NEAR(angle(14), 1, 0.01);
  EXPECT_NEAR(position(world, 15).y, 5, 0.02) << "the rope pays out";
  EXPECT_TRUE(world.state(BodyId{16}).is_asleep());
  EXPECT_NEAR(world.mass(BodyId{16}), 1.4, 1e-5) << "a concave polygon is split, not hulled";
}

TEST(World, ARubeCartDrivesOnAChainThatFacesDown) {
  Box2dWorld world(scene_at(data_path("rube-cart.json")));
  run(world, 600);
  EXPECT_NEAR(position(world, 1).x, 9.6, 0.4);
  EXPECT_NEAR(position(world, 2).y, 0.4, 0.03);
  EXPECT_EQ(world.mass(BodyId{1}), 3);
  EXPECT_LT(worst_joint_error(world), 0.01);
}

TEST(World, PublicRubeScenesStayOnTheGroundWithTheirJointsWhole) {
  if (!std::filesystem::exists(rube_folder())) GTEST_SKIP() << "set TICKSCOPE_RUBE_DIR";
  for (const char* name : {"car.json", "tank.json", "rube.json", "everyjointscusto.json"}) {
    SCOPED_TRACE(name);
    const Scene scene = scene_at(rube_folder() / name);
    Box2dWorld world(scene);
    Bounds ground;
    for (const BodyDef& body : scene.bodies) {
      if (body.is_static()) add_to_bounds(ground, body.shapes, {body.position, body.angle});
    }
    run(world, 600);
    EXPECT_EQ(world.halted(), "");
    EXPECT_EQ(world.layout()->joints.size(), scene.joints.size());
    EXPECT_LT(worst_joint_error(world), 0.05);
    for (const BodyDef& body : scene.bodies) {
      // One body hangs below the ground, on a slider.
      const bool slides = std::ranges::any_of(scene.joints, [&](const JointDef& joint) {
        return joint.type == JointType::prismatic && joint.touches(body.id);
      });
      if (body.kind != BodyKind::dynamic || slides) continue;
      EXPECT_GT(world.state(body.id).pose.position.y, ground.low.y) << body.label();
    }
  }
}

TEST(World, ContactsCarryTheWeight) {
  Box2dWorld world({.bodies = {{.id = BodyId{4}, .shapes = {Shape::box({4, 1})}},
                               {.id = BodyId{9},
                                .kind = BodyKind::dynamic,
                                .position = {0, 1.1F},
                                .shapes = {Shape::box({1, 1})}}}});
  run(world, 25);
  const std::vector<Contact> contacts = world.contacts();
  ASSERT_EQ(contacts.size(), 2U);
  EXPECT_NEAR(contacts[0].normal_impulse + contacts[1].normal_impulse, 10.0 / 60, 1e-3);
  EXPECT_NEAR(contacts[0].normal.y, contacts[0].a == BodyId{4} ? 1 : -1, 1e-3);
}

TEST(World, AnOverflowMakesOneBodyNanAndTheRestGoesOn) {
  const std::vector<std::function<void(Box2dWorld&, BodyId)>> overflows{
      [](Box2dWorld& world, BodyId id) { world.apply_force(id, {3e38F, 3e38F}); },
      [](Box2dWorld& world, BodyId id) { world.apply_impulse(id, {0, -3e38F}, Vec2{1e5F, 0}); },
      [](Box2dWorld& world, BodyId id) { world.apply_torque(id, -3e38F); },
      [](Box2dWorld& world, BodyId id) { world.set_velocity(id, {0, -3e38F}, 3e38F); },
      [](Box2dWorld& world, BodyId id) {
        BodyDef def = world.def(id);
        def.gravity_scale = 3e38F;
        world.redefine(def);
      }};
  const Scene scene = scene_at(data_path("every-joint.json"));
  for (const auto& overflow : overflows) {
    for (std::uint32_t victim = 1; victim < scene.bodies.size(); ++victim) {
      Box2dWorld world(scene);
      run(world, 50);
      const std::vector<BodyState> before = states(world);
      overflow(world, BodyId{victim});
      run(world, 20);
      ASSERT_EQ(world.halted(), "") << victim;
      const std::vector<BodyState> after = states(world);
      for (std::uint32_t id = 0; id < after.size(); ++id) ASSERT_EQ(is_finite(after[id].pose), id != victim);
      const std::size_t swinging = victim == 1 ? 3 : 1;
      ASSERT_NE(after[swinging], before[swinging]);
    }
  }
}

/// One seeded change of any kind. It draws the same numbers whatever the world holds.
void meddle(Box2dWorld& world, Random random, int tick) {
  if (!random.chance(0.06)) return;
  const LayoutRef layout = world.layout();
  BodyDef def = *layout->bodies[1 + random.below(layout->bodies.size() - 1)].def;
  const Vec2 place = narrow({random.between(-8, 20), random.between(1, 5)});
  switch (random.below(9)) {
    case 0: world.despawn(def.id); break;
    case 1: world.apply_impulse(def.id, {1, 3}, place); break;
    case 2: world.teleport(def.id, {world.state(def.id).pose.position + Vec2{0, 0.5F}, 1}); break;
    case 3: world.grab(def.id, world.state(def.id).pose.position); break;
    case 4: random.chance(0.5) ? world.drag(place) : world.let_go(); break;
    case 5:
      def.shapes = {Shape::circle(0.6F)};
      world.redefine(def);
      break;
    default:
      world.spawn({.id = static_cast<BodyId>(100 + tick),
                   .kind = BodyKind::dynamic,
                   .position = place,
                   .bullet = tick % 2 == 0,
                   .shapes = {Shape::box({0.7F, 0.7F})}});
  }
}

TEST(World, ARestoredSnapshotMatchesForSixHundredTicks) {
  ASSERT_TRUE(WorldHeap::captures_box2d());
  for (int seed = 0; seed < 3; ++seed) {
    Box2dWorld world(scene_at(data_path("every-joint.json")));
    const auto advance = [&](int tick) {
      meddle(world, Random(seed * 10'000 + tick), tick);
      world.step();
      return std::pair(states(world), world.contacts());
    };
    Random random(seed);
    std::set<int> starts;
    while (starts.size() < 4) starts.insert(static_cast<int>(random.below(600)));
    std::vector<std::pair<int, Box2dWorld::Snapshot>> snapshots;
    std::vector<decltype(advance(0))> straight;
    for (int tick = 0; tick < 1200; ++tick) {
      if (starts.contains(tick)) snapshots.emplace_back(tick, world.snapshot());
      straight.push_back(advance(tick));
    }
    ASSERT_EQ(world.halted(), "");
    ASSERT_TRUE(std::ranges::any_of(straight[600].first, &BodyState::is_asleep));
    std::swap(snapshots[0], snapshots[2]);
    for (const auto& [start, snapshot] : snapshots) {
      world.restore(snapshot);
      for (int tick = start; tick < start + 600; ++tick)
        ASSERT_TRUE(advance(tick) == straight[tick])
            << "seed " << seed << " from " << start << " at " << tick;
    }
  }
}

}  // namespace
}  // namespace tickscope
