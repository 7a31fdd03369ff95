// A game of one body, for tests of the recorder.
#pragma once

#include "tests/sdk/captures.h"

namespace tickscope::test {

class RecorderTest : public Captures {
 protected:
  void SetUp() override { frames.spawn({.id = runner, .name = "runner", .shapes = {Shape::circle(1)}}); }
  /// The runner's x is the tick.
  void run(Recorder& recorder, int from, int to) {
    for (int tick = from; tick <= to; ++tick) {
      frames.begin(Tick{tick}, steady_ms(Tick{tick}, 60));
      frames.move(runner, {{static_cast<float>(tick), std::sin(static_cast<float>(tick))}});
      recorder.write(frames.frame());
    }
  }
  static float x_at(const Recording& recording, int tick) {
    return recording.frame(Tick{tick}).state_of(runner)->pose.position.x;
  }

  static constexpr BodyId runner{7};
  FrameBuilder frames;
};

}  // namespace tickscope::test
