// Every colour in the window and in pictures.
#pragma once

#include <imgui.h>

#include "engine/analysis/shots/verdict.h"

namespace tickscope::ui {

struct Colors {
  ImU32 backdrop, surface, raised, hovered, border;
  ImU32 text, muted, accent, good, warning, bad, gifted;
  // These three mean the same everywhere, and each has its own line style: dashed, solid and filled.
  ImU32 shooter_saw, server_tested, present;
  ImU32 static_body, kinematic_body, dynamic_body;
  ImU32 joint, contact, velocity, asleep, glitch, compared;
  std::array<ImU32, 6> teams;
};

/// Those of this thread's theme. It is dark until `apply_theme`, so pictures always are.
const Colors& colors();

constexpr ImU32 faded(ImU32 color, float opacity) {
  return (color & ~IM_COL32_A_MASK) |
         static_cast<ImU32>(static_cast<float>(color >> IM_COL32_A_SHIFT) * opacity) << IM_COL32_A_SHIFT;
}

ImU32 color_of(Outcome outcome);
/// A hit that counted on another part does not look like a denial.
ImU32 color_of(const Verdict& verdict);
ImU32 color_of(const BodyDef& body);
/// Sets this thread's colours and ImGui's, and ImGui's sizes in multiples of the font's height.
void apply_theme(bool light, float font_height);

}  // namespace tickscope::ui
