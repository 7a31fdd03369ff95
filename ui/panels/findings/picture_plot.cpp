#include "ui/panels/findings/picture_plot.h"

#include <fmt/core.h>

#include "ui/panels/findings/chart.h"

namespace tickscope::ui {
namespace {

/// Each runs from when it was sent, at the top, to when it came. A lost one ends in a cross.
void plot_snapshots(Chart& chart, const PictureExcerpt& excerpt, const std::function<double(double)>& x_of) {
  const double top = chart.size.y - em(1.3F);
  const double foot = chart.size.y - em(0.2F);
  chart.canvas.screen_line({0, top}, {chart.size.x, top}, {colors().border});
  for (const Journey& journey : excerpt.snapshots) {
    const double x = x_of(journey.time_ms());
    const double middle = (top + foot) / 2;
    if (journey.delivery == Delivery::lost) {
      const double arm = em(0.18F);
      for (const double lean : {-arm, arm})
        chart.canvas.screen_line({x - lean, middle - arm}, {x + lean, middle + arm}, {colors().bad, 0, 1.5F});
    } else if (journey.message.is_whole()) {
      chart.canvas.screen_line({x, top}, {x_of(journey.message.received_ms), foot}, {colors().good});
    } else {
      chart.canvas.screen_line({x, middle}, {x, std::isnan(journey.message.sent_ms) ? foot : top},
                               {colors().muted});
    }
  }
}

void plot_key(const PictureExcerpt& excerpt) {
  std::vector<std::pair<const char*, ImU32>> entries{{"Server", colors().server_tested},
                                                     {"Drawn", colors().shooter_saw}};
  for (const auto& [delivery, name, color] : {std::tuple{Delivery::arrived, "Snapshots", colors().good},
                                              {Delivery::lost, "Lost", colors().bad},
                                              {Delivery::unknown, "One end logged", colors().muted}}) {
    if (std::ranges::count(excerpt.snapshots, delivery, &Journey::delivery) > 0)
      entries.emplace_back(name, color);
  }
  for (const auto& [name, color] : entries) {
    if (name != entries[0].first) same_line_if_fits(ImGui::CalcTextSize(name).x);
    text(name, color);
  }
}

}  // namespace

void draw_picture_plot(const Context& context, const PictureExcerpt& excerpt) {
  Workspace& workspace = context.workspace();
  const MatchPeer& server = workspace.current().match->main();
  const bool upright = excerpt.is_upright();
  const auto value_of = [&](const PictureExcerpt::Point& point) { return upright ? point.at.y : point.at.x; };
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const auto* points : {&excerpt.truth, &excerpt.drawn}) {
    for (const PictureExcerpt::Point& point : *points) {
      low = std::min(low, value_of(point));
      high = std::max(high, value_of(point));
    }
  }
  if (low > high) return;
  const double span_ms = excerpt.to_ms - excerpt.from_ms;
  {
    Chart chart(context, "picture", 6.5F);
    context.mark("picture plot");
    const auto x_of = [&](double time_ms) { return (time_ms - excerpt.from_ms) / span_ms * chart.size.x; };
    const double foot = chart.size.y - em(excerpt.snapshots.empty() ? 0.4F : 1.7F);
    const auto place_of = [&](const PictureExcerpt::Point& point) {
      return Vec2d{x_of(point.time_ms),
                   std::lerp(foot, em(0.4F), high > low ? (value_of(point) - low) / (high - low) : 0.5)};
    };
    const double now_x = x_of(server.match_ms(workspace.playhead.tick()));
    chart.canvas.screen_line({now_x, 0}, {now_x, chart.size.y}, {faded(colors().text, 0.5F)});
    if (!excerpt.snapshots.empty()) plot_snapshots(chart, excerpt, x_of);
    for (const auto& [points, color] :
         {std::pair{&excerpt.truth, colors().server_tested}, {&excerpt.drawn, colors().shooter_saw}}) {
      for (std::size_t i = 0; i < points->size(); ++i) {
        const Vec2d at = place_of((*points)[i]);
        if (i > 0 && !(*points)[i].jumped) chart.canvas.screen_line(place_of((*points)[i - 1]), at, {color});
        chart.canvas.screen_box(at - Vec2d{1, 1}, at + Vec2d{1, 1}, {.fill = color});
      }
    }
    chart.label_ends(
        fmt::format("{}, over {}", upright ? "y" : "x", length_text(high - low, workspace.header())),
        fmt::format("in {:.1f} s", span_ms / 1000));
    if (const std::optional<Vec2d> mouse = chart.mouse()) {
      tooltip(excerpt.snapshots.empty()
                  ? "Position against time. Click to go to that moment."
                  : fmt::format(
                        "Position against time. Below it, each \"{}\" message runs from when it was sent to "
                        "when it came.\nClick to go to that moment.",
                        excerpt.snapshot_kind));
      if (chart.clicked)
        workspace.playback.seek(server.tick_at(excerpt.from_ms + mouse->x / chart.size.x * span_ms));
    }
  }
  plot_key(excerpt);
}

}  // namespace tickscope::ui
