#include "ui/draw/system_fonts.h"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

#include "engine/io/file.h"
#include "engine/model/error.h"

namespace tickscope::ui {
namespace {

std::optional<stbtt_fontinfo> parsed(std::string_view font, int index) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(font.data());
  constexpr std::size_t least_header = 16;
  const int offset = font.size() < least_header ? -1 : stbtt_GetFontOffsetForIndex(bytes, index);
  stbtt_fontinfo info{};
  return offset >= 0 && stbtt_InitFont(&info, bytes, offset) != 0 ? std::optional(info) : std::nullopt;
}

bool has_letter(FcPattern* font, char32_t letter) {
  FcCharSet* letters = nullptr;
  FcBool colored = FcFalse;
  FcPatternGetBool(font, FC_COLOR, 0, &colored);
  return colored == FcFalse && FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) == FcResultMatch &&
         FcCharSetHasChar(letters, letter) != FcFalse;
}

std::optional<SystemFonts::Face> read_face(FcPattern* font) try {
  FcChar8* path = nullptr;
  int index = 0;
  if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) return std::nullopt;
  FcPatternGetInteger(font, FC_INDEX, 0, &index);
  const auto file = File::open(reinterpret_cast<const char*>(path));
  // The index's upper half chooses a weight of a variable font, which ImGui cannot do.
  SystemFonts::Face face{file->read(0, file->size()), index & 0xFFFF};
  return parsed(face.bytes, face.index) ? std::optional(std::move(face)) : std::nullopt;
} catch (const FileError&) {
  return std::nullopt;  // The next font is tried.
}

}  // namespace

struct SystemFonts::Listing {
  std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts{nullptr, FcFontSetDestroy};

  Listing() {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wish(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wish.get(), FcMatchPattern);
    FcDefaultSubstitute(wish.get());
    FcResult result = FcResultMatch;
    fonts.reset(FcFontSort(nullptr, wish.get(), FcFalse, nullptr, &result));
  }
};

SystemFonts::SystemFonts() = default;
SystemFonts::~SystemFonts() = default;

const SystemFonts::Face* SystemFonts::face_with(char32_t letter) {
  if (!listing_) listing_ = std::make_unique<Listing>();
  const FcFontSet* fonts = listing_->fonts.get();
  for (int i = 0; fonts != nullptr && i < fonts->nfont; ++i) {
    if (!has_letter(fonts->fonts[i], letter)) continue;
    const auto [place, fresh] = faces_.try_emplace(i);
    std::optional<Face>& face = place->second;
    if (fresh) face = read_face(fonts->fonts[i]);
    if (face) return &*face;
  }
  return nullptr;
}

float line_height_em(std::string_view font, int index) {
  const stbtt_fontinfo info = parsed(font, index).value();
  return stbtt_ScaleForMappingEmToPixels(&info, 1) / stbtt_ScaleForPixelHeight(&info, 1);
}

}  // namespace tickscope::ui
