// Signals, a temporary folder that cannot be used, and files that others are using.
#include "tests/app/cli.h"
#include "tests/support/loads.h"

namespace tickscope::test {
namespace {

class Endings : public Cli {
 protected:
  /// Sends the signal once the command has a partial file. A shell's background job would ignore SIGINT.
  Finished interrupt(const std::string& arguments, const std::string& signal) const {
    return shell(R"(env --default-signal "$T" )" + arguments + R"( & pid=$!
      while kill -0 $pid && ! ls | grep -q partial; do sleep 0.01; done
      kill -)" + signal +
                 " $pid; wait $pid");
  }
};

TEST_F(Endings, ASignalLeavesNoPartialFileAndTheOldOutputWhole) {
  write_load(folder / "load.jsonl", value_record);
  succeed("convert load.jsonl load.tickrec");
  succeed("record ball.json --ticks 30000 -o long.tickrec");
  folder.put("out.jsonl", "old");
  const auto files = file_count();
  for (const auto& [signal, number] : {std::pair{"INT", 2}, {"TERM", 15}, {"HUP", 1}}) {
    for (const char* command : {"convert load.tickrec out.jsonl", "export long.tickrec -o out.gif"}) {
      EXPECT_EQ(interrupt(command, signal).status, 128 + number) << command;
      EXPECT_EQ(file_count(), files) << command << ", " << signal;
    }
  }
  EXPECT_EQ(read("out.jsonl"), "old");
}

TEST_F(Endings, ASignalEndsARecordingWhole) {
  for (const char* signal : {"INT", "TERM", "HUP"}) {
    folder.put("a.tickrec", "old");
    const auto files = file_count();
    const Finished finished = interrupt("record tumbler --ticks 1000000000 -o a.tickrec", signal);
    EXPECT_EQ(finished.status, 0) << signal;
    EXPECT_TRUE(contains(finished.err, "interrupted; the recording ends at tick")) << finished.err;
    EXPECT_EQ(fields("info a.tickrec", {"complete", "gaps"}), "true []");
    EXPECT_EQ(file_count(), files);
  }
}

TEST_F(Endings, UnderNohupAHangUpChangesNothing) {
  folder.put("a.tickrec", "old");
  shell(R"(nohup "$T" record tumbler --ticks 200 -o a.tickrec & pid=$!
    while kill -0 $pid && ! ls | grep -q partial; do sleep 0.01; done; kill -HUP $pid; wait $pid)");
  EXPECT_EQ(fields("info a.tickrec", {"ticks"}), "200");
}

TEST_F(Endings, ATemporaryFolderThatCannotHoldTheCopyIsNamedAndTheInputIsNot) {
  succeed("record joints --ticks 600 -o run.jsonl");
  const Finished finished = shell(R"(mkdir small; ulimit -f 8; TMPDIR=small "$T" info run.jsonl)");
  EXPECT_EQ(finished.status, 2);
  EXPECT_TRUE(finished.err.starts_with("tickscope: the temporary folder small cannot hold")) << finished.err;
  EXPECT_FALSE(contains(finished.err, "run.jsonl")) << finished.err;
}

TEST_F(Endings, AMissingTemporaryFolderIsNamed) {
  succeed("record ball.json --ticks 9 -o run.jsonl");
  const Finished finished = shell(R"(TMPDIR=gone "$T" info run.jsonl)");
  EXPECT_EQ(finished.status, 0);
  EXPECT_TRUE(contains(finished.err, "the temporary folder gone, which TMPDIR names, cannot be used"))
      << finished.err;
}

TEST_F(Endings, NoCommandReplacesAFileThatAGameHasOpen) {
  succeed("record ball.json --ticks 9 -o run.jsonl");
  succeed("record glitch-tunnelling --ticks 120 -o glitch.tickrec");
  const std::string before = read("run.jsonl");
  for (const std::string command :
       {"convert run.jsonl run.jsonl --to 5", "record ball.json --ticks 5 -o run.jsonl",
        "minimize glitch.tickrec --glitch 1 -o run.jsonl"})
    expect_refused(command + " 9>>run.jsonl", "run.jsonl: a program is still writing this file");
  EXPECT_EQ(read("run.jsonl"), before);
}

TEST_F(Endings, NoCommandReplacesTheFileOfAGameThatOpensItForEachLine) {
  succeed("record ball.json --ticks 9 -o other.jsonl");
  for (const std::string command :
       {"convert other.jsonl run.jsonl", "record ball.json --ticks 5 -o run.jsonl"}) {
    const Finished finished = shell(R"(echo '{}' > run.jsonl
      while sleep 0.05; do echo '{}' >> run.jsonl; done & game=$!
      "$T" )" + command + "; status=$?; kill $game; exit $status");
    EXPECT_EQ(finished.status, 2) << command;
    EXPECT_TRUE(contains(finished.err, "a program is still writing this file")) << finished.err;
    EXPECT_EQ(read("run.jsonl").find_first_not_of("{}\n"), std::string::npos);
  }
}

TEST_F(Endings, AnEmptyFileThatAScriptHoldsOpenIsStillAnOutput) {
  succeed("record ball.json --ticks 9 -o run.jsonl 9>run.jsonl");
  succeed("convert run.jsonl run.tickrec 9>run.tickrec");
  EXPECT_EQ(fields("info run.tickrec", {"ticks"}), "9");
}

TEST_F(Endings, CommandsTakeInTheMarksBesideAFile) {
  for (const char* name : {"run.jsonl", "run.jsonl.marks"})
    std::filesystem::copy(data_path("marks") / name, folder.path());
  EXPECT_EQ(fields("info run.jsonl", {"marks"}), "2");
  succeed("report run.jsonl -o report.html");
  EXPECT_TRUE(contains(read("report.html"), "he was behind the crate"));
  for (const std::string name : {"copy.jsonl", "run.jsonl"}) {
    succeed("convert run.jsonl " + name);
    EXPECT_TRUE(contains(read(name), "he was behind the crate"));
    EXPECT_FALSE(contains(read(name), "deleted"));
    EXPECT_EQ(fields("info " + name, {"marks"}), "2");
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "run.jsonl.marks"));
}

}  // namespace
}  // namespace tickscope::test
