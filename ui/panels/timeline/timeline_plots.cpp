// The timeline's plots: how far apart two compared recordings are, and the numbers that are pinned.
#include <fmt/core.h>

#include "ui/panels/field_list.h"
#include "ui/panels/timeline/timeline.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// The same words always get the same colour, and the first few that a field takes each get their own.
ImU32 band_color(const Series& series, const std::string& words) {
  constexpr std::size_t most_looked_at = 64;
  const auto& palette = colors().teams;
  std::vector<std::string_view> earlier;
  for (std::size_t i = 0; i < std::min(series.ticks().size(), most_looked_at); ++i) {
    const auto* other = std::get_if<std::string>(&series.field_at(series.ticks()[i]));
    if (other == nullptr || std::ranges::count(earlier, *other) > 0) continue;
    if (*other == words) return palette[earlier.size()];
    earlier.emplace_back(*other);
    if (earlier.size() == palette.size()) break;
  }
  return palette[std::hash<std::string>()(words) % palette.size()];
}

/// Text has no height, so each value is a band, with its words if they fit.
void paint_text_bands(Canvas& canvas, const Series& series, const Lane& lane, const TimeScale& scale) {
  const std::vector<Tick>& ticks = series.ticks();
  const TickRange seen = scale.ticks();
  for (Tick tick = seen.first; tick <= std::min(seen.last, series.known_to());) {
    const auto after = std::ranges::upper_bound(ticks, tick);
    const Tick end = after != ticks.end() ? *after : series.known_to() + 1;
    if (const auto* words = std::get_if<std::string>(&series.field_at(tick))) {
      const double left = std::max(scale.x_of(tick), scale.left);
      const double right = std::max(std::min(scale.x_of(end), scale.right()) - 1, left + 1);
      const ImU32 color = band_color(series, *words);
      canvas.screen_box({left, lane.top + 4}, {right, lane.bottom - 1}, {.fill = faded(color, 0.3F)});
      canvas.screen_box({left, lane.top + 4}, {left + 1, lane.bottom - 1}, {.fill = color});
      if (const auto room = static_cast<float>(right - left) - em(0.6F); room > em(1))
        canvas.screen_text({left + em(0.3F), lane.bottom - em(1.2F)}, shortened_text(*words, room),
                           colors().text);
    }
    tick = std::max(end, scale.next_column(tick));
  }
}

/// A whole number of the game's may be a seed, in which every digit counts.
std::string plotted_number(double value, const Plotted& what) {
  return what.name && value == std::floor(value) ? field_text(value) : number_text(value);
}

std::string plot_label(const Series& series, const Series::Extent& whole, const Workspace& workspace) {
  const Plotted& what = series.what();
  std::string name = what.name.value_or(name_of(what.quantity));
  if (what.owner()) {
    const BodyDef* body = workspace.shown.frame().def_of(what.body);
    name += " of " + (body != nullptr ? body->label()
                                      : "body " + workspace.current().recording().ids().text(what.body));
  }
  const double number = series.at(workspace.playhead.tick());
  const FieldValue& field = series.field_at(workspace.playhead.tick());
  const bool in_words = std::holds_alternative<std::string>(field) || std::holds_alternative<bool>(field);
  std::string label = fmt::format("{}: {}", shortened_text(name, em(24)),
                                  in_words             ? shortened_text(field_label(field), em(16))
                                  : std::isnan(number) ? "none"
                                                       : plotted_number(number, what));
  if (!whole.empty() && (!what.name || series.has_numbers()))
    label += fmt::format("   ({} to {})", plotted_number(whole.low, what), plotted_number(whole.high, what));
  return label;
}

}  // namespace

void Timeline::paint_plot(Canvas& canvas, const Series& series, const Lane& lane,
                          const Workspace& workspace) const {
  const Series::Extent whole = series.extent({scale_.tick_at(scale_.left), scale_.tick_at(scale_.right())});
  const auto y_of = [&](double value) {
    // Halves, since the distance between two doubles may be more than a double holds.
    const double span = whole.high / 2 - whole.low / 2;
    return lane.bottom - 3 -
           (span > 0 ? (value / 2 - whole.low / 2) / span : 0.5) * (lane.bottom - lane.top - 9);
  };
  if (series.has_text()) paint_text_bands(canvas, series, lane, scale_);
  const ImU32 color = colors().teams[(&series - workspace.plots.series().data() + 1) % colors().teams.size()];
  // Each column spans the extremes of its ticks and of the column before, which joins them up.
  for (int column = 0; column < scale_.width; ++column) {
    const double x = scale_.left + column;
    const Series::Extent part =
        series.extent({scale_.tick_at(std::max(x - 1, scale_.left)), scale_.tick_at(x)});
    if (!part.empty())
      canvas.screen_box({x, y_of(part.high)}, {x + 1, y_of(part.low) + 1.5}, {.fill = color});
  }
  const std::string label = plot_label(series, whole, workspace);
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
