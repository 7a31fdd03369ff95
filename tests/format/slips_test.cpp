// What a capture or a scene may say, but likely says by mistake.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "engine/format/scene/scene_file.h"
#include "tests/format/tape.h"
#include "tests/support/files.h"

namespace tickscope {
namespace {

using namespace test;

std::string first_lines() {
  return R"({"type":"header","format":"tickscope","version":1,"tick_hz":100}
{"type":"spawn","tick":0,"id":1,"shapes":[{"circle":1}]}
)";
}

std::string shot_with(const std::string& fields) {
  return R"({"type":"shot","tick":1,"id":1,"shooter":1,"origin":[0,0],"direction":[1,0],"range":9,"rtt_ms":0,"interp_ms":0,)" +
         fields + "}\n";
}

void expect_one(const Warnings& warnings, const std::string& part) {
  ASSERT_EQ(warnings.size(), 1U) << part << testing::PrintToString(warnings);
  EXPECT_NE(warnings[0].find(part), std::string::npos) << warnings[0] << "\nwanted: " << part;
}

TEST(Jsonl, AnErrorThatAMisspeltTypeMayExplainNamesIt) {
  const std::string message = error_of([] {
    from_jsonl(first_lines() + R"({"type":"Spawn","tick":0,"id":2}
{"type":"frame","tick":0,"bodies":[[2,0,0,0]]}
{"type":"frame","tick":1,"bodies":[]})");
  });
  EXPECT_NE(message.find(R"(no body 2 at tick 0; also, line 3: records of type "Spawn")"), std::string::npos)
      << message;
}

TEST(Jsonl, ABodyWithNoKindGetsAWarningOnlyIfItMoves) {
  const auto warnings = [](const char* kind, int x) {
    return from_jsonl(first_lines() + R"({"type":"spawn","tick":0,"id":2)" + kind + R"(}
{"type":"frame","tick":0,"bodies":[[2,5,0,0]]}
{"type":"frame","tick":1,"bodies":[[2,)" +
                      std::to_string(x) + ",0,0]]}")
        .warnings;
  };
  EXPECT_TRUE(warnings("", 6).at(0).starts_with(R"(tape: line 3: body 2 moves, but has no "kind")"));
  EXPECT_TRUE(warnings("", 5).empty());
  EXPECT_TRUE(warnings(R"(,"kind":"static")", 6).empty());
}

TEST(Jsonl, AFieldThatLooksMisspeltGetsOneWarningAndAGamesOwnGetsNone) {
  std::string text = first_lines();
  for (const char* id : {"1", "2"}) {
    text +=
        R"({"type":"shot","tick":1,"id":)" + std::string(id) +
        R"(,"shooter":1,"origin":[0,0],"direction":[1,0],"range":9,)"
        R"("rtt_ms":0,"interp_ms":0,"weapon":"bow","damage":3,"clinet":{},"server":{"hit":null,"usedMs":5}})"
        "\n";
  }
  EXPECT_EQ(
      from_jsonl(text).warnings,
      (Warnings{
          R"(tape: line 3: server.usedMs: unknown key, which has no effect; the nearest known one is "used_ms")",
          R"(tape: line 3: clinet: unknown key, which has no effect; the nearest known one is "client")"}));
}

TEST(Jsonl, EachSlipThatWouldChangeAVerdictGetsAWarning) {
  const std::string wall = R"({"type":"spawn","tick":0,"id":2,"kind":"static",)";
  for (const auto& [lines, warning] : std::vector<std::pair<std::string, std::string>>{
           {shot_with(R"("used_ms":5)"),
            R"(used_ms: it has no effect here; it belongs in the shot's "server")"},
           {shot_with(R"("client":{"hit":1,"view_ms":5})"),
            "client.view_ms: it has no effect here; it belongs on"},
           {shot_with(R"("view_time_ms":5)"), R"(the nearest known one is "view_ms")"},
           {shot_with(R"("server":{"hit":1,"rewind_ms":5})"), R"(the nearest known one is "used_ms")"},
           {shot_with(R"("ignore":[7])"), "line 3: ignore: body 7 was never spawned"},
           {shot_with(R"("client":{"hit":1,"absent":[7]})"),
            "line 3: client.absent: body 7 was never spawned"},
           {shot_with(R"("client":{"hit":1},"server":{"hit":null})"),
            R"(line 2: body 1 is hit by only the client on line 3, but has no "kind")"},
           {shot_with(R"("client":{"hit":1,"used_ms":5})"), "line 3: client.used_ms: it has no effect"},
           {R"({"type":"frame","tick":0,"bodies":[],"contacts":[[1,9,0,0,0,1]]})",
            "line 3: contacts: body 9 was never spawned"},
           {wall + R"("skin":"ninja","mask":1})",
            R"(mask: it has no effect here; it belongs in a shape's "filter")"},
           {wall + R"("pos":[1,2]})", R"(the nearest known one is "position")"},
           {wall + R"("sensor":true})", "it belongs in a shape"},
           {wall + R"("shapes":[{"circle":1,"isSensor":true}]})", R"(the nearest known one is "sensor")"},
           {wall + R"("shapes":[{"circle":1,"offset":[0,1]}]})", R"(the nearest known one is "center")"},
           {wall + R"("shapes":[{"circle":1,"mask":1}]})", R"(it belongs in the shape's "filter")"},
           {R"({"type":"joint","tick":0,"joint":{"id":1,"type":"weld","bodies":[1,1]}})",
            "joins body 1 to itself"},
           {R"({"type":"redefine","tick":0,"id":1}
{"type":"frame","tick":1,"bodies":[[1,5,0,0]]})",
            R"(line 3: body 1 moves, but has no "kind")"},
           {R"({"type":"frame","tick":0,"bodies":[[1,0,0,0]]}
{"type":"frame","tick":0,"bodies":[[1,5,0,0]]})",
            "line 4: body 1 has another pose earlier in this tick"}})
    expect_one(from_jsonl(first_lines() + lines).warnings, warning);
}

TEST(Jsonl, AClockInAnotherUnitGetsAWarningAndASlowServerNone) {
  const auto warnings = [](double second_ms) {
    return from_jsonl(first_lines() + fmt::format(R"({{"type":"frame","tick":0,"bodies":[],"time_ms":0}}
{{"type":"frame","tick":100,"bodies":[],"time_ms":{}}})",
                                                  second_ms))
        .warnings;
  };
  for (const double wrong : {0.0, 1.0, 1e6}) expect_one(warnings(wrong), "is it in milliseconds?");
  for (const double right : {100.0, 1000.0, 20'000.0}) EXPECT_EQ(warnings(right), Warnings{});
}

TEST(Jsonl, AClockThatStartsLateGetsAWarning) {
  const auto warnings = [](int first_stamped) {
    std::string text = first_lines();
    for (int tick = 1; tick < 40; ++tick) {
      text += fmt::format(R"({{"type":"frame","tick":{},"bodies":[]{}}})", tick,
                          tick < first_stamped ? "" : fmt::format(R"(,"time_ms":{})", 10 * tick)) +
              "\n";
    }
    return from_jsonl(text).warnings;
  };
  expect_one(warnings(30), "the first time_ms is at tick 30");
  for (const int right : {1, 99}) EXPECT_EQ(warnings(right), Warnings{});
}

TEST(Jsonl, TwoPosesOrTwoSetsOfShapesForABodyInOneSideOfAShotAreRefused) {
  const auto error = [](const std::string& fields) {
    return error_of(
        [&] { from_jsonl(first_lines() + shot_with(R"("server":{"hit":null,)" + fields + "}")); });
  };
  EXPECT_EQ(error(R"("poses":[[1,0,0,0],[1,5,0,0]])"),
            "tape: line 3: server.poses: body 1 is given twice, with different values");
  EXPECT_EQ(error(R"("shapes":[{"id":1,"shapes":[]},{"id":1,"shapes":[{"circle":1}]}])"),
            "tape: line 3: server.shapes: body 1 is given twice, with different values");
  EXPECT_NO_THROW(
      from_jsonl(first_lines() + shot_with(R"("server":{"hit":null,"poses":[[1,5,0,0],[1,5,0,0]]})")));
}

TEST(SceneFile, EachSettingThatWillNotDoWhatItSeemsToGetsAWarning) {
  const auto warnings = [](const std::string& body, const std::string& joint) {
    Warnings found;
    parse_scene(
        R"({"format":"tickscope-scene","version":1,"bodies":[{"id":1},{"id":2,"kind":"dynamic","shapes":[{"circle":1}]},{"id":3)" +
            body +
            R"(}],"joints":[{"type":"revolute","bodies":[1,2]},{"type":"prismatic","bodies":[2,3]},{"type":)" +
            joint + "}]}",
        found);
    return found;
  };
  const std::string weld = R"("weld","bodies":[1,2])";
  const std::string gear = R"("gear","joints":[0,1],"bodies":)";
  EXPECT_EQ(warnings("", gear + "[3,2]"), Warnings{});
  expect_one(warnings(R"(,"velocity":[1,0])", weld), "bodies[2]: it is static");
  expect_one(warnings(R"(,"kind":"dynamic","shapes":[{"circle":1,"density":0}])", weld),
             "bodies[2]: it has no mass");
  expect_one(warnings(R"(,"friction":0)", weld),
             "bodies[2].friction: it has no effect here; it belongs in a shape");
  expect_one(warnings("", weld + R"(,"limit":[0,1])"), R"(joints[2]: "limit" has no effect on a weld joint)");
  expect_one(warnings("", R"("distance","bodies":[1,2],"length":9,"max_length":6)"), "outside its range");
  expect_one(warnings("", R"("weld","bodies":[1,3])"), "joints[2]: neither of its bodies");
  expect_one(warnings("", gear + "[1,2]"), "the second bodies of its two joints");
  expect_one(warnings("", gear + R"([2,3],"ratio":0)"), "ratio of 0");

  Warnings none;
  parse_scene(read_all(data_path("every-joint.json")), none);
  EXPECT_EQ(none, Warnings{});
}

}  // namespace
}  // namespace tickscope
