// What a user does again and again in the window, and conditions to wait for.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/window/desktop.h"
#include "tickscope/model/geometry.h"

namespace tickscope::test {

inline auto equals(const char* key, long value) {
  return [key, value](const Seen& now) { return now.number(key) == value; };
}

inline auto reaches(const char* key, long value) {
  return [key, value](const Seen& now) { return now.number(key) >= value; };
}

inline auto holds(const char* key) {
  return [key](const Seen& now) { return now.is(key); };
}

/// For a text, or a list as JSON.
inline auto includes(const char* key, const std::string& part) {
  return [key, part](const Seen& now) {
    const auto value = now.root().find(key);
    return value && value->dump().find(part) != std::string::npos;
  };
}

inline void let_ticks_pass(const Desktop& desktop, long count) {
  desktop.wait("ticks to pass", reaches("tick", desktop.seen().number("tick") + count));
}

/// In live play of the arena.
inline void walk_up_and_fire(const Desktop& desktop) {
  desktop.wait("live play", holds("players_view"));
  desktop.point_at("viewport", 0.6, 0.4);
  desktop.xdotool({"keydown", "w"});
  let_ticks_pass(desktop, 20);
  desktop.xdotool({"keyup", "w", "click", "1"});
  let_ticks_pass(desktop, 90);
}

inline void save_as(const Desktop& desktop, const std::string& name) {
  desktop.key("ctrl+shift+s");
  desktop.choose_file(name);
  desktop.wait("the save", [&](const Seen& now) { return now.is("saved") && now.text("name") == name; });
}

inline void export_as(const Desktop& desktop, const std::string& command, const std::string& name) {
  desktop.click("File");
  desktop.click("menu " + command);
  desktop.choose_file(name);
  const std::string stem = std::filesystem::path(name).stem();
  desktop.wait("the export", [&](const Seen& now) {
    return now.text("message").starts_with("Wrote " + (desktop.folder / stem).string());
  });
}

inline void go_to_tick(const Desktop& desktop, long tick) {
  desktop.key("ctrl+g");
  desktop.wait("the tick box", [](const Seen& now) { return now.shows("typing a tick"); });
  desktop.xdotool({"type", std::to_string(tick)});
  desktop.key("Return");
  desktop.wait("the typed tick", equals("tick", tick));
}

inline void put_mark(const Desktop& desktop, const std::string& text) {
  desktop.key("m");
  desktop.point_at("mark text");
  desktop.xdotool({"type", text});
  desktop.key("Return");
  desktop.wait("the text box to close", [](const Seen& now) { return !now.shows("mark text"); });
}

/// The actions of a recording, one JSON line for each tick that has any.
inline std::vector<std::string> input_lines(const std::filesystem::path& recording) {
  const std::string text = recording.string() + ".inputs.jsonl";
  EXPECT_EQ(run_tickscope({"convert", recording, text, "--inputs-only"}).status, 0);
  std::vector<std::string> lines;
  std::istringstream all(read_all(text));
  for (std::string line; std::getline(all, line);) {
    if (line.starts_with(R"({"type":"input")")) lines.push_back(line);
  }
  return lines;
}

inline bool mentions(const std::vector<std::string>& lines, const std::string& text) {
  return std::ranges::any_of(lines,
                             [&](const std::string& line) { return line.find(text) != std::string::npos; });
}

/// Past the Match panel's verdict, which fills a small window.
inline void scroll_to_what_if(const Desktop& desktop) {
  desktop.point_at("verdict");
  desktop.xdotool({"click", "--repeat", "6", "5"});
  desktop.wait_idle();
}

/// Runs a command by typing into the palette.
inline void ask_for(const Desktop& desktop, const std::string& words) {
  desktop.key("ctrl+p");
  desktop.wait("the palette", [](const Seen& now) { return now.shows("palette query"); });
  desktop.xdotool({"type", words});
  desktop.key("Return");
  desktop.wait("the palette to close", [](const Seen& now) { return !now.shows("palette query"); });
}

inline void wait_to_read(const Desktop& desktop, std::initializer_list<const char*> phrases) {
  for (const char* words : phrases)
    desktop.wait(words, [words](const Seen& now) { return now.reads(words); });
}

inline void drag_in(const Desktop& desktop, const std::string& widget, Vec2d from, Vec2d to) {
  desktop.point_at(widget, from.x, from.y);
  desktop.xdotool({"mousedown", "1"});
  desktop.point_at(widget, to.x, to.y);
  desktop.xdotool({"mouseup", "1"});
}

inline Vec2d pair_at(const Seen& seen, const char* key) {
  return {seen.root().get(key)[0].number(), seen.root().get(key)[1].number()};
}

/// Where a point of the world is, as shares of the viewport.
inline Vec2d in_viewport(const Desktop& desktop, Vec2d point) {
  const Seen now = desktop.wait("a rest", holds("idle"));
  const Vec2d away = point - pair_at(now, "centre");
  return {0.5 + away.x / pair_at(now, "seen").x, 0.5 - away.y / pair_at(now, "seen").y};
}

inline void click_in_world(const Desktop& desktop, Vec2d point, const char* button = "1") {
  const Vec2d at = in_viewport(desktop, point);
  desktop.point_at("viewport", at.x, at.y);
  desktop.xdotool({"click", button});
}

/// Into a box that selects all its text when it is clicked.
inline void enter_in(const Desktop& desktop, const std::string& widget, const std::string& text) {
  desktop.click(widget);
  desktop.xdotool({"type", text});
  desktop.key("Return");
}

inline void wait_until_gone(const Desktop& desktop, const std::string& widget) {
  desktop.wait(widget + " to go", [&](const Seen& now) { return !now.shows(widget); });
}

}  // namespace tickscope::test
