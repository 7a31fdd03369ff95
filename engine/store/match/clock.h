// Turns the times of one log into those of its match, and back.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace tickscope {

class LogClock {
 public:
  /// What to add to the log's clock at one of its times.
  struct Knot {
    double own_ms = 0;
    double offset_ms = 0;
  };

  LogClock() = default;
  /// The offset runs straight between knots, and holds beyond them. One that would turn time back is left
  /// out.
  explicit LogClock(std::span<const Knot> knots);
  static LogClock shifted_by(double offset_ms);

  double to_match(double own_ms) const { return own_ms + offset_at(own_ms, 0); }
  double to_own(double match_ms) const { return match_ms - offset_at(match_ms, 1); }
  const std::vector<Knot>& knots() const { return knots_; }

 private:
  /// With a `share` of 1, the time is on the match's clock.
  double offset_at(double time_ms, double share) const;

  std::vector<Knot> knots_;
};

/// One message as a measure of a log's clock: the match's time at the other end, less the log's own time. On
/// the way out of the log that is the offset plus the delay, and on the way in the offset less the delay.
struct ClockSample {
  double own_ms = 0;
  double difference_ms = 0;
};

struct ClockFit {
  LogClock clock;
  double error_ms = 0;  ///< If the quickest journeys each way are equally long.
  double drift_ppm = 0;
  bool steady = true;        ///< False if no one rate fits, as when the clock was set meanwhile.
  bool drift_known = false;  ///< False if the log is too short or too noisy to show a drift.
  bool fits = true;          ///< False if, on any clock, the messages arrive before they leave.
};

/// How coarse the messages' times are. Each is the length of a tick, or else 0.
struct MessageTiming {
  double out_polled_ms = 0;  ///< The other log takes its messages in once a tick.
  double in_polled_ms = 0;   ///< This one does.
  double untimed_ms = 0;     ///< A log's arrivals have only their frame's time.
};

/// Takes the quickest journeys each way to be equally long. Neither list may be empty. The fit covers the
/// log's own times from `first_ms` to `last_ms`.
ClockFit fit_clock(std::vector<ClockSample> out, std::vector<ClockSample> in, double first_ms, double last_ms,
                   const MessageTiming& timing = {});

/// Empty for no values.
std::optional<double> median_of(std::vector<double> values);

}  // namespace tickscope
