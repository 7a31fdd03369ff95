#include "tickscope/lagcomp/history.h"

#include <utility>

#include "engine/lagcomp/rewound_world.h"
#include "tickscope/model/error.h"

namespace tickscope {

ShotSide Judgement::server_side() const {
  if (!hit) return {.used_ms = rewind.used_ms};
  return {.hit = hit->body, .part = hit->shape->part, .used_ms = rewind.used_ms};
}

ShotSide AttackJudgement::server_side() const {
  // The nearest is always the `hit`, since a version 1 log cannot be read without one.
  ShotSide side = Judgement{rewind, hits.empty() ? std::nullopt : std::optional(hits.front())}.server_side();
  if (!can_hit_several) return side;
  side.part.clear();  // It would be taken for the part of whichever body is disputed.
  side.hits.emplace();
  for (const Hit& hit : hits) side.hits->push_back(hit.body);
  return side;
}

struct History::Entry {
  Frame frame;
  SweptBounds bounds;  ///< On the way to the next frame.
};

History::History(Policy policy, Instructions instructions)
    : policy_(std::move(policy)), instructions_(instructions) {}
History::History(const History&) = default;
History::History(History&&) noexcept = default;
History& History::operator=(const History&) = default;
History& History::operator=(History&&) noexcept = default;
History::~History() = default;

std::size_t History::place(std::size_t index) const {
  return oldest_ + index - (oldest_ + index < ring_.size() ? 0 : ring_.size());
}

const History::Entry& History::at(std::size_t index) const { return ring_[place(index)]; }

const Frame& History::present() const { return at(count_ - 1).frame; }

void History::push(const Frame& frame) {
  if (count_ == 0) first_ms_ = frame.time_ms;
  if (count_ > 0 && frame.time_ms < present().time_ms)
    throw InputError("a frame's time is before the previous frame's");
  if (count_ == 0 || frame.layout != present().layout) {
    unrewound_.clear();
    for (std::size_t i = 0; i < frame.states.size(); ++i) {
      if (!frame.bodies()[i].def->rewind) unrewound_.push_back(i);
    }
  }
  while (count_ > 1 && at(1).frame.time_ms <= frame.time_ms - policy_.history_ms) {
    oldest_ = place(1);
    --count_;
  }
  if (count_ == ring_.size()) {
    std::rotate(ring_.begin(), ring_.begin() + static_cast<std::ptrdiff_t>(oldest_), ring_.end());
    oldest_ = 0;
    ring_.emplace_back();
  }
  Entry& newest = ring_[place(count_++)];
  newest.frame.tick = frame.tick;
  newest.frame.time_ms = frame.time_ms;
  newest.frame.layout = frame.layout;
  newest.frame.states = frame.states;
  newest.bounds.sweep(frame, frame);
  if (count_ == 1) return;
  Entry& previous = ring_[place(count_ - 2)];
  previous.bounds.sweep(previous.frame, frame);
}

std::size_t History::index_at(double time_ms) const {
  const double latest_ms = time_ms + time_slack_ms(time_ms);
  // Frames mostly come at an even pace, so a guess from that is right or next to it.
  const double oldest_ms = at(0).frame.time_ms;
  const double share = (latest_ms - oldest_ms) / (present().time_ms - oldest_ms);
  auto index =
      static_cast<std::size_t>(static_cast<double>(count_ - 1) * (share > 0 ? std::min(share, 1.0) : 0));
  while (index > 0 && at(index).frame.time_ms > latest_ms) --index;
  while (index + 1 < count_ && at(index + 1).frame.time_ms <= latest_ms) ++index;
  return index;
}

const Frame& History::frame_after(std::size_t index) const {
  return at(std::min(index + 1, count_ - 1)).frame;
}

Between History::between(double time_ms) const {
  const std::size_t index = index_at(time_ms);
  return Between::at(at(index).frame, frame_after(index), time_ms);
}

RewoundWorld History::world(std::size_t index, double time_ms) const {
  return {at(index).frame, frame_after(index), time_ms,      at(index).bounds,
          present(),       unrewound_,         instructions_};
}

RewoundWorld History::world(double time_ms) const { return world(index_at(time_ms), time_ms); }

std::optional<Hit> History::cast(const Ray& ray, double time_ms) const {
  if (count_ == 0) return std::nullopt;
  return world(time_ms).cast(ray);
}

HitList History::pierce(const Ray& ray, double time_ms, std::span<Hit> room) const {
  return count_ == 0 ? HitList{} : world(time_ms).pierce(ray, room);
}

HitList History::overlap(const Ray& aim, const Shape& area, double time_ms, std::span<Hit> room) const {
  return count_ == 0 ? HitList{} : world(time_ms).overlap(aim, area, room);
}

std::optional<SweptHit> History::sweep(const Ray& step, double from_ms, double to_ms) const {
  if (count_ == 0 || !std::isfinite(to_ms - from_ms)) return std::nullopt;
  to_ms = std::max(from_ms, to_ms);
  // A body goes straight only from one frame to the next, so the step is cut into legs at the frames' times.
  Ray leg = step;
  double start_ms = from_ms;
  double start = 0;
  while (true) {
    const std::size_t index = index_at(start_ms);
    const bool before_oldest = at(index).frame.time_ms > start_ms + time_slack_ms(start_ms);
    const std::size_t next = before_oldest ? index : index + 1;
    const bool last = next == count_ || !(at(next).frame.time_ms < to_ms);
    const double end_ms = last ? to_ms : at(next).frame.time_ms;
    const double end = last ? step.range : step.range * ((end_ms - from_ms) / (to_ms - from_ms));
    leg.origin = step.at(start);
    leg.range = end - start;
    if (const std::optional<Hit> hit = world(index, start_ms).sweep(leg, end_ms)) {
      return SweptHit{{hit->body, hit->shape, start + leg.range * hit->distance, hit->point},
                      start_ms + (end_ms - start_ms) * hit->distance};
    }
    if (last) return std::nullopt;
    start_ms = end_ms;
    start = end;
  }
}

Rewind History::rewind(const Shot& shot) const {
  return count_ == 0 ? Rewind{}
                     : choose_rewind(shot, policy_, shot.now_ms.value_or(present().time_ms), first_ms_);
}

Judgement History::judge(const Shot& shot) const {
  if (count_ == 0) return {};
  const Rewind chosen = rewind(shot);
  const Ray ray = server_ray(shot);
  Judgement judgement{chosen, cast(ray, chosen.used_ms)};
  if (judgement.hit && !policy_.parts.empty())
    world(chosen.used_ms).rank({&*judgement.hit, 1}, ray, policy_.parts);
  return judgement;
}

AttackJudgement History::judge(const Shot& shot, std::span<Hit> room) const {
  const Attack& attack = shot.attack;
  if (attack.projectile) throw InputError("a projectile is judged step by step: call `sweep` for each");
  if (!attack.shape && !attack.pierce) {
    const Judgement one = judge(shot);
    if (!one.hit || room.empty()) return {{{}, one.hit.has_value()}, one.rewind, false};
    room.front() = *one.hit;
    return {{room.first(1), false}, one.rewind, false};
  }
  const Rewind chosen = rewind(shot);
  if (count_ == 0) return {{}, chosen, true};
  const RewoundWorld then = world(chosen.used_ms);
  const Ray ray = server_ray(shot);
  if (attack.shape) return {then.overlap(ray, *attack.shape, room), chosen, true};
  const HitList pierced = then.pierce(ray, room);
  then.rank(pierced.hits, ray, policy_.parts);
  return {pierced, chosen, true};
}

}  // namespace tickscope
