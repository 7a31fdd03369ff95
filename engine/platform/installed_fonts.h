// The fonts that are installed, in the order in which the system prefers them.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

namespace tickscope {

class InstalledFonts {
 public:
  struct Font {
    std::filesystem::path file;
    int index = 0;  ///< In its file, which may hold several.
  };

  /// Listing them takes a while.
  InstalledFonts();
  ~InstalledFonts();

  int count() const;
  /// Empty unless the font of this rank has the letter as a plain outline.
  std::optional<Font> with_letter(int rank, char32_t letter) const;

 private:
  struct Listing;
  std::unique_ptr<Listing> listing_;
};

}  // namespace tickscope
