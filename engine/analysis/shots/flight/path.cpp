#include "engine/analysis/shots/flight/path.h"

#include "engine/model/outline.h"

namespace tickscope {
namespace {

/// Keeps the cost of one projectile bounded, however long a game leaves it lying about.
constexpr std::int64_t most_path_steps = 1024;
constexpr double track_overrun_ms = 250;

/// The step at or before this time, and the share of the way to the next.
template <class Step>
std::pair<std::size_t, double> place_among(const std::vector<Step>& steps, double ms) {
  const auto next = std::ranges::upper_bound(steps, ms, {}, [](const Step& step) { return double{step.ms}; });
  if (next == steps.begin()) return {0, 0};
  const auto index = static_cast<std::size_t>(next - steps.begin()) - 1;
  return {index, next == steps.end() ? 0 : (ms - steps[index].ms) / (next->ms - steps[index].ms)};
}

/// Per ms, over the step that ends at `index`.
Vec2d velocity_into(const std::vector<Path::Step>& steps, std::size_t index) {
  return (widen(steps[index].position) - widen(steps[index - 1].position)) /
         double{steps[index].ms - steps[index - 1].ms};
}

/// Per ms squared, over the last few steps. A bounce is no acceleration.
Vec2d acceleration_at_end(const std::vector<Path::Step>& steps) {
  constexpr std::size_t span = 6;
  const std::size_t last = steps.size() - 1;
  if (last < span) return {};
  const Vec2d velocity = velocity_into(steps, last);
  const Vec2d change = velocity - velocity_into(steps, last - span + 1);
  const double share = length(change) / length(velocity);
  if (!(share > 0.01 && share < 0.5)) return {};
  return change / double{steps[last].ms - steps[last - span + 1].ms};
}

/// A projectile that is first seen ahead of its origin left the origin earlier.
void start_at_origin(Path& path, const Launch& launch) {
  if (path.steps.empty()) return;
  const Vec2d ahead = widen(path.steps[0].position) - widen(launch.origin);
  const double along = dot(ahead, normalized(widen(launch.direction)));
  const double earlier_ms = path.speed ? along / *path.speed * 1000 : path.step_ms;
  if (!(earlier_ms > 1 && earlier_ms < 2000) || along <= 0.95 * length(ahead)) return;
  for (Path::Step& step : path.steps) step.ms += static_cast<float>(earlier_ms);
  path.steps.insert(path.steps.begin(), {0, launch.origin});
  path.lead_ms -= earlier_ms;
}

}  // namespace

Vec2d Path::at(double ms) const {
  const auto [index, share] = place_among(steps, ms);
  const Vec2d start = widen(steps[index].position);
  return share == 0 ? start : start + (widen(steps[index + 1].position) - start) * share;
}

std::optional<Vec2d> Path::launch_velocity() const {
  if (!speed) return std::nullopt;
  return steps.size() > 2 ? velocity_into(steps, 1) * 1000.0 : normalized(widen(direction)) * *speed;
}

Path Path::continued_to(double ms, std::optional<double> other_speed) const {
  Path path = *this;
  const std::optional<double> known_speed = speed ? speed : other_speed;
  if (!cut_short || steps.empty() || (steps.size() < 2 && !known_speed)) return path;
  std::vector<Step>& made = path.steps;
  // A game may stop it at the point of impact, part of the way through a step, and leave it there.
  while (made.size() > 2 && length(velocity_into(made, made.size() - 1)) <=
                                0.98 * length(velocity_into(made, made.size() - 2)) + 1e-12)
    made.pop_back();
  if (made.size() == 2 && known_speed && length(velocity_into(made, 1)) < 0.98 * *known_speed / 1000)
    made.pop_back();
  Vec2d velocity = made.size() > 1 ? velocity_into(made, made.size() - 1)
                                   : normalized(widen(direction)) * (*known_speed / 1000);
  const Vec2d acceleration = acceleration_at_end(made);
  while (made.back().ms < ms && std::ssize(made) < 2 * most_path_steps) {
    const std::size_t next = made.size();
    const float next_ms = next < steps.size() ? steps[next].ms : made.back().ms + step_ms;
    const double span_ms = next_ms - made.back().ms;
    if (!(span_ms > 0)) break;
    velocity += acceleration * span_ms;
    made.push_back({next_ms, narrow(widen(made.back().position) + velocity * span_ms)});
  }
  return path;
}

Pose Track::at(double ms) const {
  const auto [index, share] = place_among(steps, ms);
  return share == 0 ? steps[index].pose : interpolate(steps[index].pose, steps[index + 1].pose, share);
}

Path read_path(const Recording& recording, const Launch& launch) {
  Path path{.direction = launch.direction, .step_ms = static_cast<float>(recording.header().tick_ms())};
  std::optional<Tick> born;
  Frame frame;
  const Tick last = std::min(launch.ticks.last, launch.ticks.first + most_path_steps);
  for (Tick tick = launch.ticks.first; tick <= last; tick = tick + 1) {
    recording.read_foreground(tick, Detail::bodies, frame);
    const LayoutBody* body = frame.layout->find(launch.projectile);
    // A game may spawn it in the step that follows the shot.
    if (body == nullptr && tick == launch.ticks.first) continue;
    if (body == nullptr || body->born != born.value_or(body->born) || frame.lost) break;
    const Vec2 position = frame.state_of(body->id)->pose.position;
    if (!is_finite(position)) break;
    if (!born) {
      born = body->born;
      path.lead_ms = frame.time_ms - launch.time_ms;
      Bounds bounds;
      add_to_bounds(bounds, body->def->shapes, {});
      const Vec2 size = bounds.empty() ? Vec2{} : bounds.size();
      path.radius = std::min(size.x, size.y) / 2;
      path.half_length = std::max(size.x, size.y) / 2 - path.radius;
    }
    const auto ms = static_cast<float>(frame.time_ms - launch.time_ms - path.lead_ms);
    if (path.steps.empty() || ms > path.steps.back().ms) path.steps.push_back({ms, position});
  }
  path.cut_short = last < launch.ticks.last;
  path.speed = path.steps.size() > 2 ? length(velocity_into(path.steps, 1)) * 1000 : launch.usual_speed;
  start_at_origin(path, launch);
  return path;
}

std::optional<BodyId> nearest_to_path(const Recording& recording, const Launch& launch, const Path& path,
                                      const std::function<bool(BodyId)>& wanted) {
  std::optional<BodyId> nearest;
  double least = std::numeric_limits<double>::infinity();
  Frame frame;
  for (std::size_t i = 1; i < path.steps.size(); ++i) {
    recording.read_foreground(recording.tick_at(launch.time_ms + path.lead_ms + path.steps[i].ms),
                              Detail::bodies, frame);
    for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
      const LayoutBody& body = frame.bodies()[slot];
      if (body.def->is_static()) continue;
      const Vec2d center = widen(frame.states[slot].pose.position);
      const Vec2d passed =
          nearest_on_segment(center, widen(path.steps[i - 1].position), widen(path.steps[i].position));
      if (const double gap = length(passed - center) - body.reach; gap < least && wanted(body.id)) {
        least = gap;
        nearest = body.id;
      }
    }
  }
  return nearest;
}

