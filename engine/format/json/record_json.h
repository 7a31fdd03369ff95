// The records of a recording as JSON. Both encodings store headers, changes and notes in this form.
#pragma once

#include "engine/format/json/scene_json.h"
#include "tickscope/model/frame.h"
#include "tickscope/model/note.h"

namespace tickscope {

Header read_header(JsonValue json, ReadContext context = {});
/// Whether it is of version 1 and yet has a `peer`, which is then just an unknown field.
inline bool lacks_version_2(const Header& header) {
  return header.version < 2 && header.extra.find(R"("peer":{)") != Extra::npos;
}
/// With `ends`, the header promises an `end` record.
std::string header_json(const Header& header, bool ends);

/// Empty if the record's type is not a change.
std::optional<Change> read_change(JsonValue json, ReadContext context = {});
/// With `ids`, this and `note_json` write a record as a game's log has it. Without, they write Tickscope's
/// own numbers for ids, as a .tickrec stores them.
std::string change_json(const Change& change, const IdTable* ids = nullptr);

/// A record of a type that its version does not have comes back as an UnknownRecord.
Note read_note(JsonValue json, ReadContext context = {});
std::string note_json(const Note& note, const IdTable* ids = nullptr);
bool is_known_type(std::string_view type, int version);

/// Every non-finite value becomes the one NaN, which is what `null` reads back as.
inline float stored(double value) {
  return std::abs(value) <= 3.4028235e38 ? static_cast<float>(value) : NAN;
}

inline bool is_row_length(std::size_t count) { return count == 3 || count == 4 || count == 7 || count == 8; }

// These two take the numbers of a row, after the places of its ids. Those that it lacks are 0.
inline BodyRow row_of(BodyId id, const std::array<double, 8>& v, std::size_t count) {
  return {id,
          {{{stored(v[1]), stored(v[2])}, stored(v[3])},
           {stored(v[4]), stored(v[5])},
           stored(v[6]),
           count <= 4 ? BodyState::no_velocity : static_cast<std::uint32_t>(v[7])}};
}
inline Contact contact_of(BodyId a, BodyId b, const std::array<double, 9>& v) {
  return {
      a,           b, {stored(v[2]), stored(v[3])}, {stored(v[4]), stored(v[5])}, stored(v[6]), stored(v[7]),
      stored(v[8])};
}

void read(JsonValue json, Action& out, ReadContext context);
void read(JsonValue json, BodyRow& out, ReadContext context);
void read(JsonValue json, Contact& out, ReadContext context);
void write(JsonWriter& out, const Action& action);
void write(JsonWriter& out, const BodyRow& row);
void write(JsonWriter& out, const Contact& contact);

/// Sixteen hex digits. JSON numbers cannot hold 64 bits.
std::string hash_text(std::uint64_t hash);
std::optional<std::uint64_t> parse_hash(std::string_view text);
/// A game's hash may be any text. One that is not sixteen hex digits is kept among the frame's unknown
/// fields.
std::optional<std::string> logged_hash(const Frame& frame);

}  // namespace tickscope
