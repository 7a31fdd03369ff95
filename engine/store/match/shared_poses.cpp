#include "engine/store/match/shared_poses.h"

namespace tickscope {
namespace {

/// A frame of the client's, with its ids as the other log numbers them.
struct DrawnFrame {
  struct Body {
    std::optional<BodyId> id;
    Vec2d position;
    double near;
    bool found = false;
    bool known = false;  ///< The other log had a body of this id.
  };
  Tick tick;
  std::vector<Body> bodies{};
  double least_error = std::numeric_limits<double>::infinity();
  double best_ms = 0;

  void compare(const Frame& frame, double time_ms) {
    double sum = 0;
    double worst = 0;
    std::size_t count = 0;
    for (Body& body : bodies) {
      const BodyState* state = body.id ? frame.state_of(*body.id) : nullptr;
      if (state == nullptr) continue;
      const double error = length(widen(state->pose.position) - body.position) / body.near;
      body.known = true;
      body.found = body.found || error <= 1;
      sum += std::min(error, 4.0);
      worst = std::max(worst, std::min(error, 4.0));
      ++count;
    }
    // The client's own body is predicted, so it is of another moment than the rest.
    const double error = count > 1 ? (sum - worst) / static_cast<double>(count - 1) : sum;
    if (count * 2 < bodies.size() || !(error < least_error)) return;
    least_error = error;
    best_ms = time_ms;
  }
  bool is_all_found() const { return std::ranges::all_of(bodies, &Body::found); }
};

std::vector<DrawnFrame> sample_frames(const MatchPeer& client, const MatchPeer& other, TickRange range) {
  constexpr std::int64_t count = 12;
  constexpr std::size_t most_bodies = 32;
  std::vector<DrawnFrame> frames;
  for (std::int64_t i = 0; i < count; ++i) {
    const Frame frame =
        client.recording.frame(range.first + (range.last - range.first) / (2 * count) * (2 * i + 1));
    if (frame.lost || (!frames.empty() && frames.back().tick == frame.tick)) continue;
    DrawnFrame drawn{frame.tick};
    for (std::size_t slot = 0; slot < frame.states.size() && drawn.bodies.size() < most_bodies; ++slot) {
      const LayoutBody& body = frame.bodies()[slot];
      if (body.def->is_static() || !is_finite(frame.states[slot].pose)) continue;
      drawn.bodies.push_back({translate(body.id, client.recording.ids(), other.recording.ids()),
                              widen(frame.states[slot].pose.position),
                              std::max<double>(body.reach, 0.25 * other.recording.header().units_per_meter)});
    }
    if (!drawn.bodies.empty()) frames.push_back(std::move(drawn));
  }
  return frames;
}

/// A client may have bodies of its own, such as sparks. They count only if it shares none.
PoseAgreement tally_of(std::span<const DrawnFrame> frames, bool strangers_count) {
  PoseAgreement agreement;
  std::size_t all = 0;
  for (const DrawnFrame& frame : frames) {
    all += frame.bodies.size();
    agreement.tried += std::ranges::count(frame.bodies, true, &DrawnFrame::Body::known);
    agreement.found += std::ranges::count(frame.bodies, true, &DrawnFrame::Body::found);
  }
  if (agreement.tried == 0 && strangers_count) agreement.tried = all;
  return agreement;
}

}  // namespace

PoseAgreement check_poses(const MatchPeer& client, const MatchPeer& other) {
  constexpr double most_behind_ms = 1500;
  constexpr double most_ahead_ms = 700;
  constexpr std::int64_t most_frames = 200;
  std::vector<DrawnFrame> frames =
      sample_frames(client, other, {client.tick_at(other.first_ms()), client.tick_at(other.last_ms())});
  Frame frame;
  for (DrawnFrame& drawn : frames) {
    const double time_ms = client.match_ms(drawn.tick);
    const Tick first = other.tick_at(time_ms - most_behind_ms);
    const Tick last = other.tick_at(time_ms + most_ahead_ms);
    for (Tick tick = last; tick >= first && !drawn.is_all_found();
         tick = tick - (1 + (last - first) / most_frames)) {
      other.recording.read(tick, Detail::bodies, frame);
      drawn.compare(frame, 0);
    }
  }
  return tally_of(frames, false);
}

PoseAgreement search_poses(const MatchPeer& client, const MatchPeer& other, Progress& progress) {
  std::vector<DrawnFrame> frames = sample_frames(client, other, client.recording.ticks());
  if (frames.empty()) return {};
  const auto [first, last] = other.recording.ticks();
  Frame frame;
  bool other_moves = false;
  for (std::optional<Tick> tick = first; tick; tick = other.recording.next_stored(*tick)) {
    progress.report(static_cast<double>(*tick - first), static_cast<double>(last - first));
    other.recording.read(*tick, Detail::bodies, frame);
    other_moves = other_moves || !std::ranges::all_of(frame.bodies(), &BodyDef::is_static, &LayoutBody::def);
    for (DrawnFrame& drawn : frames) drawn.compare(frame, other.link.clock.to_match(frame.time_ms));
  }
  PoseAgreement agreement = tally_of(frames, other_moves);
  std::vector<double> shifts;
  for (const DrawnFrame& drawn : frames) {
    if (drawn.least_error <= 1) shifts.push_back(drawn.best_ms - client.recording.time_ms(drawn.tick));
  }
  // Where nothing moves, every frame fits the other log's first, and so gives another shift.
  const double span_ms =
      client.recording.time_ms(frames.back().tick) - client.recording.time_ms(frames[0].tick);
  const double middle_ms = median_of(shifts).value_or(0);
  const auto is_alike = [&](double shift_ms) {
    return std::abs(shift_ms - middle_ms) < std::min(150.0, span_ms / 8);
  };
  const std::size_t alike = std::ranges::count_if(shifts, is_alike);
  if (alike >= 3 && alike * 2 > shifts.size()) agreement.shift_ms = middle_ms;
  return agreement;
}

}  // namespace tickscope
