#include <gtest/gtest.h>

#include "tests/support/armoury.h"
#include "tests/support/picture.h"
#include "tests/support/program.h"

namespace tickscope::test {
namespace {

constexpr unsigned backdrop = 0x141619;
constexpr unsigned amber = 0xFFB13D;
constexpr unsigned cyan = 0x3DD6F0;
constexpr unsigned present_fill = 0x444950;
constexpr unsigned miss = 0xF4717A;
// What the inside of a body of each team comes to, over the backdrop.
constexpr unsigned red_fill = 0x563132;
constexpr unsigned blue_fill = 0x2E415E;
constexpr unsigned green_fill = 0x304E38;

Picture rendered(const std::filesystem::path& recording, const std::vector<std::string>& flags) {
  const Scratch scratch;
  std::vector<std::string> words{"env",    "-u",      "DISPLAY", program_under_test(),
                                 "render", recording, "-o",      scratch / "a.png"};
  words.insert(words.end(), flags.begin(), flags.end());
  const Finished result = run_program(words);
  EXPECT_EQ(result.status, 0) << result.err;
  return Picture(scratch / "a.png");
}

// The target is a box of 40 cm. The shooter saw it on the ray, the server tested it 30 cm higher, and it now
// stands 120 cm higher.
TEST(Render, DrawsAShotsThreeViewsWhereEachSideHadTheTarget) {
  const Picture picture =
      rendered(data_path("shots/round-trip.jsonl"),
               {"--shot", "1", "--time", "half-rtt", "--width", "900", "--height", "500"});
  ASSERT_EQ(std::pair(picture.width(), picture.height()), std::pair(900, 500));
  const Area close_up{452, 80, 899, 415};
  const Patch saw = picture.find(amber, close_up);
  ASSERT_GT(saw.count, 100);
  const double cm = saw.height() / 40.0;
  EXPECT_NEAR((saw.top - picture.find(cyan, close_up).top) / cm, 30, 2);

  const Patch now = picture.find_filled(present_fill, close_up);
  EXPECT_NEAR((saw.y() - now.y()) / cm, 120, 4);
  EXPECT_NEAR(now.count / cm / cm, 40 * 40, 300);

  // The server's ray goes on past the target, and the client's ends on it.
  const Area beyond{saw.right + 5, static_cast<int>(saw.y()) - 3, close_up.right,
                    static_cast<int>(saw.y()) + 3};
  EXPECT_EQ(picture.find(cyan, beyond, 60).width(), beyond.width());
  EXPECT_LT(saw.right, 800);
  const Patch gap =
      picture.find(miss, {close_up.left, close_up.top, close_up.right, static_cast<int>(saw.y())});
  EXPECT_NEAR(gap.height() / cm, 10, 3);
}

Picture rendered_attack(const armoury::Plan& plan, const char* shot = "1") {
  const Scratch scratch;
  return rendered(armoury::write_logs(scratch, plan), {"--shot", shot});
}

// The two halves of a shot's picture, without its caption and its legend.
constexpr Area whole_shot{0, 110, 636, 680};
constexpr Area impact{644, 110, 1279, 570};

/// How many times a line down the picture comes upon something that is drawn.
int crossings(const Picture& picture, int x, const Area& within) {
  int count = 0;
  bool on_one = false;
  for (int y = within.top; y <= within.bottom; ++y) {
    // Wider than the gap between two dashes.
    const bool plain = picture.find(backdrop, {x, y, x + 7, y}, 24).count == 8;
    count += !plain && !on_one ? 1 : 0;
    on_one = !plain;
  }
  return count;
}

TEST(Render, DrawsAPelletInItsFanWithTheDisputesRinged) {
  const Picture picture = rendered_attack(armoury::pellets(), "3");
  EXPECT_EQ(crossings(picture, 350, whole_shot), 3);
  const Patch denied = picture.find(miss, whole_shot, 20);
  const Patch gifted = picture.find(0xD98CF0, whole_shot, 20);
  ASSERT_GT(gifted.count, 20);
  EXPECT_GT(denied.count, 20);
  EXPECT_LT(gifted.bottom, denied.top) << "the server had the target higher";
}

TEST(Render, DrawsAPiercingRayThroughAllThatItHit) {
  const Picture picture = rendered_attack(armoury::piercing());
  const Patch saw = picture.find(amber, whole_shot, 20);
  const int y = static_cast<int>(saw.y());
  const Patch above = picture.find(amber, {whole_shot.left, saw.top, whole_shot.right, y - 10}, 20);
  EXPECT_NEAR(1.0 * above.width() / saw.height(), 5.6 / 0.6, 1) << "both bodies are drawn as hit";
  EXPECT_GT(saw.right, above.right + 20) << "it goes on to the wall";
}

TEST(Render, DrawsASwingsShapeAndTheGapOfItsMiss) {
  const Picture picture = rendered_attack(armoury::swing());
  const Patch saw = picture.find(amber, whole_shot, 30);
  EXPECT_NEAR(1.0 * saw.width() / saw.height(), 5.5 / 0.6, 1) << "from the origin to the shape's far end";
  const Patch tested = picture.find(cyan, whole_shot, 30);
  EXPECT_NEAR(1.0 * tested.height() / saw.height(), 1.1 / 0.6, 0.15)
      << "the server's body is clear of the shape, and the shooter's lies across it";
  EXPECT_GT(picture.find(miss, impact).count, 30);
}

TEST(Render, DrawsTheStepsThatAProjectileTookOverItsTarget) {
  const Picture picture = rendered_attack(armoury::stepped_over());
  const Patch saw = picture.find(amber, impact, 30);
  const int y = static_cast<int>(saw.y());
  const Patch step = picture.find(miss, {impact.left, y - 2, impact.right, y + 2}, 30);
  EXPECT_NEAR(1.0 * step.width() / saw.height(), 2 / 0.6, 0.5) << "the step is 2 m, and the target 60 cm";
  EXPECT_GT(picture.find(cyan, {step.left - 20, y - 30, step.left + 20, y - 6}, 30).count, 0)
      << "the projectile is drawn at its size where the step ends";
  // The step before the one over the target ends halfway between the gun and that one's start.
  const int start = picture.find(miss, {whole_shot.left, y - 2, whole_shot.right, y + 2}, 30).right;
  const int gun = picture.find(amber, whole_shot, 30).right;
  const int halfway = (start + gun) / 2;
  EXPECT_GT(picture.find(cyan, {halfway - 20, y - 12, halfway + 20, y - 4}, 90).count, 10);
}

TEST(Render, DrawsEachBodyWithItsShapePlaceSizeAndTeam) {
  const Scratch scratch;
  for (const bool y_down : {false, true}) {
    const auto capture =
        scratch.put("a.jsonl", R"({"type":"header","format":"tickscope","version":1,"tick_hz":60,"y_down":)" +
                                   std::string(y_down ? "true" : "false") + R"(}
{"type":"spawn","tick":0,"id":1,"kind":"dynamic","team":"red","shapes":[{"circle":1}]}
{"type":"spawn","tick":0,"id":2,"kind":"dynamic","team":"blue","shapes":[{"box":[4,1]}]}
{"type":"spawn","tick":0,"id":3,"kind":"dynamic","team":"green","shapes":[{"polygon":[[-1,-1],[1,-1],[1,0],[0,0],[0,1],[-1,1]]}]}
{"type":"frame","tick":0,"bodies":[[1,-9,0,0],[2,4,3,0],[3,8,0,0]]}
{"type":"frame","tick":1,"bodies":[[1,0,0,0],[2,4,3,1.5707963]]})");
    const Picture picture = rendered(capture, {"--tick", "1"});
    const auto inside = [&](unsigned color) { return picture.find_filled(color, {.top = 40}); };
    const Patch ball = inside(red_fill);
    const Patch plank = inside(blue_fill);
    const Patch corner = inside(green_fill);
    ASSERT_GT(std::min({ball.count, plank.count, corner.count}), 1000);
    const double metre = (corner.x() - ball.x()) / 8;
    const double up = y_down ? metre : -metre;
    EXPECT_NEAR(ball.width() / metre, 2, 0.1);
    EXPECT_NEAR(ball.count / metre / metre, 3.14, 0.35);
    EXPECT_NEAR((plank.x() - ball.x()) / metre, 4, 0.1);
    EXPECT_NEAR((plank.y() - ball.y()) / up, 3, 0.1);
    EXPECT_NEAR(plank.width() / metre, 1, 0.1) << "it has turned upright";
    EXPECT_NEAR(plank.height() / metre, 4, 0.1);
    EXPECT_NEAR(corner.count / metre / metre, 3, 0.35);
    EXPECT_EQ(picture.at(corner.x() + 0.45 * metre, corner.y() + 0.45 * up), backdrop)
        << "its notch is empty";
  }
}

TEST(Render, DrawsAnInputsOnlyReplayAsItDrawsOneWithFrames) {
  const Scratch scratch;
  ASSERT_EQ(run_tickscope({"record", "joints", "-o", scratch / "a.tickrec", "--ticks", "60"}).status, 0);
  ASSERT_EQ(run_tickscope({"convert", scratch / "a.tickrec", scratch / "b.tickrec", "--inputs-only"}).status,
            0);
  const Picture picture = rendered(scratch / "a.tickrec", {"--tick", "60"});
  EXPECT_TRUE(picture == rendered(scratch / "b.tickrec", {"--tick", "60"}));
  EXPECT_GT(picture.find(0x86C7B8, {}, 8).count, 100) << "the joints";
  EXPECT_GT(picture.find(0xFF8A65, {}, 8).count, 5) << "the contacts";
}

TEST(Render, DrawsNamesInOtherScriptsWithTheInstalledFonts) {
  const Scratch scratch;
  const auto draw = [&](const std::string& name, const std::string& fonts = "") {
    const auto capture =
        scratch.put("a.jsonl", R"({"type":"header","format":"tickscope","version":1,"tick_hz":60}
{"type":"spawn","tick":0,"id":1,"shapes":[{"circle":1}]}
{"type":"spawn","tick":0,"id":2,"position":[5,0],"shapes":[{"circle":1}],"name":")" +
                                   name + R"("}
{"type":"shot","tick":0,"id":1,"shooter":1,"origin":[0,0],"direction":[1,0],"range":9,"rtt_ms":0,"interp_ms":0})");
    const Finished result =
        run_program({"env", fonts.empty() ? "--" : "FONTCONFIG_FILE=" + fonts, program_under_test(), "render",
                     capture, "--shot", "1", "-o", scratch / "a.png"});
    EXPECT_EQ(result.status, 0) << result.err;
    return read_all(scratch / "a.png");
  };
  const std::string no_fonts = scratch.put("fonts.conf", "<fontconfig/>");
  for (const auto& [one, other] : {std::pair{"一", "球"}, {"\u05D0", "\u05D1"}, {"\u0633", "\u0645"}}) {
    EXPECT_TRUE(draw(one) != draw(other)) << one;
    EXPECT_TRUE(draw(one, no_fonts) == draw("?", no_fonts)) << one;
  }
}

TEST(Render, RefusesWhatIsNotThereAndLeavesTheOutputAlone) {
  const Scratch scratch;
  const auto picture = scratch.put("old.png", "old");
  for (const auto& [flag, value, cause] : {std::tuple{"--shot", "7", "no shot 7"},
                                           {"--tick", "101", "no tick 101"},
                                           {"--body", "9", "no body 9"}}) {
    const Finished result =
        run_tickscope({"render", data_path("shots/round-trip.jsonl"), flag, value, "-o", picture});
    EXPECT_EQ(result.status, 2);
    EXPECT_NE(result.err.find(cause), std::string::npos) << result.err;
  }
  EXPECT_EQ(read_all(picture), "old");
}

TEST(Window, SaysSoWhenThereIsNoDisplay) {
  const Finished result = run_program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u",
                                       "XDG_RUNTIME_DIR", "-u", "SDL_VIDEODRIVER", program_under_test()});
  EXPECT_EQ(result.status, 2);
  EXPECT_NE(result.err.find("cannot open a window"), std::string::npos) << result.err;
}

}  // namespace
}  // namespace tickscope::test
