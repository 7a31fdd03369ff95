// The records that format version 2 adds, as JSON. Those of attacks are in shot_json.h.
#pragma once

#include "engine/format/json/fields.h"
#include "tickscope/model/note.h"

namespace tickscope {

Note read_message(JsonValue json, bool sent, ReadContext context);
/// Empty if the record is a message, or of another type. A game's log has a `rollback` and a `confirm` with
/// only one tick each, and whoever reads it in order must work out the rest.
std::optional<Note> read_match_note(JsonValue json, ReadContext context);

// With `ids`, each is as a game's log has it. Without, it is as a .tickrec stores it.
std::string json_of(const Message& message, const IdTable* ids);
std::string json_of(const Fields& fields, const IdTable* ids);
std::string json_of(const Drawing& drawing, const IdTable* ids);
std::string json_of(const InputStep& step, const IdTable* ids);
std::string json_of(const Correction& correction, const IdTable* ids);
std::string json_of(const Override& record, const IdTable* ids);
std::string json_of(const Rollback& rollback, const IdTable* ids);
std::string json_of(const Confirm& confirm, const IdTable* ids);
std::string json_of(const PassRecord& record, const IdTable* ids);

void read(JsonValue json, FieldList& out, ReadContext context);
void write(JsonWriter& out, const FieldValue& value);
void write(JsonWriter& out, const FieldList& fields);
/// A peer's name, which is not empty.
std::string read_peer_name(JsonValue json);

}  // namespace tickscope
