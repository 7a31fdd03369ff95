// Finds the server's jumps, and the frames that a client drew on the way across one.
#include "engine/analysis/picture/comparison.h"

namespace tickscope::picture {
namespace {

constexpr double neighbourhood_ms = 300;
/// How many times faster than the moves around it a jump is, if a record marks it and if none does.
constexpr double marked_speedup = 2;
constexpr double unmarked_speedup = 4;
/// How many times faster than the body's own moves a slide is.
constexpr double slide_speedup = 1.5;

/// Its fastest ordinary move around the one that led to `jump`. It stops looking at `enough`.
double speed_around(const Path& truth, const Stay& jump, double enough) {
  const std::span<const Stay> stays =
      truth.around(jump.from_ms - neighbourhood_ms, jump.from_ms + neighbourhood_ms);
  double fastest = 0;
  for (std::size_t i = 1; i < stays.size() && fastest < enough; ++i) {
    if (&stays[i] != &jump && stays[i].entry == Entry::moved &&
        std::abs(stays[i].from_ms - jump.from_ms) < 2 * neighbourhood_ms)
      fastest = std::max(fastest, speed_between(stays[i - 1], stays[i]));
  }
  return fastest;
}

/// From the true path just before and just after the jump. The body may walk there later, which does not put
/// it there now.
double gap_to_true_path(const Path& truth, const Stay& jump, Vec2d point) {
  const std::span<const Stay> stays =
      truth.around(jump.from_ms - neighbourhood_ms / 2, jump.from_ms + neighbourhood_ms / 2);
  double gap = HUGE_VAL;
  for (std::size_t i = 0; i < stays.size(); ++i) {
    const bool walked = i > 0 && &stays[i] != &jump && stays[i].entry == Entry::moved;
    gap = std::min(gap, length(point - nearest_on_segment(point, stays[walked ? i - 1 : i].at, stays[i].at)));
  }
  return gap;
}

/// The frames that show the body between the two ends, and moving across faster than it can.
std::optional<PictureFault> slide_across(const Comparison& sides, const Track& track, const Stay& from,
                                         const Stay& to, double own_speed) {
  const double span = length(to.at - from.at);
  const Vec2d along = (to.at - from.at) / span;
  const double margin = std::max(span / 25, sides.distance(track, 0.05));
  // The snapshots on either side are not of the very ticks of the jump.
  const double width = span / 8 + own_speed * 150;
  const auto is_sliding = [&](const Stay& a, const Stay& b) {
    return b.entry != Entry::spawned &&
           dot(b.at - a.at, along) > slide_speedup * own_speed * (b.from_ms - a.until_ms);
  };
  const std::span<const Stay> stays = track.drawn.path.around(
      to.from_ms - sides.ahead_ms(), to.from_ms + sides.behind_ms() + neighbourhood_ms);
  PictureFault smear{.kind = PictureKind::smear, .size = span};
  bool set_out = false;
  bool arrived = false;
  std::size_t first = 0;
  double farthest = 0;
  for (std::size_t i = 0; i < stays.size(); ++i) {
    const Vec2d offset = stays[i].at - from.at;
    const double done = dot(offset, along);
    const bool on_the_way = std::abs(cross(offset, along)) < width;
    const bool between = set_out && on_the_way && i + 1 < stays.size() && done > margin &&
                         done < span - margin && is_sliding(stays[i - 1], stays[i]) &&
                         is_sliding(stays[i], stays[i + 1]);
    arrived = arrived || (set_out && on_the_way && done > span * 2 / 3);
    set_out = set_out || (on_the_way && done < span / 3);
    if (!between && arrived) break;
    // One that only strays that way and comes back is no smear.
    if (!between && done <= margin) smear.frames = 0;
    const double gap = between ? gap_to_true_path(track.truth.path, to, stays[i].at) : 0;
    if (gap <= margin) continue;
    if (smear.frames++ == 0) std::tie(first, farthest) = std::pair(i - 1, 0.0);
    smear.ticks = smear.worst = {stays[first].last, stays[i + 1].first};
    smear.duration_ms = stays[i + 1].from_ms - stays[first].until_ms;
    if (gap > farthest) smear.point = narrow(stays[i].at);
    farthest = std::max(farthest, gap);
  }
  return arrived && smear.frames > 0 ? std::optional(smear) : std::nullopt;
}

}  // namespace

void find_smears(Comparison& sides, BodyId id, const Track& track) {
  const Path& truth = track.truth.path;
  const std::vector<Stay>& stays = truth.stays();
  const double least = sides.distance(track, sides.limits.smear_distance);
  for (std::size_t i = std::max<std::size_t>(truth.first_after(sides.from_ms), 1);
       i < stays.size() && stays[i].from_ms <= sides.to_ms; ++i) {
    const Stay& from = stays[i - 1];
    const Stay& to = stays[i];
    if (dot(to.at - from.at, to.at - from.at) < least * least) continue;
    const bool moved = to.entry == Entry::moved;
    const double speed = speed_between(from, to);
    const double own_speed = speed_around(truth, to, moved ? speed / marked_speedup : HUGE_VAL);
    if (moved && speed <= marked_speedup * own_speed) continue;
    std::optional<PictureFault> smear = slide_across(sides, track, from, to, own_speed);
    if (!smear) continue;
    const BodyNotes::Summary notes = sides.server_notes.of(id, {to.first - 1, to.first});
    // A server that catches up on several inputs in one tick did take the body along that way.
    if (moved && !notes.overridden && (speed < unmarked_speedup * own_speed || notes.steps > 3)) continue;
    smear->reason = to.entry == Entry::spawned      ? PictureReason::respawn
                    : to.entry == Entry::teleported ? PictureReason::teleport
                    : notes.overridden              ? PictureReason::overridden
                                                    : PictureReason::jump;
    smear->why = notes.overridden.value_or("");
    smear->bodies = {id};
    smear->label = track.truth.def->label();
    sides.runs.add({std::move(*smear), to.from_ms, to.from_ms});
  }
}

}  // namespace tickscope::picture
