#include "engine/analysis/prediction/input_numbers.h"

#include <algorithm>

namespace tickscope::prediction {
namespace {

/// The client's log is read some seconds ahead of the server's, and a one-byte number wraps in four.
constexpr std::size_t rounds_kept = 8;

// A log may hold any 64-bit seq, so these wrap where signed arithmetic would overflow.
std::int64_t wrapped_sum(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}
std::uint64_t steps_apart(std::int64_t a, std::int64_t b) {
  return static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
}

}  // namespace

std::int64_t InputNumbers::next(std::int64_t seq) {
  if (!newest_) first_ = seq;
  if (newest_ && wrapped_sum(seq, offsets_.back()) < *newest_) {
    if (offsets_.size() == rounds_kept) offsets_.erase(offsets_.begin());
    offsets_.push_back(static_cast<std::int64_t>(steps_apart(*newest_, seq) + 1));
  }
  newest_ = wrapped_sum(seq, offsets_.back());
  return *newest_;
}

std::int64_t InputNumbers::nearest(std::int64_t seq, std::optional<std::int64_t> near) const {
  return wrapped_sum(seq, std::ranges::min(offsets_, {}, [&](std::int64_t offset) {
                       return steps_apart(wrapped_sum(seq, offset), near.value_or(first_));
                     }));
}

}  // namespace tickscope::prediction
