#include "engine/analysis/picture/tracks.h"

namespace tickscope::picture {
namespace {

/// Each is a multiple of those that follow it.
constexpr std::array grains{1.0, 0.5, 0.1, 0.05, 0.01};
/// Frames that are this many times further apart than usual have a gap between them.
constexpr double gap_frames = 3.5;

}  // namespace

TrackReader::TrackReader(const MatchPeer& peer, const MatchPeer& server, Tracks& tracks, Tick first)
    : peer_(&peer),
      server_(&server),
      tracks_(&tracks),
      log_(&peer.recording),
      scale_(server.recording.header().units_per_meter / log_->header().units_per_meter),
      frame_ms_(log_->header().tick_ms()) {
  go_to(first);
}

void TrackReader::go_to(std::optional<Tick> tick) {
  next_ = tick;
  next_ms_ = tick ? peer_->match_ms(*tick) : std::numeric_limits<double>::infinity();
}

void TrackReader::read_until(double time_ms) {
  for (; next_ && next_ms_ <= time_ms; go_to(log_->next_stored(*next_))) read_frame();
  log_->forget_older_chunks();
}

void TrackReader::note_rounding(Trace& trace, Vec2 position) const {
  std::size_t& index = trace.grains_ruled_out;
  const auto is_rounded = [&](double value) {
    return std::abs(std::remainder(value, grains[index])) <= 1e-6 + std::abs(value) * 2e-7;
  };
  while (index < grains.size() && !(is_rounded(position.x) && is_rounded(position.y))) ++index;
  trace.grain = index < grains.size() ? grains[index] * scale_ : 0;
}

// Static bodies are followed too, since a logger that gives no kinds has no others.
void TrackReader::match_bodies() {
  for (const Slot& slot : slots_) slot.trace->present = false;
  const std::vector<Slot> old = std::exchange(slots_, {});
  layout_ = frame_.layout;
  for (std::size_t index = 0; index < layout_->bodies.size(); ++index) {
    const LayoutBody& body = layout_->bodies[index];
    const std::optional<BodyId> id =
        peer_ == server_ ? body.id : translate(body.id, log_->ids(), server_->recording.ids());
    if (!id) continue;
    Track& track = (*tracks_)[*id];
    Trace& trace = peer_ == server_ ? track.truth : track.drawn;
    trace.def = body.def;
    trace.present = true;
    slots_.push_back({index, &trace});
  }
  for (const Slot& slot : old) slot.trace->whole = slot.trace->whole && slot.trace->present;
}

// What has moved in either log is still followed while it stands among the scenery.
void TrackReader::list_tracked_scenery() {
  if (!frame_.layout->scenery) return;
  std::vector<BodyId> ids;
  for (const auto& [id, track] : *tracks_) {
    if (const auto own = peer_ == server_ ? id : translate(id, server_->recording.ids(), log_->ids()))
      ids.push_back(*own);
  }
  sort_and_merge(ids);
  list_bodies(frame_, ids);
}

void TrackReader::read_frame() {
  log_->read_foreground(*next_, Detail::bodies, frame_);
  list_tracked_scenery();
  if (frame_.lost) {
    saw_damage_ = true;
    before_.reset();
    for (auto& [id, track] : *tracks_) {
      Trace& trace = peer_ == server_ ? track.truth : track.drawn;
      trace.path = {};
      trace.whole = false;
    }
    return;
  }
  if (frame_.layout != layout_) match_bodies();
  Stay now{.from_ms = next_ms_, .until_ms = next_ms_, .first = frame_.tick, .last = frame_.tick};
  std::optional<Stay> held;
  if (before_) {
    // A log that has every third tick leaves out none. Nor do a few missing frames show that bodies stood.
    const std::int64_t ticks = now.first - before_->last;
    stride_ = std::min(stride_, ticks);
    const double passed_ms = now.from_ms - before_->until_ms;
    const bool gap = passed_ms > gap_frames * frame_ms_;
    if (ticks > stride_ && (gap || peer_ == server_)) {
      held = Stay{.until_ms = peer_->match_ms(now.first - stride_), .last = now.first - stride_};
    } else {
      constexpr std::size_t frames_to_learn = 8;
      if (gap && frames_read_ > frames_to_learn)
        gaps_.push_back({{before_->last, now.first}, before_->until_ms, now.from_ms});
      const auto weight = static_cast<double>(std::min(frames_read_, frames_to_learn));
      frame_ms_ +=
          ((frames_read_ > 1 ? std::min(passed_ms, gap_frames * frame_ms_ + 1) : passed_ms) - frame_ms_) /
          weight;
    }
  }
  before_ = now;
  ++frames_read_;
  for (const auto& [index, trace] : slots_) {
    const Vec2 position = frame_.states[index].pose.position;
    if (!is_finite(position)) {
      trace->path = {};
      trace->whole = false;
      continue;
    }
    const LayoutBody& body = layout_->bodies[index];
    now.at = widen(position) * scale_;
    now.entry = !trace->whole || body.born != trace->born ? Entry::spawned
                : body.jumped != trace->jumped            ? Entry::teleported
                                                          : Entry::moved;
    if (trace->grain > 0 && now.entry == Entry::moved && trace->path.stays().back().at != now.at)
      note_rounding(*trace, position);
    trace->path.add(now, held ? &*held : nullptr);
    trace->whole = true;
    trace->born = body.born;
    trace->jumped = body.jumped;
  }
}

}  // namespace tickscope::picture
