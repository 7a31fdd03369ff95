// Ordinary files in unusual dress, and files that try to be more than text.
#include <fmt/core.h>

#include "engine/model/limits.h"
#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

const std::string header_line = R"({"type":"header","format":"tickscope","version":1,"tick_hz":60})"
                                "\n";

class OddFiles : public Cli {
 protected:
  std::string hash_of_scene(const std::string& bytes) const {
    folder.put("scène à part.json", bytes);
    return fields("record 'scène à part.json' -o 'запись 1.tickrec' --ticks 90", {"hash"});
  }
  static std::string scene_with(const std::string& shape) {
    return R"({"format": "tickscope-scene", "version": 1, "bodies": [
      {"id": 1, "shapes": [)" +
           shape + R"(]},
      {"id": 2, "name": "мяч 球", "kind": "dynamic", "position": [0, 5], "shapes": [{"circle": 0.5}]}]})";
  }
  const std::string cup =
      R"({"polygon": [[-3,0],[3,0],[3,4],[2,4],[2,1],[0.7,1],[-0.7,1],[-2,1],[-2,4],[-3,4]]})";
};

TEST_F(OddFiles, ASceneRunsTheSameHoweverItWasSaved) {
  const std::string scene = scene_with(cup);
  const std::string hash = hash_of_scene(scene);
  EXPECT_EQ(hash_of_scene("\xEF\xBB\xBF// A cup.\n\n/* And a ball. */" + scene + "\n\n"), hash);
  folder.put("plain.json", scene);
  for (const char* filter :
       {"sed 's/$/\\r/'", "iconv -f UTF-8 -t UTF-16", "iconv -f UTF-8 -t UTF-16BE",
        "iconv -f UTF-8 -t UTF-32", "iconv -f UTF-8 -t UTF-32BE", "sed 's/\"id\": 2/\"id\": 2.0/'"})
    EXPECT_EQ(hash_of_scene(shell(std::string(filter) + " <plain.json").out), hash) << filter;
}

TEST_F(OddFiles, AConcavePolygonWoundEitherWayIsSplitAndNotHulled) {
  const std::string reversed =
      R"({"polygon": [[-3,4],[-2,4],[-2,1],[-0.7,1],[0.7,1],[2,1],[2,4],[3,4],[3,0],[-3,0]]})";
  for (const std::string& shape : {cup, reversed}) {
    hash_of_scene(scene_with(shape));
    EXPECT_NEAR(
        json("state 'запись 1.tickrec' --tick 90").root().get("bodies")[1].get("position")[1].number(), 1.5,
        0.02);
  }
}

TEST_F(OddFiles, KeysOfAScenesOwnThatRecordsAlsoUseAreKeptThroughBothEncodings) {
  const std::string own = R"("_type":1,"tick":2,"type":"crate")";
  const std::string body = R"("kind":"dynamic","shapes":[{"box":[1,1]}],)" + own + "}";
  folder.put("level.json",
             R"({"type":"level","format":"tickscope-scene","version":1,"bodies":[{"id":1,)" + body + "]}");
  folder.put("in.jsonl",
             R"({"type":"input","tick":40,"actions":[{"do":"spawn","def":{"id":2,)" + body + "}]}");
  for (const std::string name : {"run.tickrec", "run.jsonl"}) {
    succeed("record level.json --ticks 80 --inputs in.jsonl -o " + name);
    succeed("verify " + name);
    EXPECT_EQ(json("state " + name + " --tick 80").root().get("bodies").size(), 2U);
  }
  succeed("convert run.tickrec again.jsonl");
  EXPECT_EQ(read("again.jsonl"), read("run.jsonl"));
  EXPECT_TRUE(contains(read("run.jsonl"), R"("__type":1,"_tick":2,"_type":"crate")"));
}

TEST_F(OddFiles, ASceneThatIsNestedAsDeeplyAsItMayBeStillReplays) {
  const auto put = [&](std::size_t levels) {
    folder.put("deep.json", R"({"format":"tickscope-scene","version":1,"bodies":[],"own":)" +
                                std::string(levels - 1, '[') + std::string(levels - 1, ']') + "}");
  };
  put(limits::nesting - 1);
  succeed("record deep.json -o deep.tickrec --ticks 2");
  succeed("verify deep.tickrec");
  put(limits::nesting);
  expect_refused("record deep.json -o deep.tickrec --ticks 2", "nested more than 63");
}

TEST_F(OddFiles, ATablesColumnsLineUpInAnyScript) {
  folder.put("names.jsonl", header_line + R"({"type":"spawn","tick":0,"id":1,"name":"狙撃手"}
{"type":"spawn","tick":0,"id":2,"name":"Zoe\u0308"}
{"type":"spawn","tick":0,"id":3,"name":"plain"})");
  const std::string table = output("state names.jsonl --tick 0");
  for (const char* row : {"狙撃手  static", "Zoe\u0308     static", "plain   static"})
    EXPECT_TRUE(contains(table, row)) << table;
}

