// What every panel is given: the session, and the state of the view that several panels share.
#pragma once

#include <map>

#include "engine/games/catalog.h"
#include "ui/model/session.h"
#include "ui/model/settings.h"
#include "ui/model/shot_filter.h"
#include "ui/render/shot_painter.h"

namespace tickscope::ui {

/// What the window saw of the keyboard since the last frame.
struct Keys {
  std::vector<std::string> pressed;  ///< As shortcuts are written: "Space", "Ctrl+O", "Shift+Left".
  Vec2 move;                         ///< The WASD keys that are down, by their place on the keyboard.
  bool crouch = false;

  bool has(std::string_view key) const { return std::ranges::find(pressed, key) != pressed.end(); }
};

enum class Tool : std::uint8_t { drag, push, box, ball };
enum class Framing : std::uint8_t { none, everything, selection, impact };
enum class FilePurpose : std::uint8_t { open, follow, compare, save, report, clip, animation, csv, cpp };
enum class Tab : std::uint8_t {
  none,
  bodies,
  shots,
  match,
  glitches,
  branches,
  inspector,
  inputs,
  world,
  watches,
  marks
};

struct ViewState {
  const Fonts* fonts = nullptr;  ///< For the widgets that are given no context.
  Settings settings;
  Overlays overlays;
  bool follow_body = false;
  bool measuring = false;
  std::optional<double> measured;
  bool shows_contacts = true;  ///< The viewport is close enough for contact points to be told apart.
  ShotLayers layers;
  bool side_by_side = false;
  Tool tool = Tool::drag;
  ShotFilter shot_filter;
  /// The keyboard and mouse go to the game while live play runs.
  bool playing_hands = false;
  Bounds seen;                        ///< What the viewport shows.
  std::vector<std::string> legend;    ///< What its legend says.
  bool name_mark = false;             ///< A mark was just made, and its text box should take the keyboard.
  std::weak_ptr<Take> doomed_branch;  ///< A second click discards it.
  bool help = false;
  bool quit = false;

  // Requests from one panel to another, which clears them.
  bool palette = false;
  bool type_tick = false;
  std::optional<std::string> copied;
  std::size_t mistyped = 0;  ///< How many numbers a box wanted, when it was given something else.
  Framing framing = Framing::none;
  std::optional<FilePurpose> file_dialog;
  Tab left_tab = Tab::none;
  Tab right_tab = Tab::none;
};

/// Where named widgets were drawn this frame, so that tests of the real window can click on them.
using Landmarks = std::map<std::string, std::pair<ImVec2, ImVec2>>;

struct Context {
  Session& session;
  const Catalog& catalog;
  ViewState& view;
  const Fonts& fonts;
  const Keys& keys;
  Landmarks& landmarks;

  /// Names the widget that was just drawn.
  void mark(const std::string& name) const {
    landmarks[name] = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  }
};

}  // namespace tickscope::ui
