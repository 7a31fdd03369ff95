#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace tickscope::test {
namespace {

class FindAndAnimate : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(run_tickscope({"record", data_path("scenes/settling-ball.json"), "-o", file, "--ticks", "120"})
                  .status,
              0);
  }

  Scratch scratch;
  std::string file = scratch / "ball.tickrec";
};

TEST_F(FindAndAnimate, FindPrintsTheTicksAtWhichAConditionTurnsTrue) {
  // Falling from 5 m, the ball has dropped n(n+1)/720 m after n ticks.
  EXPECT_EQ(run_tickscope({"find", file, "--faster-than", "4.9", "--most", "1", "--json"}).out,
            "[{\"tick\":30,\"body\":2}]\n");
  EXPECT_EQ(run_tickscope({"find", file, "--body", "2", "--enters", "-1,3,1,4", "--backward", "--json"}).out,
            "[{\"tick\":27,\"body\":2}]\n");
  EXPECT_EQ(run_tickscope({"find", file, "--wakes"}).out, "There is no tick at which any body wakes.\n");
}

TEST_F(FindAndAnimate, FindRefusesAnythingButOneWholeCondition) {
  EXPECT_EQ(run_tickscope({"find", file}).status, 2);
  EXPECT_NE(run_tickscope({"find", file, "--touches", "99"}).err.find("there is no body 99"),
            std::string::npos);
  EXPECT_EQ(run_tickscope({"find", file, "--wakes", "--spawns"}).status, 2);
  EXPECT_NE(run_tickscope({"find", file, "--enters", "1,2,3"}).err.find("--enters: expected two corners"),
            std::string::npos);
}

TEST_F(FindAndAnimate, ExportMakesAGifThroughFfmpeg) {
  if (run_program({"ffmpeg", "-version"}).status != 0) GTEST_SKIP() << "ffmpeg is not installed";
  ASSERT_EQ(
      run_tickscope({"export", file, "--from", "0", "--to", "24", "-o", scratch / "-a 100%d.gif"}).status, 0);
  std::filesystem::rename(scratch / "-a 100%d.gif", scratch / "plain.gif");
  EXPECT_EQ(run_program({"identify", "-format", "x", scratch / "plain.gif"}).out, std::string(11, 'x'));
}

TEST_F(FindAndAnimate, AnAnimationStopsOnTheShotThatItIsAbout) {
  const std::string capture = data_path("shots/server-one-tick-late.jsonl");
  ASSERT_EQ(run_tickscope({"export", capture, "--shot", "1", "-o", scratch / "shot.png"}).status, 0);
  ASSERT_EQ(run_tickscope({"render", capture, "--shot", "1", "--width", "960", "--height", "540", "-o",
                           scratch / "still.png"})
                .status,
            0);
  int stills = 0;
  for (const auto& frame : std::filesystem::directory_iterator(scratch / "shot-frames"))
    stills += read_all(frame.path()) == read_all(scratch / "still.png") ? 1 : 0;
  EXPECT_EQ(stills, 100);
}

TEST_F(FindAndAnimate, ExportFallsBackOnPngFramesWithoutFfmpeg) {
  const Finished result =
      run_program({"env", "PATH=" + scratch.path().string(), program_under_test(), "export", file, "--from",
                   "12", "--to", "24", "-o", scratch / "fall.mp4"});
  EXPECT_EQ(result.status, 0);
  EXPECT_NE(result.err.find("ffmpeg is not installed"), std::string::npos);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "fall-frames"), {}), 6);
  EXPECT_NE(read_all(scratch / "fall-frames/00000.png"), read_all(scratch / "fall-frames/00005.png"));
}

}  // namespace
}  // namespace tickscope::test
