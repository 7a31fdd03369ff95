// Finds runs of short moves back that the server's body did not make.
#include "engine/analysis/picture/comparison.h"

namespace tickscope::picture {
namespace {

constexpr double longest_swing_ms = 300;
constexpr double longest_calm_ms = 1000;
/// One or two are a correction or a misjudged turn.
constexpr int least_swings = 3;
constexpr double lag_doubt_ms = 250;
constexpr double guess_ms = 250;

/// Whether the server's body moved that way at about that time.
bool server_swung(const Comparison& sides, const Track& track, const Stay& from, const Stay& to) {
  const double first_ms = from.until_ms - (track.lag_ms ? *track.lag_ms + lag_doubt_ms : sides.behind_ms());
  const double last_ms = to.from_ms + (track.lag_ms ? lag_doubt_ms - *track.lag_ms : sides.ahead_ms());
  // The lag may have changed since it was learnt, so the time at which the body was there counts too.
  const double source_ms = sides.source_of(track, from.at, from.until_ms, {}).time_ms;
  const Vec2d along = normalized(to.at - from.at);
  const auto moved_in = [&](double from_ms, double to_ms) {
    const std::span<const Stay> stays = track.truth.path.around(from_ms, to_ms);
    double total = 0;
    for (std::size_t i = 1; i < stays.size(); ++i) {
      const Vec2d step = stays[i].at - stays[i - 1].at;
      if (stays[i].from_ms >= from_ms && stays[i - 1].until_ms <= to_ms &&
          dot(step, along) > length(step) / 2)
        total += dot(step, along);
    }
    return total >= sides.limits.dither_distance * sides.meter / 4;
  };
  return moved_in(first_ms, last_ms) || moved_in(source_ms - lag_doubt_ms / 2, source_ms + lag_doubt_ms / 2);
}

/// A client that extrapolates overshoots a body that slows down or turns, and has to come back.
bool is_overshoot(const Comparison& sides, const Track& track, const Stay& from, const Stay& to) {
  constexpr double sample_ms = 100;
  const Vec2d ahead = normalized(from.at - to.at);
  const Path& truth = track.truth.path;
  const auto speed_at = [&](double time_ms) {
    return dot(truth.at(time_ms + sample_ms) - truth.at(time_ms), ahead) / sample_ms;
  };
  const double source_ms = sides.source_of(track, to.at, to.from_ms, ahead).time_ms;
  const double before = std::max({speed_at(source_ms - 3 * sample_ms), speed_at(source_ms - 2 * sample_ms),
                                  speed_at(source_ms - sample_ms)});
  return (before - speed_at(source_ms)) * guess_ms >= length(to.at - from.at);
}

void judge_swing(Comparison& sides, BodyId id, Track& track, const Stay& from, const Stay& to) {
  const double size = length(to.at - from.at);
  if (to.from_ms - from.until_ms > longest_swing_ms ||
      size < sides.distance(track, sides.limits.dither_distance) || server_swung(sides, track, from, to))
    return;
  Wavering& run = track.wavering;
  if (run.count > 0 && from.until_ms - run.last.from_ms > longest_calm_ms) end_dither(sides, id, track);
  // The first of a long run tell its reason, which is slow to look up.
  constexpr int most_asked = 24;
  const bool asked = run.count < most_asked;
  const bool corrected = asked ? sides.client_notes_of(id, {from.last - 1, to.first}).corrections > 0
                               : run.corrected * 2 >= run.count;
  if (!corrected && is_overshoot(sides, track, from, to)) return;
  const bool reordered =
      asked ? !corrected && sides.snapshots.reordered(from.until_ms - longest_swing_ms, to.from_ms)
            : run.reordered * 3 >= run.count * 2;
  if (run.count++ == 0) run.first = from;
  run.last = to;
  run.corrected += corrected ? 1 : 0;
  run.reordered += reordered ? 1 : 0;
  if (size <= run.size) return;
  run.size = size;
  run.point = from.at;
  run.worst = {from.last, to.first};
}

}  // namespace

void find_dither(Comparison& sides, BodyId id, Track& track) {
  const std::vector<Stay>& stays = track.drawn.path.stays();
  const double least = sides.distance(track, sides.limits.dither_distance) / 2;
  Swing& swing = track.swing;
  for (std::size_t i = track.drawn.path.first_after(sides.from_ms);
       i < stays.size() && stays[i].from_ms <= sides.to_ms; ++i) {
    const Stay& stay = stays[i];
    if (stay.entry == Entry::spawned || i == 0) {
      swing = {.anchor = stay};
      continue;
    }
    // A stay may have grown since it was seen.
    if (stays[i - 1].first == swing.anchor.first) swing.anchor = stays[i - 1];
    const Vec2d move = stay.at - swing.anchor.at;
    if (dot(move, move) < least * least) continue;
    if (dot(move, swing.heading) < 0) {
      if (swing.turned) judge_swing(sides, id, track, *swing.turned, swing.anchor);
      swing.turned = swing.anchor;
    }
    swing.heading = move;
    swing.anchor = stay;
  }
  if (track.wavering.count > 0 && sides.to_ms - track.wavering.last.from_ms > 2 * longest_calm_ms)
    end_dither(sides, id, track);
}

void end_dither(Comparison& sides, BodyId id, Track& track) {
  const Wavering run = std::exchange(track.wavering, {});
  if (run.count < least_swings) return;
  sides.runs.add({{.kind = PictureKind::dither,
                   .reason = run.corrected * 2 >= run.count       ? PictureReason::corrections
                             : run.reordered * 3 >= run.count * 2 ? PictureReason::out_of_order
                                                                  : PictureReason::unexplained,
                   .ticks = {run.first.last, run.last.first},
                   .worst = run.worst,
                   .bodies = {id},
                   .label = track.truth.def->label(),
                   .count = run.count,
                   .size = run.size,
                   .point = narrow(run.point),
                   .duration_ms = run.last.from_ms - run.first.until_ms},
                  run.first.until_ms,
                  run.last.from_ms});
}

}  // namespace tickscope::picture
