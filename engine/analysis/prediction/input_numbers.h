// Turns a game's input numbers, which may wrap around or start again, into numbers that only rise.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace tickscope::prediction {

class InputNumbers {
 public:
  /// For the client's first pass over an input. A seq that has fallen starts a new round.
  std::int64_t next(std::int64_t seq);
  /// For any other mention of a seq: of its meanings in the latest rounds, the nearest to `near`.
  std::int64_t nearest(std::int64_t seq, std::optional<std::int64_t> near) const;

  std::optional<std::int64_t> newest() const { return newest_; }
  /// Whether it lies among those that the client has stepped.
  bool covers(std::int64_t number) const { return newest_ && number >= first_ && number <= *newest_; }

 private:
  std::vector<std::int64_t> offsets_{0};  ///< What each round adds to a seq.
  std::int64_t first_ = 0;
  std::optional<std::int64_t> newest_;
};

}  // namespace tickscope::prediction
