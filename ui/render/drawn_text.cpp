#include "ui/render/drawn_text.h"

#include <imgui_internal.h>

#include <cmath>
#include <map>
#include <vector>

#include "ui/render/imgui_version.h"

namespace tickscope::ui {

std::string drawn_text(const ImDrawData& frame, ImFontAtlas& atlas) {
  // A letter is four vertices, from its top left, whose places in the atlas tell which it is.
  std::map<std::pair<float, float>, const ImFontGlyph*> glyphs;
  compat::for_each_glyph(atlas, [&](const ImFontGlyph& glyph) {
    if (glyph.Visible != 0) glyphs.emplace(std::pair(glyph.U0, glyph.V0), &glyph);
  });
  std::vector<ImWchar> letters;
  ImVec2 pen;
  for (int list = 0; list < frame.CmdListsCount; ++list) {
    const ImVector<ImDrawVert>& vertices = frame.CmdLists[list]->VtxBuffer;
    for (int i = 0; i + 3 < vertices.Size; ++i) {
      const ImDrawVert& first = vertices[i];
      const ImDrawVert& across = vertices[i + 2];
      if (first.uv.x == across.uv.x || (first.col & IM_COL32_A_MASK) == 0) continue;
      const auto found = glyphs.find({first.uv.x, first.uv.y});
      if (found == glyphs.end() || found->second->U1 != across.uv.x || found->second->V1 != across.uv.y)
        continue;
      const ImFontGlyph& glyph = *found->second;
      const float scale = (across.pos.x - first.pos.x) / (glyph.X1 - glyph.X0);
      const ImVec2 start{first.pos.x - glyph.X0 * scale, first.pos.y - glyph.Y0 * scale};
      if (!letters.empty() && std::hypot(start.x - pen.x, start.y - pen.y) > 1.5F) letters.push_back(' ');
      letters.push_back(static_cast<ImWchar>(glyph.Codepoint));
      pen = {start.x + glyph.AdvanceX * scale, start.y};
    }
  }
  letters.push_back(0);
  std::string text(4 * letters.size(), 0);
  text.resize(ImTextStrToUtf8(text.data(), static_cast<int>(text.size()), letters.data(), nullptr));
  return text;
}

}  // namespace tickscope::ui
