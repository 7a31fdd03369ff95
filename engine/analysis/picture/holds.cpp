#include "engine/analysis/picture/holds.h"

namespace tickscope::picture {
namespace {

/// A picture that changes 40 times a second is smooth, however often it is drawn.
constexpr double least_shown_ms = 25;
constexpr double least_held_ms = 8;
/// A picture that eases toward the last snapshot never quite stops.
constexpr double creeping_share = 1.0 / 16;
constexpr double least_creep_ms = 100;
/// A picture may rest this much longer than the body did, since snapshots show neither end exactly.
constexpr double rest_slack_ms = 150;
constexpr double longest_extrapolation_ms = 350;
/// A client shows a new body at its first snapshot until the buffer has filled.
constexpr double longest_filling_ms = 500;
constexpr double jump_speedup = 1.4;
constexpr double least_straight_ms = 100;

/// The first of the stays before `next` in which the picture all but stood.
std::size_t start_of_creep(const Track& track, std::size_t next) {
  const std::vector<Stay>& stays = track.drawn.path.stays();
  const Vec2d jump = stays[next].at - stays[next - 1].at;
  std::size_t first = next - 1;
  for (; first > 0 && stays[first].entry == Entry::moved; --first) {
    const Vec2d step = stays[first].at - stays[first - 1].at;
    const double share = creeping_share * (stays[first].from_ms - stays[first - 1].until_ms) /
                         (stays[next].from_ms - stays[next - 1].until_ms);
    if (dot(step, step) > dot(jump, jump) * share * share) break;
    // Beside the jump after a long stall, any ordinary move is slow.
    const double shown_ms = stays[first].from_ms - track.lag_ms.value_or(0);
    const double true_speed = track.truth.path.travel(shown_ms - least_creep_ms, shown_ms) / least_creep_ms;
    if (speed_between(stays[first - 1], stays[first]) > true_speed / 3) break;
  }
  return first;
}

std::optional<Hold> judge_hold(const Comparison& sides, const Track& track, std::size_t first,
                               std::size_t next) {
  const std::vector<Stay>& stays = track.drawn.path.stays();
  const Path& truth = track.truth.path;
  const Stay& start = stays[first];
  const Stay& end = stays[next - 1];
  const Stay* before = first > 0 && start.entry != Entry::spawned ? &stays[first - 1] : nullptr;
  const Vec2d heading = before != nullptr ? start.at - before->at : Vec2d{};
  const double held_ms = end.until_ms - start.from_ms;
  const double step_ms = stays[next].from_ms - end.until_ms;
  if ((before == nullptr || before->entry == Entry::spawned) && held_ms < longest_filling_ms)
    return std::nullopt;

  const Path::Nearest source = sides.source_of(track, end.at, start.from_ms, heading);
  const auto [came_ms, left_ms] = truth.visit(source, sides.distance(track, 0.002));
  const double rested_ms = left_ms - came_ms;
  const bool in_motion = rested_ms <= held_ms / 3 || held_ms - rested_ms >= rest_slack_ms;
  double stood_ms = held_ms - rested_ms;
  if (!in_motion || before == nullptr) {
    // Only the jump tells how much of the way it missed.
    const Path::Nearest landing =
        sides.source_of(track, stays[next].at, stays[next].from_ms, stays[next].at - end.at);
    stood_ms = std::min(held_ms, landing.time_ms - left_ms - step_ms);
  }
  if (stood_ms < least_held_ms) return std::nullopt;
  const double missed_ms = stood_ms + step_ms;
  const double travel = truth.travel(left_ms, left_ms + missed_ms);
  if (travel < sides.distance(track, sides.limits.stall_distance)) return std::nullopt;
  // A client does well to hold a body until it can show it at the far end of a teleport.
  const bool brief = stood_ms < longest_brief_ms;
  const bool teleports = truth.breaks(came_ms - sides.frame_ms, left_ms + missed_ms + sides.frame_ms,
                                      sides.distance(track, sides.limits.smear_distance) / 2);
  if (teleports && brief) return std::nullopt;

  const double speed = travel / missed_ms;
  Hold hold{.still = {end.until_ms - stood_ms, end.until_ms, stays[next].from_ms, sides.frame_ms},
            .ticks = {start.first, stays[next].first},
            .point = end.at,
            .size = travel,
            .lag_ms = track.lag_ms,
            .blends = before == nullptr || before->held_ms() == 0,
            .unlogged = end.unlogged};
  if (rested_ms > sides.frame_ms || !in_motion || before == nullptr)
    hold.ticks.first = std::max(start.first, sides.client.tick_at(hold.still.from_ms));
  if (!in_motion || before == nullptr || teleports || first + 1 != next) return hold;
  // Two snapshots may find a body that bounces or shakes in one place.
  const double earlier_ms = came_ms - std::max(missed_ms, least_straight_ms);
  const bool straight = truth.is_straight(earlier_ms, left_ms + missed_ms);
  hold.certain = (straight || !brief) && source.gap <= speed * longest_extrapolation_ms &&
                 length(stays[next].at - end.at) >= sides.distance(track, sides.limits.stall_distance / 2) &&
                 speed_between(end, stays[next]) >=
                     jump_speedup * length(truth.at(left_ms + missed_ms) - source.at) / missed_ms;
  if (source.gap > sides.distance(track, 0.01)) return hold;
  // It stopped between two frames, so the one before gives the lag better.
  hold.lag_ms = start.from_ms - came_ms;
  if (hold.blends) {
    const double lag_ms =
        before->from_ms - sides.source_of(track, before->at, before->from_ms, heading).time_ms;
    if (std::abs(lag_ms - *hold.lag_ms) < 2 * sides.frame_ms) hold.lag_ms = lag_ms;
  }
  return hold;
}

}  // namespace

void find_holds(const Comparison& sides, BodyId id, Track& track, std::vector<Hold>& holds) {
  const std::vector<Stay>& stays = track.drawn.path.stays();
  for (std::size_t next = std::max<std::size_t>(track.drawn.path.first_after(sides.from_ms), 1);
       next < stays.size() && stays[next].from_ms <= sides.to_ms; ++next) {
    if (stays[next].entry == Entry::spawned) continue;
    const Stay& end = stays[next - 1];
    std::optional<Hold> hold;
    if (end.held_ms() >= least_held_ms && stays[next].from_ms - end.from_ms >= least_shown_ms)
      hold = judge_hold(sides, track, next - 1, next);
    if (const std::size_t first = start_of_creep(track, next);
        end.from_ms - stays[first].until_ms >= least_creep_ms / 2 &&
        end.until_ms - stays[first].from_ms >= least_creep_ms) {
      if (std::optional<Hold> creep = judge_hold(sides, track, first, next)) {
        creep->certain = hold && hold->certain;
        hold = creep;
      }
    }
    if (!hold) continue;
    hold->id = id;
    hold->track = &track;
    holds.push_back(*hold);
  }
}

}  // namespace tickscope::picture
