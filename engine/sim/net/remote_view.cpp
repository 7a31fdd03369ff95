#include "engine/sim/net/remote_view.h"

namespace tickscope {
namespace {

constexpr double newest_transit_weight = 0.1;
constexpr double settling_ms = 150;
/// The view's clock runs within this share of real time.
constexpr double most_slew = 0.5;
/// Times that are equal on paper differ by this much after rounding.
constexpr double rounding_ms = 1e-6;

double time_of(const FrameRef& frame) { return frame->time_ms; }

Frame blend_by_id(Frame from, const Frame& to, double share) {
  for (std::size_t slot = 0; slot < from.states.size(); ++slot) {
    Pose& pose = from.states[slot].pose;
    if (const BodyState* later = to.state_of(from.bodies()[slot].id))
      pose = interpolate(pose, later->pose, share);
  }
  return from;
}

}  // namespace

RemoteView::RemoteView(FrameRef first, double transit_ms, double interp_ms, ViewStyle style)
    : transit_ms_(transit_ms),
      delay_ms_(transit_ms + interp_ms),
      now_ms_(first->time_ms),
      view_ms_(first->time_ms),
      style_(style) {
  snapshots_.push_back(std::move(first));
}

void RemoteView::receive(FrameRef snapshot, double arrival_ms) {
  transit_ms_ += (arrival_ms - snapshot->time_ms - transit_ms_) * newest_transit_weight;
  if (style_.orders_by_arrival) {
    auto restamped = std::make_shared<Frame>(*snapshot);
    restamped->time_ms = std::max(arrival_ms - transit_ms_, time_of(snapshots_.back()) + 1);
    snapshot = std::move(restamped);
  }
  const auto place = std::ranges::lower_bound(snapshots_, snapshot->time_ms, {}, time_of);
  if (place == snapshots_.end() || time_of(*place) != snapshot->time_ms)
    snapshots_.insert(place, std::move(snapshot));
}

void RemoteView::advance(double now_ms, double interp_ms) {
  const auto first_ahead = std::ranges::upper_bound(snapshots_, view_ms_, {}, time_of);
  if (first_ahead != snapshots_.begin()) snapshots_.erase(snapshots_.begin(), first_ahead - 1);
  const double elapsed_ms = now_ms - std::exchange(now_ms_, now_ms);
  const double change_ms = (transit_ms_ + interp_ms - delay_ms_) * std::min(1.0, elapsed_ms / settling_ms);
  delay_ms_ += std::clamp(change_ms, -most_slew * elapsed_ms, most_slew * elapsed_ms);
  view_ms_ = std::max(view_ms_, now_ms - delay_ms_);
}

Frame RemoteView::picture(double time_ms) const {
  const auto next =
      std::ranges::upper_bound(snapshots_.begin() + 1, snapshots_.end(), time_ms + rounding_ms, {}, time_of);
  const Frame& from = **(next - 1);
  const double since_ms = std::max(0.0, time_ms - from.time_ms);
  Frame drawn = from;
  if (next != snapshots_.end()) {
    const double share = since_ms / (time_of(*next) - from.time_ms);
    drawn = style_.blends_jumps ? blend_by_id(std::move(drawn), **next, share)
                                : blend(std::move(drawn), **next, share);
  } else if (style_.coasts) {
    const auto seconds = static_cast<float>(std::min(since_ms, max_extrapolation_ms) / 1000);
    for (BodyState& state : drawn.states) {
      if (!is_finite(state.pose)) continue;
      state.pose.position += state.velocity * seconds;
      state.pose.angle += state.spin * seconds;
    }
  }
  drawn.time_ms = time_ms;
  return drawn;
}

}  // namespace tickscope
