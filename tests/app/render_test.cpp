#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace tickscope::test {
namespace {

std::string measure(const std::filesystem::path& picture, const std::vector<std::string>& steps) {
  std::vector<std::string> words{"convert", picture};
  words.insert(words.end(), steps.begin(), steps.end());
  words.emplace_back("info:");
  return run_program(words).out;
}

long count_pixels(const std::filesystem::path& picture, const std::string& color) {
  return std::stol(measure(picture, {"-fill", "black", "+opaque", color, "-fill", "white", "-opaque", color,
                                     "-format", "%[fx:round(mean*w*h)]"}));
}

TEST(Render, DrawsAShotsThreeViewsWithNoDisplay) {
  const Scratch scratch;
  const auto picture = scratch / "shot.png";
  const Finished result =
      run_program({"env", "-u", "DISPLAY", TICKSCOPE_PROGRAM, "render", data_path("shots/round-trip.jsonl"),
                   "--shot", "1", "--time", "half-rtt", "-o", picture, "--width", "900", "--height", "500"});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(measure(picture, {"-format", "%m %wx%h"}), "PNG 900x500");
  for (const char* color : {"#FFB13D", "#3DD6F0", "#F4717A"})
    EXPECT_GT(count_pixels(picture, color), 20) << color;
}

TEST(Render, DrawsEachTickDifferentlyAndTheSameTickAlike) {
  const Scratch scratch;
  ASSERT_EQ(run_tickscope({"record", "joints", "-o", scratch / "a.tickrec", "--ticks", "60", "--inputs-only"})
                .status,
            0);
  const auto draw = [&](const std::string& tick) {
    EXPECT_EQ(
        run_tickscope({"render", scratch / "a.tickrec", "--tick", tick, "-o", scratch / "a.png"}).status, 0);
    return measure(scratch / "a.png", {"-chop", "0x60", "-format", "%#"});
  };
  EXPECT_EQ(draw("60"), draw("60"));
  EXPECT_NE(draw("0"), draw("60"));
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
        run_program({"env", fonts.empty() ? "--" : "FONTCONFIG_FILE=" + fonts, TICKSCOPE_PROGRAM, "render",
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
                                       "XDG_RUNTIME_DIR", "-u", "SDL_VIDEODRIVER", TICKSCOPE_PROGRAM});
  EXPECT_EQ(result.status, 2);
  EXPECT_NE(result.err.find("cannot open a window"), std::string::npos) << result.err;
}

}  // namespace
}  // namespace tickscope::test
