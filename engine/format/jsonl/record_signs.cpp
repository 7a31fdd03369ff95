#include "engine/format/jsonl/record_signs.h"

#include "engine/format/json/key_hints.h"
#include "engine/format/json/record_json.h"

namespace tickscope {
namespace {

struct TellingKey {
  constexpr TellingKey(std::string_view type_name, std::string_view its_key)
      : type(word_of(type_name)), key(its_key) {}

  std::uint64_t type;
  std::string_view key;
};

/// The fields by which each type is known. `end`, `rollback` and `confirm` have none.
constexpr auto telling_keys = std::to_array<TellingKey>({
    {"header", "tick_hz"}, {"frame", "bodies"},  {"frame", "hash"},     {"spawn", "id"},
    {"spawn", "shapes"},   {"despawn", "id"},    {"teleport", "id"},    {"reshape", "id"},
    {"reshape", "shapes"}, {"redefine", "id"},   {"joint", "joint"},    {"unjoint", "id"},
    {"input", "actions"},  {"shot", "shooter"},  {"mark", "text"},      {"value", "name"},
    {"value", "value"},    {"send", "to"},       {"send", "key"},       {"receive", "from"},
    {"receive", "key"},    {"fields", "set"},    {"draw", "layer"},     {"draw", "items"},
    {"fire", "shooter"},   {"hit", "shooter"},   {"step", "seq"},       {"step", "state"},
    {"correct", "seq"},    {"correct", "state"}, {"override", "state"},
});

template <class Has>
bool has_telling_key(std::string_view type, const Has& has) {
  const std::uint64_t word = word_of(type);
  return std::ranges::any_of(telling_keys,
                             [&](const TellingKey& row) { return row.type == word && has(row.key); });
}

bool needs_no_field(std::string_view type) {
  return std::ranges::count(telling_keys, word_of(type), &TellingKey::type) == 0;
}

/// The value of `key`, or of a misspelling of it.
std::optional<JsonValue> find_nearly(JsonValue object, std::string_view key) {
  if (const auto exact = object.find(key)) return exact;
  for (const auto& [name, value] : object.members()) {
    if (!name.empty() && nearest_key(name, {&key, 1}).close) return value;
  }
  return std::nullopt;
}

bool has_list(JsonValue object, std::string_view key) {
  const auto value = object.find(key);
  return value && value->is_array();
}

bool has_record_list(JsonValue object) {
  return has_list(object, "bodies") || has_list(object, "shapes") || has_list(object, "actions");
}

bool has_rows(JsonValue object) {
  return has_list(object, "bodies") && object.get("bodies").size() > 0 && object.get("bodies")[0].is_array();
}

bool is_possible_tick(JsonValue tick) {
  return tick.is_number() && tick.number() >= 0 && tick.number() <= static_cast<double>(limits::tick) &&
         tick.number() == std::floor(tick.number());
}

/// Such as {"tick":5,"id":3}, which JavaScript writes for a type that is undefined.
bool lacks_only_a_type(JsonValue object) {
  const auto members = object.members();
  const auto is_ours = [](const auto& member) {
    if (member.first == "bodies") return member.second.is_array();
    return member.first == "tick" || member.first == "time_ms" ||
           std::ranges::count(telling_keys, member.first, &TellingKey::key) > 0;
  };
  return (object.find("id") || object.find("set") || object.find("text")) &&
         std::ranges::all_of(members, is_ours);
}

/// What follows `key:`. The key may be in either kind of quotes, in escaped ones or in none.
std::optional<std::string_view> text_after_key(std::string_view text, std::string_view key) {
  constexpr auto missing = std::string_view::npos;
  for (std::size_t at = text.find(key); at != missing; at = text.find(key, at + 1)) {
    const std::size_t colon = text.find_first_not_of("\"'\\ ", at + key.size());
    const bool whole = at == 0 || std::string_view("\"'{, ").find(text[at - 1]) != missing;
    if (whole && colon != missing && text[colon] == ':')
      return text.substr(std::min(text.find_first_not_of("\\ \t", colon + 1), text.size()));
  }
  return std::nullopt;
}

/// A stack trace quotes the line that was writing a record, such as `log({"type": "frame", "tick": tick})`.
bool is_source_code(std::string_view before, std::optional<std::string_view> tick) {
  const bool in_expression =
      before.ends_with("return") ||
      (!before.empty() && std::string_view("(=,{'`").find(before.back()) != std::string_view::npos);
  return in_expression && !(tick && !tick->empty() && tick->front() >= '0' && tick->front() <= '9');
}

}  // namespace

bool seems_misspelt(JsonValue record, std::string_view type, int version) {
  if (const auto given = record.find("type"); !given || !given->is_text() || is_known_type(type, version))
    return false;
  std::string letters;
  for (const char c : type) {
    if (const char lower = static_cast<char>(c | 0x20); lower >= 'a' && lower <= 'z') letters += lower;
  }
  return is_known_type(letters, version) || is_known_type(letters + 's', version) ||
         (letters.ends_with('s') && is_known_type(letters.substr(0, letters.size() - 1), version)) ||
         has_rows(record) || record.find("actions") || record.find("shapes");
}

bool is_surely_a_record(JsonValue object, int version) {
  const auto type = object.find("type");
  if (!type || !type->is_text() || !object.find("tick")) return false;
  const std::string_view name = type->text();
  return name != "header" && is_known_type(name, version) &&
         (has_telling_key(name, [&](std::string_view key) { return object.find(key).has_value(); }) ||
          needs_no_field(name));
}

Likeness likeness_to_record(JsonValue object, int version) {
  const auto weak_if = [](bool sign) { return sign ? Likeness::weak : Likeness::none; };
  const auto has = [&](std::string_view key) { return object.find(key).has_value(); };
  const auto format = object.find("format");
  const bool says_header =
      format && format->is_text() && format->text() == "tickscope" && (has("version") || has("tick_hz"));
  const auto type = find_nearly(object, "type");
  const auto tick = find_nearly(object, "tick");
  if (!type || !type->is_text()) {
    const bool has_ray = has("shooter") && has("origin") && has("direction") && has("range");
    return weak_if(says_header || has_rows(object) ||
                   (tick && (has_record_list(object) || has_ray || lacks_only_a_type(object))));
  }
  const std::string& name = type->text();
  if (name == "header" && (says_header || has("tick_hz"))) return Likeness::strong;
  if (!is_known_type(name, version)) {
    if (says_header && !tick) return Likeness::weak;
    if (seems_misspelt(object, name, version)) return weak_if(tick || has_record_list(object));
    return weak_if(has("type") && has("tick") && is_possible_tick(*tick));
  }
  const bool told = has_telling_key(name, has);
  if (tick && (told || needs_no_field(name))) return Likeness::strong;
  return weak_if((tick && name != "header") || told || object.members().size() == 1);
}

Likeness likeness_to_record(std::string_view text, std::string_view before, int version) {
  const auto has = [&](std::string_view key) { return text_after_key(text, key).has_value(); };
  const auto tick = text_after_key(text, "tick");
  if (is_source_code(before, tick)) return Likeness::none;
  const auto type = text_after_key(text, "type");
  const std::size_t close = type && type->starts_with('\'')  ? type->find('\'', 1)
                            : type && type->starts_with('"') ? type->find_first_of("\"\\", 1)
                                                             : std::string_view::npos;
  const bool json_keys =
      text.find("\":") != std::string_view::npos || text.find("\" :") != std::string_view::npos;
  const bool starts_as_one = before.empty() && text.starts_with("{\"type\"");
  if (close == std::string_view::npos) {
    // It is cut short in its type or before, as it may well be if its keys are sorted.
    const auto rows = text_after_key(text, "bodies");
    const bool starts_rows = rows && rows->starts_with('[') && (tick || rows->starts_with("[["));
    const bool has_more = tick && (type || has("shapes") || has("actions") || has("shooter"));
    return json_keys && (starts_rows || starts_as_one || has_more) ? Likeness::weak : Likeness::none;
  }
  const std::string_view name = type->substr(1, close - 1);
  if (!is_known_type(name, version))
    return starts_as_one || (json_keys && tick && (before.empty() || has("bodies") || has("shapes")))
               ? Likeness::weak
               : Likeness::none;
  const bool told = has_telling_key(name, has) || (tick && needs_no_field(name));
  if (json_keys) return told ? Likeness::strong : Likeness::weak;
  return told || text.find(',') == std::string_view::npos ? Likeness::weak : Likeness::none;
}

bool lacks_its_start(std::string_view line, int version) {
  const std::string_view start = line.substr(0, line.find('{'));
  if (start.find("\":") == std::string_view::npos) return false;
  if (likeness_to_record(start, "", version) >= (start.starts_with('"') ? Likeness::weak : Likeness::strong))
    return true;
  constexpr std::array keys{"tick", "time_ms", "bodies", "shapes", "shooter", "actions"};
  return line.ends_with('}') && std::ranges::count(line, '}') > std::ranges::count(line, '{') &&
         std::ranges::any_of(keys, [&](const char* key) { return text_after_key(start, key).has_value(); });
}

}  // namespace tickscope
