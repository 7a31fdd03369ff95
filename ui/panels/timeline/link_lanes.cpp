// The timeline's plots of a peer's round trip, loss and bytes a second.
#include <fmt/core.h>

#include "ui/panels/timeline/timeline.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

void Timeline::paint_link_plot(Canvas& canvas, const LinkPlot& plot, const Lane& whole_lane,
                               const Workspace& workspace) const {
  const MatchPeer& main = workspace.current().match->main();
  // Each column has the highest of its values, so that a spike shows at any zoom.
  std::vector<double> columns;
  double least = std::numeric_limits<double>::infinity();
  double most = 0;
  double from_ms = time_at(main, scale_, scale_.left);
  for (int column = 1; column <= scale_.width; ++column) {
    const double to_ms = time_at(main, scale_, scale_.left + column);
    double value = plot.at(to_ms);
    for (int step = 1; step < 1000 && from_ms + step * plot.step_ms < to_ms; ++step)
      value = std::fmax(value, plot.at(from_ms + step * plot.step_ms));
    columns.push_back(value);
    least = std::fmin(least, value);
    most = std::fmax(most, value);
    from_ms = to_ms;
  }
  std::string label = fmt::format("{} of {}: ", name_of(plot.figure), plot.peer);
  label += std::isfinite(least)               ? fmt::format("{}   ({} to {})",
                                                            plot.text_of(plot.at(main.match_ms(workspace.playhead.tick()))),
                                                            plot.text_of(least), plot.text_of(most))
           : plot.figure == LinkFigure::bytes ? "no message here has \"bytes\""
                                              : "no messages both ways here";
  const Lane lane = paint_plot_caption(canvas, whole_lane, {{label, colors().text}});
  const ImU32 color = plot.figure == LinkFigure::loss ? colors().bad : colors().accent;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!std::isfinite(columns[i])) continue;
    const double x = scale_.left + static_cast<double>(i);
    const double y =
        lane.bottom - 2 - (most > 0 ? std::max(0.0, columns[i]) / most : 0) * (lane.bottom - lane.top - 3);
    canvas.screen_box({x, y}, {x + 1, lane.bottom - 1}, {.fill = faded(color, 0.18F)});
    canvas.screen_box({x, y}, {x + 1, y + 1.5}, {.fill = color});
  }
}

}  // namespace tickscope::ui
