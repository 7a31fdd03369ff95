// Draws a frame: the grid, bodies, joints, contacts and velocities.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/screens/last_seen.h"
#include "engine/model/outline.h"
#include "ui/render/body_looks.h"
#include "ui/render/canvas.h"

namespace tickscope::ui {

struct Overlays {
  bool grid = true;
  bool names = true;
  bool joints = true;
  bool contacts = true;
  bool velocities = false;
  bool trails = false;
  bool onion_skins = false;
  bool boxes = false;
  bool centres = false;
  bool sleep = false;
  bool legend = true;
};

/// Each one's name in the settings and the View menu, and its shortcut.
struct OverlayInfo {
  const char* label;
  bool Overlays::* flag;
  const char* key = nullptr;
};
inline constexpr std::array<OverlayInfo, 11> overlay_infos{
    {{"Grid", &Overlays::grid, "G"},
     {"Names", &Overlays::names},
     {"Joints", &Overlays::joints},
     {"Contacts", &Overlays::contacts},
     {"Velocities", &Overlays::velocities, "V"},
     {"Trails", &Overlays::trails, "T"},
     {"Onion skins", &Overlays::onion_skins, "Shift+T"},
     {"Bounding boxes", &Overlays::boxes},
     {"Centres of mass", &Overlays::centres},
     {"Sleep", &Overlays::sleep},
     {"Legend", &Overlays::legend}}};

void paint_backdrop(Canvas& canvas, bool grid);
void paint_scale_bar(Canvas& canvas, const Header& header);
/// The bodies in their own colours, and the overlays that are on. Returns which kinds' colours it used.
std::array<bool, 3> paint_frame(Canvas& canvas, const Frame& frame, const Overlays& overlays,
                                BodyLooks* kept = nullptr);
void paint_contacts(Canvas& canvas, std::span<const Contact> contacts);
/// Only the bodies, with those of the scenery listed that the canvas may see.
Frame with_scenery_in_sight(const Canvas& canvas, const Frame& frame);
void paint_outline(Canvas& canvas, const BodyDef& body, const Pose& pose, const Pen& pen);
/// Outlines the bodies of `ghost` that are not just as `frame` has them.
void paint_ghosts(Canvas& canvas, const Frame& ghost, const Frame& frame, const Pen& pen);

/// Its bodies and its kind, and the place where it happened if it is brief.
void paint_glitch(Canvas& canvas, const Frame& frame, const Glitch& glitch);

/// Marks the bodies that are drawn where they last stood.
void paint_last_seen(Canvas& canvas, std::span<const LastSeen> bodies);
void paint_joint_highlight(Canvas& canvas, const Frame& frame, JointId id, ImU32 color);

struct LegendEntry {
  std::string text;
  Pen pen;
  bool round = false;  ///< It stands for a dot or a ring, and not for a line or a body.
};

/// For what a client drew.
inline Pen screen_pen() { return {colors().shooter_saw, 0, 2, true}; }
/// A bar across the top of one of several panes, and a line down its left.
void paint_pane_title(Canvas& canvas, const std::string& title, ImU32 color);

/// In the bottom right corner, or this many pixels above it.
void paint_legend(Canvas& canvas, const std::vector<LegendEntry>& entries, double lift = 0);
/// Its corners, in pixels.
std::pair<Vec2d, Vec2d> legend_box(const Canvas& canvas, const std::vector<LegendEntry>& entries,
                                   double lift = 0);

}  // namespace tickscope::ui
