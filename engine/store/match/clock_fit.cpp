// Fits a clock to messages: as one line, or as a line for each piece between its jumps.
#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/store/match/clock_line.h"

namespace tickscope {
namespace {

/// The quickest round trip within short stretches of the log, which a jump elsewhere does not narrow.
struct LocalRoundTrip {
  double quick_ms;
  double margin_ms;  ///< How much narrower chance may make the corridor of a long stretch.
};

std::optional<LocalRoundTrip> local_round_trip(TwoWaySamples rest, double slope) {
  constexpr std::size_t most_stretches = 256;
  const std::size_t least =
      std::max(std::clamp<std::size_t>(rest.fewest() / 8, 4, 25), rest.fewest() / most_stretches);
  std::vector<double> widths;
  while (rest.fewest() >= least) {
    const TwoWaySamples stretch =
        rest.between(std::min(rest.out[0].own_ms, rest.in[0].own_ms),
                     std::max(rest.out[least - 1].own_ms, rest.in[least - 1].own_ms));
    widths.push_back(std::max(Corridor(stretch, 0).width(), Corridor(stretch, slope).width()));
    rest = {rest.out.subspan(stretch.out.size()), rest.in.subspan(stretch.in.size())};
  }
  if (widths.size() < 6) return std::nullopt;
  std::ranges::sort(widths);
  // The narrowest may each hold a jump, and the widest half a spell of congestion.
  const std::size_t quick = std::max<std::size_t>(2, widths.size() / 16);
  const std::size_t usual = std::max(quick + 2, widths.size() / 3);
  return LocalRoundTrip{widths[quick], 3 + 3 * (widths[usual] - widths[quick])};
}

/// A part of the log through which the clock kept one rate.
struct ClockPiece {
  std::vector<ClockSample> out;
  std::vector<ClockSample> in;
  double first_ms = 0;
  double last_ms = 0;

  TwoWaySamples samples() const { return {out, in}; }

  /// A jump shows at once only in the way that it makes look quicker. So a piece ends with the way that ends
  /// first, and does without the samples next to a break, which may be from beyond it.
  static ClockPiece of(TwoWaySamples samples) {
    const auto trimmed = [](std::span<const ClockSample> all) {
      const std::ptrdiff_t few = all.size() >= 40 ? 4 : 0;
      return std::vector<ClockSample>(all.begin() + few, all.end() - few);
    };
    return {trimmed(samples.out), trimmed(samples.in), std::max(samples.out[0].own_ms, samples.in[0].own_ms),
            std::min(samples.out.back().own_ms, samples.in.back().own_ms)};
  }

  /// Takes in the next piece if one line fits both, as it does when only a stray message came between them.
  bool absorb(const ClockPiece& next, double least_width_ms) {
    ClockPiece both = *this;
    both.out.insert(both.out.end(), next.out.begin(), next.out.end());
    both.in.insert(both.in.end(), next.in.begin(), next.in.end());
    both.last_ms = next.last_ms;
    if (!(widest_corridor_ms(both.samples()) >= least_width_ms)) return false;
    *this = std::move(both);
    return true;
  }
};

/// Each piece runs for as long as its corridor stays this wide. The few messages that were under way at a
/// jump belong to none. Empty if the log falls into more pieces than any clock explains.
std::vector<ClockPiece> pieces_of(TwoWaySamples all, double least_width_ms) {
  constexpr std::size_t least_samples = 5;
  constexpr std::size_t most_breaks = 300;
  std::vector<double> times;
  for (const auto way : {all.out, all.in}) {
    for (const ClockSample& sample : way) times.push_back(sample.own_ms);
  }
  const std::size_t samples = times.size();
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());

  std::vector<ClockPiece> pieces;
  std::size_t kept = 0;
  std::size_t breaks = 0;
  for (std::span<const double> rest = times; !rest.empty();) {
    const auto fits = [&](std::size_t count) {
      const TwoWaySamples part = all.between(rest[0], rest[count - 1]);
      return part.fewest() == 0 || widest_corridor_ms(part) >= least_width_ms;
    };
    std::size_t good = 1;
    std::size_t bad = 2;
    while (bad <= rest.size() && fits(bad)) good = std::exchange(bad, 2 * bad);
    for (bad = std::min(bad, rest.size() + 1); bad - good > 1;) {
      const std::size_t middle = (good + bad) / 2;
      (fits(middle) ? good : bad) = middle;
    }
    const TwoWaySamples part = all.between(rest[0], rest[good - 1]);
    rest = rest.subspan(good);
    if (part.fewest() < least_samples) continue;
    if (++breaks > most_breaks) return {};
    kept += part.out.size() + part.in.size();
    ClockPiece piece = ClockPiece::of(part);
    if (pieces.empty() || !pieces.back().absorb(piece, least_width_ms)) pieces.push_back(std::move(piece));
  }
  const double most_pieces = 4 + (times.back() - times.front()) / 10'000;
  if (kept * 2 < samples || static_cast<double>(pieces.size()) > most_pieces) return {};
  return pieces;
}

/// Where the match's time would go back, it stands still until the line has caught up.
void add_knots(std::vector<LogClock::Knot>& knots, const ClockLine& line, double first_ms, double last_ms) {
  if (!knots.empty()) {
    const double reached_ms = knots.back().own_ms + knots.back().offset_ms;
    first_ms =
        std::max({first_ms, knots.back().own_ms + 1, (reached_ms + 1 - line.offset_ms) / (1 + line.slope)});
  }
  knots.push_back({first_ms, line.at(first_ms)});
  if (last_ms > first_ms) knots.push_back({last_ms, line.at(last_ms)});
}

}  // namespace

