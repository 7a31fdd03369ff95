#include "tickscope/lagcomp/rewind.h"

namespace tickscope {
namespace {

/// Times that are equal on paper differ by this much after rounding, which must not count as crossing a
/// bound.
constexpr double rounding_ms = 1e-6;

double source_ms(const Shot& shot, const Policy& policy, double now_ms) {
  const double measured_ms = full_rtt_ms(shot, now_ms);
  switch (policy.time) {
    case TimeSource::none: return now_ms;
    case TimeSource::half_rtt: return now_ms - shot.rtt_ms / 2 - shot.interp_ms;
    case TimeSource::view:
      if (shot.view_ms && std::abs(*shot.view_ms - measured_ms) <= policy.tolerance_ms + rounding_ms)
        return *shot.view_ms;
      break;
    case TimeSource::full_rtt: break;
  }
  return measured_ms;
}

}  // namespace

Rewind choose_rewind(const Shot& shot, const Policy& policy, double now_ms, double first_frame_ms) {
  Rewind rewind;
  rewind.requested_ms = rewind.used_ms = source_ms(shot, policy, now_ms) + policy.offset_ms;
  const auto no_earlier_than = [&](double bound_ms, Clamp reason) {
    if (rewind.used_ms < bound_ms - rounding_ms) rewind.clamp = reason;
    rewind.used_ms = std::max(rewind.used_ms, bound_ms);
  };
  no_earlier_than(now_ms - policy.max_rewind_ms, Clamp::max_rewind);
  no_earlier_than(now_ms - policy.history_ms, Clamp::history);
  no_earlier_than(first_frame_ms, Clamp::first_frame);
  if (rewind.used_ms > now_ms + rounding_ms) rewind.clamp = Clamp::future;
  rewind.used_ms = std::min(rewind.used_ms, now_ms);
  return rewind;
}

}  // namespace tickscope
