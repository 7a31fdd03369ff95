// What a game logs of itself besides poses and events, gathered from a recording's notes.
#pragma once

#include "engine/store/draw_log.h"
#include "engine/store/field_log.h"

namespace tickscope {

struct LoggedState {
  FieldLog fields;
  DrawLog drawings;

  /// Give it notes in order of tick.
  void add(const Note& note) {
    if (const auto* set = std::get_if<Fields>(&note)) fields.add(*set);
    if (const auto* drawing = std::get_if<Drawing>(&note)) drawings.add(*drawing);
  }
  /// Adds that of later ticks.
  void append(LoggedState later) {
    fields.append(std::move(later.fields));
    drawings.append(std::move(later.drawings));
  }
};

}  // namespace tickscope
