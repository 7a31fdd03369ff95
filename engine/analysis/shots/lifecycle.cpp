#include "engine/analysis/shots/lifecycle.h"

namespace tickscope {
namespace {

/// How many frames are read on each side of the server's time.
constexpr std::int64_t most_frames = 512;
/// A server may keep only every few ticks, so a jump this near its time can be blended across.
constexpr std::int64_t near_ticks = 4;

struct Sighting {
  Tick tick;
  Tick life;  ///< `LayoutBody::jumped`.
  Vec2d position;
};

/// Where the body was from `start` to the present, led by the end of its life before.
std::vector<Sighting> track_of(const Past& past, BodyId id, Tick start) {
  std::vector<Sighting> track;
  const auto add = [&](const Frame& frame) {
    const LayoutBody* body = frame.layout->find(id);
    if (body != nullptr)
      track.push_back({frame.tick, body->jumped, widen(frame.state_of(id)->pose.position)});
  };
  if (const auto before = past.last_with(id, start)) add(*before);
  std::optional<Tick> tick = start;
  for (std::int64_t count = 0; tick && *tick < past.present().tick && count < 2 * most_frames; ++count) {
    add(*past.frame(*tick));
    tick = past.recording().next_stored(*tick);
  }
  add(past.present());
  return track;
}

/// How far the body went in the step from sighting `i` to the next, or 0 if that is a jump.
double stride(const std::vector<Sighting>& track, std::size_t i) {
  if (i + 1 >= track.size() || track[i].life != track[i + 1].life) return 0;
  return length(track[i + 1].position - track[i].position);
}

}  // namespace

Crossing crossing_of_pose(const Sides& sides, BodyId id, const Pose& pose) {
  const Past& past = sides.past;
  const auto then = past.around(sides.rewind.used_ms).from;
  const LayoutBody* body = then->layout->find(id);
  if (body == nullptr)
    return past.definition(id, sides.rewind.used_ms) ? Crossing::not_alive : Crossing::none;

  const Tick start =
      std::max(past.tick_at(sides.rewind.used_ms - sides.test.policy.history_ms), then->tick - most_frames);
  const LayoutBody* now = past.present().layout->find(id);
  const bool same_life = now != nullptr && now->jumped == body->jumped;
  if (same_life && (body->jumped < start || body->jumped <= past.first_tick())) return Crossing::none;

  const Vec2d point = widen(pose.position);
  const double margin = past.margin_at(pose.position);
  if (now != nullptr && length(widen(past.present().state_of(id)->pose.position) - point) <= margin)
    return same_life ? Crossing::none : Crossing::other_life;

  const std::vector<Sighting> track = track_of(past, id, start);
  bool own_path = false;
  Crossing found = Crossing::none;
  for (std::size_t i = 0; i + 1 < track.size(); ++i) {
    const Sighting& a = track[i];
    const Sighting& b = track[i + 1];
    const double off = length(nearest_on_segment(point, a.position, b.position) - point);
    const bool at_a = length(a.position - point) <= margin;
    const bool at_b = length(b.position - point) <= margin;
    if (a.life == b.life || at_a || at_b) {
      if (!(off <= margin)) continue;
      if ((at_a ? a.life : b.life) == body->jumped) {
        own_path = true;
      } else {
        found = Crossing::other_life;
      }
      continue;
    }
    // Under the server's very time, a blend explains the pose even if the body also walked through it.
    if (off <= margin && a.tick <= then->tick && then->tick < b.life) return Crossing::blend;
    const bool near = a.tick - near_ticks <= then->tick && then->tick < b.life + near_ticks;
    const double drift = near_ticks * std::max(i > 0 ? stride(track, i - 1) : 0, stride(track, i + 1));
    const double leeway = std::min(drift, length(b.position - a.position) / 10);
    if (near && off <= margin + leeway && found == Crossing::none) found = Crossing::blend;
  }
  return own_path ? Crossing::none : found;
}

Crossing crossing_of_absence(const Sides& sides, BodyId id) {
  const auto then = sides.past.around(sides.rewind.used_ms).from;
  const LayoutBody* body = then->layout->find(id);
  const LayoutBody* now = sides.past.present().layout->find(id);
  if (body == nullptr) return Crossing::none;
  const bool just_jumped = body->jumped > sides.past.first_tick() && then->tick - body->jumped < near_ticks;
  return now == nullptr || now->jumped != body->jumped || just_jumped ? Crossing::dropped : Crossing::none;
}

}  // namespace tickscope
