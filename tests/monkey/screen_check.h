// What must be on the screen in any state of the window, however it got there.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <imgui.h>

#include <map>

#include "engine/format/json/value.h"
#include "tests/support/text.h"
#include "ui/render/theme.h"

namespace tickscope::test {

/// Holds the frame that was just drawn against what the window says of its state.
class ScreenCheck {
 public:
  void look(const std::string& state_json) {
    const JsonDocument document(state_json);
    const JsonValue state = document.root();
    const JsonValue widgets = state.get("widgets");
    const std::string& text = state.get("text").text();
    ASSERT_TRUE(has(text, "File Edit View Playback Help")) << text;
    ASSERT_EQ(
        count_vertices([](const ImDrawVert& vertex) { return !std::isfinite(vertex.pos.x + vertex.pos.y); }),
        0);

    // A small window cuts text off.
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    if (!widgets.find("viewport") || !state.find("tick") || window.x < 1280 || window.y < 720) return;
    if (state.get("playing").number() == 0 && widgets.find("tick box") && !widgets.find("typing a tick"))
      note("the playhead's tick", has(text, fmt::format("tick {} ", state.get("tick").dump())));
    for (const JsonValue item : state.get("legend").items()) {
      const std::string& entry = item.text();
      note("the legend", has(text, entry));
      const auto in_world = [&](ImU32 color) { return shows_color(widgets.get("viewport"), color); };
      if (entry == "Dynamic") note("dynamic bodies", in_world(ui::colors().dynamic_body));
      if (entry.starts_with("Server tested")) note("the server's view", in_world(ui::colors().server_tested));
    }
  }

  /// Not every time, since the thing may lie behind the legend, or a box may hold half-typed text.
  void expect_each_mostly_shown() const {
    for (const auto& [what, tally] : tallies_) {
      std::printf("It saw %s %d times of %d.\n", what.c_str(), tally.due - tally.missing, tally.due);
      EXPECT_LE(tally.missing, 30 + tally.due / 2) << what;
    }
  }

  std::size_t kinds_checked() const { return tallies_.size(); }

 private:
  struct Tally {
    int due = 0;
    int missing = 0;
  };

  void note(const std::string& what, bool shown) {
    ++tallies_[what].due;
    tallies_[what].missing += shown ? 0 : 1;
  }

  /// At any opacity. The swatches of the legend and of other panels do not count.
  static bool shows_color(JsonValue viewport, ImU32 color) {
    const ImVec2 low{viewport[0].single(), viewport[1].single()};
    const ImVec2 high{viewport[2].single(), viewport[3].single()};
    return count_vertices([&](const ImDrawVert& vertex) {
             const auto [x, y] = vertex.pos;
             const bool in_viewport = x > low.x && x < high.x && y > low.y && y < high.y;
             const bool in_legend = x > high.x - 400 && y > high.y - 200;
             return (vertex.col | IM_COL32_A_MASK) == color && in_viewport && !in_legend;
           }) > 0;
  }

  template <class Test>
  static long count_vertices(const Test& test) {
    const ImDrawData& frame = *ImGui::GetDrawData();
    long count = 0;
    for (int i = 0; i < frame.CmdListsCount; ++i)
      count += std::ranges::count_if(frame.CmdLists[i]->VtxBuffer, test);
    return count;
  }

  std::map<std::string, Tally> tallies_;
};

}  // namespace tickscope::test
