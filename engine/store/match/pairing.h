// Pairs the sends of one route with its arrivals, through keys that are resent or that wrap around.
#pragma once

#include "engine/store/match/routes.h"

namespace tickscope {

/// A `send` or a `receive`, with its time on its own log's clock.
struct MessageEnd {
  std::uint64_t name = 0;
  double time_ms = 0;
  std::uint32_t bytes = 0;
  std::uint16_t kind = 0;
};

/// `hint_ms` is about what an arrival's time less its send's is, early in the logs. Without it, keys that
/// wrap around are paired as if both logs began together.
Route pair_up(std::vector<MessageEnd> sends, std::vector<MessageEnd> receives, std::optional<double> hint_ms);
/// The same messages, paired anew.
Route paired_again(const Route& route, double hint_ms);

}  // namespace tickscope
