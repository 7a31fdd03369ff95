#include "ui/render/system_fonts.h"

#include <stb_truetype.h>

#include "engine/platform/file.h"
#include "tickscope/model/error.h"

namespace tickscope::ui {
namespace {

std::optional<stbtt_fontinfo> parsed(std::string_view font, int index) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(font.data());
  constexpr std::size_t least_header = 16;
  const int offset = font.size() < least_header ? -1 : stbtt_GetFontOffsetForIndex(bytes, index);
  stbtt_fontinfo info{};
  return offset >= 0 && stbtt_InitFont(&info, bytes, offset) != 0 ? std::optional(info) : std::nullopt;
}

std::optional<SystemFonts::Face> read_face(const InstalledFonts::Font& font) try {
  const auto file = File::open(font.file);
  SystemFonts::Face face{file->read(0, file->size()), font.index};
  return parsed(face.bytes, face.index) ? std::optional(std::move(face)) : std::nullopt;
} catch (const FileError&) {
  return std::nullopt;  // The next font is tried.
}

}  // namespace

const SystemFonts::Face* SystemFonts::face_with(char32_t letter) {
  if (!installed_) installed_.emplace();
  for (int i = 0; i < installed_->count(); ++i) {
    const auto font = installed_->with_letter(i, letter);
    if (!font) continue;
    const auto [place, fresh] = faces_.try_emplace(i);
    std::optional<Face>& face = place->second;
    if (fresh) face = read_face(*font);
    if (face) return &*face;
  }
  return nullptr;
}

float line_height_em(std::string_view font, int index) {
  const stbtt_fontinfo info = parsed(font, index).value();
  return stbtt_ScaleForMappingEmToPixels(&info, 1) / stbtt_ScaleForPixelHeight(&info, 1);
}

}  // namespace tickscope::ui
