#include "engine/analysis/watches/field_condition.h"

#include <fmt/core.h>

#include <charconv>

#include "tickscope/model/error.h"

namespace tickscope {
namespace {

bool reads_as(const FieldValue& value, const std::string& typed) {
  if (const auto* words = std::get_if<std::string>(&value)) return *words == typed;
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return field_text(value) == typed;
  double parsed = 0;
  const char* end = typed.data() + typed.size();
  const auto [stop, error] = std::from_chars(typed.data(), end, parsed);
  return error == std::errc{} && stop == end && parsed == *number;
}

bool is_number_setting(const FieldLog::Setting& setting) {
  return std::holds_alternative<double>(setting.value);
}

}  // namespace

bool FieldCondition::fires(const FieldValue& previous, const FieldValue& value) const {
  if (previous == value) return false;
  const auto holds = [&](const FieldValue& held) {
    if (test == Test::equals) return reads_as(held, wanted);
    const auto* number = std::get_if<double>(&held);
    return number != nullptr && (test == Test::above ? *number > bound : *number < bound);
  };
  return test == Test::changes || (holds(value) && !holds(previous));
}

std::string FieldCondition::text() const {
  switch (test) {
    case Test::equals: return "becomes " + (wanted.empty() ? "empty" : wanted);
    case Test::above: return "rises above " + field_text(bound);
    case Test::below: return "falls below " + field_text(bound);
    case Test::changes: break;
  }
  return "changes";
}

FieldLog read_field(const Recording& recording, const FieldCondition& condition, std::optional<BodyId> body,
                    bool only_world, Progress& progress) {
  const auto watched = [&](FieldLog::Owner owner) { return body || only_world ? owner == body : true; };
  FieldLog log;
  std::set<std::string> known;
  const auto take = [&](const Note& note) {
    log.add_named(note, condition.name);
    if (const auto* named = std::get_if<NamedValue>(&note); named != nullptr && !body)
      known.insert(named->name);
    if (const auto* fields = std::get_if<Fields>(&note); fields != nullptr && watched(fields->id)) {
      for (const auto& [name, value] : fields->set) known.insert(name);
    }
  };
  recording.read_notes(take, 0, &progress);
  if (!known.contains(condition.name)) {
    const std::string whose = body         ? "body " + recording.ids().text(*body)
                              : only_world ? "the world"
                                           : "the log";
    throw InputError(fmt::format("{}: {}", recording.name(), no_such_field(whose, condition.name, known)));
  }
  if (condition.test < FieldCondition::Test::above) return log;
  for (const auto& [owner, histories] : log.all()) {
    if (watched(owner) && std::ranges::any_of(histories.begin()->second, is_number_setting)) return log;
  }
  throw InputError(fmt::format(R"({}: the field "{}" is never a number, so it is never above or below one)",
                               recording.name(), condition.name));
}

std::string no_such_field(std::string_view whose, std::string_view name, const std::set<std::string>& known) {
  constexpr std::size_t most_offered = 20;
  std::string list;
  std::size_t count = 0;
  for (const std::string& other : known) {
    if (++count > most_offered) break;
    list.append(count > 1 ? ", " : "").append(other);
  }
  if (known.size() > most_offered) list += fmt::format(" and {} more", known.size() - most_offered);
  return fmt::format(R"({} has no field "{}"; it has {})", whose, name, known.empty() ? "none" : list);
}

}  // namespace tickscope
