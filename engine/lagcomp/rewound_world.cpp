#include "engine/lagcomp/rewound_world.h"

#include <bit>
#include <utility>

#include "engine/lagcomp/first_hits.h"
#include "engine/lagcomp/overlap.h"
#include "engine/lagcomp/sweep.h"

namespace tickscope {
namespace {

/// Bodies are culled this many at a time, so that the candidates fit on the stack.
constexpr std::size_t batch = 32 * SweptBounds::lanes;

/// Tests the candidates nearest first, until none that is left is within `limit()`.
template <class Limit, class Test>
void test_nearest_first(std::span<Candidate> candidates, Limit&& limit, Test&& test) {
  // The bits of a float that is not negative sort as it does, and the least of some integers takes no branch.
  const auto rank = [](Candidate candidate) {
    return std::bit_cast<std::uint32_t>(candidate.distance > 0 ? candidate.distance : 0.0F);
  };
  for (; !candidates.empty(); candidates = candidates.first(candidates.size() - 1)) {
    std::uint64_t least = UINT64_MAX;
    for (std::size_t i = 0; i < candidates.size(); ++i)
      least = std::min(least, std::uint64_t{rank(candidates[i])} << 32 | i);
    const Candidate first = std::exchange(candidates[least & UINT32_MAX], candidates.back());
    if (first.distance > limit()) return;
    test(first.slot);
  }
}

}  // namespace

/// A body on its way from one frame to the next. One that is not rewound has the present as both.
struct RewoundWorld::Body {
  const Frame* from;
  const Frame* to;
  std::size_t slot;

  const BodyDef& def() const { return *from->bodies()[slot].def; }
  float reach() const { return from->bodies()[slot].reach; }
  Pose pose(double share) const { return pose_between(*from, *to, slot, share); }
};

template <class Limit, class Test>
void RewoundWorld::search(const Ray& ray, Limit&& limit, Test&& test) const {
  // A client may send any numbers. The culling keeps every body for a NaN, which would then hit them at 0.
  if (!std::isfinite(ray.origin.x + ray.origin.y + ray.direction.x + ray.direction.y + ray.radius)) return;
  for (const std::size_t slot : unrewound_) {
    if (could_reach(ray, limit(), now_->states[slot].pose.position, now_->bodies()[slot].reach))
      test(Body{now_, now_, slot});
  }
  const auto test_rewound = [&](std::size_t slot) {
    if (slot >= then_.from->states.size()) return;  // Padding, which a ray too large for floats lets through.
    const LayoutBody& body = then_.from->bodies()[slot];
    // An id that has come back as a body that is not rewound must not be there twice.
    const BodyDef* latest = unrewound_.empty() ? nullptr : now_->def_of(body.id);
    if (body.def->rewind && (latest == nullptr || latest->rewind)) test(Body{then_.from, then_.to, slot});
  };
  std::array<Candidate, 2 * batch> candidates;
  std::size_t held = 0;
  for (std::size_t begin = 0; begin < bounds_->size(); begin += batch) {
    const std::size_t end = std::min(begin + batch, bounds_->size());
    held += bounds_->cull(ray, limit(), begin, end, instructions_, &candidates[held]);
    if (held > batch || end == bounds_->size())
      test_nearest_first({candidates.data(), std::exchange(held, 0)}, limit, test_rewound);
  }
}

std::optional<Hit> RewoundWorld::cast(const Ray& ray) const {
  NearestHit nearest(ray);
  search(
      ray, [&] { return nearest.limit(); },
      [&](const Body& body) { nearest.test(body.def(), body.pose(then_.share)); });
  return nearest.result();
}

HitList RewoundWorld::pierce(const Ray& ray, std::span<Hit> room) const {
  FirstHits first(room);
  search(
      ray, [&] { return first.limit(ray.range); },
      [&](const Body& body) {
        NearestHit nearest(ray);
        nearest.test(body.def(), body.pose(then_.share));
        if (const std::optional<Hit>& hit = nearest.result())
          body.def().is_static() ? first.stop_at(*hit) : first.add(*hit);
      });
  return first.result();
}

HitList RewoundWorld::overlap(const Ray& aim, const Shape& area, std::span<Hit> room) const {
  const PlacedArea placed(area, aim);
  if (placed.outline().size() == 0) return {};
  const Ray cover = placed.cover();
  FirstHits first(room);
  search(
      cover, [&] { return limit_after(cover.range); },
      [&](const Body& body) {
        if (body.def().is_static()) return;
        if (const auto hit = nearest_overlapped(placed, aim, body.def(), body.pose(then_.share)))
          first.add(*hit);
      });
  return first.result();
}

std::optional<Hit> RewoundWorld::sweep(const Ray& leg, double end_ms) const {
  const double end_share = Between::at(*then_.from, *then_.to, end_ms).share;
  std::optional<Hit> first;
  search(
      leg, [&] { return limit_after(leg.range * limit_after(first ? first->distance : 1)); },
      [&](const Body& body) {
        const std::optional<Hit> hit =
            first_touch(leg, body.def(), body.reach(), body.pose(then_.share), body.pose(end_share));
        if (hit && (!first || comes_before(hit->distance, hit->body, *first))) first = hit;
      });
  return first;
}

void RewoundWorld::rank(std::span<Hit> hits, const Ray& ray, std::span<const std::string> parts) const {
  if (parts.empty()) return;
  for (Hit& hit : hits) {
    const BodyDef* latest = now_->def_of(hit.body);
    const Body body = latest != nullptr && !latest->rewind
                          ? Body{now_, now_, now_->layout->body_slot(hit.body)}
                          : Body{then_.from, then_.to, then_.from->layout->body_slot(hit.body)};
    hit = ranked(hit, ray, body.def(), body.pose(then_.share), parts);
  }
}

}  // namespace tickscope
