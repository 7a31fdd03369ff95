// One capture, in the forms that loggers write, compress and pipe it.
#include <algorithm>

#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

class LoggerForms : public Cli {
 protected:
  void SetUp() override {
    std::filesystem::copy(data_path("logger-forms"), folder.path(), std::filesystem::copy_options::recursive);
    clean_verdict = verdict_in(run("shots clean.jsonl --json"));
    ASSERT_TRUE(contains(clean_verdict, "denied")) << clean_verdict;
  }
  static std::string verdict_in(const Finished& finished) {
    if (finished.status != 0) return finished.err;
    const JsonDocument rows(finished.out);
    return std::to_string(rows.root().size()) + " " +
           pick(rows.root()[0], {"tick", "outcome", "cause", "used_ms", "requested_ms", "hit"});
  }
  /// Returns the warnings.
  std::string expect_clean_verdict(const std::string& script) const {
    const Finished finished = shell(script + " --json");
    EXPECT_EQ(verdict_in(finished), clean_verdict) << script;
    return finished.err;
  }

  std::string clean_verdict;
};

TEST_F(LoggerForms, EachGivesTheCleanVerdictWithOneWarningAtMostAlsoAsUtf16) {
  const std::map<std::string, std::string> warnings{
      {"same/compressed.jsonl.gz", ""},
      {"same/timestamps.log", "passed over the text around 65 records"},
      {"same/bracketed.log", "passed over the text around 65 records"},
      {"same/banner.log", "passed over 2 lines that hold no record (the first is line 2)"},
      {"same/other-output.log", "passed over 2 lines that hold no record (the first is line 11)"},
      {"same/other-json.log", "passed over 1 line that holds no record (line 11)"},
      {"same/uuids.jsonl", ""},
      {"same/64-bit-ids.jsonl", ""},
      {"same/clock-as-shot-id.jsonl", ""},
      {"same/xy-points.jsonl", ""},
      {"same/rows-as-objects.jsonl", ""},
      {"same/rows-without-angle.jsonl", ""},
      {"same/late-shot.jsonl", "line 66: this record of tick 60 comes after tick 61"},
      {"same/clock-steps-back.jsonl", "line 14: time_ms goes back by 3.333 ms"},
      {"same/despawned-twice.jsonl", "line 67: body 2 has despawned already"},
      {"same/restarted.jsonl", "there are 2 runs; this is the last, from line 31"},
      {"unclear/wrapped.log", "passed over the text around 65 records"}};
  for (const auto& [name, warning] : warnings) {
    for (const std::string& script :
         {"$T shots " + name, "gzip -dcf " + name + " | iconv -t UTF-16 | $T shots -"}) {
      const std::string said = expect_clean_verdict(script);
      EXPECT_TRUE(contains(said, warning)) << script << "\n" << said;
      EXPECT_EQ(std::ranges::count(said, '\n'), warning.empty() ? 0 : 1) << script << "\n" << said;
    }
  }
}

TEST_F(LoggerForms, EachUnclearOneIsRefusedWithItsCause) {
  for (const auto& [name, cause] : std::map<std::string, std::string>{
           {"array.json", "one record a line, with no list around them"},
           {"miss-as-minus-one.jsonl",
            "line 65: server.hit: body -1 was never spawned; write null for a miss"},
           {"three-dimensions.jsonl", "line 65: origin: expected a pair [x, y], since Tickscope is 2D"},
           {"rotated-away-header.jsonl", "if the log was rotated"},
           {"python-repr.log", "line 1, column 2: not valid JSON: JSON's text goes in double quotes"}}) {
    expect_refused("shots unclear/" + name, cause);
    shell("iconv -t UTF-16BE unclear/" + name + " >wide");
    expect_refused("shots wide", cause);
  }
}

TEST_F(LoggerForms, CompressedAndPipedLogsOpenWithNoWarning) {
  for (const char* script :
       {"zstd -q clean.jsonl -o a; $T shots a", "xz <clean.jsonl >b; $T shots b",
        "(head -c 999 clean.jsonl | gzip; tail -c +1000 clean.jsonl | gzip) >c; $T shots c",
        "(head -c 999 clean.jsonl | zstd; tail -c +1000 clean.jsonl | zstd) >d; $T shots d",
        "iconv -t UTF-16 clean.jsonl | gzip >e; $T shots e",
        "$T convert clean.jsonl f.tickrec >&2; gzip f.tickrec; $T shots f.tickrec.gz",
        "cat clean.jsonl | $T shots -", "zstd <clean.jsonl | $T shots -",
        "$T shots - <same/compressed.jsonl.gz", "$T shots - <clean.jsonl"})
    EXPECT_FALSE(contains(expect_clean_verdict(script), "warning")) << script;
  expect_refused("shots - </dev/null", "standard input: the file is empty");
}

