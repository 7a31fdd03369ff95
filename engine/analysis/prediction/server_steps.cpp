#include "engine/analysis/prediction/server_steps.h"

#include "engine/analysis/prediction/state.h"

namespace tickscope::prediction {

void ServerSteps::add(StepRecord record, std::optional<std::int64_t> number) {
  using Kind = ServerStep::Kind;
  ServerStep step{.kind = record.type == StepRecord::Type::override ? Kind::override : Kind::idle,
                  .number = number};
  if (!steps_.empty()) {
    const ServerStep& before = steps_.back();
    step.highest = before.highest;
    step.highest_seq = before.highest_seq;
    if (record.gaps == before.record.gaps)
      record.state = overlaid(before.record.state, std::move(record.state));
  }
  if (number) {
    const bool is_new = applied_.try_emplace(*number, all().end).second;
    step.kind = !is_new ? Kind::repeat : number < step.highest ? Kind::late : Kind::input;
    reorders_ = reorders_ || step.kind == Kind::late;
    if (step.kind == Kind::input) {
      step.highest = number;
      step.highest_seq = record.seq.value_or(0);
    }
  }
  step.record = std::move(record);
  steps_.push_back(std::move(step));
}

void ServerSteps::forget_before(double time_ms) {
  constexpr std::size_t always_kept = 128;
  constexpr std::size_t most_kept = 1 << 16;
  while (steps_.size() > most_kept ||
         (steps_.size() > always_kept && steps_.front().record.time_ms < time_ms)) {
    const ServerStep& step = steps_.front();
    if (step.number && step.kind != ServerStep::Kind::repeat) applied_.erase(*step.number);
    steps_.pop_front();
    ++forgotten_;
  }
}

std::optional<std::size_t> ServerSteps::find(std::int64_t number) const {
  const auto found = applied_.find(number);
  return found != applied_.end() ? std::optional(found->second) : std::nullopt;
}

std::size_t ServerSteps::reaching(std::int64_t number) const {
  const auto found =
      std::ranges::partition_point(steps_, [&](const ServerStep& step) { return step.highest < number; });
  return forgotten_ + (found - steps_.begin());
}

ServerSteps::Span ServerSteps::held_at(std::int64_t number) const {
  const auto end =
      std::ranges::partition_point(steps_, [&](const ServerStep& step) { return step.highest <= number; });
  const std::size_t after = forgotten_ + (end - steps_.begin());
  const std::optional<std::int64_t> highest = end != steps_.begin() ? std::prev(end)->highest : std::nullopt;
  return {highest ? reaching(*highest) : after, after};
}

}  // namespace tickscope::prediction
