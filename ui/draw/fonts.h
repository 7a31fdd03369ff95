// The embedded fonts, and the icons that are merged into them.
#pragma once

#include <imgui.h>

namespace tickscope::ui {

/// The atlas owns them.
struct Fonts {
  ImFont* text = nullptr;
  ImFont* bold = nullptr;
  ImFont* mono = nullptr;
  ImFont* title = nullptr;

  float height = 0;  ///< Of all but the title, in pixels.

  static Fonts load(ImFontAtlas& atlas, float scale);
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
constexpr const char* flip = "\uf0ec";
}  // namespace icons

}  // namespace tickscope::ui
