// Makes one stall of the bodies that stood together, and finds its reason.
#include "engine/analysis/picture/holds.h"

namespace tickscope::picture {
namespace {

/// A body that stands for longer while the link is sound is one that the client does not draw.
constexpr double left_out_ms = 500;

/// A client moves such a body by its own inputs, so it does not wait for snapshots.
bool is_predicted(Comparison& sides, const Hold& hold) {
  constexpr double remembered_ms = 20'000;
  Track& track = *hold.track;
  if (track.lag_ms && *track.lag_ms < -sides.clock_error_ms - 2 * sides.frame_ms) return true;
  if (hold.still.resumed_ms > track.predicted_until_ms) {
    const Tick last = hold.ticks.last;
    const BodyNotes::Summary notes =
        sides.client_notes_of(hold.id, {sides.client.tick_at(hold.still.until_ms - 300), last + 1});
    track.predicted = track.predicted || notes.steps + notes.corrections > 0;
    // All bodies are asked about at the same time, so that the notes are read once.
    track.predicted_until_ms = (std::floor(hold.still.resumed_ms / remembered_ms) + 1) * remembered_ms;
  }
  return track.predicted;
}

PictureReason reason_for_stall(const PictureFault& stall, const Hold& hold, bool steady) {
  if (!stall.wait) return PictureReason::unexplained;
  const SnapshotWait& wait = *stall.wait;
  const double interval_ms = wait.interval_ms;
  const double excess_ms = wait.needed_ms - interval_ms;
  const double stood_ms = hold.still.until_ms - hold.still.from_ms;
  // On a perfect link, the picture stands for what the buffer lacks of one interval.
  const double lack_ms =
      stall.buffer_ms ? interval_ms - *stall.buffer_ms : stood_ms - std::max(excess_ms, 0.0);
  if (steady && excess_ms <= std::max(1.5 * interval_ms, 75.0)) return PictureReason::short_buffer;
  if (wait.lost == 0 && excess_ms <= std::max(lack_ms, interval_ms / 2) && lack_ms > -1 &&
      (stall.logged == MessagesLogged::both || excess_ms <= interval_ms / 2))
    return PictureReason::short_buffer;
  if (stall.logged != MessagesLogged::both || excess_ms < 0.3 * stood_ms) return PictureReason::unexplained;
  const double unsent_ms = wait.unsent_ms - interval_ms;
  const double lost_ms = wait.lost > 0 ? excess_ms - wait.late_ms - std::max(unsent_ms, 0.0) : 0;
  if (lost_ms >= std::max(wait.late_ms, unsent_ms) && wait.lost > 0) return PictureReason::lost;
  return unsent_ms > wait.late_ms ? PictureReason::not_sent : PictureReason::late;
}

void explain_stall(Comparison& sides, const Hold& hold, PictureFault& stall) {
  const FaultRun* run = sides.runs.latest(PictureKind::stall, PictureReason::short_buffer);
  const bool steady = run != nullptr && run->fault.count >= 3 && hold.still.from_ms - run->to_ms < 1000;
  // Reading the messages for every stall of a steady stutter would take long, and say the same.
  constexpr int enough = 100;
  const bool like_the_rest = steady && stall.duration_ms < run->fault.duration_ms + 0.5;
  const auto join_the_rest = [&] {
    stall.reason = PictureReason::short_buffer;
    stall.logged = run->fault.logged;
    stall.wait = run->fault.wait;
    stall.buffer_ms = run->fault.buffer_ms;
  };
  if (like_the_rest && run->fault.count > enough) return join_the_rest();
  SnapshotLog::Explanation found = sides.snapshots.explain(hold.still);
  if (like_the_rest && !found.wait) return join_the_rest();
  stall.logged = found.logged;
  stall.wait = std::move(found.wait);
  if (stall.wait && stall.logged == MessagesLogged::both && hold.lag_ms)
    stall.buffer_ms = std::max(0.0, *hold.lag_ms - found.delay_ms);
  stall.reason = reason_for_stall(stall, hold, steady);
  // Ticks without frames are a hitch, unless the picture had run out of snapshots and so did not change.
  const double unused_ms = stall.buffer_ms.value_or(0) - (hold.still.from_ms - found.last_arrival_ms);
  const bool starved = stall.reason != PictureReason::unexplained &&
                       (stall.reason != PictureReason::late || unused_ms < 1.5 * sides.frame_ms);
  if (hold.unlogged && !starved && stall.logged == MessagesLogged::both) stall.reason = PictureReason::hitch;
}

/// Whether more bodies went on moving than stood.
bool others_moved(const Comparison& sides, const Standstill& still, std::size_t stood) {
  std::size_t moved = 0;
  for (const auto& [id, track] : sides.tracks) {
    const Path& path = track.drawn.path;
    if (!track.truth.path.empty() &&
        path.first_after(still.until_ms) > path.first_after(still.until_ms - 200) + 1)
      ++moved;
  }
  return moved > stood;
}

/// A path that turns back hides how far behind the picture is, so this looks further back than the hold's own
/// test.
bool is_straight_before(const Hold& hold) {
  constexpr double recent_ms = 500;
  return hold.track->truth.path.is_straight(hold.still.from_ms - recent_ms, hold.still.resumed_ms);
}

/// Two snapshots may find a body that bounces in one place.
bool may_be_a_bounce(std::span<const Hold> holds) {
  return holds[0].shown_ms() < longest_brief_ms && std::ranges::count(holds, true, &Hold::certain) <= 1 &&
         !is_straight_before(holds[0]);
}

/// One body's may be far out, where its path crosses itself. So it yields to what most bodies have.
std::optional<double> usual_lag_ms(const Comparison& sides, std::span<const Hold> holds) {
  std::vector<double> of_holds, of_tracks;
  for (const Hold& hold : holds) {
    if (hold.lag_ms && hold.certain == holds[0].certain) of_holds.push_back(*hold.lag_ms);
  }
  if (of_holds.size() != 1) return median_of(std::move(of_holds));
  for (const auto& [id, track] : sides.tracks) {
    if (track.lag_ms && !track.predicted) of_tracks.push_back(*track.lag_ms);
  }
  constexpr double far_out_ms = 50;
  const std::optional<double> common = of_tracks.size() >= 3 ? median_of(std::move(of_tracks)) : std::nullopt;
  return common && *common - of_holds[0] > far_out_ms && !is_straight_before(holds[0]) ? common : of_holds[0];
}

/// `holds` has the one to go by first.
void add_stall(Comparison& sides, std::span<const Hold> holds) {
  const Hold& hold = holds[0];
  // Its reason lies in the snapshots since the last one that came, and a gap in either log may hide those.
  const double from_ms = hold.still.from_ms - sides.behind_ms();
  const double to_ms = hold.still.resumed_ms + sides.clock_error_ms + sides.frame_ms;
  if (sides.server.has_gap(from_ms, to_ms) || sides.client.has_gap(from_ms, to_ms)) return;
  PictureFault stall{.ticks = hold.ticks,
                     .worst = hold.ticks,
                     .label = hold.track->truth.def->label(),
                     .size = hold.size,
                     .point = narrow(hold.point),
                     .duration_ms = hold.shown_ms(),
                     .blends = hold.blends};
  const bool plain = hold.shown_ms() + 0.5 >= sides.limits.stall_seconds * 1000;
  if (!plain && (!hold.certain || hold.shown_ms() < sides.limits.stall_seconds * 500)) return;
  explain_stall(sides, hold, stall);
  if (stall.reason == PictureReason::hitch && hold.shown_ms() < sides.limits.hitch_seconds * 1000) return;
  const bool link_failed = stall.reason == PictureReason::lost || stall.reason == PictureReason::late ||
                           stall.reason == PictureReason::not_sent;
  if (!hold.certain && !(link_failed && stall.wait->needed_ms > stall.buffer_ms.value_or(0) + sides.frame_ms))
    return;
  if (stall.reason == PictureReason::unexplained && may_be_a_bounce(holds)) return;
  if (stall.reason == PictureReason::unexplained && !stall.wait && hold.shown_ms() > left_out_ms &&
      (stall.logged >= MessagesLogged::receives || others_moved(sides, hold.still, holds.size()))) {
    constexpr std::size_t most_named = 4;
    if (sides.left_out.size() < most_named) sides.left_out.insert(stall.label);
    return;
  }
  for (const Hold& other : holds) {
    if (other.certain || link_failed) stall.bodies.push_back(other.id);
  }
  sides.runs.add({std::move(stall), hold.still.from_ms, hold.still.resumed_ms, plain, hold.certain});
}

}  // namespace

void find_stalls(Comparison& sides) {
  std::vector<Hold> holds;
  for (auto& [id, track] : sides.tracks) {
    if (!track.truth.path.empty() && !track.predicted) find_holds(sides, id, track, holds);
  }
  const auto last_tick = [](const Hold& hold) { return hold.ticks.last; };
  std::ranges::stable_sort(holds, {}, last_tick);
  std::erase_if(holds, [&](const Hold& hold) { return is_predicted(sides, hold); });
  for (auto first = holds.begin(); first != holds.end();) {
    const auto end = std::ranges::upper_bound(first, holds.end(), first->ticks.last, {}, last_tick);
    // One that was left out may come back just as the others jump, so the middle length leads.
    std::vector<double> lengths;
    for (auto hold = first; hold != end; ++hold) {
      if (hold->certain) lengths.push_back(hold->shown_ms());
    }
    std::ranges::sort(lengths);
    const double usual_ms = lengths.empty() ? 0 : lengths[(lengths.size() - 1) / 2];
    std::ranges::stable_sort(first, end, std::greater(), [&](const Hold& hold) {
      return std::tuple(hold.certain, std::abs(hold.shown_ms() - usual_ms) < sides.frame_ms / 2, hold.size);
    });
    first->lag_ms = usual_lag_ms(sides, {first, end});
    add_stall(sides, {first, end});
    first = end;
  }
}

void find_hitch(Comparison& sides, const FrameGap& gap) {
  const double gap_ms = gap.to_ms - gap.from_ms;
  if (gap_ms < sides.limits.hitch_seconds * 1000) return;
  PictureFault hitch{
      .reason = PictureReason::hitch, .ticks = gap.ticks, .worst = gap.ticks, .duration_ms = gap_ms};
  for (const auto& [id, track] : sides.tracks) {
    const Path& drawn = track.drawn.path;
    const std::size_t next = drawn.first_after(gap.from_ms);
    if (track.truth.path.empty() || next == 0 || next == drawn.stays().size()) continue;
    if (drawn.stays()[next].from_ms > gap.to_ms || drawn.stays()[next].entry == Entry::spawned) continue;
    const double from_ms = gap.from_ms - track.lag_ms.value_or(0);
    const double travel = track.truth.path.travel(from_ms, from_ms + gap_ms);
    if (travel < sides.distance(track, sides.limits.stall_distance) ||
        track.truth.path.breaks(from_ms, from_ms + gap_ms,
                                sides.distance(track, sides.limits.smear_distance)))
      continue;
    hitch.bodies.push_back(id);
    if (travel <= hitch.size) continue;
    std::swap(hitch.bodies.front(), hitch.bodies.back());
    hitch.size = travel;
    hitch.label = track.truth.def->label();
    hitch.point = narrow(drawn.stays()[next - 1].at);
  }
  if (!hitch.bodies.empty()) sides.runs.add({std::move(hitch), gap.from_ms, gap.to_ms});
}

}  // namespace tickscope::picture
