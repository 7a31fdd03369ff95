// Slips in logging a match, each of which must be named for what it is.
#include <gtest/gtest.h>

#include <regex>

#include "tests/support/duel.h"
#include "tests/support/program.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

class MatchSlips : public testing::Test {
 protected:
  void SetUp() override { duel::write_logs(scratch); }
  void replace_in(const std::string& log, const char* pattern, const char* with) const {
    const std::string name = "duel/" + log + ".jsonl";
    scratch.put(name, std::regex_replace(read_all(scratch / name), std::regex(pattern), with));
  }
  Finished shots() const { return run_tickscope({"shots", scratch / "duel"}); }

  Scratch scratch;
};

TEST_F(MatchSlips, VersionOneInAClientsHeader) {
  replace_in("red", R"("version":2)", R"("version":1)");
  EXPECT_TRUE(has(shots().err, R"(red.jsonl has a "peer", which needs "version": 2)")) << shots().err;
}

TEST_F(MatchSlips, VersionOneInTheServersHeader) {
  replace_in("server", R"("version":2)", R"("version":1)");
  EXPECT_TRUE(has(shots().err, R"(the header has a "peer", which needs "version": 2)")) << shots().err;
}

TEST_F(MatchSlips, AClockInSeconds) {
  replace_in("red", R"("time_ms":(\d+))", R"("time_ms":$1e-3)");
  EXPECT_TRUE(has(shots().err, "milliseconds")) << shots().err;
}

TEST_F(MatchSlips, AClientInOtherUnits) {
  replace_in("red", R"("ends")", R"("units_per_meter":100,"ends")");
  replace_in("red", R"(\["gun",0,0,0\],\["bat",10,)", R"(["gun",50,0,0],["bat",1000,)");
  EXPECT_TRUE(has(shots().err, "write every log in the same units")) << shots().err;
}

TEST_F(MatchSlips, AServerThatLogsNoPoses) {
  replace_in("server", R"("type":"frame")", R"("type":"frames")");
  EXPECT_TRUE(has(shots().err, R"(and not in server.jsonl; log a "frame" with their poses)")) << shots().err;
}

TEST_F(MatchSlips, AMisspeltPeer) {
  replace_in("red", R"("to":"server")", R"("to":"sever")");
  EXPECT_TRUE(has(shots().err, R"("sever" (misspelt for "server"?))")) << shots().err;
}

TEST_F(MatchSlips, AServerThatStartedAgainJoinsClientsThatRanOnce) {
  scratch.put("duel/server.jsonl",
              duel::start("server", "server", 50) + duel::server_ticks(0, 5) + duel::server_log());
  const Finished second = run_tickscope({"shots", scratch / "duel", "--run", "2"});
  EXPECT_TRUE(has(second.out, "rewind_time")) << second.err;
  EXPECT_TRUE(has(second.err, "so its last is taken"));
  EXPECT_TRUE(has(run_tickscope({"shots", scratch / "duel", "--run", "3"}).err, "no log in it has a run 3"));
}

TEST_F(MatchSlips, AttacksFromAnotherRunGetNoCause) {
  const auto attack = [](const char* type, const char* rest) {
    return fmt::format(R"({{"type":"{}","tick":$1,"shooter":"gun","key":$2,"range":50,{}}})"
                       "\n$&",
                       type, rest);
  };
  replace_in("red", R"(\{"type":"send","tick":(\d+),"time_ms":\d+,"to":"server","kind":"input","key":(\d0),)",
             attack("fire", R"("origin":[4,3],"direction":[1,1],"hit":"bat")").c_str());
  replace_in("server",
             R"(\{"type":"receive","tick":(\d+),"time_ms":\d+,"from":"red","kind":"input","key":(\d0),)",
             attack("shot", R"("origin":[0,0],"direction":[1,0],"server":{"hit":null})").c_str());
  const Finished result = run_tickscope({"shots", scratch / "duel", "--json"});
  EXPECT_TRUE(has(result.out, "likely from another match or run")) << result.out << result.err;
  EXPECT_FALSE(has(result.out, R"("cause": "ray")"));
}

}  // namespace
}  // namespace tickscope::test
