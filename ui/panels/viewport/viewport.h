// The view of the world: its camera, picking, and the tools that act in it.
#pragma once

#include "ui/panels/findings/finding_view.h"
#include "ui/panels/viewport/play_input.h"
#include "ui/panels/viewport/ruler_tool.h"

namespace tickscope::ui {

class Viewport {
 public:
  void draw(const Context& context);
  /// It takes effect once there is something to frame.
  void frame(Framing framing, const Bounds& region = {}) {
    to_frame_ = framing;
    region_ = region;
  }

  // These are as it was last drawn.
  Bounds seen() const;
  /// Whether it is close enough for contact points to be told apart.
  bool shows_contacts() const { return shows_contacts_; }
  const std::vector<LegendEntry>& legend() const { return legend_; }
  std::optional<double> measured() const { return ruler_.measured(); }

 private:
  /// `covered` is the height of a title bar that lies over the top.
  void update_framing(const Context& context, Vec2d size, double covered);
  void apply_framing(const Context& context);
  /// `under` is the world in which the mouse picks, or null.
  void handle_mouse(const Context& context, Vec2d mouse, const Frame* under);
  void paint_panes(const Context& context, const FindingView& view, ImVec2 corner) const;
  void paint_pass(const Context& context, ImVec2 corner, const PassView& pass);
  void paint_screens(const Context& context, ImVec2 corner, std::size_t columns, std::size_t rows);
  void paint_whole(const Context& context, ImVec2 corner, const std::string& title = {});

  Camera camera_;
  Framing to_frame_ = Framing::everything;
  /// What the camera was last asked to show. It is applied again when the view changes size, until the user
  /// moves it.
  Framing framed_ = Framing::none;
  Bounds region_;
  bool shows_contacts_ = true;
  std::vector<LegendEntry> legend_;
  std::optional<BodyId> hovered_;
  BodyLooks looks_;
  PlayInput play_input_;
  RulerTool ruler_;
};

}  // namespace tickscope::ui
