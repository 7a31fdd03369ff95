// Counts a match's verdicts by player, cause, time error and latency.
#include "engine/analysis/shots/summary.h"

#include <fmt/core.h>

#include <map>

namespace tickscope {
namespace {

constexpr double most_bins = 12;

/// The least of 1, 2, 5, 10, 20 and so on that is at least `width`.
double round_width(double width) {
  for (double decade = 1;; decade *= 10) {
    for (const double step : {1.0, 2.0, 5.0}) {
      if (step * decade >= width) return step * decade;
    }
  }
}

/// With `centred`, 0 is the middle of a bin, so that no error at all is not split between two.
template <class Measure>
std::vector<ShotSummary::Bin> bins_of(std::span<const Verdict> verdicts, Measure measure, double least_width,
                                      bool centred) {
  constexpr double farthest_ms = 1e15;
  std::vector<std::pair<double, const Verdict*>> values;
  for (const Verdict& verdict : verdicts) {
    if (const std::optional<double> ms = measure(verdict); ms && !std::isnan(*ms))
      values.emplace_back(std::clamp(*ms, -farthest_ms, farthest_ms), &verdict);
  }
  if (values.empty()) return {};
  const auto [low, high] = std::ranges::minmax(values, {}, [](const auto& value) { return value.first; });
  const double width = round_width(std::max(least_width, (high.first - low.first) / most_bins));
  const double shift = centred ? 0.5 : 0;
  // 200 and 199.99999999999997 are the same time, and belong in one bin.
  const auto number = [&](double ms) { return std::floor((ms + 1e-6) / width + shift); };
  const double first = number(low.first);
  std::vector<ShotSummary::Bin> bins(static_cast<std::size_t>(number(high.first) - first) + 1);
  for (std::size_t i = 0; i < bins.size(); ++i) {
    bins[i].from_ms = (first + static_cast<double>(i) - shift) * width;
    bins[i].to_ms = bins[i].from_ms + width;
  }
  for (const auto& [ms, verdict] : values)
    bins[static_cast<std::size_t>(number(ms) - first)].tally.add(*verdict);
  return bins;
}

}  // namespace

void Tally::add(const Verdict& verdict) {
  ++shots;
  agreed += verdict.outcome == Outcome::agreed ? 1 : 0;
  denied += verdict.outcome == Outcome::denied ? 1 : 0;
  gifted += verdict.outcome == Outcome::gifted ? 1 : 0;
  other_part += verdict.claimed_part.empty() ? 0 : 1;
  behind_cover += verdict.behind_cover ? 1 : 0;
}

ShotSummary summarize(std::span<const Verdict> verdicts, const Header& header) {
  ShotSummary summary;
  // A server may give a slot's id to one player after another.
  std::map<std::pair<BodyId, std::string>, ShotSummary::Player> players;
  std::map<Cause, std::size_t> causes;
  for (const Verdict& verdict : verdicts) {
    summary.total.add(verdict);
    auto& player = players
                       .try_emplace({verdict.shooter, verdict.shooter_name},
                                    ShotSummary::Player{verdict.shooter, verdict.shooter_name})
                       .first->second;
    player.tally.add(verdict);
    player.mean_rtt_ms += (verdict.rtt_ms - player.mean_rtt_ms) / static_cast<double>(player.tally.shots);
    if (verdict.disputed()) ++causes[verdict.cause];
  }
  for (const auto& [key, player] : players) summary.players.push_back(player);
  summary.causes.assign(causes.begin(), causes.end());
  std::ranges::stable_sort(summary.causes, std::greater(), [](const auto& cause) { return cause.second; });
  summary.time_errors =
      bins_of(verdicts, [](const Verdict& verdict) { return verdict.time_error_ms; }, 2, true);
  summary.latencies = bins_of(
      verdicts,
      [](const Verdict& verdict) { return verdict.rtt_known ? std::optional(verdict.rtt_ms) : std::nullopt; },
      20, false);
  summary.verdict = verdict_on_match(verdicts, header);
  return summary;
}

std::string Tally::denied_text() const {
  return other_part == 0 ? fmt::format("{} denied", denied)
                         : fmt::format("{} denied ({} of them counted, on another part)", denied, other_part);
}

std::string percent_text(std::optional<double> share) {
  if (!share) return "-";
  return fmt::format("{:.1f}%", 100 * (*share > 0 && *share < 1 ? std::clamp(*share, 0.001, 0.999) : *share));
}

}  // namespace tickscope