Track read_track(const Recording& recording, const Launch& launch, const Path& path, BodyId id) {
  Track track{.id = id};
  const double start_ms = launch.time_ms + path.lead_ms;
  const Tick last = std::min(recording.tick_at(start_ms + path.duration_ms() + track_overrun_ms),
                             launch.ticks.first + 2 * most_path_steps);
  Frame frame;
  for (Tick tick = launch.ticks.first; tick <= last; tick = tick + 1) {
    recording.read_foreground(tick, Detail::bodies, frame);
    const LayoutBody* body = frame.layout->find(id);
    const auto ms = static_cast<float>(frame.time_ms - start_ms);
    track.vanishes = body == nullptr;
    if (body == nullptr || (!track.steps.empty() && ms <= track.steps.back().ms)) continue;
    if (!track.def || ms <= path.duration_ms()) track.def = body->def;
    track.steps.push_back({ms, frame.state_of(id)->pose});
  }
  return track;
}

Path relaunched(Path path, const Launch& from, Vec2 origin, Vec2 direction) {
  const Vec2d old_way = normalized(widen(from.direction));
  const Vec2d new_way = normalized(widen(direction));
  path.direction = direction;
  for (Path::Step& step : path.steps) {
    const Vec2d away = widen(step.position) - widen(from.origin);
    step.position =
        narrow(widen(origin) + new_way * dot(away, old_way) + perpendicular(new_way) * cross(old_way, away));
  }
  return path;
}

}  // namespace tickscope
