#include "engine/format/scene/scene_file.h"

#include <gtest/gtest.h>

#include "engine/platform/output_file.h"
#include "tests/support/files.h"

namespace tickscope {
namespace {

using namespace test;

Scene parsed(const std::string& text) {
  Warnings warnings;
  return read_scene(File::holding("scene", text), warnings);
}

/// Positional on purpose: every field is here, and none holds its default.
Scene scene_with_every_field() {
  const std::array pair{Vec2{0.1F, -0.2F}, Vec2{1e-7F, 123456.79F}};
  const Shape chain{ShapeKind::chain,
                    {},
                    0,
                    {{0, 0}, {1, 0}, {1.0F / 3, 1}},
                    {1, 2},
                    0.3F,
                    true,
                    false,
                    pair,
                    0.02F,
                    "rim",
                    "head",
                    2,
                    0.7F,
                    0.1F,
                    3,
                    true,
                    {4, 5, -6, R"("a":1)"},
                    R"("b":2)"};
  const std::vector shapes{chain, Shape::box({1, 2}), Shape::circle(0.1F), Shape::polygon(chain.points),
                           Shape{.kind = ShapeKind::edge, .points = {pair[0], pair[1]}}};
  const BodyDef body{BodyId{UINT32_MAX},
                     "ящик \"1\"",
                     BodyKind::kinematic,
                     {1, 2},
                     3,
                     {4, 5},
                     6,
                     7,
                     8,
                     9,
                     true,
                     true,
                     false,
                     false,
                     false,
                     false,
                     {"2", true},
                     Mass{2, {1, 0}, 5},
                     shapes,
                     R"("c":[3])"};
  const JointDef joint{JointId{7},
                       JointType::gear,
                       "cog",
                       {BodyId{1}, BodyId{2}},
                       false,
                       pair[0],
                       pair,
                       pair,
                       pair[0],
                       pair[1],
                       1,
                       std::array{-1.0F, 2.0F},
                       false,
                       3,
                       4,
                       false,
                       5,
                       6,
                       7,
                       8,
                       9,
                       10,
                       11,
                       pair,
                       std::array{1.0F, 2.0F},
                       12,
                       std::array{JointId{1}, JointId{2}},
                       pair[0],
                       pair[1],
                       13,
                       14,
                       0.5F,
                       R"("d":4)"};
  return {"all",
          59.94,
          {1, 2},
          3,
          4,
          false,
          false,
          false,
          true,
          false,
          {"arena", 2, Params().set("bots", 3.0).set("mode", std::string("duel"))},
          UINT64_MAX,
          {TimeSource::half_rtt, 1, 2, 3, -4},
          {body, {.team = {"2"}}},
          {joint, {}},
          R"("e":"x")"};
}

TEST(SceneFile, EveryFieldRoundTrips) {
  const Scene scene = scene_with_every_field();
  EXPECT_TRUE(parsed(scene_text(scene)) == scene) << scene_text(scene);
  EXPECT_TRUE(std::signbit(parsed(scene_text({.bodies = {{.angle = -0.0F}}})).bodies[0].angle));
}

TEST(SceneFile, TheManualNamesEveryField) {
  const std::string text = scene_text(scene_with_every_field());
  const std::string manual = read_all(TICKSCOPE_SOURCE_DIR "/docs/reference/scene-format.md");
  for (std::size_t end = text.find("\": "); end != std::string::npos; end = text.find("\": ", end + 1)) {
    const std::size_t begin = text.rfind('"', end - 1) + 1;
    const std::string key = text.substr(begin, end - begin);
    EXPECT_TRUE(key.size() == 1 || key == "bots" || key == "mode" ||
                manual.find("`" + key + "`") != std::string::npos)
        << key;
  }
}

TEST(SceneFile, AMisspeltKeyGetsTheNearestKnownOne) {
  Warnings warnings;
  const Scene scene = read_scene(File::holding("scene",
                                               "\xEF\xBB\xBF /* a remark */\r\n"
                                               R"({"format": "tickscope-scene", "version": 1,
    "bodies": [{"id": 1, "shapes": [{"circle": 1, "fricton": 0}]}]} // the end)"),
                                 warnings);
  EXPECT_EQ(scene.bodies.at(0).shapes.at(0).friction, 0.2F);
  EXPECT_EQ(
      warnings,
      Warnings{
          R"(scene: bodies[0].shapes[0].fricton: unknown key, which has no effect; the nearest known one is "friction")"});
}

TEST(SceneFile, ABadOneIsRefusedByItsPlace) {
  const std::string start = R"({"format": "tickscope-scene", "version": 1, "bodies": [)";
  for (
      const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
          {" \n", "the file is empty"},
          {"\x89PNG", "line 1: not a scene or a recording"},
          {read_all(data_path("format2/small.jsonl.gz")).substr(0, 40), "the compressed data is cut short"},
          {"PK\x03\x04", "the file is a zip or tar archive"},
          {start + R"({"id": 1, "shapes": [{"circel": 1}]}]})",
           R"(bodies[0].shapes[0]: a shape needs exactly one of box, circle, polygon, edge, chain, capsule, rounded_box, rounded_polygon; is "circel" meant)"},
          {start + R"({"id": 1, "shapes": [{"circle": null}]}]})",
           R"(bodies[0].shapes[0]: a shape needs exactly one of box, circle, polygon, edge, chain, capsule, rounded_box, rounded_polygon; "circle" is null)"},
          {start + R"(], "seed": -1})", "seed: expected a whole number from 0 to 2^64 - 1"},
          {R"({"type": "header"})", "this is a recording"},
          {R"({"format": "tickscope-scene", "version": 2})", "this scene is version 2"},
          {start + "\n{\"id\" 1}]}", "line 2, column 7: not valid JSON"},
          {start + R"({"id": 1, "kind": "soft"}]})",
           "bodies[0].kind: expected one of static, kinematic, dynamic"},
          {start + R"({"id": 1, "angle": 1e39}]})", "bodies[0].angle: 1e+39 is too large"},
          {start + R"({"id": 1, "shapes": [{"circle": 1, "box": [1, 1]}]}]})",
           "bodies[0].shapes[0]: a shape needs exactly one"},
          {R"({"body": [{"angle": "7FC00000"}]})",
           "body[0].angle: expected a number, or the eight hex digits"},
          {R"({"body": [{}], "joint": [{"type": "weld", "bodyA": 0, "bodyB": 1}]})",
           "joint[0].bodyB: expected a whole number"}}) {
    const std::string found = error_of([file = text] { parsed(file); });
    EXPECT_TRUE(found.starts_with("scene: " + message)) << found;
  }
}

TEST(Rube, ASmallExportImports) {
  const Scene scene = parsed(read_all(data_path("rube-cart.json")));
  EXPECT_EQ(scene.gravity, (Vec2{0, -10}));
  EXPECT_EQ(scene.tick_hz, 50);
  const std::vector<Shape>& ground = scene.bodies.at(0).shapes;
  EXPECT_FALSE(ground.at(0).is_one_sided());
  EXPECT_EQ(ground.at(1).kind, ShapeKind::edge);
  EXPECT_EQ(scene.bodies.at(1).mass, (Mass{3, {}, 2}));
  EXPECT_EQ(scene.bodies.at(1).shapes.at(0).filter, (Filter{1, 0xFFFF, -1}));
  EXPECT_EQ(scene.joints.at(2).max_length, 2);
  EXPECT_EQ(scene.joints.at(3).type, JointType::gear);
  EXPECT_TRUE(parsed(scene_text(scene)) == scene);
}

TEST(OutputFile, LeavesTheOldFileWholeUntilItIsCommitted) {
  const Scratch scratch;
  const auto path = scratch.put("é b.json", "old");
  Progress progress;
  const auto reading = File::lasting(File::open(path), progress);
  OutputFile(path).file()->append("abandoned");
  EXPECT_EQ(read_all(path), "old");
  write_file(path, "new");
  EXPECT_EQ(read_all(path), "new");
  EXPECT_EQ(reading->read(0, 9), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
  EXPECT_TRUE(error_of([&] {
                File::open(scratch / "gone");
              }).ends_with("gone: cannot open: No such file or directory"));
}

}  // namespace
}  // namespace tickscope
