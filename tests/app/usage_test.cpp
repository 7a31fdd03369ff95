#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

using Usage = Cli;

TEST_F(Usage, EveryCommandHasHelpWithAnExampleAndRefusesBadUsage) {
  const std::string overview = output("--help");
  for (const std::string name :
       {"record", "info", "state", "verify", "diff", "convert", "shots", "tune", "report", "render"}) {
    EXPECT_TRUE(contains(overview, "\n  " + name)) << name;
    EXPECT_TRUE(contains(output(name + " --help"), "Example:\n  tickscope " + name)) << name;
    expect_refused(name, "see `tickscope " + name + " --help`");
  }
  EXPECT_TRUE(output("--version").starts_with("Tickscope "));
  expect_refused("info ball.json --nonsense", "--nonsense");
}

TEST_F(Usage, TheManualNamesEveryFlag) {
  const std::string manual =
      read_all(std::filesystem::path(TICKSCOPE_SOURCE_DIR) / "docs/reference/commands.md");
  for (const std::string name : {"record", "info", "state", "verify", "diff", "convert"}) {
    const std::string help = output(name + " --help");
    for (std::size_t at = help.find("--"); at != std::string::npos; at = help.find("--", at + 2)) {
      const std::string flag = help.substr(at, help.find_first_of(" \n", at) - at);
      EXPECT_TRUE(contains(manual, flag)) << name << " " << flag;
    }
  }
}

TEST_F(Usage, ABadValueIsNamedWithItsFlag) {
  const std::string record = "record ball.json -o a.tickrec ";
  for (const char* ticks : {"-1", "1.5", "1e3", "ten", "''", "99999999999999999999"})
    expect_refused(record + "--ticks " + ticks, "--ticks");
  expect_refused(record + "--ticks 1 --loss 5", "--loss: expected a number from 0 to 1");
  expect_refused(record + "--ticks 1 --offset-ms nan", "--offset-ms");
  for (const char* parts : {"head,", ",head", "head,,body"})
    expect_refused(record + "--ticks 1 --parts " + parts, "--parts: expected names");
  expect_refused(record + "--ticks 1 --time soon", "view, full-rtt, half-rtt, none");
  expect_refused(record + "--ticks 1 --rtt-ms 100", "--rtt-ms: the sandbox game has no network link");
  expect_refused("record ball.json -o a.txt --ticks 1", "a.txt: a recording's name must end in");
  expect_refused("record ball.json -o no/a.jsonl --ticks 1", "no/a.jsonl: cannot write");
  expect_refused("record arenna -o a.jsonl --ticks 1", "not a bundled scene (");
  expect_refused("diff a b --tolerance -1", "--tolerance");
  expect_refused("shot a.jsonl", "there is no command \"shot\"");
  EXPECT_EQ(file_count(), 2);
}

TEST_F(Usage, EveryCommandNamesABadFileAndTheCause) {
  succeed("record ball.json -o good.tickrec --ticks 5");
  const std::string header = R"({"type":"header","format":"tickscope","version":1,"tick_hz":60})"
                             "\n";
  folder.put("empty", "");
  folder.put("prose", "Dear sir,\n");
  folder.put("stub", read("good.tickrec").substr(0, 30));
  folder.put("future", R"({"type":"header","format":"tickscope","version":3,"tick_hz":60})");
  folder.put("stranger", header + R"({"type":"frame","tick":0,"bodies":[[7,0,0,0]]})");
  folder.put("frameless", header);
  std::filesystem::create_directory(folder / "folder");
  for (const auto& [file, cause] : {std::pair<std::string, std::string>{"missing.jsonl", "cannot open"},
                                    {"folder", "this folder holds no logs"},
                                    {"empty", "the file is empty"},
                                    {"prose", "line 1: not a scene or a recording"},
                                    {"stub", "byte 16: the header is damaged"},
                                    {"future", "line 1"},
                                    {"stranger", "line 2: there is no body 7"},
                                    {"frameless", "the recording ends before its first frame"}}) {
    for (const char* command :
         {"info $F", "state $F --tick 0", "verify $F", "diff good.tickrec $F", "convert $F b.tickrec"}) {
      std::string arguments = command;
      expect_refused(arguments.replace(arguments.find("$F"), 2, file),
                     std::string(file).append(": ").append(cause));
    }
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "b.tickrec"));
}

TEST_F(Usage, ASceneAndARecordingAreNotTakenForEachOther) {
  succeed("record ball.json -o a.tickrec --ticks 5");
  expect_refused("record a.tickrec -o b.tickrec --ticks 5", "a.tickrec: this is a recording");
  expect_refused("state ball.json --tick 0", "ball.json: this is a scene");
  expect_refused("convert ball.json b.tickrec", "must end in .json");
  expect_refused("convert ball.json b.json --to 5", "need a recording");
  expect_refused("convert a.tickrec b.json", "must end in .tickrec or .jsonl");
}

TEST_F(Usage, AFailureToPrintIsAnError) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP();
  EXPECT_EQ(run("info ball.json --json >/dev/full").status, 2);
}

}  // namespace
}  // namespace tickscope::test
