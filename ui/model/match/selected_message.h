// A message that the user has clicked on the timeline.
#pragma once

#include "engine/store/match/traffic.h"

namespace tickscope::ui {

struct SelectedMessage {
  std::string from;
  std::string to;
  std::string kind;
  Journey journey;
  std::optional<Key> key;
  std::optional<double> usual_delay_ms;  ///< Of the messages that go the same way.
};

}  // namespace tickscope::ui