TEST_F(OddFiles, AGapOfABillionTicksCostsNothingInAnyCommand) {
  folder.put("gap.jsonl",
             header_line + R"({"type":"spawn","tick":0,"id":1,"kind":"dynamic","shapes":[{"circle":1}]}
{"type":"spawn","tick":0,"id":2,"kind":"dynamic","position":[5,0],"shapes":[{"circle":1}]}
{"type":"shot","tick":1000000000,"id":1,"shooter":1,"origin":[0,0],"direction":[1,0],"range":9,"rtt_ms":50,"interp_ms":50,"client":{"hit":2}}
{"type":"frame","tick":2000000000,"bodies":[[2,5,9,0]]})");
  for (const char* command :
       {"info gap.jsonl", "state gap.jsonl --tick 1500000000", "shots gap.jsonl", "tune gap.jsonl",
        "glitches gap.jsonl", "find gap.jsonl --faster-than 1", "convert gap.jsonl gap.tickrec",
        "diff gap.jsonl gap.tickrec", "render gap.tickrec -o gap.png", "report gap.jsonl -o gap.html",
        "convert gap.jsonl clip.jsonl --from 5 --to 1999999999"})
    succeed(command);
  EXPECT_LT(read("gap.tickrec").size(), 2000U);
}

TEST_F(OddFiles, EachLimitIsNamedAndLeavesTheOutputAsItWas) {
  const auto points = [](std::size_t count) {
    std::string list = "[0,0]";
    for (std::size_t i = 1; i < count; ++i) list += fmt::format(",[{},{}]", i, i * i);
    return list;
  };
  const auto spawn = [&](const std::string& shape) {
    return header_line + R"({"type":"spawn","tick":0,"id":1,"shapes":[)" + shape + "]}\n";
  };
  std::string crowd = header_line;
  for (std::size_t id = 0; id <= limits::bodies; ++id)
    crowd += fmt::format(R"({{"type":"spawn","tick":0,"id":{}}})"
                         "\n",
                         id);
  folder.put("out.tickrec", "precious");
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {crowd, "line 500002: more than 500000 bodies"},
           {spawn(R"({"polygon":[)" + points(limits::polygon_points + 1) + "]}"), "at most 2000 points"},
           {spawn(R"({"chain":[)" + points(limits::chain_points + 1) + "]}"), "at most 100000 points"},
           {spawn(R"({"circle":1e39})"), "too large for a 32-bit float"},
           {header_line + std::string(limits::line_bytes + (1 << 20), ' ') + "{}\n",
            "line 2: longer than the limit of 64 MB"},
           {spawn(std::string(70, '[') + std::string(70, ']')), "nested more than 64"}}) {
    folder.put("big.jsonl", text);
    expect_refused("convert big.jsonl out.tickrec", reason);
    EXPECT_EQ(read("out.tickrec"), "precious");
  }
  folder.put("far.json", scene_with(R"({"circle": 1, "center": [2e6, 0]})"));
  expect_refused("record far.json -o out.tickrec --ticks 1",
                 "bodies[0]: shapes[0]: center is beyond the limit");
}

TEST_F(OddFiles, ANameStaysTextInTheTerminalCsvHtmlAndCpp) {
  const std::string name =
      R"("=1+1 %s%n {} <script>alert(1)</script> \u001b[2J */ \" \n#error broke out \\")";
  folder.put("shot.jsonl", header_line + R"({"type":"spawn","tick":0,"id":1,"name":)" + name + R"(}
{"type":"spawn","tick":0,"id":2,"kind":"dynamic","position":[5,3],"name":)" +
                               name + R"(,"shapes":[{"circle":1}]}
{"type":"mark","tick":0,"text":)" +
                               name + R"(}
{"type":"shot","tick":9,"id":1,"shooter":1,"origin":[0,0],"direction":[1,0],"range":9,"rtt_ms":0,"interp_ms":0,"client":{"hit":2}})");
  for (const char* command : {"shots shot.jsonl", "state shot.jsonl --tick 0", "shots shot.jsonl --csv"}) {
    EXPECT_TRUE(contains(output(command), "%s%n {} <script>")) << command;
    EXPECT_FALSE(contains(output(command), "\x1b")) << command;
  }
  EXPECT_TRUE(contains(output("shots shot.jsonl --csv"), "\"'=1+1"));
  succeed("report shot.jsonl -o report.html");
  EXPECT_TRUE(contains(read("report.html"), "&lt;script&gt;alert"));
  EXPECT_FALSE(contains(read("report.html"), "<script>alert"));

  folder.put("named.json", R"({"format":"tickscope-scene","version":1,"name":)" + name +
                               R"(,"bodies":[{"id":1,"name":)" + name +
                               R"(,"kind":"dynamic","shapes":[{"circle":1,"name":)" + name + "}]}]}");
  succeed("record named.json -o named.tickrec --ticks 3");
  succeed("export named.tickrec -o named.cpp");
  const Finished compiled = shell("c++ -fsyntax-only -Werror=comment named.cpp");
  EXPECT_EQ(compiled.status, 0) << compiled.err;
}

}  // namespace
}  // namespace tickscope::test
