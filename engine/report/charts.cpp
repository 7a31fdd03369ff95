// The report's charts, as inline SVG.
#include <fmt/core.h>

#include "engine/report/html.h"

namespace tickscope::html {
namespace {

constexpr double left = 46;
constexpr double right = 510;
constexpr double top = 28;
constexpr double bottom = 190;

double y_of(double share) { return bottom - (bottom - top) * share; }

std::string label(double x, double y, std::string_view text, std::string_view anchor = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)", x, y, anchor, text);
}

/// Opens a chart whose vertical axis runs from 0 to `most`.
std::string axes(double most, std::string_view unit, std::string_view axis, std::string_view description) {
  std::string svg = fmt::format(R"(<svg viewBox="0 0 520 228" role="img" aria-label="{}">)", description);
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    svg += fmt::format(R"(<line x1="{0}" x2="{1}" y1="{2}" y2="{2}"/>)", left, right, y_of(share));
    svg += label(left - 6, y_of(share) + 4, fmt::format("{:g}{}", most * share, unit), "end");
  }
  return svg + label((left + right) / 2, 224, axis);
}

/// A top for the axis whose quarters are whole and round.
double round_top(double most) {
  for (double decade = 1;; decade *= 10) {
    for (const double step : {4.0, 8.0, 12.0, 20.0}) {
      if (step * decade >= most) return step * decade;
    }
  }
}

std::string bar(std::size_t slot, std::size_t slots, double from, double to, std::string_view kind,
                std::string_view tip) {
  const double pitch = (right - left) / static_cast<double>(slots);
  const double width = std::min(pitch - 3, 72.0);
  return fmt::format(
      R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}</title></rect>)",
      kind, left + pitch * (static_cast<double>(slot) + 0.5) - width / 2, y_of(to), width,
      y_of(from) - y_of(to), tip);
}

double x_of(double slot, std::size_t slots) {
  return left + (right - left) * slot / static_cast<double>(slots);
}

}  // namespace

std::string histogram(std::span<const ShotSummary::Bin> bins, std::string_view axis) {
  std::size_t tallest = 0;
  for (const auto& bin : bins) tallest = std::max(tallest, bin.tally.shots);
  const double most = round_top(static_cast<double>(tallest));
  std::string svg = axes(most, "", axis, "Shots by time error");
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const Tally& tally = bins[i].tally;
    double stacked = 0;
    for (const auto& [kind, count] : {std::pair{"denied", tally.denied},
                                      {"gifted", tally.gifted},
                                      {"agreed", tally.agreed},
                                      {"unknown", tally.shots - tally.known()}}) {
      const double height = static_cast<double>(count) / most;
      if (count > 0)
        svg += bar(i, bins.size(), stacked, stacked + height, kind, fmt::format("{} {}", count, kind));
      stacked += height;
    }
    svg += label(x_of(static_cast<double>(i) + 0.5, bins.size()), bottom + 15,
                 fmt::format("{:g}", (bins[i].from_ms + bins[i].to_ms) / 2));
  }
  double x = left;
  for (const char* kind : {"agreed", "denied", "gifted", "unknown"}) {
    svg += fmt::format(R"(<rect class="{}" x="{}" y="4" width="10" height="10"/>)", kind, x) +
           label(x + 15, 13, kind, "start");
    x += 80;
  }
  return svg + "</svg>";
}

std::string agreement_chart(std::span<const ShotSummary::Bin> bins, std::string_view axis) {
  std::string svg = axes(100, "%", axis, "Agreement by round trip");
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const auto slot = static_cast<double>(i);
    svg += label(x_of(slot, bins.size()), bottom + 15, fmt::format("{:g}", bins[i].from_ms));
    const std::optional<double> share = bins[i].tally.agreement();
    if (!share) continue;
    svg += bar(i, bins.size(), 0, *share, "agreed",
               fmt::format("{} of {}", bins[i].tally.agreed, bins[i].tally.known()));
    svg += label(x_of(slot + 0.5, bins.size()), y_of(*share) - 5, percent_text(share));
  }
  if (!bins.empty()) svg += label(right, bottom + 15, fmt::format("{:g}", bins.back().to_ms));
  return svg + "</svg>";
}

std::string tuning_chart(const Tuning& tuning, double Trial::* measure, std::string_view title) {
  double highest = 0;
  for (const Trial& trial : tuning.trials) {
    if (trial.policy.offset_ms == 0) highest = std::max(highest, 100 * trial.*measure);
  }
  const double most = highest > 40 ? 100 : round_top(highest);
  std::string svg = axes(most, "%", "maximum rewind, ms", title);
  constexpr std::array dashes{"none", "7 4", "2 3", "9 3 2 3"};
  for (std::size_t source = 0; source < dashes.size(); ++source) {
    const auto time = static_cast<TimeSource>(source);
    const std::vector<Trial> curve = curve_of(tuning, time);
    const auto line = [&](const std::string& points) {
      return fmt::format(R"(<polyline class="{}" stroke-dasharray="{}" points="{}"/>)", name_of(time),
                         dashes[source], points);
    };
    std::string points;
    for (std::size_t i = 0; i < curve.size(); ++i) {
      const double x = x_of(static_cast<double>(i) + 0.5, curve.size());
      points += fmt::format("{:.1f},{:.1f} ", x, y_of(100 * curve[i].*measure / most));
      if (source == 0) svg += label(x, bottom + 15, fmt::format("{:g}", curve[i].policy.max_rewind_ms));
    }
    const double x = left + 100 * static_cast<double>(source);
    svg +=
        line(points) + line(fmt::format("{},9 {},9", x, x + 26)) + label(x + 31, 13, name_of(time), "start");
  }
  return svg + "</svg>";
}

}  // namespace tickscope::html
