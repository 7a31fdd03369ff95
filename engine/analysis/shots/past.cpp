#include "engine/analysis/shots/past.h"

#include "engine/model/outline.h"
#include "engine/store/stride.h"

namespace tickscope {
namespace {

constexpr std::size_t most_kept_states = 1 << 20;
constexpr std::size_t most_kept_frames = 1024;

bool same_hitbox(const Shape& a, const Shape& b, double margin) {
  const auto near = [&](Vec2 p, Vec2 q) { return length(widen(p) - widen(q)) <= margin; };
  if (a.part != b.part || (a.part.empty() && a.sensor != b.sensor) || a.filter.category != b.filter.category)
    return false;
  if (!(std::abs(Outline(a).radius() - Outline(b).radius()) <= margin)) return false;
  if (a.has_area() != b.has_area() || a.loop != b.loop) return false;
  // A box may be logged as a polygon, from any corner and in either direction.
  const std::vector<Vec2> first = Outline(a).corners();
  std::vector<Vec2> second = Outline(b).corners();
  if (first.size() != second.size()) return false;
  for (int direction = 0; direction < 2; ++direction) {
    if (a.has_area() && !first.empty()) {
      std::ranges::rotate(second,
                          std::ranges::min_element(second, {}, [&](Vec2 p) { return length(p - first[0]); }));
    }
    if (std::ranges::equal(first, second, near)) return true;
    std::ranges::reverse(second);
  }
  return false;
}

}  // namespace

std::optional<Pose> Bracket::pose_of(BodyId id) const { return pose_between(*from, *to, id, share); }

Past::Past(const Recording& recording, const Shot& shot)
    : recording_(&recording),
      present_(std::make_shared<const Frame>(recording.foreground(shot.tick))),
      now_ms_(shot.now_ms.value_or(recording.time_ms(shot.tick))),
      first_ms_(recording.time_ms(recording.ticks().first)) {}

std::shared_ptr<const Frame> Past::frame(Tick tick) const {
  if (tick >= present_->tick) return present_;
  if (const auto kept = frames_.find(tick); kept != frames_.end()) return kept->second;
  if (kept_states_ > most_kept_states || frames_.size() > most_kept_frames) {
    frames_.clear();
    kept_states_ = 0;
  }
  auto read = std::make_shared<const Frame>(recording_->foreground(tick));
  kept_states_ += read->states.size();
  return frames_[tick] = std::move(read);
}

Bracket Past::around(double time_ms) const {
  const Tick tick = tick_at(time_ms);
  Bracket bracket{frame(tick), frame(tick + 1)};
  bracket.share = Between::at(*bracket.from, *bracket.to, time_ms).share;
  return bracket;
}

Moment Past::rewound_to(double time_ms) const {
  Moment moment = at(time_ms);
  moment.pin_unrewound(*present_);
  return moment;
}

BodyRef Past::definition(BodyId id, double time_ms) const {
  const Tick middle = tick_at(time_ms);
  const std::int64_t back = middle - first_tick();
  const std::int64_t ahead = present_->tick - middle;
  for (std::int64_t distance = 0;; distance = farther(distance)) {
    for (const Tick tick : {middle - std::min(distance, back), middle + std::min(distance, ahead)}) {
      const auto sample = frame(tick);
      if (const LayoutBody* body = sample->layout->find(id)) return body->def;
    }
    if (distance >= std::max(back, ahead)) return recording_->definition_at_start(id);
  }
}

std::shared_ptr<const Frame> Past::last_with(BodyId id, Tick tick) const {
  const auto has = [&](Tick when) { return frame(when)->def_of(id) != nullptr; };
  Tick without = tick;
  for (std::int64_t distance = 1; without > first_tick(); distance = farther(distance)) {
    Tick with = std::max(tick - distance, first_tick());
    if (!has(with)) {
      without = with;
      continue;
    }
    while (without - with > 1) {
      const Tick middle = with + (without - with) / 2;
      (has(middle) ? with : without) = middle;
    }
    return frame(with);
  }
  return nullptr;
}

double Past::margin_at(Vec2 point) const {
  return 0.001 * header().units_per_meter + 4 * std::numeric_limits<float>::epsilon() * length(widen(point));
}

bool Past::same_place(const Target& target, const Pose& pose) const {
  if (!is_finite(target.pose) || !is_finite(pose)) return is_finite(target.pose) == is_finite(pose);
  const double margin = margin_at(pose.position);
  const double turn = std::abs(shorter_arc(target.pose.angle, pose.angle));
  // An angle logged to three decimals matches, however long the body.
  const double turn_rounding = 0.0005 + 4 * std::numeric_limits<float>::epsilon() * std::abs(pose.angle);
  return length(widen(target.pose.position) - widen(pose.position)) <= margin &&
         (turn - turn_rounding) * target.reach <= margin;
}

bool Past::same_hitboxes(const std::vector<Shape>& a, const std::vector<Shape>& b) const {
  if (a == b) return true;
  const double margin = margin_at({reach_of(a), 0});
  const auto covers = [&](const std::vector<Shape>& some, const std::vector<Shape>& others) {
    return std::ranges::all_of(some, [&](const Shape& shape) {
      return !Ray{}.tests(shape) || std::ranges::any_of(others, [&](const Shape& other) {
        return same_hitbox(shape, other, margin);
      });
    });
  };
  return covers(a, b) && covers(b, a);
}

}  // namespace tickscope
