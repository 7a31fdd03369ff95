#include "engine/model/foreground.h"

#include <utility>

#include "engine/model/parts.h"

namespace tickscope {
namespace {

/// Fewer are as quick to list. One large body counts as this many.
constexpr std::size_t least_bodies = 64;
constexpr std::size_t frames_between_looks = 32;
/// Making a body scenery again costs about as much as listing it in this many frames.
constexpr std::size_t cost_in_frames = 64;

/// Those who look for a body that is not rewound, or is not finite, look only among the listed ones.
bool can_be_scenery(const LayoutBody& body, const BodyState& state) {
  return body.def->is_static() && body.def->rewind && std::isfinite(body.reach) && is_finite(state.pose) &&
         state.velocity == Vec2{} && state.spin == 0;
}

template <class Chosen>
std::size_t count_listed(const Frame& frame, const Chosen& chosen) {
  std::size_t count = 0;
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
    if (chosen(frame.bodies()[slot], frame.states[slot]))
      count += is_large(*frame.bodies()[slot].def) ? least_bodies : 1;
  }
  return count;
}

/// The scenery that the frame has stays scenery.
template <class Chosen>
void set_aside(Frame& frame, const Chosen& chosen) {
  auto layout = std::make_shared<Layout>(Layout{.joints = frame.layout->joints});
  std::vector<BodyState> listed_states;
  std::vector<LayoutBody> bodies;
  std::vector<BodyState> states;
  const auto sort_listed = [&](std::size_t slot) {
    const bool aside = chosen(frame.bodies()[slot], frame.states[slot]);
    (aside ? bodies : layout->bodies).push_back(frame.bodies()[slot]);
    (aside ? states : listed_states).push_back(frame.states[slot]);
  };
  for_each_slot(*frame.layout, sort_listed, [&](std::size_t slot) {
    bodies.push_back(frame.layout->scenery->bodies()[slot]);
    states.push_back(frame.layout->scenery->states()[slot]);
  });
  if (!bodies.empty())
    layout->scenery = std::make_shared<const Scenery>(std::move(bodies), std::move(states));
  frame.layout = std::move(layout);
  frame.states = std::move(listed_states);
}

}  // namespace

void set_scenery_aside(Frame& frame) {
  if (count_listed(frame, can_be_scenery) >= least_bodies) set_aside(frame, can_be_scenery);
}

void SceneryKeeper::tidy(Frame& frame) {
  const auto brings_a_level = [](const Change& change) { return change.body && is_large(*change.body); };
  if (++frames_since_ < frames_between_looks && frame.changes.size() < least_bodies &&
      std::ranges::none_of(frame.changes, brings_a_level))
    return;
  // A game may move a static body, as it does one whose kind it has left out.
  const auto is_idle = [&](const LayoutBody& body, const BodyState& state) {
    if (!can_be_scenery(body, state)) return false;
    const BodyState* before = earlier_.state_of(body.id);
    return before == nullptr || *before == state;
  };
  const Layout& layout = *frame.layout;
  const std::size_t idle = count_listed(frame, is_idle) + layout.taken.size();
  waste_ += idle * std::exchange(frames_since_, 0);
  const std::size_t held = layout.scenery ? layout.scenery->bodies().size() : 0;
  if (idle >= least_bodies && (4 * idle > held || waste_ > cost_in_frames * held)) {
    set_aside(frame, is_idle);
    waste_ = 0;
  }
  earlier_ = {.layout = frame.layout, .states = frame.states};
}

}  // namespace tickscope
