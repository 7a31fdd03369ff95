#include "ui/render/fonts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "ui/render/letters.h"

namespace tickscope::embedded {
std::string_view text_font();
std::string_view bold_font();
std::string_view mono_font();
std::string_view icon_font();
}  // namespace tickscope::embedded

namespace tickscope::ui {
namespace {

// Latin with its accents, Greek, Cyrillic, Vietnamese, punctuation and arrows.
constexpr std::array<ImWchar, 13> embedded_letters{0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF, 0x2010,
                                                   0x2027, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr std::array<ImWchar, 3> ascii{0x20, 0x7E, 0};
constexpr std::array<ImWchar, 3> symbols{0xF000, 0xF1FF, 0};

/// More than everyday Chinese and Japanese use, and few enough for any GPU's largest texture.
constexpr std::size_t most_borrowed_letters = 6000;

bool among(std::span<const ImWchar> ranges, char32_t letter) {
  for (std::size_t i = 0; ranges[i] != 0; i += 2) {
    if (ranges[i] <= letter && letter <= ranges[i + 1]) return true;
  }
  return false;
}

ImFont* add(ImFontAtlas& atlas, std::string_view bytes, float height, const ImWchar* ranges,
            const ImFontConfig& given = {}) {
  ImFontConfig config = given;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  // ImGui only reads the bytes.
  return atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                    std::round(height), &config, ranges);
}

ImFontConfig merged(int index, float least_width) {
  ImFontConfig config;
  config.MergeMode = true;
  config.FontNo = index;
  config.GlyphMinAdvanceX = least_width;
  return config;
}

}  // namespace

Fonts::Fonts(ImFontAtlas& atlas, float scale) : atlas_(&atlas), scale_(scale) { load(); }

std::string Fonts::drawable(std::string_view written) const {
  if (std::ranges::all_of(written, [](unsigned char byte) { return byte < 0x80; }))
    return std::string(written);
  const std::u32string drawn = in_drawing_order(letters_of(written));
  note_letters(drawn);
  return text_of(drawn);
}

void Fonts::note_letters(std::u32string_view drawn) const {
  for (const char32_t letter : drawn) {
    if (letter > ' ' && !among(embedded_letters, letter) && !among(symbols, letter) &&
        wanted_.size() < most_borrowed_letters)
      wanted_.insert(letter);
  }
}

void Fonts::borrow_letters() {
  borrowed_.clear();
  for (const char32_t letter : wanted_) {
    const SystemFonts::Face* face = system_.face_with(letter);
    if (face == nullptr) continue;
    auto lender = std::ranges::find(borrowed_, face, &Borrowed::face);
    if (lender == borrowed_.end()) lender = borrowed_.insert(lender, {face, {0}});
    lender->ranges.insert(lender->ranges.end() - 1, 2, static_cast<ImWchar>(letter));
  }
  loaded_ = wanted_.size();
}

void Fonts::load() {
  height = std::round(16 * scale_);
  atlas_->Clear();
  borrow_letters();
  const auto with_borrowed = [&](std::string_view bytes, bool with_icons) {
    ImFont* font = add(*atlas_, bytes, height, embedded_letters.data());
    if (with_icons) add(*atlas_, embedded::icon_font(), 13 * scale_, symbols.data(), merged(0, 13 * scale_));
    const float em = height / line_height_em(bytes, 0);
    for (const auto& [face, ranges] : borrowed_)
      add(*atlas_, face->bytes, em * line_height_em(face->bytes, face->index), ranges.data(),
          merged(face->index, 0));
    return font;
  };
  text = with_borrowed(embedded::text_font(), true);
  bold = with_borrowed(embedded::bold_font(), true);
  mono = with_borrowed(embedded::mono_font(), false);
  title = add(*atlas_, embedded::bold_font(), 36 * scale_, ascii.data());
}

}  // namespace tickscope::ui
