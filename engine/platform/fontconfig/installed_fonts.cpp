#include "engine/platform/installed_fonts.h"

#include <fontconfig/fontconfig.h>

namespace tickscope {
namespace {

bool has_letter(FcPattern* font, char32_t letter) {
  FcCharSet* letters = nullptr;
  FcBool colored = FcFalse;
  FcPatternGetBool(font, FC_COLOR, 0, &colored);
  return colored == FcFalse && FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) == FcResultMatch &&
         FcCharSetHasChar(letters, letter) != FcFalse;
}

}  // namespace

struct InstalledFonts::Listing {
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

InstalledFonts::InstalledFonts() : listing_(std::make_unique<Listing>()) {}
InstalledFonts::~InstalledFonts() = default;

int InstalledFonts::count() const { return listing_->fonts ? listing_->fonts->nfont : 0; }

std::optional<InstalledFonts::Font> InstalledFonts::with_letter(int rank, char32_t letter) const {
  FcPattern* font = listing_->fonts->fonts[rank];
  FcChar8* path = nullptr;
  if (!has_letter(font, letter) || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch)
    return std::nullopt;
  int index = 0;
  FcPatternGetInteger(font, FC_INDEX, 0, &index);
  // The index's upper half chooses a weight of a variable font, which ImGui cannot do.
  return Font{reinterpret_cast<const char*>(path), index & 0xFFFF};
}

}  // namespace tickscope
