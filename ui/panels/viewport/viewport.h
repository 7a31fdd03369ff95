// The view of the world: its camera, picking, and the tools that act in it.
#pragma once

#include "ui/model/bookmark.h"
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/viewport/play_input.h"
#include "ui/panels/viewport/ruler_tool.h"
#include "ui/panels/viewport/world_picker.h"

namespace tickscope::ui {

class Viewport {
 public:
  void draw(const Context& context);
  /// It takes effect once there is something to frame.
  void frame(Framing framing, const Bounds& region = {}) {
    to_frame_ = framing;
    region_ = region;
  }

  /// Puts the camera where it was left.
  void restore(const PanelState& state) {
    to_frame_ = Framing::none;
    restored_ = state;
  }

  // These are as it was last drawn.
  Bounds seen() const;
  /// Empty until there has been something to frame.
  std::optional<PanelState> camera_state() const;
  /// Whether it is close enough for contact points to be told apart.
  bool shows_contacts() const { return shows_contacts_; }
  const std::vector<LegendEntry>& legend() const { return legend_; }
  std::optional<double> measured() const { return ruler_.measured(); }

 private:
  /// How the view is divided.
  struct Panes {
    std::size_t columns = 1;
    std::size_t rows = 1;
    Vec2d size;                               ///< Of each.
    const FindingView* of_finding = nullptr;  ///< Set if each is one view of the selected finding.
    std::vector<const Screens::Screen*>
        screens{};  ///< Or else the screen in each, with null for the default peer's world.

    ImVec2 corner_of(std::size_t pane, ImVec2 origin) const;
  };

  static Panes panes_for(const Context& context, Vec2d size);
  void update_framing(const Context& context, const Panes& panes);
  void apply_framing(const Context& context, const Panes& panes);
  void frame_each_pane(const Context& context, const FindingView& view);
  void handle_mouse(const Context& context, const Panes& panes, Vec2d mouse);
  Camera camera_of(std::size_t pane) const;
  void paint_panes(const Context& context, const Panes& panes, ImVec2 corner) const;
  void paint_pass(const Context& context, ImVec2 corner, const PassView& pass);
  void paint_screens(const Context& context, const Panes& panes, ImVec2 corner);
  void paint_whole(const Context& context, ImVec2 corner, const std::string& title = {});

  Camera camera_;
  Framing to_frame_ = Framing::everything;
  /// What the camera was last asked to show. It is applied again when the view changes size, until the user
  /// moves it.
  Framing framed_ = Framing::none;
  Bounds region_;
  bool shows_contacts_ = true;
  std::vector<LegendEntry> legend_;
  std::vector<Vec2d> pane_offsets_;  ///< Of each pane's camera from `camera_`, if they differ.
  bool was_split_ = false;
  std::pair<bool, std::optional<BodyId>> selected_;  ///< Whether a finding is, and otherwise which body.
  std::optional<PanelState> restored_;
  double em_ = 1;
  double hint_height_ = 0;
  WorldPicker picker_;
  BodyLooks looks_;
  PlayInput play_input_;
  RulerTool ruler_;
};

}  // namespace tickscope::ui
