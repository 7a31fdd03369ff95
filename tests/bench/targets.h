// The scene of the shot benchmarks: boxes of 1 m that move at 6 m/s and spin, in a square of side 4 sqrt(N)
// m. sdk/js/bench/recipe.js makes the same one.
#pragma once

#include "tickscope/model/random.h"
#include "tickscope/model/shot.h"

namespace tickscope::bench {

constexpr double tick_ms = 1000.0 / 60;
constexpr int shots_a_tick = 10;

class Targets {
 public:
  explicit Targets(int count) : side_(4 * std::sqrt(static_cast<float>(count))) {
    for (int i = 0; i < count; ++i) {
      const trig::SinCos heading = trig::sin_cos(random_.between(0, 2 * std::numbers::pi));
      states_.push_back({{{along_a_side(), along_a_side()}},
                         narrow(Vec2d{heading.cos, heading.sin} * 6.0),
                         static_cast<float>(random_.between(-3, 3))});
    }
  }

  const std::vector<BodyState>& step() {
    for (BodyState& state : states_) {
      state.pose = {state.pose.position + state.velocity / 60.0F, state.pose.angle + state.spin / 60};
      for (const auto axis : {&Vec2::x, &Vec2::y}) {
        if (state.pose.position.*axis < 0) state.velocity.*axis = std::abs(state.velocity.*axis);
        if (state.pose.position.*axis > side_) state.velocity.*axis = -std::abs(state.velocity.*axis);
      }
    }
    return states_;
  }

  /// From just outside one side to just outside the opposite one, rewound by 50 to 300 ms.
  Shot shot() {
    const Vec2 from{-1, along_a_side()};
    const Vec2 way = Vec2{side_ + 1, along_a_side()} - from;
    return {.shooter = BodyId{UINT32_MAX},
            .origin = from,
            .direction = way,
            .range = length(way),
            .rtt_ms = random_.between(50, 300)};
  }

 private:
  float along_a_side() { return static_cast<float>(random_.between(0, side_)); }

  Random random_{1};
  float side_;
  std::vector<BodyState> states_;
};

}  // namespace tickscope::bench
