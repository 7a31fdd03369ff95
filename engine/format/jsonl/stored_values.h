// What the fast readers of a .tickrec's notes share. It includes simdjson, so only their sources include it.
#pragma once

#include <simdjson.h>

#include "engine/model/limits.h"
#include "tickscope/model/fields.h"

namespace tickscope {

using DomValue = simdjson::dom::element;

/// Empty if it is missing or of another type.
template <class T>
std::optional<T> member_as(DomValue json, std::string_view key) {
  T value{};
  return json[key].get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

/// Throws simdjson_error if it is missing.
inline Tick tick_in(DomValue json, std::string_view key) {
  return Tick{std::clamp<std::int64_t>(json[key].get_int64().value(), 0, limits::tick)};
}

/// Empty unless that member is an object.
inline FieldList field_list_in(DomValue json, std::string_view key) {
  FieldList fields;
  const auto object = member_as<simdjson::dom::object>(json, key);
  if (!object) return fields;
  fields.reserve(object->size());
  for (const auto [name, value] : *object) {
    FieldValue& field = fields.emplace_back(name, FieldValue()).second;
    if (value.is_number()) {
      field = value.get_double().value();
    } else if (value.is_bool()) {
      field = value.get_bool().value();
    } else if (value.is_string()) {
      field = std::string(value.get_string().value());
    }
  }
  return fields;
}

}  // namespace tickscope