ClockFit fit_clock(std::vector<ClockSample> out, std::vector<ClockSample> in, double first_ms, double last_ms,
                   const MessageTiming& timing) {
  // Times may count from 1970, which would leave too few digits for a slope.
  const ClockSample origin{first_ms, out[0].difference_ms};
  for (std::vector<ClockSample>* samples : {&out, &in}) {
    for (ClockSample& sample : *samples)
      sample = {sample.own_ms - origin.own_ms, sample.difference_ms - origin.difference_ms};
    std::sort(samples->begin(), samples->end(), [](const ClockSample& a, const ClockSample& b) {
      return a.own_ms != b.own_ms ? a.own_ms < b.own_ms : a.difference_ms < b.difference_ms;
    });
  }
  const TwoWaySamples all{out, in};
  const double span_ms = last_ms - first_ms;
  const ClockLine whole = ClockLine::of(all, 0, span_ms, timing);

  // If the clock keeps one rate, the whole log's quickest round trip is about that of its best stretches.
  const double coarse_ms = std::max(timing.out_polled_ms + timing.in_polled_ms, 2 * timing.untimed_ms);
  const double impossible_ms = -10 - coarse_ms;
  const std::optional<LocalRoundTrip> local = local_round_trip(all, whole.slope);
  const double least_width_ms =
      local ? std::max(impossible_ms, local->quick_ms - local->margin_ms - coarse_ms) : impossible_ms;
  std::vector<ClockPiece> pieces;
  if (whole.width_ms < least_width_ms) pieces = pieces_of(all, least_width_ms);
  const bool possible = whole.width_ms >= impossible_ms;

  std::vector<LogClock::Knot> knots;
  ClockFit fit{.error_ms = whole.error_ms,
               .drift_ppm = -whole.slope * 1e6,
               .drift_known = whole.slope_known,
               .fits = possible || !pieces.empty()};
  // With no jump to be seen, what narrows the corridor is chance or a calm spell, unless no link is so quick.
  const auto follows_whole = [&](const ClockPiece& piece) {
    const ClockLine line = ClockLine::of(piece.samples(), piece.first_ms, piece.last_ms, timing);
    const auto apart_ms = [&](double own_ms) { return std::abs(line.at(own_ms) - whole.at(own_ms)); };
    return pieces.size() == 1 || std::max(apart_ms(piece.first_ms), apart_ms(piece.last_ms)) <= line.error_ms;
  };
  if (pieces.empty() || (possible && std::ranges::all_of(pieces, follows_whole))) {
    add_knots(knots, whole, 0, span_ms);
    if (whole.width_ms < least_width_ms)
      fit.error_ms += (std::max(local ? local->quick_ms : 0, least_width_ms) - whole.width_ms) / 2;
  } else {
    const TwoWaySamples within = all.between(0, HUGE_VAL);
    const double begun_ms = within.fewest() > 0 ? std::max(within.out[0].own_ms, within.in[0].own_ms) : 0;
    const TwoWaySamples before = all.between(-HUGE_VAL, std::max(begun_ms, pieces[0].first_ms));
    pieces.front().first_ms = std::min(0.0, pieces.front().first_ms);
    pieces.back().last_ms = std::max(span_ms, pieces.back().last_ms);
    fit = {.steady = pieces.size() == 1};
    for (const ClockPiece& piece : pieces) {
      const ClockLine line = ClockLine::of(piece.samples(), piece.first_ms, piece.last_ms, timing);
      double error_ms = line.error_ms + (fit.steady ? 0 : 1.5);
      if (knots.empty()) {
        // The clock may have jumped before there were enough messages for a piece.
        const Corridor start(before, line.slope);
        const double quickest_ms = std::min(line.offset_ms - start.low, start.high - line.offset_ms);
        const double too_quick_ms = line.width_ms / 2 - quickest_ms;
        if (too_quick_ms > error_ms) error_ms += too_quick_ms + std::max(0.0, line.width_ms / 2);
        fit.drift_ppm = -line.slope * 1e6;
        fit.drift_known = fit.steady && line.slope_known;
      }
      fit.error_ms = std::max(fit.error_ms, error_ms);
      add_knots(knots, line, piece.first_ms, piece.last_ms);
    }
  }
  for (LogClock::Knot& knot : knots)
    knot = {knot.own_ms + origin.own_ms, knot.offset_ms + origin.difference_ms};
  fit.clock = LogClock(knots);
  return fit;
}

}  // namespace tickscope