TEST_F(LoggerForms, ACompressedLogThatIsCutShortOpensAsIncomplete) {
  for (const std::string packer : {"gzip", "zstd"}) {
    shell("(cat clean.jsonl; seq 200000) | " + packer + " | head -c -100 >cut");
    EXPECT_TRUE(
        contains(expect_clean_verdict("$T shots cut"), "cut: the compressed data is cut short or damaged"));
    EXPECT_EQ(fields("info cut", {"complete"}), "false");
    shell(packer + " <clean.jsonl | head -c 100 >cut");
    expect_refused("info cut", "cut: the compressed data is cut short or damaged");
  }
}

TEST_F(LoggerForms, AnArchiveOrAFileThatUnpacksWithoutEndIsRefused) {
  shell(
      "tar czf logs.tgz clean.jsonl same/uuids.jsonl; (cat clean.jsonl; head -c 100000000 /dev/zero) | zstd "
      ">huge");
  expect_refused("info logs.tgz", "logs.tgz: the file is a zip or tar archive; unpack it first");
  expect_refused("info huge", "huge: it unpacks to more than the limit of 500 times its size");
}

TEST_F(LoggerForms, RunPicksAnEarlierRun) {
  shell(
      "(head -30 clean.jsonl; printf '{\"type\":\"frame\",\"tick\":27,\"bo'; cat clean.jsonl; head -1 "
      "clean.jsonl) >runs");
  EXPECT_EQ(fields("info runs --run 1", {"ticks", "complete"}), "26 false");
  EXPECT_EQ(fields("info same/restarted.jsonl --run 1", {"ticks", "complete"}), "26 true");
  expect_clean_verdict("$T shots runs --run 2");
  expect_refused("info runs", "it is the last of 3 runs, and --run picks another");
  expect_refused("info runs --run 4", "runs: there is no run 4; the file holds 3");
  shell("cat unclear/rotated-away-header.jsonl clean.jsonl >rotated");
  expect_clean_verdict("$T shots rotated");
  expect_clean_verdict("$T shots rotated --run 2");
  expect_refused("info rotated --run 1", "line 1: a recording must start with a header");
}

TEST_F(LoggerForms, AFolderPassesOverAScriptAndAnArchiveThatHoldAHeader) {
  shell("mkdir match; cp same/banner.log match; tar cf match/logs.tar clean.jsonl");
  folder.put("match/server.js", "log({ type: 'header', format: 'tickscope', version: 2, tick_hz: 60 });\n");
  folder.put("match/server.py",
             R"(log({"type": "header", "format": "tickscope", "version": 2, "tick_hz": 60}))");
  expect_clean_verdict("$T shots match");
}

TEST_F(LoggerForms, ASceneWhoseBodiesLookLikeRecordsIsStillAScene) {
  folder.put("level.json", R"({"bodies": [
    {"id": 1, "type": "spawn", "tick": 0, "shapes": [{"circle": 1}]}
    ], "format": "tickscope-scene", "version": 1})");
  succeed("record level.json -o run.tickrec --ticks 2");
}

TEST_F(LoggerForms, InputsMayBeCompressedAndAmongOtherOutput) {
  const std::string input =
      R"({"type":"input","tick":1,"actions":[{"do":"impulse","body":2,"value":[1,0]}]})";
  folder.put(
      "ball.json",
      R"({"format":"tickscope-scene","version":1,"bodies":[{"id":2,"kind":"dynamic","shapes":[{"circle":1}]}]})");
  folder.put("plain", input);
  folder.put("noisy", "starting\n[info] " + input);
  shell("gzip noisy");
  const std::string record = "record ball.json -o run.tickrec --ticks 5";
  EXPECT_EQ(fields(record + " --inputs noisy.gz", {"hash"}), fields(record + " --inputs plain", {"hash"}));
  EXPECT_NE(fields(record, {"hash"}), fields(record + " --inputs plain", {"hash"}));
}

}  // namespace
}  // namespace tickscope::test
