#include "engine/analysis/shots/review/patterns.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace tickscope {
namespace {

/// In standard errors. Many groups are compared, so the usual two would often be met by chance.
constexpr double least_significance = 3.3;
/// Chance gives this many errors the same sign less than once in a hundred times.
constexpr std::size_t fewest_of_one_sign = 8;

struct Rate {
  std::size_t disputes = 0;
  std::size_t shots = 0;
  std::size_t attacks = 0;  ///< The pellets of one attack share its luck, and are one piece of evidence.

  Rate operator+(const Rate& other) const {
    return {disputes + other.disputes, shots + other.shots, attacks + other.attacks};
  }
  Rate operator-(const Rate& other) const {
    return {disputes - other.disputes, shots - other.shots, attacks - other.attacks};
  }
  void add(const Verdict& verdict) {
    ++shots;
    attacks += verdict.attack.pellet.value_or(0) == 0 ? 1 : 0;
    disputes += verdict.disputed() ? 1 : 0;
  }
  double share() const { return shots > 0 ? static_cast<double>(disputes) / static_cast<double>(shots) : 0; }
  std::string text() const { return fmt::format("{} of {} ({:.0f}%)", disputes, shots, 100 * share()); }
};

struct Split {
  std::string group;
  Rate within;
  Rate rest;
  double significance = 0;  ///< 0 unless the group is disputed at least twice as often.

  Split() = default;
  Split(std::string name, Rate part, Rate all) : group(std::move(name)), within(part), rest(all - part) {
    if (within.disputes < 3 || within.attacks < 3 || rest.attacks < 3 || within.share() < 2 * rest.share())
      return;
    const double spread = all.share() * (1 - all.share()) *
                          (1 / static_cast<double>(within.attacks) + 1 / static_cast<double>(rest.attacks));
    significance = (within.share() - rest.share()) / std::sqrt(spread);
  }
};

/// Takes in groups from the worst down, for as long as that separates them better.
Split split_by_name(const VerdictList& verdicts, std::string Verdict::* field, const char* preposition) {
  constexpr std::size_t most_named = 3;
  std::map<std::string, Rate> groups;
  Rate all;
  for (const Verdict* verdict : verdicts) {
    const std::string& name = field != nullptr ? verdict->*field : verdict->attack.weapon;
    if (name.empty()) continue;
    groups[name].add(*verdict);
    all.add(*verdict);
  }
  std::vector<Split> alone;
  alone.reserve(groups.size());
  for (const auto& [name, rate] : groups) alone.emplace_back(name, rate, all);
  std::ranges::stable_sort(alone, std::greater(), [](const Split& split) {
    return std::pair(split.significance, split.within.share());
  });
  Split best;
  Rate taken;
  std::string names;
  for (std::size_t i = 0; i < std::min(most_named, alone.size()) && alone[i].within.disputes >= 3; ++i) {
    taken = taken + alone[i].within;
    names += (i == 0 ? "" : " or ") + alone[i].group;
    Split split(fmt::format("{} {}", preposition, names), taken, all);
    // The more names it may pick, the more easily chance gives it a group.
    split.significance -= 0.5 * static_cast<double>(i);
    if (split.significance > best.significance) best = std::move(split);
  }
  return best;
}

Split split_by_ping(VerdictList verdicts) {
  constexpr double least_step_ms = 5;
  std::erase_if(verdicts, [](const Verdict* verdict) { return !verdict->rtt_known; });
  std::ranges::stable_sort(verdicts, {}, &Verdict::rtt_ms);
  Rate all;
  for (const Verdict* verdict : verdicts) all.add(*verdict);
  Split best;
  Rate below;
  double last_edge_ms = 0;
  for (const Verdict* verdict : verdicts) {
    const double edge_ms = std::floor(verdict->rtt_ms / least_step_ms) * least_step_ms;
    if (std::exchange(last_edge_ms, edge_ms) != edge_ms) {
      const Rate above = all - below;
      for (Split split : {Split(fmt::format("at a round trip of {:g} ms or more", edge_ms), above, all),
                          Split(fmt::format("at a round trip under {:g} ms", edge_ms), below, all)}) {
        if (split.significance > best.significance) best = std::move(split);
      }
    }
    below.add(*verdict);
  }
  return best;
}

std::optional<std::string> time_error_sign(const VerdictList& verdicts) {
  std::vector<double> errors;
  for (const Verdict* verdict : verdicts) {
    if (verdict->time_error_ms && std::abs(*verdict->time_error_ms) > 1)
      errors.push_back(*verdict->time_error_ms);
  }
  std::ranges::sort(errors);
  const auto late = static_cast<std::size_t>(std::ranges::count_if(errors, [](double ms) { return ms > 0; }));
  const std::size_t most = std::max(late, errors.size() - late);
  if (most < fewest_of_one_sign || most * 100 < errors.size() * 97) return std::nullopt;
  return fmt::format(
      "The time error {} has the same sign: the server rewinds too {} on {} of the {} shots that have "
      "one, typically by {}.",
      most == errors.size() ? "always" : "almost always", most == late ? "little" : "far", most,
      errors.size(), duration_text(errors[errors.size() / 2]));
}

std::optional<std::string> outcome_sign(const VerdictList& verdicts) {
  const auto count = [&](Outcome outcome) {
    return static_cast<std::size_t>(std::ranges::count_if(verdicts, [&](const Verdict* verdict) {
      return verdict->outcome == outcome && verdict->tested && verdict->claimed_part.empty();
    }));
  };
  const std::size_t denied = count(Outcome::denied);
  const std::size_t gifted = count(Outcome::gifted);
  if (std::min(denied, gifted) > 0 || denied + gifted < fewest_of_one_sign) return std::nullopt;
  return denied > 0
             ? fmt::format("The errors all go against the shooter: {} hits were denied, and none was gifted.",
                           denied)
             : fmt::format("The errors all favour the shooter: {} hits were gifted, and none was denied.",
                           gifted);
}

}  // namespace

