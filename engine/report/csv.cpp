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

namespace {

std::string series_heading(const Plotted& what, const IdTable& ids) {
  if (what.joint) return csv_text(fmt::format("joint_{}_{}", ids.text(*what.joint), name_of(what.of_joint)));
  if (what.other)
    return csv_text(fmt::format("body_{}_with_{}_{}", ids.text(what.body), ids.text(*what.other),
                                name_of(what.quantity)));
  if (!what.owner()) return csv_text(*what.name);
  const Key id = ids.written(raw(what.body));
  if (what.name) return csv_text(fmt::format("body_{}.{}", id.text, *what.name));
  const std::string heading = fmt::format("body_{}_{}", id.text, name_of(what.quantity));
  return id.is_string ? csv_text(heading) : heading;
}

std::string series_cell(const Series& series, Tick tick) {
  // A quantity is a float, whose digits as a double would be noise.
  if (!series.what().name)
    return std::isfinite(series.at(tick)) ? fmt::format("{}", static_cast<float>(series.at(tick))) : "";
  const FieldValue& value = series.field_at(tick);
  if (const auto* words = std::get_if<std::string>(&value)) return csv_text(*words);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  return value == FieldValue() ? "" : field_text(value);
}

}  // namespace

std::string series_csv(std::span<const Series> all, const Recording& recording,
                       std::optional<TickRange> range) {
  std::string text = "tick,time_ms";
  std::vector<Tick> ticks;
  if (range) ticks.push_back(range->first);
  for (const Series& series : all) {
    text.append(",").append(series_heading(series.what(), recording.ids()));
    std::ranges::copy_if(series.ticks(), std::back_inserter(ticks),
                         [&](Tick tick) { return !range || range->contains(tick); });
  }
  std::ranges::sort(ticks);
  ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
  for (const Tick tick : ticks) {
    text += fmt::format("\n{},{}", tick, recording.time_ms(tick));
    for (const Series& series : all) text.append(",").append(series_cell(series, tick));
  }
  return text + "\n";
}

}  // namespace tickscope
