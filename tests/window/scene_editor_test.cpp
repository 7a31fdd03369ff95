// Building a scene in the real window.
#include <csignal>

#include "engine/format/scene/scene_file.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(SceneEditor, DrawsMovesDeletesPlaysAndSaves) {
  Desktop desktop;
  desktop.launch();
  desktop.key("ctrl+n");
  desktop.click("tool Box");
  drag_in(desktop, "scene", {0.3, 0.4}, {0.5, 0.5});
  desktop.wait("a box", equals("scene_bodies", 2));
  desktop.key("c");
  drag_in(desktop, "scene", {0.7, 0.3}, {0.75, 0.3});
  desktop.wait("a ball", equals("scene_bodies", 3));
  desktop.key("j");
  drag_in(desktop, "scene", {0.7, 0.3}, {0.4, 0.45});
  desktop.wait("a hinge", equals("scene_joints", 1));
  desktop.key("p");
  for (const Vec2d corner : {Vec2d{0.1, 0.3}, {0.2, 0.3}, {0.15, 0.2}})
    desktop.click("scene", corner.x, corner.y);
  desktop.key("Return");
  desktop.wait("a polygon", equals("scene_bodies", 4));
  desktop.key("Delete");
  desktop.wait("its end", equals("scene_bodies", 3));

  desktop.key("s");
  drag_in(desktop, "scene", {0.35, 0.45}, {0.35, 0.25});
  desktop.click("Edit");
  wait_to_read(desktop, {"Undo moving body 2"});
  desktop.key("Escape");
  wait_until_gone(desktop, "menu undo");
  enter_in(desktop, "setting Friction", "0.9");
  enter_in(desktop, "setting Size", "0, 1");
  desktop.wait("a refusal", includes("message", "The scene is left as it was"));
  desktop.click("dismiss");
  desktop.screenshot("scene-editor");

  desktop.key("F5");
  desktop.wait("play", reaches("tick", 10));
  desktop.key("F4");
  desktop.point_at("scene");
  desktop.key("ctrl+s");
  desktop.choose_file("cart");
  desktop.wait("the save", includes("message", "Saved"));
  EXPECT_EQ(desktop.quit(), 0);

  Warnings warnings;
  const Scene scene = parse_scene(read_all(desktop.folder / "cart.json"), warnings);
  EXPECT_TRUE(warnings.empty());
  ASSERT_EQ(scene.bodies.size(), 3U);
  EXPECT_EQ(scene.bodies[1].shapes[0].friction, 0.9F);
  EXPECT_GT(scene.bodies[1].position.y, scene.bodies[2].position.y) << "the box was moved above the ball";
  EXPECT_EQ(scene.joints.at(0).bodies, (std::array{BodyId{2}, BodyId{3}}));
  EXPECT_EQ(run_tickscope({"record", desktop.folder / "cart.json", "-o", desktop.folder / "cart.tickrec",
                           "--ticks", "10"})
                .status,
            0);
  EXPECT_TRUE(std::filesystem::is_empty(desktop.folder / ".state/tickscope/unsaved"))
      << "a trial run leaves nothing behind";
}

TEST(SceneEditor, SavesItsOwnFileInPlaceAndAsksForANameForAnyOther) {
  Desktop desktop;
  Warnings warnings;
  const std::string typed = R"({"format": "tickscope-scene", "version": 1, "bodies": [
    {"id": 1, "kind": "static", "shapes": [{"box": [4, 1]}]}]})";
  desktop.folder.put("typed.json", typed);
  desktop.folder.put("own.json", scene_text(parse_scene(typed, warnings)));
  const auto add_a_body_and_save = [&](const char* file) {
    desktop.launch({file});
    desktop.click("edit scene");
    desktop.click("body 1");
    desktop.key("ctrl+d");
    desktop.wait("a copy", equals("scene_bodies", 2));
    desktop.key("ctrl+s");
  };
  add_a_body_and_save("own.json");
  desktop.wait("the save", includes("message", "Saved"));
  ASSERT_EQ(desktop.quit(), 0);
  EXPECT_EQ(parse_scene(read_all(desktop.folder / "own.json"), warnings).bodies.size(), 2U);
  EXPECT_TRUE(std::filesystem::is_empty(desktop.folder / ".state/tickscope/unsaved"));

  add_a_body_and_save("typed.json");
  desktop.wait("a question", [](const Seen& now) { return now.shows("file name"); });
  EXPECT_EQ(read_all(desktop.folder / "typed.json"), typed);
}

TEST(SceneEditor, KeepsASceneThatWasNotSavedThroughACrash) {
  Desktop desktop;
  desktop.launch({"sandbox"});
  desktop.click("edit scene");
  const long bodies = desktop.wait("the editor", reaches("scene_bodies", 1)).number("scene_bodies");
  desktop.click("body 2");
  desktop.key("ctrl+d");
  desktop.wait("a copy", equals("scene_bodies", bodies + 1));
  desktop.signal_program(SIGKILL);
  desktop.launch();
  desktop.click("recover 0");
  desktop.wait("the same scene", equals("scene_bodies", bodies + 1));
}

}  // namespace
}  // namespace tickscope::test
