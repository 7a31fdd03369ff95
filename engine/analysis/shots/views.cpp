// The worlds of a shot as the inspector draws them, and the rewind times at which it would hit.
#include "engine/analysis/shots/sides.h"

namespace tickscope {
namespace {

/// Finds the edges of the spans from samples that come in order of time.
class SpanFinder {
 public:
  SpanFinder(const Past& past, const Shot& shot, BodyId target)
      : past_(past), ray_(server_ray(shot)), target_(target) {}

  void sample(double time_ms) {
    const bool hit = hits(time_ms);
    if (hit != inside_) {
      const double edge_ms = last_ms_ ? edge_between(*last_ms_, time_ms) : time_ms;
      if (hit) spans_.push_back({edge_ms, edge_ms});
      spans_.back().to_ms = edge_ms;
    }
    if (hit) spans_.back().to_ms = time_ms;
    inside_ = hit;
    last_ms_ = time_ms;
  }
  const std::vector<TimeSpan>& spans() const { return spans_; }

 private:
  bool hits(double time_ms) const {
    const Moment world = past_.rewound_to(time_ms);
    const std::optional<Hit> hit = cast(ray_, world.targets());
    return hit && hit->body == target_;
  }

  /// The time nearest to the change at which the ray hits.
  double edge_between(double early_ms, double late_ms) const {
    for (int i = 0; i < 64 && late_ms - early_ms > 0.001; ++i) {
      const double middle_ms = (early_ms + late_ms) / 2;
      (hits(middle_ms) == inside_ ? early_ms : late_ms) = middle_ms;
    }
    return inside_ ? early_ms : late_ms;
  }

  const Past& past_;
  Ray ray_;
  BodyId target_;
  std::optional<double> last_ms_;
  bool inside_ = false;
  std::vector<TimeSpan> spans_;
};

/// Enough samples of one step that the target cannot cross the ray between two of them.
int samples_for(const Frame& from, const Frame& to, BodyId target) {
  const LayoutBody* body = from.layout->find(target);
  if (body == nullptr) return 1;
  const Pose& start = from.state_of(target)->pose;
  const Pose end = pose_between(from, to, from.layout->body_slot(target), 1);
  const double reaches =
      length(end.position - start.position) / body->reach + std::abs(shorter_arc(start.angle, end.angle));
  return std::isfinite(reaches) ? static_cast<int>(std::clamp(16 * reaches, 4.0, 256.0)) : 4;
}

}  // namespace

ShotViews views_of(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy,
                   std::optional<double> at_ms) {
  const Sides sides(recording, shot, policy);
  const Bracket bracket = sides.past.around(at_ms.value_or(sides.rewind.used_ms));
  ShotViews views{.client = sides.client,
                  .server = at_ms ? sides.past.rewound_to(*at_ms) : sides.server,
                  .present = Moment(sides.past.present()),
                  .from = *bracket.from,
                  .to = *bracket.to,
                  .share = bracket.share};
  views.client_hit = cast(client_ray(shot), views.client.targets());
  views.server_hit = cast(server_ray(shot), views.server.targets());
  return views;
}

std::vector<TimeSpan> hit_spans(const Recording& recording, const Shot& shot, BodyId target,
                                TimeSpan window) {
  if (!(window.from_ms <= window.to_ms)) return {};
  const Past past(recording, shot);
  SpanFinder finder(past, shot, target);
  finder.sample(window.from_ms);
  // Nothing moves except in the step that leads to a stored tick.
  const Tick last = std::min(past.tick_at(window.to_ms) + 1, past.present().tick);
  for (auto tick = recording.next_stored(past.tick_at(window.from_ms)); tick && *tick <= last;
       tick = recording.next_stored(*tick)) {
    const auto from = past.frame(*tick - 1);
    const auto to = past.frame(*tick);
    const int samples = samples_for(*from, *to, target);
    for (int i = 0; i <= samples; ++i) {
      const double time_ms = from->time_ms + (to->time_ms - from->time_ms) * i / samples;
      if (window.from_ms < time_ms && time_ms < window.to_ms) finder.sample(time_ms);
    }
  }
  finder.sample(window.to_ms);
  return finder.spans();
}

}  // namespace tickscope
