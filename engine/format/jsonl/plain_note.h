// A short way to the usual `value`, `send` and `receive` records. They are so small that making a tree of one
// and looking up each field in turn would take longer than parsing it.
#pragma once

#include <simdjson.h>

#include "tickscope/model/note.h"

namespace tickscope {

/// As `JsonLineParser::plain_note`.
bool read_plain_note(simdjson::dom::element record, int version, Note& note);

}  // namespace tickscope
