// What a game logs of itself besides poses and events, gathered from a recording's notes.
#pragma once

#include "engine/store/field_log.h"

namespace tickscope {

struct LoggedState {
  FieldLog fields;

  /// Give it notes in order of tick.
  void add(const Note& note) {
    if (const auto* set = std::get_if<Fields>(&note)) fields.add(*set);
  }
  /// Adds that of later ticks.
  void append(LoggedState later) { fields.append(std::move(later.fields)); }
};

}  // namespace tickscope
