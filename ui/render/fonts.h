// The embedded fonts, with the icons and the letters of other scripts that are merged into them.
#pragma once

#include <imgui.h>

#include <set>
#include <vector>

#include "ui/render/system_fonts.h"

namespace tickscope::ui {

/// They start with Latin, Greek and Cyrillic. Other letters are added once some text has needed them, since
/// whole scripts would make the atlas too large and too slow to build.
class Fonts {
 public:
  Fonts(ImFontAtlas& atlas, float scale);

  /// What to give ImGui for text that may come from a file. It notes the letters that the atlas lacks.
  std::string drawable(std::string_view written) const;
  void note_letters(std::u32string_view drawn) const;
  bool lack_letters() const { return wanted_.size() > loaded_; }
  /// Fills the atlas anew, with those letters. Call it between frames; the atlas must then be built again.
  void load();
  /// It takes effect at the next `load`.
  void set_scale(float scale) { scale_ = scale; }
  float scale() const { return scale_; }

  // The atlas owns them.
  ImFont* text = nullptr;
  ImFont* bold = nullptr;
  ImFont* mono = nullptr;
  ImFont* title = nullptr;

  float height = 0;  ///< Of all but the title, in pixels.

 private:
  struct Borrowed {
    const SystemFonts::Face* face;
    std::vector<ImWchar> ranges;
  };
  void borrow_letters();

  ImFontAtlas* atlas_;
  float scale_;
  mutable std::set<char32_t> wanted_;
  std::size_t loaded_ = 0;
  SystemFonts system_;
  std::vector<Borrowed> borrowed_;
};

/// Font Awesome 4.
namespace icons {
constexpr const char* play = "\uf04b";
constexpr const char* play_backward = "\uf04a";
constexpr const char* pause = "\uf04c";
constexpr const char* stop = "\uf04d";
constexpr const char* record = "\uf111";
constexpr const char* first = "\uf049";
constexpr const char* last = "\uf050";
constexpr const char* step_back = "\uf048";
constexpr const char* step_forward = "\uf051";
constexpr const char* loop = "\uf01e";
constexpr const char* folder = "\uf07b";
constexpr const char* file = "\uf016";
constexpr const char* up = "\uf062";
constexpr const char* check = "\uf00c";
constexpr const char* close = "\uf00d";
constexpr const char* warning = "\uf071";
constexpr const char* crosshairs = "\uf05b";
constexpr const char* film = "\uf008";
constexpr const char* cubes = "\uf1b3";
constexpr const char* branch = "\uf126";
constexpr const char* eye = "\uf06e";
constexpr const char* trash = "\uf1f8";
constexpr const char* shield = "\uf132";
constexpr const char* expand = "\uf065";
constexpr const char* follow = "\uf03d";
constexpr const char* ruler = "\uf07e";
constexpr const char* opened = "\uf0d7";
constexpr const char* closed = "\uf0da";
constexpr const char* peers = "\uf0c0";
constexpr const char* flip = "\uf0ec";
constexpr const char* hidden = "\uf070";
constexpr const char* fill = "\uf0b2";
constexpr const char* left_panel = "\uf191";
constexpr const char* right_panel = "\uf152";
constexpr const char* bottom_panel = "\uf150";
constexpr const char* pencil = "\uf040";
}  // namespace icons

}  // namespace tickscope::ui
