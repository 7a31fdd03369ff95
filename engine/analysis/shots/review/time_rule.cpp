#include "engine/analysis/shots/review/time_rule.h"

#include <fmt/core.h>

#include <map>

namespace tickscope {
namespace {

constexpr std::size_t fewest_shots = 5;
constexpr double least_share = 0.9;
/// An error below this is rounding.
constexpr double exact_ms = 1;
constexpr const char* rewind_fully =
    "Rewind to the time that the shooter drew: have the client send it, or go back by the whole round trip "
    "plus "
    "the interpolation delay.";

struct LatencyRule {
  const char* wording;  ///< Follows "The server always".
  double (*error_ms)(const Verdict&);
};

constexpr std::array latency_rules{
    LatencyRule{"rewinds half the round trip too little", [](const Verdict& v) { return v.rtt_ms / 2; }},
    LatencyRule{"leaves the interpolation delay out of its rewind",
                [](const Verdict& v) { return v.interp_ms; }},
    LatencyRule{"leaves the round trip out of its rewind", [](const Verdict& v) { return v.rtt_ms; }},
    LatencyRule{"leaves half the round trip and the interpolation delay out of its rewind",
                [](const Verdict& v) { return v.rtt_ms / 2 + v.interp_ms; }},
    LatencyRule{"rewinds half the round trip too far", [](const Verdict& v) { return -v.rtt_ms / 2; }},
    LatencyRule{"counts the interpolation delay twice", [](const Verdict& v) { return -v.interp_ms; }},
};

/// How much later the server's time is than the one that the shot's own latency gives.
double past_latency_ms(const Verdict& v) { return v.rewind.used_ms - (v.now_ms - v.rtt_ms - v.interp_ms); }

class TimeRuleFinder {
 public:
  TimeRuleFinder(VerdictList shots, const Header& header) : shots_(std::move(shots)), header_(header) {}

  std::optional<TimeRule> find() {
    if (shots_.size() < fewest_shots) return std::nullopt;
    if (off_by(0, exact_ms) >= least_share) return limited();
    const auto middle = shots_.begin() + std::ssize(shots_) / 2;
    std::ranges::nth_element(shots_, middle, {},
                             [](const Verdict* verdict) { return *verdict->time_error_ms; });
    median_ms_ = *(*middle)->time_error_ms;
    constant_ = std::abs(median_ms_) > exact_ms ? off_by(median_ms_, exact_ms) : 0;
    for (const auto test :
         {&TimeRuleFinder::no_rewind, &TimeRuleFinder::by_latency, &TimeRuleFinder::constant,
          &TimeRuleFinder::whole_ticks, &TimeRuleFinder::limited, &TimeRuleFinder::victims_ping,
          &TimeRuleFinder::near_to_latency, &TimeRuleFinder::roughly}) {
      if (std::optional<TimeRule> found = (this->*test)()) return found;
    }
    return std::nullopt;
  }

 private:
  double share(const std::function<bool(const Verdict&)>& fits) const {
    const auto count = std::ranges::count_if(shots_, [&](const Verdict* verdict) { return fits(*verdict); });
    return static_cast<double>(count) / static_cast<double>(shots_.size());
  }
  double off_by(double error_ms, double margin_ms) const {
    return share([=](const Verdict& v) { return std::abs(*v.time_error_ms - error_ms) <= margin_ms; });
  }
  static const char* always(double fit) { return fit < 1 ? "almost always" : "always"; }
  std::string lateness() const {
    return ticks_text(median_ms_, header_) + (median_ms_ > 0 ? " late" : " early");
  }
  std::string shift() const {
    return fmt::format("{} {}", ticks_text(median_ms_, header_), median_ms_ > 0 ? "more" : "less");
  }
  TimeRule rule(std::string what, std::string change, double fit) const {
    return {std::move(what), std::move(change),
            static_cast<std::size_t>(std::lround(fit * static_cast<double>(shots_.size()))), shots_.size()};
  }

