// The ruler, the lanes of events and the playhead.
#pragma once

#include "ui/model/time_axis.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

class Timeline {
 public:
  /// The height of the ghost's error and of each pinned plot.
  static constexpr float plot_em = 2.6F;

  void draw(const Context& context);

 private:
  struct Lane {
    double top = 0;
    double bottom = 0;
    bool holds(double y) const { return y >= top && y < bottom; }
  };

  struct Bar {
    Vec2d low;
    Vec2d high;
    ImU32 color;
  };

  double x_of(Tick tick, double share = 0) const {
    return std::floor(left_ + (axis_.place_of(tick) + share / axis_.span()) * width_);
  }
  Tick tick_at(double x) const { return axis_.tick_at((x - left_) / width_); }
  /// The first tick that is drawn to the right of this one, so that dense events cost one mark a pixel.
  Tick next_column(Tick tick) const { return std::max(tick + 1, tick_at(x_of(tick) + 1.5)); }
  std::optional<std::size_t> shot_near(const Take& take, double x) const;

  const Glitch* glitch_near(const Take& take, double x) const;
  void lay_out(const Session& session, double height);
  void handle_mouse(const Context& context, Vec2d mouse);
  void describe_hover(const Context& context, Vec2d mouse) const;
  void paint_ruler(Canvas& canvas, const Recording& recording) const;
  void place_events(const Take& take);
  void paint_errors(Canvas& canvas, const Ghost& ghost, const Header& header) const;
  void paint_plot(Canvas& canvas, const Series& series, const Lane& lane, const Session& session) const;
  void paint_glitches(Canvas& canvas, const Take& take) const;
  /// Shades the stretch from what the shooter saw to the arrival. Returns its left and right ends.
  std::pair<double, double> paint_shot_stretch(Canvas& canvas, const ShotFocus& focus,
                                               const Recording& recording) const;
  void paint_flags(Canvas& canvas, Session& session) const;

  TimeAxis axis_;
  std::vector<Bar> bars_;
  /// All that the bars depend on. Placing them takes a search for each column, so it is not done again.
  std::tuple<std::shared_ptr<Take>, int, const Colors*, std::array<double, 4>> placed_for_;
  Tick shown_tick_{};
  double left_ = 0;
  double width_ = 1;
  bool scrubbing_ = false;
  std::optional<Tick> range_from_;
  Lane ruler_, inputs_, shots_, glitches_, marks_, errors_;
  std::vector<Lane> plots_;
};

}  // namespace tickscope::ui
