// The latest states that the server gave one body, and which inputs made them.
#pragma once

#include <deque>
#include <map>
#include <ranges>

#include "engine/analysis/prediction/step_reader.h"

namespace tickscope::prediction {

struct ServerStep {
  enum class Kind : std::uint8_t {
    input,
    late,    ///< An input that a later one had overtaken.
    repeat,  ///< An input that it had applied before.
    idle,    ///< A step with no input.
    override
  };

  Kind kind = Kind::input;
  StepRecord record;                   ///< With the fields that it leaves out filled in.
  std::optional<std::int64_t> number;  ///< Of its input: see InputNumbers.
  /// The highest input applied so far, by number and as written.
  std::optional<std::int64_t> highest;
  std::int64_t highest_seq = 0;
};

/// A step keeps its index when those before it are forgotten.
class ServerSteps {
 public:
  /// From `first` up to `end`.
  struct Span {
    std::size_t first = 0;
    std::size_t end = 0;
    bool empty() const { return first == end; }
    auto indexes() const { return std::views::iota(first, end); }
  };

  void add(StepRecord record, std::optional<std::int64_t> number);
  /// It keeps a few of them in any case, as the player may only have paused.
  void forget_before(double time_ms);

  Span all() const { return {forgotten_, forgotten_ + steps_.size()}; }
  const ServerStep& operator[](std::size_t index) const { return steps_[index - forgotten_]; }
  std::optional<std::int64_t> highest() const {
    return steps_.empty() ? std::nullopt : steps_.back().highest;
  }
  /// The step that first applied this input.
  std::optional<std::size_t> find(std::int64_t number) const;
  /// The first step at which this input or a later one had been applied, or else the end.
  std::size_t reaching(std::int64_t number) const;
  /// The states that it held while its highest input was this one, or else the last before it. It is empty if
  /// that time was before its first input.
  Span held_at(std::int64_t number) const;
  bool reorders() const { return reorders_; }

 private:
  std::deque<ServerStep> steps_;
  std::size_t forgotten_ = 0;
  std::map<std::int64_t, std::size_t> applied_;
  bool reorders_ = false;
};

}  // namespace tickscope::prediction
