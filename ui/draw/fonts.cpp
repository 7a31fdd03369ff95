#include "ui/draw/fonts.h"

#include <array>
#include <cmath>
#include <string_view>

namespace tickscope::embedded {
std::string_view text_font();
std::string_view bold_font();
std::string_view mono_font();
std::string_view icon_font();
}  // namespace tickscope::embedded

namespace tickscope::ui {
namespace {

// Latin with its accents, Greek, Cyrillic, Vietnamese, punctuation and arrows.
constexpr std::array<ImWchar, 13> letters{0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF, 0x2010,
                                          0x2027, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr std::array<ImWchar, 3> ascii{0x20, 0x7E, 0};
constexpr std::array<ImWchar, 3> symbols{0xF000, 0xF1FF, 0};

ImFont* add(ImFontAtlas& atlas, std::string_view bytes, float height, const ImWchar* ranges,
            bool merge = false) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.MergeMode = merge;
  config.RasterizerMultiply = 1.15F;
  if (merge) config.GlyphMinAdvanceX = height;
  // ImGui only reads the bytes.
  return atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                    std::round(height), &config, ranges);
}

}  // namespace

Fonts Fonts::load(ImFontAtlas& atlas, float scale) {
  const auto with_icons = [&](std::string_view bytes) {
    add(atlas, bytes, 16 * scale, letters.data());
    return add(atlas, embedded::icon_font(), 13 * scale, symbols.data(), true);
  };
  Fonts fonts{.height = std::round(16 * scale)};
  fonts.text = with_icons(embedded::text_font());
  fonts.bold = with_icons(embedded::bold_font());
  fonts.mono = add(atlas, embedded::mono_font(), 16 * scale, letters.data());
  fonts.title = add(atlas, embedded::bold_font(), 36 * scale, ascii.data());
  return fonts;
}

}  // namespace tickscope::ui