std::vector<std::string> patterns_of(const VerdictList& verdicts, bool times_are_known) {
  const std::array<std::pair<const char*, Split (*)(const VerdictList&)>, 4> splitters{
      {{"weapon", [](const VerdictList& some) { return split_by_name(some, nullptr, "with"); }},
       {"shooter", [](const VerdictList& some) { return split_by_name(some, &Verdict::shooter_name, "by"); }},
       {"target", [](const VerdictList& some) { return split_by_name(some, &Verdict::target_name, "at"); }},
       {"ping", [](const VerdictList& some) { return split_by_ping(some); }}}};
  // A player may stand out only for using, or for meeting, the weapon that is at fault.
  std::set<std::string> disputed_weapons;
  for (const Verdict* verdict : verdicts) {
    if (verdict->disputed()) disputed_weapons.insert(verdict->attack.weapon);
  }
  VerdictList with_those = verdicts;
  std::erase_if(with_those,
                [&](const Verdict* verdict) { return !disputed_weapons.contains(verdict->attack.weapon); });
  std::vector<std::string> found;
  for (const auto& [title, split_of] : splitters) {
    const Split split = split_of(verdicts);
    if (split.significance < least_significance ||
        (split_of != splitters[0].second && split_of(with_those).significance < least_significance))
      continue;
    found.push_back(fmt::format("By {}: of the shots {}, {} are disputed, against {} of the others.", title,
                                split.group, split.within.text(), split.rest.text()));
  }
  for (const std::optional<std::string>& sign :
       {times_are_known ? time_error_sign(verdicts) : std::nullopt, outcome_sign(verdicts)}) {
    if (sign) found.push_back(*sign);
  }
  return found;
}

}  // namespace tickscope
