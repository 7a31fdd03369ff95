#include "tickscope/lagcomp/history.h"

#include <bit>
#include <utility>

#include "engine/lagcomp/moment.h"
#include "engine/lagcomp/swept_bounds.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

/// Bodies are culled this many at a time, so that the candidates fit on the stack.
constexpr std::size_t batch = 32 * SweptBounds::lanes;

/// Tests the candidates nearest first, until none that is left could be nearer than the hit.
template <class Test>
void test_nearest_first(std::span<Candidate> candidates, const NearestHit& nearest, Test&& test) {
  // The bits of a float that is not negative sort as it does, and the least of some integers takes no branch.
  const auto rank = [](Candidate candidate) {
    return std::bit_cast<std::uint32_t>(candidate.distance > 0 ? candidate.distance : 0.0F);
  };
  for (; !candidates.empty(); candidates = candidates.first(candidates.size() - 1)) {
    std::uint64_t least = UINT64_MAX;
    for (std::size_t i = 0; i < candidates.size(); ++i)
      least = std::min(least, std::uint64_t{rank(candidates[i])} << 32 | i);
    const Candidate first = std::exchange(candidates[least & UINT32_MAX], candidates.back());
    if (first.distance > nearest.limit()) return;
    test(first.slot);
  }
}

}  // namespace

ShotSide Judgement::server_side() const {
  if (!hit) return {.used_ms = rewind.used_ms};
  return {.hit = hit->body, .part = hit->shape->part, .used_ms = rewind.used_ms};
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

Between History::between(std::size_t index, double time_ms) const {
  return Between::at(at(index).frame, at(std::min(index + 1, count_ - 1)).frame, time_ms);
}

Between History::between(double time_ms) const { return between(index_at(time_ms), time_ms); }

std::optional<Hit> History::cast(const Ray& ray, double time_ms) const {
  if (count_ == 0) return std::nullopt;
  const std::size_t index = index_at(time_ms);
  const Between then = between(index, time_ms);
  const Frame& now = present();
  NearestHit nearest(ray);
  for (const std::size_t slot : unrewound_) {
    if (nearest.could_hit(now.states[slot].pose.position, now.bodies()[slot].reach))
      nearest.test(*now.bodies()[slot].def, now.states[slot].pose);
  }
  const auto test = [&](std::size_t slot) {
    if (slot >= then.from->states.size()) return;  // Padding, which a ray that is not finite lets through.
    const LayoutBody& body = then.from->bodies()[slot];
    // An id that has come back as a body that is not rewound must not be there twice.
    const BodyDef* latest = unrewound_.empty() ? nullptr : now.def_of(body.id);
    if (body.def->rewind && (latest == nullptr || latest->rewind))
      nearest.test(*body.def, pose_between(*then.from, *then.to, slot, then.share));
  };
  const SweptBounds& bounds = at(index).bounds;
  std::array<Candidate, 2 * batch> candidates;
  std::size_t held = 0;
  for (std::size_t begin = 0; begin < bounds.size(); begin += batch) {
    const std::size_t end = std::min(begin + batch, bounds.size());
    held += bounds.cull(ray, nearest.limit(), begin, end, instructions_, &candidates[held]);
    if (held > batch || end == bounds.size())
      test_nearest_first({candidates.data(), std::exchange(held, 0)}, nearest, test);
  }
  return nearest.result();
}

Judgement History::judge(const Shot& shot) const {
  if (count_ == 0) return {};
  const Rewind rewind = choose_rewind(shot, policy_, shot.now_ms.value_or(present().time_ms), first_ms_);
  return {rewind, cast(server_ray(shot), rewind.used_ms)};
}

}  // namespace tickscope
