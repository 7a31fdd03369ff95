// Shortcuts on other layouts of keyboard. A number is a key's place, as X counts them.
#include "tests/support/yard.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

void open_with_keyboard(Desktop& desktop, const std::string& layout) {
  desktop.set_keyboard(layout);
  desktop.folder.put("yard.jsonl", yard_log());
  desktop.launch({"yard.jsonl"});
  desktop.wait_idle();
}

void expect_a_mark_at_tick_two(const Desktop& desktop, const std::string& key_m) {
  desktop.key(key_m);
  desktop.wait("M to mark it", includes("marks", "[2,"));
  desktop.point_at("mark text");
  desktop.key("Return");
  wait_until_gone(desktop, "mark text");
}

void expect_select_all_in_a_text_box(const Desktop& desktop, const std::string& key_a) {
  desktop.click("body filter");
  desktop.xdotool({"key", "38", "38", "38"});
  wait_until_gone(desktop, "body 1");
  desktop.xdotool({"key", "ctrl+" + key_a, "BackSpace"});
  desktop.point_at("body 1");
  EXPECT_EQ(desktop.seen().number("selected"), 0);
}

TEST(Keyboard, OnARussianOneTheLettersGoByTheirPlaces) {
  Desktop desktop;
  open_with_keyboard(desktop, "ru");
  desktop.xdotool({"key", "60", "60", "60", "59"});
  desktop.wait("three steps on and one back", equals("tick", 2));
  expect_a_mark_at_tick_two(desktop, "58");
  desktop.key("ctrl+52");
  desktop.wait("Ctrl+Z to take it back", includes("marks", "[]"));
  expect_select_all_in_a_text_box(desktop, "38");
}

TEST(Keyboard, OnAFrenchOneTheyGoByWhatIsPrinted) {
  Desktop desktop;
  open_with_keyboard(desktop, "fr");
  desktop.xdotool({"key", "shift+59", "shift+59", "shift+59", "58"});
  desktop.wait("three full stops and a comma", equals("tick", 2));
  expect_a_mark_at_tick_two(desktop, "47");
  desktop.key("ctrl+10");
  wait_until_gone(desktop, "body filter");
  desktop.key("ctrl+10");
  expect_select_all_in_a_text_box(desktop, "24");
}

}  // namespace
}  // namespace tickscope::test
