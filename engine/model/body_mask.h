// Which bodies the user has chosen to see.
#pragma once

#include <set>

#include "tickscope/model/frame.h"

namespace tickscope {

struct BodyMask {
  std::set<BodyId> hidden;
  std::set<BodyId> isolated;  ///< If there are any, no other body is shown.

  bool empty() const { return hidden.empty() && isolated.empty(); }
  bool shows(BodyId id) const { return !hidden.contains(id) && (isolated.empty() || isolated.contains(id)); }
  /// A joint or a contact is shown with either of its bodies, unless the other was hidden by name.
  bool shows(BodyId a, BodyId b) const {
    return (shows(a) || shows(b)) && !hidden.contains(a) && !hidden.contains(b);
  }
  bool operator==(const BodyMask&) const = default;
};

/// Only the bodies that `keeps` picks by their slots, with no scenery, joints or contacts.
template <class Keeps>
Frame part_of(const Frame& frame, const Keeps& keeps) {
  auto layout = std::make_shared<Layout>();
  Frame part{.tick = frame.tick, .time_ms = frame.time_ms, .layout = layout};
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    if (!keeps(i)) continue;
    layout->bodies.push_back(frame.bodies()[i]);
    part.states.push_back(frame.states[i]);
  }
  return part;
}

}  // namespace tickscope
