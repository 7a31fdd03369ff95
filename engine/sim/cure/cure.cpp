#include "engine/sim/cure/cure.h"

#include <fmt/core.h>

#include "engine/platform/tasks.h"
#include "engine/sim/cure/proof.h"
#include "engine/store/recording.h"

namespace tickscope {
namespace {

using cure::Remedy;

/// How often the gap between an amount that failed and one that cured is halved.
constexpr int halvings = 3;

double to_two_digits(double value) {
  const double unit = std::pow(10, std::floor(std::log10(std::abs(value))) - 1);
  return value == 0 ? 0 : std::round(value / unit) * unit;
}

class Search {
 public:
  Search(const cure::Case& sick, Remedy remedy)
      : sick_(&sick), remedy_(std::move(remedy)), too_mild_(to_two_digits(remedy_.present.value_or(0))) {
    result_ = {
        .remedy = remedy_.name, .label = remedy_.label, .finished = false, .failure = "the time ran out"};
  }

  void climb(const cure::Proof& proof, Progress& progress) {
    for (const double amount : remedy_.amounts) {
      if (attempt(proof, remedy_.present ? to_two_digits(amount) : amount, progress)) break;
    }
    result_.finished = true;
  }

  void narrow_down(const cure::Proof& proof, Progress& progress) {
    for (int round = 0; round < halvings && result_.cured && remedy_.present; ++round) {
      const double middle = (too_mild_ + enough_) / 2;
      const double amount = remedy_.whole_amounts ? std::floor(middle) : to_two_digits(middle);
      if (!((amount - too_mild_) * (enough_ - amount) > 1e-9 * amount * amount)) return;
      attempt(proof, amount, progress);
    }
  }

  const Treatment& result() const { return result_; }

 private:
  bool attempt(const cure::Proof& proof, double amount, Progress& progress) {
    const cure::Verdict verdict =
        proof.test([&](ReplayPlan& plan) { return remedy_.apply(plan, amount); }, progress);
    if (!verdict.failure.empty()) {
      too_mild_ = amount;
      if (!result_.cured) std::tie(result_.edit, result_.failure) = std::pair(verdict.edit, verdict.failure);
      return false;
    }
    auto plan = std::make_shared<ReplayPlan>(sick_->plan);
    result_ = {remedy_.name,         remedy_.label,         true, true, remedy_.apply(*plan, amount), "",
               verdict.step_seconds, verdict.glitches_left, plan};
    enough_ = amount;
    return true;
  }

  const cure::Case* sick_;
  Remedy remedy_;
  double too_mild_;
  double enough_ = 0;
  Treatment result_;
};

}  // namespace

std::string Treatment::change() const {
  return edit.subject.empty() ? "" : fmt::format("{}: from {} to {}", edit.subject, edit.from, edit.to);
}

std::string_view CureReport::outcome_of(const Treatment& treatment) const {
  if (treatment.cured) return may_be_luck() ? "cured, perhaps by luck" : "cured";
  return treatment.finished ? "not cured" : "not finished";
}

std::string CureReport::cost_of(const Treatment& cure) const {
  const double us = cure.step_seconds * 1e6;
  return fmt::format("{:.{}f} \u00b5s a tick, {}x the original", us, us < 10 ? 1 : 0,
                     cure::number(to_two_digits(cure.step_seconds / step_seconds)));
}

std::string CureReport::summary() const {
  if (best() == nullptr) {
    if (out_of_time)
      return "The time ran out before a cure was found. Shrink the replay first, or allow more time.";
    return treatments.empty() ? "No remedy fits this glitch: none can reach its bodies."
                              : "Nothing that was tried cures it.";
  }
  std::string text = fmt::format(
      "Each cure ends the glitch and brings no new one, also from {} nudged starts. With no remedy, {}{} of "
      "{} "
      "nudged starts show the glitch{}.",
      nudges, may_be_luck() ? "only " : "", nudges_with_glitch, nudges_tried,
      may_be_luck() ? ", so a cure may be luck. Shrink the replay, and cure that" : "");
  if (const std::size_t left = best()->glitches_left; left > 0)
    text += fmt::format(" The best cure leaves {} other {}, which the replay had anyway.", left,
                        left == 1 ? "glitch" : "glitches");
  return text;
}

CureReport find_cures(const Recording& replay, const Glitch& glitch, const GlitchThresholds& thresholds,
                      const GameFactory& make_game, double budget_seconds, Progress& progress) {
  Budget budget(budget_seconds, progress);
  const cure::Case sick(replay, glitch);
  cure::Proof proof(sick, thresholds, make_game, budget);
  if (!located(replay.name() + ": scene", [&] { return proof.begin(); }))
    throw not_shown_again(replay, glitch.id);
  std::vector<Search> searches;
  for (Remedy& remedy : remedies_for(sick)) searches.emplace_back(sick, std::move(remedy));
  CureReport report;
  try {
    if (!searches.empty()) proof.choose_nudges();
    // Every remedy has its turn before time is spent on making any smaller.
    std::atomic<double> begun = 0;
    Progress stages = budget.for_tasks();
    for (const auto stage : {&Search::climb, &Search::narrow_down}) {
      run_tasks(searches.size(), stages, [&](const Task& task) {
        budget.set_done((begun += 1) / static_cast<double>(2 * searches.size() + 1));
        (searches[task.index].*stage)(proof, task.progress);
      });
    }
  } catch (const cure::OutOfTime&) {
    report.out_of_time = true;
  }
  for (const Search& search : searches) report.treatments.push_back(search.result());
  std::ranges::stable_partition(report.treatments, &Treatment::cured);
  report.step_seconds = proof.step_seconds();
  report.nudges = proof.nudges();
  report.nudges_with_glitch = proof.nudges_with_glitch();
  report.nudges_tried = proof.nudges_tried();
  return report;
}

}  // namespace tickscope
