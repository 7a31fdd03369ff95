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
      canvas.screen_box({left, lane.top + 1}, {right, lane.bottom - 1}, {.fill = faded(color, 0.3F)});
      canvas.screen_box({left, lane.top + 1}, {left + 1, lane.bottom - 1}, {.fill = color});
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

std::string plotted_value(const Series& series, std::optional<Tick> tick) {
  if (!tick) return "none";
  const FieldValue& field = series.field_at(*tick);
  if (std::holds_alternative<std::string>(field) || std::holds_alternative<bool>(field))
    return field_label(field);
  return std::isnan(series.at(*tick)) ? "none" : plotted_number(series.at(*tick), series.what());
}

/// Ticks of the timeline, as another log counts them. Empty if it does not cover them.
std::optional<TickRange> in_other_log(TickRange ticks, const Plots::Other& other,
                                      const Workspace& workspace) {
  if (other.peer == nullptr) return ticks;
  const MatchPeer& main = workspace.current().match->main();
  const auto first = other.peer->tick_with(main, ticks.first);
  const auto last = other.peer->tick_with(main, ticks.last);
  return first && last ? std::optional(TickRange{*first, *last}) : std::nullopt;
}

/// Each column spans the extremes of its ticks and of the column before, which joins them up.
std::vector<Series::Extent> plot_columns(const TimeScale& scale,
                                         const std::function<Series::Extent(TickRange)>& extent_of) {
  std::vector<Series::Extent> columns;
  for (int column = 0; column < scale.width; ++column) {
    const double x = scale.left + column;
    columns.push_back(extent_of({scale.tick_at(std::max(x - 1, scale.left)), scale.tick_at(x)}));
  }
  return columns;
}

}  // namespace

Lane Timeline::paint_plot_caption(Canvas& canvas, const Lane& lane,
                                  const std::vector<std::pair<std::string, ImU32>>& pieces) const {
  std::string& whole = captions_.emplace_back(lane, "").second;
  for (const auto& [words, color] : pieces) whole += words;
  // A lane that is squeezed keeps its room for the curve, and has its caption in a tooltip.
  if (lane.bottom - lane.top < em(1.9F)) return {lane.top + 3, lane.bottom};
  double x = scale_.left + em(0.3F);
  for (const auto& [words, color] : pieces) {
    const std::string shown = shortened_text(words, std::max(static_cast<float>(scale_.right() - x), em(3)));
    canvas.screen_text({x, lane.top + 2}, shown, color);
    x += canvas.text_size(shown).x;
  }
  return {lane.top + 2 + em(1.05F), lane.bottom};
}

void Timeline::paint_plot(Canvas& canvas, const Series& series, const Lane& lane,
                          const Workspace& workspace) const {
  const std::optional<Plots::Other> other = workspace.plots.other();
  const Series* beside = workspace.plots.beside(series.what());
  auto own = plot_columns(scale_, [&](TickRange ticks) { return series.extent(ticks); });
  std::vector<Series::Extent> others;
  if (beside != nullptr) {
    others = plot_columns(scale_, [&](TickRange ticks) {
      const auto there = in_other_log(ticks, *other, workspace);
      return there ? beside->extent(*there) : Series::Extent{};
    });
  }
  Series::Extent whole = series.extent(scale_.ticks());
  for (const Series::Extent& part : others) {
    whole.add(part.low);
    whole.add(part.high);
  }

  const Tick now = workspace.playhead.tick();
  const ImU32 color =
      beside != nullptr
          ? colors().text
          : colors().teams[(&series - workspace.plots.series().data() + 1) % colors().teams.size()];
  const ImU32 other_color = other && other->peer != nullptr ? colors().shooter_saw : colors().compared;
  std::vector<std::pair<std::string, ImU32>> caption{
      {fmt::format("{}: {}", workspace.pins.title_of(series.what()), plotted_value(series, now)),
       colors().text}};
  if (!whole.empty() && (!series.what().name || series.has_numbers()))
    caption.emplace_back(fmt::format("   ({} to {})", plotted_number(whole.low, series.what()),
                                     plotted_number(whole.high, series.what())),
                         colors().muted);
  if (beside != nullptr) {
    const auto then = in_other_log({now, now}, *other, workspace);
    caption.emplace_back(
        fmt::format("      {}: {}", other->name,
                    plotted_value(*beside, then ? std::optional(then->first) : std::nullopt)),
        other_color);
  }
  const Lane curve = paint_plot_caption(canvas, lane, caption);

  if (series.has_text()) paint_text_bands(canvas, series, curve, scale_);
  const auto y_of = [&](double value) {
    // Halves, since the distance between two doubles may be more than a double holds.
    const double span = whole.high / 2 - whole.low / 2;
    return curve.bottom - 3 -
           (span > 0 ? (value / 2 - whole.low / 2) / span : 0.5) * (curve.bottom - curve.top - 4);
  };
  const double thick = std::max(em(0.094F), 1.0F);
  // The other's is thicker and lies under, so that both show where they agree.
  for (const auto& [columns, pen, spread] :
       {std::tuple{&others, other_color, thick / 2}, {&own, color, 0.0}}) {
    for (std::size_t i = 0; i < columns->size(); ++i) {
      const Series::Extent& part = (*columns)[i];
      const double x = scale_.left + static_cast<double>(i);
      if (!part.empty())
        canvas.screen_box({x, y_of(part.high) - spread},
                          {x + std::max(thick - 0.5, 1.0), y_of(part.low) + thick + spread}, {.fill = pen});
    }
  }
}

void Timeline::paint_errors(Canvas& canvas, const Comparer& comparer, const Header& header) const {
  double most = 0;
  const auto seen = [&](const ErrorSample& sample) {
    return scale_.x_of(sample.ticks.last) >= scale_.left && scale_.x_of(sample.ticks.first) <= scale_.right();
  };
  for (const ErrorSample& sample : comparer.errors()) {
    if (seen(sample) && std::isfinite(sample.error)) most = std::max(most, sample.error);
  }
  const std::string caption = comparer.result() == nullptr ? ""
                              : most > 0                   ? "up to " + length_text(most, header) + " apart"
                                                           : "no body is out of place";
  const Lane curve = paint_plot_caption(canvas, errors_, {{caption, colors().text}});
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
      canvas.screen_box({x, errors_.bottom - 2 - columns[i] * (curve.bottom - curve.top - 2)},
                        {x + 1, errors_.bottom - 1}, {.fill = faded(colors().compared, 0.6F)});
  }
}

}  // namespace tickscope::ui
