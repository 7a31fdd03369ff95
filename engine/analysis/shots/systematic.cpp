#include "engine/analysis/shots/systematic.h"

#include <fmt/core.h>

namespace tickscope {
namespace {

constexpr std::size_t fewest_shots = 5;
constexpr double least_share = 0.9;
/// An error below this is rounding.
constexpr double exact_ms = 1;

struct Rule {
  const char* wording;  ///< Follows "The server always".
  double (*error_ms)(const Verdict&);
};

constexpr std::array latency_rules{
    Rule{"tests the present: it does not rewind at all",
         [](const Verdict& v) { return v.rtt_ms + v.interp_ms; }},
    Rule{"rewinds half the round trip too little", [](const Verdict& v) { return v.rtt_ms / 2; }},
    Rule{"leaves the interpolation delay out of its rewind", [](const Verdict& v) { return v.interp_ms; }},
    Rule{"leaves the round trip out of its rewind", [](const Verdict& v) { return v.rtt_ms; }},
    Rule{"leaves half the round trip and the interpolation delay out of its rewind",
         [](const Verdict& v) { return v.rtt_ms / 2 + v.interp_ms; }},
    Rule{"rewinds half the round trip too far", [](const Verdict& v) { return -v.rtt_ms / 2; }},
    Rule{"counts the interpolation delay twice", [](const Verdict& v) { return -v.interp_ms; }},
};

std::string lateness_text(double error_ms, double tick_ms) {
  const double ticks = std::round(std::abs(error_ms) / tick_ms);
  const bool whole =
      ticks >= 1 && ticks <= 10 && std::abs(std::abs(error_ms) - ticks * tick_ms) < tick_ms / 20;
  const std::string size = !whole       ? duration_text(error_ms)
                           : ticks == 1 ? "one tick"
                                        : fmt::format("{} ticks", ticks);
  return size + (error_ms > 0 ? " late" : " early");
}

}  // namespace

std::string systematic_error(std::span<const Verdict> verdicts, const Header& header) {
  std::vector<const Verdict*> shots;
  for (const Verdict& verdict : verdicts) {
    if (verdict.time_error_ms && std::isfinite(*verdict.time_error_ms) && !verdict.rewind.clamped())
      shots.push_back(&verdict);
  }
  if (shots.size() < fewest_shots) return "";
  const auto share = [&](auto fits) {
    const auto count = std::ranges::count_if(shots, [&](const Verdict* verdict) { return fits(*verdict); });
    return static_cast<double>(count) / static_cast<double>(shots.size());
  };
  const auto always = [](double fit) { return fit < 1 ? "almost always" : "always"; };
  const auto off_by = [&](double error_ms, double margin_ms) {
    return share([=](const Verdict& v) { return std::abs(*v.time_error_ms - error_ms) <= margin_ms; });
  };
  if (off_by(0, exact_ms) >= least_share) return "";

  const auto middle = shots.begin() + std::ssize(shots) / 2;
  std::ranges::nth_element(shots, middle, {}, [](const Verdict* verdict) { return *verdict->time_error_ms; });
  const double median_ms = *(*middle)->time_error_ms;
  const double constant = std::abs(median_ms) > exact_ms ? off_by(median_ms, exact_ms) : 0;

  for (const Rule& rule : latency_rules) {
    // A shot with no latency fits every rule, so some must have enough to tell.
    if (share([&](const Verdict& v) { return std::abs(rule.error_ms(v)) <= exact_ms; }) >= least_share)
      continue;
    // The server may have started from the claimed view time or from its own measure of the latency.
    const double fit = share([&](const Verdict& v) {
      const double expected_ms = rule.error_ms(v);
      const double from_latency_ms = v.rewind.used_ms - (v.now_ms - v.rtt_ms - v.interp_ms);
      return std::min(std::abs(*v.time_error_ms - expected_ms), std::abs(from_latency_ms - expected_ms)) <=
             exact_ms;
    });
    if (fit >= least_share && fit >= constant)
      return fmt::format("The server {} {}.", always(fit), rule.wording);
  }
  const double tick_ms = header.tick_ms();
  if (constant >= least_share)
    return fmt::format("The server is {} {}.", always(constant), lateness_text(median_ms, tick_ms));

  const double whole = share([&](const Verdict& v) {
    return std::abs(*v.time_error_ms) < tick_ms + exact_ms &&
           std::min(std::abs(std::remainder(v.rewind.used_ms, tick_ms)),
                    std::abs(std::remainder(v.now_ms - v.rewind.used_ms, tick_ms))) < tick_ms / 100;
  });
  if (whole >= least_share)
    return fmt::format("The server {} rewinds to a whole tick, while the shooters draw between ticks.",
                       always(whole));
  if (std::abs(median_ms) > exact_ms && off_by(median_ms, std::abs(median_ms) / 2) >= least_share)
    return fmt::format("The server is usually about {}.", lateness_text(median_ms, tick_ms));
  return "";
}

}  // namespace tickscope
