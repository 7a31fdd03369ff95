// A correction's error, input by input.
#include <fmt/core.h>

#include "ui/panels/findings/chart.h"
#include "ui/panels/findings/correction_panels.h"
#include "ui/render/correction_painter.h"

namespace tickscope::ui {

void draw_error_plot(const Context& context, SelectedCorrection& selected) {
  using prediction::Move;
  const prediction::InputTable& table = selected.table;
  // For x or y, the distance says more than either.
  const bool by_distance = (selected.field == "x" || selected.field == "y") && !table.server_path.empty();
  const std::string_view field = by_distance ? std::string_view() : selected.field;
  double worst = 0;
  for (std::size_t i = 0; i < table.lines.size(); ++i) {
    for (const Move move : {Move::first_pass, Move::replay})
      worst = std::max(worst, table.error(i, move, field).value_or(0));
  }

  Chart chart(context, "error", 3);
  context.mark("error plot");
  const double width = chart.size.x / static_cast<double>(table.lines.size());
  const auto left_of = [&](std::size_t line) { return width * static_cast<double>(line); };
  chart.canvas.screen_box({left_of(selected.index()), 0}, {left_of(selected.index() + 1), chart.size.y},
                          {.fill = colors().hovered});
  for (const auto& [move, color] :
       {std::pair{Move::first_pass, colors().shooter_saw}, {Move::replay, replay_pen().line}}) {
    std::optional<Vec2d> last;
    for (std::size_t i = 0; i < table.lines.size(); ++i) {
      const std::optional<double> error = table.error(i, move, field);
      if (!error) continue;
      const double share = *error / std::max({worst, selected.tolerance.most, 1e-12});
      const Vec2d at{left_of(i) + width / 2, chart.size.y - em(0.3F) - share * (chart.size.y - em(0.6F))};
      const Vec2d half{em(0.14F), em(0.14F)};
      if (last) chart.canvas.screen_line(*last, at, {color, 0, 1.5F});
      chart.canvas.screen_box(at - half, at + half, {.fill = color}, 0.14F);
      last = at;
    }
  }
  const auto size_text = [&](double error) {
    return by_distance ? length_text(error, context.workspace().header()) : fmt::format("{:.3g}", error);
  };
  chart.label_ends(
      by_distance ? "Distance from the server" : shortened_text("Error in " + selected.field, em(11)),
      "up to " + size_text(worst));

  const std::optional<Vec2d> mouse = chart.mouse();
  if (!mouse) return;
  const std::size_t line =
      std::min(static_cast<std::size_t>(std::max(mouse->x, 0.0) / width), table.lines.size() - 1);
  std::string lines;
  for (const auto& [move, name] : {std::pair{Move::first_pass, "Predicted"}, {Move::replay, "Replay"}}) {
    if (const auto error = table.error(line, move, field))
      lines += fmt::format("{}: {}\n", name, size_text(*error));
  }
  tooltip(lines + "Click to go to this input.");
  if (chart.clicked) go_to_input(context, static_cast<std::ptrdiff_t>(line));
}

}  // namespace tickscope::ui
