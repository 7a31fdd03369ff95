// The records of a recording as JSON. Both encodings store headers, changes and notes in this form.
#pragma once

#include "engine/format/json/scene_json.h"
#include "tickscope/model/frame.h"
#include "tickscope/model/note.h"

namespace tickscope {

Header read_header(JsonValue json, ReadContext context = {});
/// With `ends`, the header promises an `end` record.
std::string header_json(const Header& header, bool ends);

/// Empty if the record's type is not a change.
std::optional<Change> read_change(JsonValue json, ReadContext context = {});
std::string change_json(const Change& change);

/// Any record that is not an input, a shot, a mark or a value comes back as an UnknownRecord.
Note read_note(JsonValue json, ReadContext context = {});
std::string note_json(const Note& note);

/// Every non-finite value becomes the one NaN, which is what `null` reads back as.
inline float stored(double value) {
  return std::abs(value) <= 3.4028235e38 ? static_cast<float>(value) : NAN;
}

// These two take the numbers of a row whose ids and flags have been checked. Those that it lacks are 0.
inline BodyRow row_of(const std::array<double, 8>& v, std::size_t count) {
  return {BodyId{static_cast<std::uint32_t>(v[0])},
          {{{stored(v[1]), stored(v[2])}, stored(v[3])},
           {stored(v[4]), stored(v[5])},
           stored(v[6]),
           count == 4 ? BodyState::no_velocity : static_cast<std::uint32_t>(v[7])}};
}
inline Contact contact_of(const std::array<double, 9>& v) {
  return {BodyId{static_cast<std::uint32_t>(v[0])},
          BodyId{static_cast<std::uint32_t>(v[1])},
          {stored(v[2]), stored(v[3])},
          {stored(v[4]), stored(v[5])},
          stored(v[6]),
          stored(v[7]),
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

}  // namespace tickscope
