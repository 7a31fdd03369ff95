#include "engine/report/csv.h"

#include <fmt/core.h>

#include "engine/format/printable.h"

namespace tickscope {

std::string csv_text(std::string_view text) {
  const std::string shown = printable(text);
  const std::size_t first = shown.find_first_not_of(' ');
  const bool risky =
      first != std::string::npos && std::string_view("=+-@").find(shown[first]) != std::string::npos;
  std::string quoted = risky ? "\"'" : "\"";
  for (const char c : shown) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string series_csv(std::span<const Series> all, const Recording& recording) {
  std::string text = "tick,time_ms";
  std::vector<Tick> ticks;
  for (const Series& series : all) {
    const Plotted& what = series.what();
    text += what.name ? "," + csv_text(*what.name)
                      : fmt::format(",body_{}_{}", what.body, name_of(what.quantity));
    ticks.insert(ticks.end(), series.ticks().begin(), series.ticks().end());
  }
  std::ranges::sort(ticks);
  ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
  for (const Tick tick : ticks) {
    text += fmt::format("\n{},{}", tick, recording.time_ms(tick));
    for (const Series& series : all)
      text += std::isfinite(series.at(tick)) ? fmt::format(",{}", series.at(tick)) : ",";
  }
  return text + "\n";
}

}  // namespace tickscope
