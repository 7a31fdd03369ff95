// The world at one time of a history, searched through its swept bounds with nothing copied or allocated.
#pragma once

#include "engine/lagcomp/moment.h"
#include "engine/lagcomp/swept_bounds.h"

namespace tickscope {

/// It refers to the history's frames. `History` says what each query finds.
class RewoundWorld {
 public:
  /// `bounds` are those of `from`, and `unrewound` are slots of `now`.
  RewoundWorld(const Frame& from, const Frame& to, double time_ms, const SweptBounds& bounds,
               const Frame& now, std::span<const std::size_t> unrewound, Instructions instructions)
      : then_(Between::at(from, to, time_ms)),
        bounds_(&bounds),
        now_(&now),
        unrewound_(unrewound),
        instructions_(instructions) {}

  std::optional<Hit> cast(const Ray& ray) const;
  HitList pierce(const Ray& ray, std::span<Hit> room) const;
  HitList overlap(const Ray& aim, const Shape& area, std::span<Hit> room) const;
  /// From this time to `end_ms`, with no frame in between. The hit's `distance` is a share of the leg.
  std::optional<Hit> sweep(const Ray& leg, double end_ms) const;
  /// Moves each of the ray's hits in this world to the best of `parts` on its body.
  void rank(std::span<Hit> hits, const Ray& ray, std::span<const std::string> parts) const;

 private:
  struct Body;
  /// Tests every body that the ray may reach within `limit()`, which may shrink as hits are found.
  template <class Limit, class Test>
  void search(const Ray& ray, Limit&& limit, Test&& test) const;

  Between then_;
  const SweptBounds* bounds_;
  const Frame* now_;
  std::span<const std::size_t> unrewound_;
  Instructions instructions_;
};

}  // namespace tickscope
