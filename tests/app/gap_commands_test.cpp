// What the commands say of ticks that a recorder left out.
#include "tests/app/cli.h"
#include "tests/support/cut_log.h"

namespace tickscope::test {
namespace {

class GapCommands : public Cli {
 protected:
  void cut(const std::string& match, const std::string& log) const {
    ASSERT_EQ(shell(R"(cp -r "$DATA/matches/)" + match + R"(" m && gunzip m/*)").status, 0);
    folder.put(log, CutLog(read(log)).with_gap(0.5, 0.3));
  }
  void expect_told(const std::string& command) const {
    const Finished finished = run(command);
    EXPECT_EQ(finished.status, 0) << command << finished.out << finished.err;
    EXPECT_TRUE(contains(finished.err, "were left out: the recorder could not keep up"))
        << command << finished.err;
    EXPECT_FALSE(contains(finished.out + finished.err, "is damaged at")) << command;
  }
};

TEST_F(GapCommands, OfAClientAndServerSaySoAndDoNotFail) {
  cut("prediction-clean-1", "m/server.jsonl");
  for (const char* command :
       {"info m", "corrections m --fail", "shots m", "glitches m", "glitches m --peer red"})
    expect_told(command);
}

TEST_F(GapCommands, OfPeersSaySoAndDoNotFail) {
  cut("rollback-clean-1", "m/ana.jsonl");
  expect_told("desync m");
  succeed("convert m m.tickrec");
  expect_told("desync m.tickrec");
  succeed("convert m.tickrec again");
  expect_told("desync again");
}

}  // namespace
}  // namespace tickscope::test
