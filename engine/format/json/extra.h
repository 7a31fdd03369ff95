// Edits the unknown members that a value keeps as text, so that no record is written with a key twice.
#pragma once

#include <string_view>

#include "tickscope/model/shape.h"

namespace tickscope {

/// The members of both. Where both have a key, the later one wins.
Extra merged(const Extra& earlier, const Extra& later);
Extra without(const Extra& extra, std::string_view key);

/// A body's fields share one object with a record's `type` and `tick`. So there a body's own key of such a
/// name, after any underscores, gets one underscore more.
Extra escaped_for_record(const Extra& extra);
Extra unescaped_from_record(const Extra& extra);

}  // namespace tickscope
