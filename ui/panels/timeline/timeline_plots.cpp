// The timeline's plots: how far apart two compared recordings are, and the numbers that are pinned.
#include <fmt/core.h>

#include "ui/panels/timeline/timeline.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

void Timeline::paint_plot(Canvas& canvas, const Series& series, const Lane& lane,
                          const Workspace& workspace) const {
  const Series::Extent whole = series.extent({scale_.tick_at(scale_.left), scale_.tick_at(scale_.right())});
  const auto y_of = [&](float value) {
    const double share = whole.high > whole.low ? (static_cast<double>(value) - whole.low) /
                                                      (static_cast<double>(whole.high) - whole.low)
                                                : 0.5;
    return lane.bottom - 3 - share * (lane.bottom - lane.top - 9);
  };
  const ImU32 color = colors().teams[(&series - workspace.plots.series().data() + 1) % colors().teams.size()];
  // Each column spans the extremes of its ticks and of the column before, which joins them up.
  for (int column = 0; column < scale_.width; ++column) {
    const double x = scale_.left + column;
    const Series::Extent part =
        series.extent({scale_.tick_at(std::max(x - 1, scale_.left)), scale_.tick_at(x)});
    if (!part.empty())
      canvas.screen_box({x, y_of(part.high)}, {x + 1, y_of(part.low) + 1.5}, {.fill = color});
  }
  const float now = series.at(workspace.playhead.tick());
  const Plotted& what = series.what();
  std::string label =
      fmt::format("{}: {}",
                  shortened_text(what.name.value_or(fmt::format("{} of {}", name_of(what.quantity),
                                                                workspace.shown.frame().label_of(what.body))),
                                 em(24)),
                  std::isnan(now) ? "none" : number_text(now));
  if (!whole.empty()) label += fmt::format("   ({} to {})", number_text(whole.low), number_text(whole.high));
  const Vec2d at{scale_.right() - canvas.text_size(label).x - em(0.5F), lane.top + em(0.15F)};
  canvas.screen_box(at - Vec2d{em(0.2F), 0}, at + canvas.text_size(label) + Vec2d{em(0.2F), 0},
                    {.fill = faded(colors().backdrop, 0.92F)}, 0.2F);
  canvas.screen_text(at, label, colors().text);
}

void Timeline::paint_errors(Canvas& canvas, const Comparer& comparer, const Header& header) const {
  double most = 0;
  const auto seen = [&](const ErrorSample& sample) {
    return scale_.x_of(sample.ticks.last) >= scale_.left && scale_.x_of(sample.ticks.first) <= scale_.right();
  };
  for (const ErrorSample& sample : comparer.errors()) {
    if (seen(sample) && std::isfinite(sample.error)) most = std::max(most, sample.error);
  }
  std::vector<double> columns(static_cast<std::size_t>(scale_.width) + 1);
  for (const ErrorSample& sample : comparer.errors()) {
    if (!seen(sample) || sample.error == 0) continue;
    const auto from = static_cast<std::size_t>(std::max(scale_.x_of(sample.ticks.first) - scale_.left, 0.0));
    const auto to = static_cast<std::size_t>(
        std::clamp(scale_.x_of(sample.ticks.last + 1) - scale_.left, 0.0, scale_.width));
    for (std::size_t i = from; i < std::max(to, from + 1) && i < columns.size(); ++i)
      columns[i] = std::max(columns[i], std::isfinite(sample.error) ? sample.error / most : 1);
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const double x = scale_.left + static_cast<double>(i);
    if (columns[i] > 0)
      canvas.screen_box({x, errors_.bottom - 2 - columns[i] * (errors_.bottom - errors_.top - 4)},
                        {x + 1, errors_.bottom - 1}, {.fill = faded(colors().compared, 0.6F)});
  }
  if (comparer.result() != nullptr)
    canvas.screen_text({scale_.left + em(0.4F), errors_.top + em(0.1F)},
                       most > 0 ? "up to " + length_text(most, header) + " apart" : "no body is out of place",
                       colors().text);
}

}  // namespace tickscope::ui