  /// The present is the newest frame, which may be up to a tick before the shot's "now".
  std::optional<TimeRule> no_rewind() const {
    const double fit = share([&](const Verdict& v) { return v.tests_the_present; });
    if (fit < least_share) return std::nullopt;
    const bool flies = share([](const Verdict& v) { return v.attack.projectile.has_value(); }) > 0.5;
    return rule(fmt::format("{} tests the present: it does not rewind at all", always(fit)),
                flies
                    ? "Test each step of a projectile against the world as it was one view delay earlier, or "
                      "let the client wait for the server's word on a hit."
                    : rewind_fully,
                fit);
  }

  std::optional<TimeRule> by_latency() const {
    for (const LatencyRule& latency : latency_rules) {
      // A shot with no latency fits every rule, so some must have enough to tell.
      if (share([&](const Verdict& v) { return std::abs(latency.error_ms(v)) <= exact_ms; }) >= least_share)
        continue;
      // The server may have started from the claimed view time or from its own measure of the latency.
      const double fit = share([&](const Verdict& v) {
        const double expected_ms = latency.error_ms(v);
        return std::min(std::abs(*v.time_error_ms - expected_ms),
                        std::abs(past_latency_ms(v) - expected_ms)) <= exact_ms;
      });
      if (fit >= least_share && fit >= constant_)
        return rule(fmt::format("{} {}", always(fit), latency.wording), rewind_fully, fit);
    }
    return std::nullopt;
  }

  std::optional<TimeRule> constant() const {
    if (constant_ < least_share) return std::nullopt;
    return rule(
        fmt::format("is {} {}", always(constant_), lateness()),
        fmt::format("Rewind {}. Check which tick's time a frame gets as it goes into the history.", shift()),
        constant_);
  }

  /// A server that keeps whole ticks comes only within a tick of any other rule that it follows.
  std::optional<TimeRule> whole_ticks() const {
    const double tick_ms = header_.tick_ms();
    const double fit = share([&](const Verdict& v) {
      return v.tests_a_frame ||
             std::abs(std::remainder(v.now_ms - v.rewind.used_ms, tick_ms)) < tick_ms / 100;
    });
    if (fit < least_share) return std::nullopt;
    const std::string what = "rewinds to a whole tick, while the shooters draw between ticks";
    const std::string blend =
        "Blend the two frames of the history on either side of the time that the shooter drew.";
    if (off_by(0, tick_ms + exact_ms) >= least_share)
      return rule(fmt::format("{} {}", always(fit), what), blend, fit);
    const LatencyRule* best = nullptr;
    double least_ms = 0.35 * tick_ms * static_cast<double>(shots_.size());
    for (const LatencyRule& latency : latency_rules) {
      double sum_ms = 0;
      for (const Verdict* v : shots_) sum_ms += std::abs(*v->time_error_ms - latency.error_ms(*v));
      if (sum_ms < least_ms) std::tie(least_ms, best) = std::pair(sum_ms, &latency);
    }
    if (best != nullptr)
      return rule(fmt::format("{}, to the nearest tick", best->wording),
                  fmt::format("{} {}", rewind_fully, blend), fit);
    if (off_by(median_ms_, tick_ms) < least_share) return std::nullopt;
    return rule(fmt::format("is about {}, and {}", lateness(), what),
                fmt::format("{} {}", rewind_fully, blend), fit);
  }

  /// A maximum rewind that the header does not state.
  std::optional<TimeRule> limited() const {
    const auto rewound_ms = [](const Verdict& v) { return v.now_ms - v.rewind.used_ms; };
    const double most_ms =
        rewound_ms(*std::ranges::max(shots_, {}, [&](const Verdict* v) { return rewound_ms(*v); }));
    const double wrong = 1 - off_by(0, exact_ms);
    const double at_limit = share(
        [&](const Verdict& v) { return *v.time_error_ms > exact_ms && most_ms - rewound_ms(v) <= exact_ms; });
    TimeRule found = rule(fmt::format("rewinds by no more than {}", duration_text(most_ms)),
                          "Raise its maximum rewind, if you can accept more hits behind cover.", at_limit);
    found.shots = rule("", "", wrong).fitting;
    return found.fitting >= fewest_shots && at_limit >= least_share * wrong ? std::optional(found)
                                                                            : std::nullopt;
  }

