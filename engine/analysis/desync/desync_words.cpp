#include "engine/analysis/desync/desync_words.h"

#include <fmt/core.h>

#include "engine/platform/text.h"

namespace tickscope::desync_words {

std::string list(const std::vector<std::string>& items) {
  constexpr std::size_t most = 4;
  const std::size_t named = items.size() > most + 1 ? most : items.size();
  std::string text;
  for (std::size_t i = 0; i < named; ++i)
    text.append(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ").append(items[i]);
  return named < items.size() ? fmt::format("{} and {} more", text, items.size() - named) : text;
}

std::string peers(const DesyncReport& report, std::span<const std::size_t> indexes) {
  std::vector<std::string> names;
  for (const std::size_t i : indexes) names.push_back(report.peers[i].name);
  return list(names);
}

std::string count(std::int64_t number, std::string_view noun) {
  if (number == 1) return fmt::format("1 {}", noun);
  if (noun.ends_with('y')) return fmt::format("{} {}ies", number, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}s", number, noun);
}

std::string brief(std::string_view text) { return cut_text(text, 100, "..."); }

std::string subject(const StateName& name) {
  if (name.part == StateName::Part::hash) return "the hash";
  if (name.part == StateName::Part::exists) return brief(name.body_label);
  return name.body ? fmt::format("the {} of {}", brief(name.field), brief(name.body_label))
                   : "the world's " + brief(name.field);
}

std::string value(const StateName& name, const FieldValue& value) {
  if (name.part == StateName::Part::exists) return value == FieldValue(true) ? "there" : "absent";
  if (value != FieldValue()) return brief(field_text(value));
  return name.part == StateName::Part::field ? "null" : "not a number";
}

std::string player(const std::string& name) { return name.empty() ? "the players" : "player " + brief(name); }

std::string by_peer(const DesyncReport& report, const std::vector<std::optional<std::string>>& texts) {
  std::vector<std::pair<std::string, std::vector<std::size_t>>> groups;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (!texts[i]) continue;
    auto group = std::ranges::find(groups, *texts[i], [](const auto& held) { return held.first; });
    if (group == groups.end()) group = groups.insert(group, {*texts[i], {}});
    group->second.push_back(i);
  }
  std::vector<std::string> parts;
  parts.reserve(groups.size());
  for (const auto& [text, holders] : groups) parts.push_back(text + " on " + peers(report, holders));
  return parts.size() == 2 ? parts[0] + ", but " + parts[1] : list(parts);
}

}  // namespace tickscope::desync_words
