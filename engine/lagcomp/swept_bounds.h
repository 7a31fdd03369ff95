// Circles that hold each body all the way from one frame to the next, and the culling of a ray against them.
#pragma once

#include "tickscope/lagcomp/history.h"
#include "tickscope/model/frame.h"

namespace tickscope {

/// A body that a ray may hit, and no nearer than `distance`.
struct Candidate {
  float distance;
  std::uint32_t slot;
};

class SweptBounds {
 public:
  static constexpr std::size_t lanes = 8;

  /// For each of `from`'s bodies, on its way to `to`, which may be the same frame.
  void sweep(const Frame& from, const Frame& to);
  /// The count of bodies, rounded up to a multiple of `lanes`.
  std::size_t size() const { return x_.size(); }
  /// Writes those of the slots from `begin` to `end`, which are multiples of `lanes`, that the ray may reach
  /// within `range`. It keeps all that touch the rectangle around that much of the ray, corners included.
  /// `out` needs room for them all. Returns how many there are.
  std::size_t cull(const Ray& ray, double range, std::size_t begin, std::size_t end,
                   Instructions instructions, Candidate* out) const;

 private:
  std::vector<float> x_, y_, radius_;
};

}  // namespace tickscope
