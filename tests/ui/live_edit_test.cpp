// Edits of live play: they show while it is paused, and can be undone before and after their step.
#include "tests/ui/session_fixture.h"
#include "ui/model/scene/scene_edits.h"

namespace tickscope::ui {
namespace {

class LiveEdits : public SessionFixture {
 protected:
  static constexpr BodyId ball{2};

  void SetUp() override {
    Scene scene = starter_scene();
    scene.gravity = {};
    add_body(scene, circle_about({0, 5}, {1, 5}));
    session.play(scene, "drop");
    run_to(3);
    workspace().playback.pause();
    settle();
  }
  const Frame& after(const std::function<void()>& work) {
    work();
    session.update(0);
    return workspace().shown.frame();
  }
  const Frame& act(const Action& action) {
    return after([&] { workspace().editor.act(action); });
  }
  const Frame& step() {
    return after([&] { workspace().playback.step(1); });
  }
  const Frame& undo() {
    return after([&] { workspace().history.undo(); });
  }
};

TEST_F(LiveEdits, EachKindShowsBeforeItsStep) {
  EXPECT_EQ(
      act(Action{"set_position"}.with("body", ball).with("value", Vec2{2, 7})).state_of(ball)->pose.position,
      (Vec2{2, 7}));
  EXPECT_EQ(act(Action{"set_velocity"}.with("body", ball).with("value", Vec2{6, 0})).state_of(ball)->velocity,
            (Vec2{6, 0}));
  EXPECT_EQ(
      act(Action{"set_body"}.with("body", ball).with("friction", 0.75)).def_of(ball)->shapes[0].friction,
      0.75F);
  EXPECT_NE(
      act({.verb = "spawn", .def = BodyDef{.id = BodyId{9}, .shapes = {Shape::circle(1)}}}).def_of(BodyId{9}),
      nullptr);
  EXPECT_EQ(act(Action{"delete"}.with("body", BodyId{1})).def_of(BodyId{1}), nullptr);
  EXPECT_EQ(workspace().playhead.tick(), Tick{3});
  EXPECT_FLOAT_EQ(step().state_of(ball)->pose.position.x, 2.1F) << "and each is applied just once";
}

TEST_F(LiveEdits, OneThatWasSteppedIsUndoneByItsInverseAndTheReplayVerifies) {
  act(Action{"delete"}.with("body", ball));
  EXPECT_EQ(step().def_of(ball), nullptr);
  EXPECT_EQ(undo().state_of(ball)->pose.position, (Vec2{0, 5}));
  EXPECT_NE(step().def_of(ball), nullptr);
  workspace().history.redo();
  EXPECT_EQ(step().def_of(ball), nullptr);
  workspace().live.stop();
  settle();
  EXPECT_TRUE(current().integrity.verification()->ok());
  EXPECT_FALSE(workspace().history.can_undo()) << "they are part of the recording now";
}

}  // namespace
}  // namespace tickscope::ui
