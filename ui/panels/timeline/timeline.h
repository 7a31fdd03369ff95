// The ruler, the lanes of events and the playhead.
#pragma once

#include "ui/panels/timeline/finding_lane.h"
#include "ui/panels/timeline/peer_lanes.h"
#include "ui/panels/timeline/rollback_lanes.h"

namespace tickscope::ui {

class Timeline {
 public:
  Timeline();

  /// How much height the peers and the plots want, besides that of the usual lanes.
  static float extra_height(const Workspace& workspace);
  void draw(const Context& context);
  /// Empty shows all of it.
  void zoom_to(std::optional<TickRange> ticks);

 private:
  /// A finding under the cursor.
  struct Picked {
    const FindingView* view;
    const FindingSource* source;
    const Finding* finding;
  };

  /// A tick that is named in the ruler.
  struct Flag {
    Tick tick;
    std::string label;
    ImU32 color;
    double left = 0;
    double right = 0;
  };

  void lay_out(const Workspace& workspace, double height);
  void follow_playhead(const Workspace& workspace);
  std::optional<Picked> pick_finding(const Workspace& workspace, Vec2d mouse) const;
  void open_menu(const Context& context, Vec2d mouse) const;
  std::string describe_lane_name(const Workspace& workspace, double y) const;
  void handle_mouse(const Context& context, Vec2d mouse);
  void describe_hover(const Context& context, Vec2d mouse) const;
  void paint_lane_names(Canvas& canvas, const Workspace& workspace) const;
  void paint_ruler(Canvas& canvas, const Recording& recording) const;
  void paint_events(Canvas& canvas, const Workspace& workspace);
  /// The top line of a plot's lane has its caption, in pieces of their own colours. Returns the rest of the
  /// lane.
  Lane paint_plot_caption(Canvas& canvas, const Lane& lane,
                          const std::vector<std::pair<std::string, ImU32>>& pieces) const;
  void paint_errors(Canvas& canvas, const Comparer& comparer, const Header& header) const;
  void paint_plot(Canvas& canvas, const Series& series, const Lane& lane, const Workspace& workspace) const;
  void paint_link_plot(Canvas& canvas, const LinkPlot& plot, const Lane& lane,
                       const Workspace& workspace) const;
  void place_flags(const Canvas& canvas, const Workspace& workspace);
  void paint_shades(Canvas& canvas, const Workspace& workspace) const;
  void paint_flags(const Context& context, Canvas& canvas) const;
  void paint_playhead(Canvas& canvas, const Workspace& workspace) const;

  TimeScale scale_;
  Tick shown_tick_{};
  bool scrubbing_ = false;
  std::optional<Tick> range_from_;
  Lane ruler_, inputs_, marks_, errors_;
  std::vector<FindingLane> finding_lanes_;
  PeerLanes peers_;
  RollbackLanes rollbacks_;
  std::vector<Lane> plots_, link_plots_;
  TickBars input_bars_, mark_bars_;
  std::vector<Flag> flags_;
  mutable std::vector<std::pair<Lane, std::string>> captions_;  ///< As they were last painted.
};

}  // namespace tickscope::ui
