#include "engine/format/jsonl/capture_warnings.h"

#include <fmt/core.h>

#include "engine/model/limits.h"

namespace tickscope {

void CaptureWarnings::see_definition(BodyId id, bool has_kind, std::size_t line) {
  constexpr std::size_t most_watched = 100;
  kindless_lines_.erase(id);
  first_poses_.erase(id);
  if (has_kind || kindless_lines_.size() >= limits::bodies) return;
  kindless_lines_[id] = line;
  if (first_poses_.size() < most_watched) first_poses_[id] = {};
}

void CaptureWarnings::warn_of_kindless(BodyId id, const std::string& because) {
  if (raised_.contains(Kind::kindless) || !kindless_lines_.contains(id)) return;
  raised_[Kind::kindless] =
      fmt::format(R"(line {}: body {} {}, but has no "kind" and so is static; shots at it are never )"
                  R"(disputed unless it is "dynamic" or "kinematic")",
                  kindless_lines_[id], ids_->text(id), because);
}

void CaptureWarnings::see_frame(const Frame& frame) {
  for (auto& [id, first] : first_poses_) {
    const BodyState* state = frame.state_of(id);
    if (state == nullptr) continue;
    if (!first) first = state->pose;
    if (*first != state->pose) warn_of_kindless(id, "moves");
  }
  if (!frame.own_time) {
    unstamped_at_start_ += first_stamp_ ? 0 : 1;
    return;
  }
  last_stamp_ = {frame.tick, frame.time_ms};
  if (!first_stamp_) first_stamp_ = last_stamp_;
}

void CaptureWarnings::see_shot(const Shot& shot, std::size_t line) {
  if (shot.client && shot.client->used_ms) {
    raised_.try_emplace(
        Kind::client_time,
        fmt::format(
            R"(line {}: client.used_ms: it has no effect; the time that the client drew is the shot's "view_ms")",
            line));
  }
  if (shot.client && shot.client->hit && shot.server && shot.server->hit != shot.client->hit)
    warn_of_kindless(*shot.client->hit, fmt::format("is hit by only the client on line {}", line));
}

void CaptureWarnings::see_unknown_body(BodyId id, const std::string& field, std::size_t line) {
  raised_.try_emplace(Kind::unknown_body,
                      fmt::format("line {}: {}: body {} was never spawned, so it has no effect", line, field,
                                  ids_->text(id)));
}

void CaptureWarnings::see_second_pose(BodyId id, std::size_t line) {
  raised_.try_emplace(Kind::second_pose,
                      fmt::format("line {}: body {} has another pose earlier in this tick; this one is used",
                                  line, ids_->text(id)));
}

void CaptureWarnings::see_self_joint(BodyId id, std::size_t line) {
  raised_.try_emplace(Kind::self_joint,
                      fmt::format("line {}: the joint joins body {} to itself", line, ids_->text(id)));
}

void CaptureWarnings::see_second_despawn(BodyId id, std::size_t line) {
  raised_.try_emplace(
      Kind::second_despawn,
      fmt::format("line {}: body {} has despawned already, so this has no effect", line, ids_->text(id)));
}

void CaptureWarnings::see_clock_step(double back_ms, std::size_t line) {
  raised_.try_emplace(Kind::clock_step,
                      fmt::format("line {}: time_ms goes back by {:.4g} ms; frames keep the later time until "
                                  "the clock has caught up",
                                  line, back_ms));
}

Warnings CaptureWarnings::all() const {
  Warnings warnings;
  for (const auto& [kind, text] : raised_) warnings.push_back(text);
  constexpr std::int64_t least_ticks = 10;
  if (first_stamp_ && unstamped_at_start_ >= least_ticks) {
    warnings.push_back(
        fmt::format("the first time_ms is at tick {}, and the times of the frames before are counted back "
                    "from it; give one to every frame or to none",
                    first_stamp_->tick));
  }
  // A wrong unit is off by a factor of 1,000, and a slow or paused server by far less.
  constexpr double most_factor = 100;
  const std::int64_t ticks = first_stamp_ ? last_stamp_.tick - first_stamp_->tick : 0;
  if (ticks < least_ticks) return warnings;
  const double step_ms = (last_stamp_.time_ms - first_stamp_->time_ms) / static_cast<double>(ticks);
  if (const double factor = step_ms * tick_hz_ / 1000; factor < 1 / most_factor || factor > most_factor) {
    warnings.push_back(fmt::format(
        "time_ms advances by {:.3g} a tick, and a tick at {:g} Hz takes {:.3g} ms; is it in milliseconds?",
        step_ms, tick_hz_, 1000 / tick_hz_));
  }
  return warnings;
}

}  // namespace tickscope
