// The fonts that are installed, for the letters that the embedded ones lack.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/platform/installed_fonts.h"

namespace tickscope::ui {

class SystemFonts {
 public:
  struct Face {
    std::string bytes;
    int index = 0;  ///< In its file, which may hold several.
  };

  /// The first in the system's order that has the letter and that ImGui can read, or null. It lives as long
  /// as this object.
  const Face* face_with(char32_t letter);

 private:
  std::optional<InstalledFonts> installed_;  ///< Made at the first request, since most recordings need none.
  std::map<int, std::optional<Face>> faces_;
};

/// From its ascent to its descent, in ems. ImGui sizes a font by that height, which differs between fonts
/// whose letters look equally large.
float line_height_em(std::string_view font, int index);

}  // namespace tickscope::ui
