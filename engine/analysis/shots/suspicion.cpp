#include "engine/analysis/shots/suspicion.h"

#include <fmt/core.h>

#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/verdict.h"

namespace tickscope {
namespace {

/// How far `origin` is from the shooter, if that is more than a muzzle and the client's prediction explain.
std::optional<double> stray_distance(const Sides& sides, Vec2 origin) {
  constexpr int samples = 16;
  const Past& past = sides.past;
  // A latency that nothing gives may be as long as any player's.
  constexpr double unknown_ms = 500;
  const Shot& shot = sides.shot;
  const double age_ms = (shot.join && !shot.join->rtt_known ? unknown_ms : shot.rtt_ms) +
                        (shot.unlogged.interp_ms && !shot.view_ms ? unknown_ms / 2 : shot.interp_ms);
  std::optional<double> nearest;
  std::optional<Vec2d> later;
  double allowed = 0;
  double travelled = 0;
  for (int i = 0; i <= samples; ++i) {
    const Bracket bracket = past.around(past.now_ms() - age_ms * i / samples);
    const std::optional<Pose> pose = bracket.pose_of(sides.shot.shooter);
    if (!pose || !is_finite(*pose)) continue;
    const Vec2d position = widen(pose->position);
    const double reach = bracket.from->layout->find(sides.shot.shooter)->reach;
    // The client runs ahead of the server, by no more than the body covers in the age of its view.
    if (later) travelled += length(position - *later);
    later = position;
    allowed = std::max(allowed, reach + std::max(reach, past.header().units_per_meter));
    const double distance = length(widen(origin) - position);
    nearest = std::min(distance, nearest.value_or(distance));
    if (*nearest <= allowed + travelled) return std::nullopt;
  }
  return nearest;
}

}  // namespace

std::optional<StrayTime> time_on_other_clock(const Sides& sides) {
  constexpr double beyond_any_latency_ms = 600'000;
  const Shot& shot = sides.shot;
  for (const auto& [field, time_ms] : {std::pair{"now_ms", shot.now_ms},
                                       {"used_ms", shot.server ? shot.server->used_ms : std::nullopt},
                                       {"view_ms", shot.view_ms}}) {
    if (time_ms && std::abs(*time_ms - sides.past.present().time_ms) >= beyond_any_latency_ms)
      return StrayTime{field, *time_ms};
  }
  return std::nullopt;
}

std::vector<std::string> suspicions_of(const Sides& sides) {
  if (const auto stray = time_on_other_clock(sides))
    return {fmt::format("Its {} is on another clock than its frame.", stray->field)};
  std::vector<std::string> found;
  const Shot& shot = sides.shot;
  const double now_ms = sides.past.now_ms();
  if (shot.view_ms) {
    const double off_ms = *shot.view_ms - full_rtt_ms(shot, now_ms);
    if (std::abs(off_ms) > sides.test.policy.tolerance_ms + time_slack_ms(now_ms)) {
      found.push_back(
          fmt::format("The claimed view time is {} {} than a round trip of {} and a delay of {} explain; the "
                      "tolerance is {}.",
                      duration_text(off_ms), off_ms < 0 ? "older" : "newer", duration_text(shot.rtt_ms),
                      duration_text(shot.interp_ms), duration_text(sides.test.policy.tolerance_ms)));
    } else if (*shot.view_ms > now_ms + sides.past.header().tick_ms()) {
      found.push_back(fmt::format("The claimed view time is {} after the shot reached the server.",
                                  duration_text(*shot.view_ms - now_ms)));
    }
  }
  if (const auto used_ms = shot.server ? shot.server->used_ms : std::nullopt;
      used_ms > now_ms + sides.past.header().tick_ms() + time_slack_ms(now_ms)) {
    found.push_back(
        fmt::format("The server's used_ms is {} after the shot reached it; is it on the frames' clock?",
                    duration_text(*used_ms - now_ms)));
  }
  // A blast goes off wherever it was thrown.
  if (sides.lost() || shot.attack.shape) return found;
  const auto check_origin = [&](Vec2 origin, const char* whose) {
    if (const auto distance = stray_distance(sides, origin)) {
      found.push_back(fmt::format("{} origin is {} from anywhere that {} had just been.", whose,
                                  length_text(*distance, sides.past.header()), sides.label(shot.shooter)));
    }
  };
  check_origin(shot.origin, "The shot's");
  if (shot.client && shot.client->origin && *shot.client->origin != shot.origin)
    check_origin(*shot.client->origin, "The client's");
  return found;
}

}  // namespace tickscope
