// A game may include the public headers after <windows.h>, whose macros take everyday names, and may have a
// compiler that knows none of GCC's extensions.
#include <bits/stdc++.h>  // Unlike MSVC's, GCC's library cannot come after those macros.
#include <gtest/gtest.h>
#include <windows.h>

// GCC's library has turned these two off.
#define min(a, b) ((a) < (b) ? (a) : (b))  // NOLINT(readability-identifier-naming)
#define max(a, b) ((a) > (b) ? (a) : (b))  // NOLINT(readability-identifier-naming)

#pragma GCC diagnostic error "-Wpedantic"
#include <tickscope/box2d.h>
#include <tickscope/box2d_frames.h>
#include <tickscope/debugger.h>
#include <tickscope/game/game.h>
#include <tickscope/game/state_hash.h>
#include <tickscope/game/world.h>
#include <tickscope/lagcomp.h>
#include <tickscope/match.h>
#include <tickscope/recorder.h>
#include <tickscope/tickscope.h>

TEST(PublicHeaders, WorkAfterTheMacrosOfWindows) {
  tickscope::Bounds bounds;
  bounds.add({2, 3});
  EXPECT_EQ(max(bounds.high.x, bounds.low.y), 3);
}
