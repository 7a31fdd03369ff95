// The scene editor's changes, without a window.
#include "engine/format/scene/scene_file.h"
#include "engine/sim/frame_scene.h"
#include "engine/sim/simulation.h"
#include "tests/support/yard.h"
#include "tests/ui/session_fixture.h"
#include "ui/model/scene/scene_edits.h"

namespace tickscope::ui {
namespace {

using SceneDrafts = SessionFixture;

TEST_F(SceneDrafts, MovingBodiesNeverLeavesAJointStretched) {
  for (const JointType type :
       {JointType::revolute, JointType::distance, JointType::weld, JointType::prismatic, JointType::wheel}) {
    for (const std::set<BodyId>& moved : {std::set{BodyId{2}}, {BodyId{3}}, {BodyId{2}, BodyId{3}}}) {
      Scene scene = starter_scene();
      scene.gravity = {};
      const BodyId base = add_body(scene, box_between({0, 4}, {2, 5}));
      const BodyId ball = add_body(scene, circle_about({5, 5}, {5.5F, 5}));
      add_joint(scene, type, ball, {5, 5}, base, {1, 4.5F});
      move_bodies(scene, moved, {0.5F, 3});
      Simulation simulation(scene, make_bundled_game);
      for (int i = 0; i < 30; ++i) simulation.step();
      for (const BodyDef& body : scene.bodies)
        EXPECT_LT(length(simulation.frame().state_of(body.id)->pose.position - body.position), 1e-3)
            << name_of(type);
    }
  }
}

TEST_F(SceneDrafts, ABadChangeIsRefusedWithItsCauseAndLosesNothing) {
  session.edit_scene(starter_scene());
  SceneDraft& draft = *session.draft();
  draft.change("a bow tie", [&](Scene& scene) {
    draft.select({add_body(scene, body_through({{0, 0}, {2, 2}, {2, 0}, {0, 3}}, true))});
  });
  EXPECT_TRUE(said("cross"));
  draft.change("a joint", [](Scene& scene) { add_joint(scene, JointType::weld, BodyId{1}, {}, {}, {}); });
  EXPECT_TRUE(said("needs a dynamic body"));
  EXPECT_EQ(draft.scene(), starter_scene());
  EXPECT_TRUE(draft.bodies.empty() && !draft.history.can_undo() && unsaved().empty());
}

TEST_F(SceneDrafts, DeletingAnyBodyOfTheJointsSceneLeavesOneThatRunsAndUndoBringsItBack) {
  const Scene whole = *bundled_scene("joints");
  session.edit_scene(whole);
  SceneDraft& draft = *session.draft();
  for (const BodyDef& body : whole.bodies) {
    draft.select({body.id});
    draft.remove_selected();
    ASSERT_EQ(draft.scene().bodies.size(), whole.bodies.size() - 1) << last_message();
    EXPECT_EQ(unsaved().size(), 1U);
    draft.history.undo();
  }
  EXPECT_EQ(draft.scene(), whole);
  EXPECT_TRUE(unsaved().empty());
}

TEST_F(SceneDrafts, ATickOfAGameInPixelsBecomesASceneInMetres) {
  std::string log = test::yard_log();
  log.insert(log.find("}\n"), R"(,"units_per_meter":2,"y_down":true)");
  const Recording recording = recording_at(scratch.put("yard.jsonl", log));
  session.edit_scene(scene_of(recording.frame(Tick{100}), recording.header()));
  ASSERT_NE(session.draft(), nullptr) << last_message();
  const Scene& scene = session.draft()->scene();
  EXPECT_EQ(scene.bodies.at(2).position, (Vec2{0, -0.5F}));
  EXPECT_EQ(scene.bodies.at(2).velocity, (Vec2{0.25F, 0}));
  EXPECT_EQ(scene.bodies.at(2).shapes[0].size, (Vec2{1, 1}));
  EXPECT_EQ(scene.joints.at(0).max_length, 4.5F);
}

}  // namespace
}  // namespace tickscope::ui
