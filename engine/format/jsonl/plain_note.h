// A short way to the usual `value`, `send` and `receive` records. They are so small that telling their type
// and looking up each field in turn would take longer than parsing them.
#pragma once

#include "engine/format/json/value.h"
#include "tickscope/model/note.h"

namespace tickscope {

/// Sets the note to what `read_note` gives for a log of this version. False for another type of record, an
/// unknown field or any fault. Those go the general way, which keeps what it does not know and says what is
/// wrong. Pass the same note each time: making one costs as much as reading it.
bool read_plain_note(JsonValue object, int version, Note& note);

}  // namespace tickscope
