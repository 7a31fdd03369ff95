// The standard large match.
#pragma once

#include "tests/support/made_match.h"

namespace tickscope::bench {

/// A body for each client and one that they shoot at, and a message each way in every tick.
inline test::MatchPlan sixteen_clients(double seconds) {
  test::MatchPlan plan{.seconds = seconds,
                       .bodies = 17,
                       .peers = {{.name = "server", .role = "server", .tick_hz = 60, .clock = {1.8e12}}}};
  for (int i = 0; i < 16; ++i) {
    const test::WayPlan way{.hz = 60, .delay_ms = 10.0 + 5 * i, .jitter_ms = 8, .loss = 0.02};
    plan.peers.push_back({.name = fmt::format("client{}", i),
                          .tick_hz = 60,
                          .clock = {1e5 * i, 20.0 * (i - 8)},
                          .up = way,
                          .down = way,
                          .fire_hz = 1});
  }
  return plan;
}

}  // namespace tickscope::bench
