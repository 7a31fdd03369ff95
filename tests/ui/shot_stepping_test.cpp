#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

/// The target moves a metre a tick, and a tick is 10 ms. The shot arrives at tick 20. Its shooter saw 125 ms,
/// and the server tested 160 ms.
class ShotStepping : public SessionFixture {
 protected:
  void SetUp() override {
    std::string text = R"({"type":"header","format":"tickscope","version":1,"tick_hz":100}
{"type":"spawn","tick":0,"id":1,"kind":"kinematic","shapes":[{"circle":0.5}]}
{"type":"spawn","tick":0,"id":2,"kind":"kinematic","position":[12.5,-9],"shapes":[{"circle":0.5}]}
)";
    for (int tick = 0; tick <= 30; ++tick) {
      text += R"({"type":"frame","tick":)" + std::to_string(tick) + R"(,"bodies":[[1,)" +
              std::to_string(tick) + ",0,0]]}\n";
      if (tick == 20) {
        text +=
            R"({"type":"shot","tick":20,"id":1,"shooter":2,"origin":[12.5,-9],"direction":[0,1],"range":50,)"
            R"("rtt_ms":50,"interp_ms":25,"view_ms":125,"client":{"hit":1},"server":{"hit":null,"used_ms":160}})"
            "\n";
      }
    }
    open(scratch.put("run.jsonl", text));
    ASSERT_EQ(last_message(), "");
    workspace().selection.select(current().shots, 0);
  }
  void go_to(ShotMoment moment) { workspace().playback.seek(selected_shot()->place_of(moment)); }
  bool is_at(ShotMoment moment) { return workspace().playback.rests_at(selected_shot()->place_of(moment)); }
  float target_x() {
    session.update(0);
    return workspace().shown.picture().frame.state_of(BodyId{1})->pose.position.x;
  }
};

TEST_F(ShotStepping, GoesToEachMomentExactlyEvenBetweenTicks) {
  go_to(ShotMoment::shooter_saw);
  EXPECT_FLOAT_EQ(target_x(), 12.5F);
  EXPECT_DOUBLE_EQ(workspace().playback.time_ms(), 125);
  EXPECT_TRUE(is_at(ShotMoment::shooter_saw));
  go_to(ShotMoment::server_tested);
  EXPECT_FLOAT_EQ(target_x(), 16);
  EXPECT_FALSE(is_at(ShotMoment::shooter_saw));
  go_to(ShotMoment::arrival);
  EXPECT_FLOAT_EQ(target_x(), 20);
  EXPECT_EQ(selected_shot()->ticks(), (TickRange{Tick{12}, Tick{20}}));
}

TEST_F(ShotStepping, StepsFromBetweenTwoTicksToEitherOfThem) {
  for (const auto& [step, x] : {std::pair{-1, 12.0F}, {1, 13.0F}}) {
    go_to(ShotMoment::shooter_saw);
    workspace().playback.step(step);
    EXPECT_FLOAT_EQ(target_x(), x);
  }
}

TEST_F(ShotStepping, TheShotStaysSelectedThroughSteppingPlayingAndMarking) {
  workspace().playback.step(-10);
  workspace().playback.toggle_play(1);
  session.update(0.15);
  put_mark(session, 3, "early");
  workspace().history.undo();
  ASSERT_NE(selected_shot(), nullptr);
  EXPECT_FALSE(workspace().selection.spans(workspace().playhead.tick()));
}

}  // namespace
}  // namespace tickscope::ui
