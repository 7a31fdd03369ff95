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
    ASSERT_EQ(vertices_not_finite(), 0);

    // A small window cuts text off.
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    if (!widgets.find("viewport") || !state.find("tick") || window.x < 1280 || window.y < 720) return;
    if (state.get("playing").number() == 0 && widgets.find("tick box") && !widgets.find("typing a tick"))
      note("the playhead's tick", has(text, fmt::format("tick {} ", state.get("tick").dump())));
    for (const JsonValue item : state.get("legend").items()) {
      const std::string& entry = item.text();
      note("the legend", has(text, entry));
      if (entry == "Dynamic") note("dynamic bodies", in_world(ui::colors().dynamic_body));
      if (entry.starts_with("Server tested")) note("the server's view", in_world(ui::colors().server_tested));
    }
  }

  /// Not every time, since the thing may lie under its own swatch, or a box may hold half-typed text.
  void expect_each_mostly_shown() const {
    for (const auto& [what, tally] : tallies_) {
      std::printf("It saw %s %d times of %d.\n", what.c_str(), tally.due - tally.missing, tally.due);
      EXPECT_LE(tally.missing, 20 + tally.due / 5) << what;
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

  /// At any opacity, and in more of the viewport than the legend's swatch.
  static bool in_world(ImU32 color) {
    float left = FLT_MAX;
    float right = -FLT_MAX;
    const ImDrawData& frame = *ImGui::GetDrawData();
    for (int i = 0; i < frame.CmdListsCount; ++i) {
      if (!has(frame.CmdLists[i]->_OwnerName, "/viewport")) continue;
      for (const ImDrawVert& vertex : frame.CmdLists[i]->VtxBuffer) {
        if ((vertex.col | IM_COL32_A_MASK) != color) continue;
        left = std::min(left, vertex.pos.x);
        right = std::max(right, vertex.pos.x);
      }
    }
    return right - left > 2 * ImGui::GetFontSize();
  }

  static long vertices_not_finite() {
    const auto not_finite = [](const ImDrawVert& vertex) {
      return !std::isfinite(vertex.pos.x + vertex.pos.y);
    };
    const ImDrawData& frame = *ImGui::GetDrawData();
    long count = 0;
    for (int i = 0; i < frame.CmdListsCount; ++i)
      count += std::ranges::count_if(frame.CmdLists[i]->VtxBuffer, not_finite);
    return count;
  }

  std::map<std::string, Tally> tallies_;
};

}  // namespace tickscope::test
