// Capsules and rounded shapes, through the commands.
#include "tests/app/cli.h"
#include "tests/support/picture.h"

namespace tickscope::test {
namespace {

class RoundedShapes : public Cli {
 protected:
  /// Body 2 has the shape, and stands 10 m to the right of body 1.
  void capture(const std::string& name, const std::string& shape, const std::string& more = "",
               int version = 2) const {
    folder.put(name, R"({"type":"header","format":"tickscope","tick_hz":60,"version":)" +
                         std::to_string(version) +
                         R"(}
{"type":"spawn","tick":0,"id":1,"kind":"dynamic","shapes":[{"circle":0.1}]}
{"type":"spawn","tick":0,"id":2,"kind":"dynamic","shapes":[)" +
                         shape + R"(]}
{"type":"frame","tick":0,"bodies":[[1,0,0],[2,10,0]]}
)" + more);
  }
  static constexpr const char* capsule = R"({"capsule":[[0,-1],[0,1]],"radius":0.5})";
};

TEST_F(RoundedShapes, SurviveBothEncodingsInBothVersions) {
  for (const int version : {1, 2}) {
    for (const std::string shape : {R"({"capsule":[[0,1],[0,1]],"radius":0.5,"part":"head"})",
                                    R"({"rounded_box":[2,0],"radius":0.25,"center":[1,0],"angle":0.5})",
                                    R"({"rounded_polygon":[[0,0],[1,0],[0,1]],"radius":0.125})",
                                    R"({"box":[1,1],"capsule":"mine","radius":2})"}) {
      capture("a.jsonl", shape, R"({"type":"reshape","tick":1,"id":1,"shapes":[)" + shape + "]}\n", version);
      ASSERT_EQ(
          shell(R"(rm -f b.* && "$T" convert a.jsonl b.tickrec && "$T" convert b.tickrec b.jsonl)").status,
          0);
      EXPECT_TRUE(contains(read("b.jsonl"), R"("id":1,"shapes":[)" + shape)) << read("b.jsonl");
    }
  }
}

TEST_F(RoundedShapes, ARadiusBesideAPlainKindHasNoEffectAndSaysWhatWould) {
  capture("a.jsonl", R"({"box":[1,1],"radius":20})");
  const Finished found = run("find a.jsonl --body 1 --touches 2 --json");
  EXPECT_EQ(JsonDocument(found.out).root().dump(), "[]");
  EXPECT_TRUE(
      contains(found.err, R"(radius: it has no effect on "box"; to round the shape, write "rounded_box")"))
      << found.err;
  capture("b.jsonl", R"({"rounded_box":[1,1],"radius":9.45})");
  EXPECT_EQ(json("find b.jsonl --body 1 --touches 2").root().size(), 1U);
}

TEST_F(RoundedShapes, WrongOnesAreRefused) {
  for (const auto& [shape, reason] : {
           std::pair{R"({"capsule":[[0,0],[1,0]]})", R"("radius" is missing)"},
           {R"({"capsule":[[0,0],[1,0]],"radius":0})", "a radius above 0"},
           {R"({"capsule":[[0,0]],"radius":1})", "a capsule needs exactly 2 points"},
           {R"({"rounded_box":[1,1],"radius":-1})", "a radius of 0 or more"},
           {R"({"rounded_box":[-1,1],"radius":1})", "a width and a height of 0 or more"},
           {R"({"rounded_box":[1,1],"capsule":[[0,0],[1,0]],"radius":1})", "exactly one of"},
           {R"({"roundedBox":[1,1],"radius":1})", R"(is "roundedBox" meant to be "rounded_box"?)"},
       }) {
    capture("a.jsonl", shape);
    expect_refused("info a.jsonl", reason);
  }
}

TEST_F(RoundedShapes, DiffSeesAnotherRadius) {
  capture("a.jsonl", capsule);
  capture("b.jsonl", R"({"capsule":[[0,-1],[0,1]],"radius":0.6})");
  EXPECT_TRUE(contains(output("diff a.jsonl b.jsonl", 1), "radius"));
}

TEST_F(RoundedShapes, AShotThatOnlyTheShootersFatterCapsuleStopsIsBlamedOnTheShape) {
  capture(
      "a.jsonl", capsule,
      R"({"type":"shot","tick":30,"id":1,"shooter":1,"origin":[0,1.6],"direction":[1,0],"range":50,"rtt_ms":0,)"
      R"("interp_ms":0,"server":{"hit":null,"used_tick":30},"client":{"hit":2,"poses":[[2,10,0]],)"
      R"("shapes":[{"id":2,"shapes":[{"capsule":[[0,-1],[0,1]],"radius":0.7}]}]}})"
      "\n");
  const JsonDocument shots = json("shots a.jsonl");
  EXPECT_EQ(shots.root()[0].get("cause").text(), "shape");
  EXPECT_TRUE(contains(shots.root()[0].get("explanation").text(), "10 cm")) << shots.root().dump();
}

TEST_F(RoundedShapes, AreDrawnWithTheirRounding) {
  constexpr unsigned inside = 0x563132;
  // The share of its bounding box that each fills, and that box's width over its height.
  for (const auto& [shape, share, aspect] : {
           std::tuple{R"({"capsule":[[-1,0],[1,0]],"radius":1})", (4 + 3.1416) / 8, 2.0},
           {R"({"rounded_box":[2,2],"radius":1})", (12 + 3.1416) / 16, 1.0},
           {R"({"rounded_polygon":[[0,0],[4,0],[4,1],[1,1],[1,4],[0,4]],"radius":0.5})", 15.73 / 25, 1.0},
       }) {
    folder.put("a.jsonl", R"({"type":"header","format":"tickscope","tick_hz":60,"version":2}
{"type":"spawn","tick":0,"id":1,"kind":"dynamic","team":"red","shapes":[)" +
                              std::string(shape) + "]}\n");
    succeed("render a.jsonl --tick 0 -o a.png");
    const Picture picture(folder / "a.png");
    const Patch fill = picture.find(inside, picture.find_filled(inside), 14);  // The grid shows through.
    EXPECT_NEAR(1.0 * fill.count / fill.width() / fill.height(), share, 0.02) << shape;
    EXPECT_NEAR(1.0 * fill.width() / fill.height(), aspect, 0.03) << shape;
  }
}

}  // namespace
}  // namespace tickscope::test
