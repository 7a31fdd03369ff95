// What the readers and writers of all types of record share.
#pragma once

#include "engine/format/json/fields.h"

namespace tickscope {

[[gnu::always_inline]] inline Members record_members(JsonValue json, ReadContext context) {
  Members members(json, context);
  members.take("type");
  return members;
}

[[gnu::always_inline]] inline JsonWriter begin_record(std::string_view type, const IdTable* ids = nullptr) {
  JsonWriter out;
  out.use_ids(ids).begin_object().field("type", type);
  return out;
}

template <class T>
T read_record(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  T record;
  read_fields(members, record);
  return record;
}

template <class T>
std::string record_json(std::string_view type, const T& record, const IdTable* ids) {
  JsonWriter out = begin_record(type, ids);
  write_fields(out, record);
  return out.end_object().take_text();
}

}  // namespace tickscope
