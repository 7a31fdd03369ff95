// A seeded generator whose numbers are the same everywhere, which <random>'s distributions do not promise.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tickscope {

/// SplitMix64. Its whole state is one word, so snapshots copy it freely.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * unit(); }
  std::size_t below(std::size_t count) { return next() % count; }
  bool chance(double probability) { return unit() < probability; }
  /// An independent stream, so that one consumer's draws do not shift another's.
  Random fork() { return Random(next()); }
  std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace tickscope
