#include "engine/analysis/shots/review/match_verdict.h"

#include <fmt/core.h>

#include "engine/analysis/shots/inference/theory.h"
#include "engine/analysis/shots/review/faults.h"
#include "engine/analysis/shots/review/patterns.h"
#include "engine/analysis/shots/summary.h"

namespace tickscope {
namespace {

/// Prediction and interpolation are never exact, so even a right server has a stray dispute of these kinds.
bool are_strays(const std::vector<MatchFault>& faults, const Tally& total) {
  return (total.denied + total.gifted) * 200 <= total.known() &&
         std::ranges::all_of(faults, [](const MatchFault& fault) {
           return fault.disputes < 3 && (fault.cause == Cause::ray || fault.cause == Cause::client_path);
         });
}

/// What was inferred of the server and makes no dispute.
void add_quiet_inferences(const Theory& theory, bool time_logged, const Header& header,
                          MatchVerdict& verdict) {
  for (const Inference& inference : theory.inferences) {
    const Hypothesis& hypothesis = inference.hypothesis;
    if (inference.explained < 3 || (hypothesis.rests_on_poses() && hypothesis.cause() == Cause::none) ||
        std::ranges::count(verdict.faults, hypothesis.cause(), &MatchFault::cause) > 0)
      continue;
    std::string claims = hypothesis.claim(header);
    if (!inference.rivals.empty()) claims += ", or else " + inference.rivals.front().claim(header);
    verdict.patterns.push_back(
        fmt::format("Inferred from {} of its results: the server {}. Log {} to confirm it.",
                    inference.explained, claims, hypothesis.field(time_logged)));
  }
}

/// Whether the server's times were inferred, and another hypothesis would give other ones.
bool are_times_in_doubt(std::span<const Verdict> verdicts) {
  if (verdicts.empty() || !verdicts.back().theory) return false;
  return std::ranges::any_of(verdicts.back().theory->inferences, [](const Inference& inference) {
    return inference.hypothesis.is_about_time() && !inference.rivals.empty();
  });
}

std::string headline_of(const MatchVerdict& verdict, const Tally& total, const std::vector<TimeRule>& rules) {
  const std::size_t disputes = total.denied + total.gifted;
  if (total.known() == 0)
    return "No verdict: no shot has both what its shooter saw and what the server decided.";
  if (disputes == 0 && !rules.empty())
    return fmt::format("No shot is disputed, but that is luck: the server {}.", rules.front().what);
  if (disputes == 0) {
    return fmt::format("The match is clean: the server agreed with the shooters on {}.",
                       total.known() == 1 ? "its one shot" : fmt::format("all {} shots", total.known()));
  }
  if (verdict.clean) {
    return fmt::format(
        "The match is clean: the server agreed with the shooters on {} of {} shots, and the rest "
        "are the small errors of prediction.",
        total.agreed, total.known());
  }
  return fmt::format("{} of {} {} disputed.", disputes, counted(total.known(), "shot"),
                     disputes == 1 ? "is" : "are");
}

}  // namespace

std::string MatchFault::effect() const {
  const std::string part = fmt::format("{} ({} of them)", counted(disputes, "dispute"), percent_text(share));
  if (!agreement_after) return fmt::format("That leaves {} without a cause.", part);
  return fmt::format("It explains {}. With it mended, expect about {} agreement.", part,
                     percent_text(agreement_after));
}

MatchVerdict verdict_on_match(std::span<const Verdict> verdicts, const Header& header) {
  VerdictList all;
  VerdictList known;
  Tally total;
  std::size_t left_out = 0;
  std::size_t lost_disputes = 0;
  for (const Verdict& verdict : verdicts) {
    // A refusal needs no frames. Any other shot at a gap shows nothing of how the server judges.
    if (verdict.lost && verdict.cause != Cause::refused) {
      ++left_out;
      lost_disputes += verdict.disputed() ? 1 : 0;
      continue;
    }
    total.add(verdict);
    all.push_back(&verdict);
    if (verdict.outcome != Outcome::unknown) known.push_back(&verdict);
  }
  const std::vector<TimeRule> rules = time_rules_of(all, header);
  MatchVerdict verdict{.faults = faults_of(known, rules, header)};
  verdict.clean = !known.empty() && rules.empty() && are_strays(verdict.faults, total);
  verdict.headline = headline_of(verdict, total, rules);
  if (lost_disputes > 0 && (verdict.clean || known.empty())) {
    verdict.headline = fmt::format("No verdict: {} cannot be explained, since a log has a gap there.",
                                   counted(lost_disputes, "dispute"));
    verdict.faults.clear();
    verdict.clean = false;
  } else if (left_out > 0) {
    verdict.left_out += fmt::format(" That leaves out {} at gaps in the logs{}.", counted(left_out, "shot"),
                                    lost_disputes > 0 ? fmt::format(", {} disputed", lost_disputes) : "");
  }
  if (verdict.clean) verdict.faults.clear();
  if (const auto is_misnamed = [](const Verdict& each) { return !each.misnamed.empty(); };
      const auto misnamed = static_cast<std::size_t>(std::ranges::count_if(verdicts, is_misnamed))) {
    if (known.empty() || verdict.clean) verdict.headline = "No verdict.";
    verdict.left_out += fmt::format(" The server has another name for {}: {}", counted(misnamed, "attack"),
                                    std::ranges::find_if(verdicts, is_misnamed)->misnamed);
    verdict.clean = false;
  }
  verdict.headline += verdict.left_out;
  const bool times_in_doubt = are_times_in_doubt(verdicts);
  if (!verdict.clean) verdict.patterns = patterns_of(known, !times_in_doubt);
  const bool told = std::ranges::count(verdict.faults, Cause::rewind_time, &MatchFault::cause) > 0 ||
                    (verdict.faults.empty() && !known.empty());
  for (const TimeRule& rule : told || times_in_doubt ? std::vector<TimeRule>() : rules)
    verdict.patterns.push_back(sentence_of(rule));
  if (!verdicts.empty() && verdicts.back().theory)
    add_quiet_inferences(*verdicts.back().theory, logs_time(all), header, verdict);
  return verdict;
}

}  // namespace tickscope
