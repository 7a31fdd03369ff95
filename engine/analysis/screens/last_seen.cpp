#include "engine/analysis/screens/last_seen.h"

#include <algorithm>

namespace tickscope {

std::vector<LastSeen> last_seen(const Recording& recording, const Frame& frame,
                                const std::vector<LastSeen>& known) {
  constexpr std::size_t most = 100;
  std::vector<LastSeen> found;
  for (std::size_t i = 0, sought = 0; i < frame.states.size() && sought < most; ++i) {
    if (is_finite(frame.states[i].pose)) continue;
    ++sought;
    const LayoutBody& body = frame.bodies()[i];
    const auto same = std::ranges::find(known, body.def, &LastSeen::body);
    if (same != known.end() && body.jumped <= same->tick && same->tick < frame.tick) {
      found.push_back(*same);
      continue;
    }
    const auto pose_at = [&](Tick tick) -> std::optional<Pose> {
      const Frame past = recording.foreground(tick);
      const BodyState* state = past.state_of(body.id);
      return state != nullptr && is_finite(state->pose) ? std::optional(state->pose) : std::nullopt;
    };
    // It is usually a tick or two back, so the steps start small.
    const Tick first = std::max(body.born, recording.ticks().first);
    Tick bad = frame.tick;
    Tick good = frame.tick;
    for (std::int64_t step = 1; good > first && !pose_at(good); step *= 2)
      bad = std::exchange(good, std::max(good - step, first));
    while (bad - good > 1) {
      const Tick middle = good + (bad - good) / 2;
      (pose_at(middle) ? good : bad) = middle;
    }
    if (const auto pose = pose_at(good)) found.push_back({body.def, *pose, good});
  }
  return found;
}

Frame with_last_seen(Frame frame, const std::vector<LastSeen>& bodies) {
  for (const LastSeen& seen : bodies) {
    if (frame.def_of(seen.body->id) != nullptr && !scenery_slot(*frame.layout, seen.body->id))
      frame.states[frame.layout->body_slot(seen.body->id)].pose = seen.pose;
  }
  return frame;
}

}  // namespace tickscope
