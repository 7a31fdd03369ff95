// Reads back the text of a drawn frame from its triangles, so that tests can check what is shown.
#pragma once

#include <imgui.h>

#include <string>

namespace tickscope::ui {

/// In the order of drawing, with one space wherever letters do not follow on from each other. Letters that
/// are cut off or transparent are left out.
std::string drawn_text(const ImDrawData& frame, ImFontAtlas& atlas);

}  // namespace tickscope::ui
