// The game's own fields of a body or of the world: each one's value and last change, to plot or watch.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// It draws nothing if the owner has no field at the playhead.
void draw_field_list(const Context& context, FieldLog::Owner owner);
/// For a person to read: text is in quotes, and a number has all of its digits.
std::string field_label(const FieldValue& value);

}  // namespace tickscope::ui