  /// A shot that waits for the server's next tick adds up to a tick to any rule's error.
  std::optional<TimeRule> near_to_latency() const {
    const auto spread_of = [&](const std::function<double(const Verdict&)>& expected_ms) {
      std::vector<double> rests;
      rests.reserve(shots_.size());
      for (const Verdict* v : shots_) rests.push_back(*v->time_error_ms - expected_ms(*v));
      std::ranges::sort(rests);
      return std::pair(rests[rests.size() * 9 / 10] - rests[rests.size() / 10], rests[rests.size() / 2]);
    };
    const double plain_ms = spread_of([](const Verdict&) { return 0.0; }).first;
    const LatencyRule* best = nullptr;
    double least_ms = header_.tick_ms() + exact_ms;
    for (const LatencyRule& latency : latency_rules) {
      const auto [spread_ms, middle_ms] = spread_of(latency.error_ms);
      if (spread_ms < 0.7 * plain_ms && std::abs(middle_ms) < least_ms)
        std::tie(least_ms, best) = std::pair(std::abs(middle_ms), &latency);
    }
    if (best == nullptr) return std::nullopt;
    const double fit = share([&](const Verdict& v) {
      return std::abs(*v.time_error_ms - best->error_ms(v)) <= 1.5 * header_.tick_ms();
    });
    if (fit < least_share) return std::nullopt;
    return rule(fmt::format("{}, give or take a tick", best->wording), rewind_fully, fit);
  }

  /// Which player a server takes for the victim is not always the shot's target, so fewer need fit.
  std::optional<TimeRule> victims_ping() const {
    const double margin_ms = header_.tick_ms() / 2 + exact_ms;
    const auto can_tell = [&](const Verdict& v) {
      return v.target_rtt_ms && std::abs(*v.target_rtt_ms - v.rtt_ms) > 2 * margin_ms;
    };
    const double telling = share(can_tell);
    const double fit = share([&](const Verdict& v) {
      return can_tell(v) && std::abs(past_latency_ms(v) - (v.rtt_ms - *v.target_rtt_ms)) <= margin_ms;
    });
    TimeRule found = rule("rewinds by the victim's round trip, not the shooter's",
                          "Rewind every body by the shooter's latency, whoever is hit.", fit);
    found.shots = rule("", "", telling).fitting;
    return found.fitting >= fewest_shots && fit >= 0.75 * telling ? std::optional(found) : std::nullopt;
  }

  std::optional<TimeRule> roughly() const {
    const double fit = off_by(median_ms_, std::abs(median_ms_) / 2);
    if (std::abs(median_ms_) <= exact_ms || fit < least_share) return std::nullopt;
    return rule("is usually about " + lateness(),
                fmt::format("Rewind about {}, or have the client send the time that it drew.", shift()), fit);
  }

  VerdictList shots_;
  const Header& header_;
  double median_ms_ = 0;
  double constant_ = 0;  ///< The share of shots whose error is the median.
};

}  // namespace

std::vector<TimeRule> time_rules_of(const VerdictList& verdicts, const Header& header) {
  VerdictList shots;
  std::map<std::string, VerdictList> by_weapon;
  for (const Verdict* verdict : verdicts) {
    if (!verdict->time_error_ms || !std::isfinite(*verdict->time_error_ms) || verdict->rewind.clamped())
      continue;
    shots.push_back(verdict);
    by_weapon[verdict->attack.weapon].push_back(verdict);
  }
  std::vector<TimeRule> rules;
  bool some_right = false;
  for (const auto& [weapon, own] : by_weapon) {
    std::optional<TimeRule> rule = by_weapon.size() > 1 ? TimeRuleFinder(own, header).find() : std::nullopt;
    some_right = some_right || (!rule && own.size() >= fewest_shots);
    if (!rule) continue;
    rule->weapon = weapon;
    rules.push_back(std::move(*rule));
  }
  if (some_right && !rules.empty()) return rules;
  const std::optional<TimeRule> common = TimeRuleFinder(shots, header).find();
  return common ? std::vector{*common} : rules;
}

}  // namespace tickscope
