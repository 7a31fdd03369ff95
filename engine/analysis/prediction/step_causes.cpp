#include "engine/analysis/prediction/step_causes.h"

namespace tickscope::prediction {
namespace {

using StepKind = ServerStep::Kind;

/// Each test is a method. Those of the server's steps count only the steps that changed the state: a server
/// may well step an idle player in every tick.
class StepJudge {
 public:
  explicit StepJudge(const WrongStep& wrong)
      : wrong_(wrong),
        server_(wrong.server),
        tolerance_(wrong.tolerance),
        end_(wrong.own.value_or(server_.reaching(wrong.number))) {
    const auto first = std::ranges::lower_bound(wrong.inputs, wrong.number, {}, &FirstPass::number);
    if (wrong.step.type == StepRecord::Type::replay && first != wrong.inputs.end() &&
        first->number == wrong.number)
      first_pass_ = &*first;
    if (wrong.own && end_ > server_.all().first && wrong.before)
      same_start_ = tolerance_.equal(*wrong.before, server_[end_ - 1].record.state);
    if (wrong.agreed) between_ = {std::min(std::max(*wrong.agreed + 1, server_.all().first), end_), end_};
  }

  StepVerdict judge() const {
    for (const auto test : {&StepJudge::doubled, &StepJudge::skipped, &StepJudge::other_result,
                            &StepJudge::lost, &StepJudge::repeated, &StepJudge::overtaken}) {
      if (std::optional<StepVerdict> verdict = (this->*test)()) return *verdict;
    }
    // From here on the server has a step of this input.
    const Surroundings around(wrong_.pair, wrong_.step.tick, own().tick, tolerance_);
    const std::optional<StepVerdict> input = wrong_.harmless.whole_input ? std::nullopt : input_differs();
    const std::optional<StepVerdict> dt = step_length();
    if (input && !wrong_.harmless.input) return *input;
    if (dt && !wrong_.harmless.dt) return *dt;
    if (std::optional<StepVerdict> verdict = overridden()) return *verdict;
    if (std::optional<StepVerdict> verdict = other_start()) return *verdict;
    const auto near = is_replay() ? position_of(wrong_.step.state) : std::nullopt;
    if (std::optional<Touched> touched = around.touched(near)) return here(std::move(*touched));
    return input ? *input : dt ? *dt : here(other_rules(around));
  }

 private:
  const StepRecord& own() const { return server_[end_].record; }
  bool is_replay() const { return wrong_.step.type == StepRecord::Type::replay; }
  StepVerdict here(Evidence evidence, std::optional<std::size_t> parted = {}) const {
    return {std::move(evidence), wrong_.number, wrong_.step.seq.value_or(0), parted.value_or(end_)};
  }
  bool changed_state(std::size_t index) const {
    return index == server_.all().first ||
           !tolerance_.equal(server_[index - 1].record.state, server_[index].record.state);
  }
  /// The server's steps since the two agreed that are of these kinds and explain another start.
  std::vector<std::size_t> culprits(std::initializer_list<StepKind> kinds) const {
    std::vector<std::size_t> all;
    for (const std::size_t index : between_.indexes()) {
      if (same_start_ != true && std::ranges::count(kinds, server_[index].kind) > 0 && changed_state(index))
        all.push_back(index);
    }
    return all;
  }
  auto inputs_after(std::int64_t number) const {
    return std::ranges::subrange(std::ranges::upper_bound(wrong_.inputs, number, {}, &FirstPass::number),
                                 wrong_.inputs.end());
  }
  bool began_as_first_pass() const {
    return first_pass_ != nullptr && first_pass_->before && wrong_.before &&
           tolerance_.equal(*first_pass_->before, *wrong_.before);
  }

  std::optional<StepVerdict> doubled() const {
    if (wrong_.previous < wrong_.number || (wrong_.own && wrong_.own > wrong_.agreed && same_start_ == true))
      return std::nullopt;
    if (!is_replay()) return here(Unexplained{Unexplained::Kind::extra_step});
    using Kind = BadReplay::Kind;
    return here(BadReplay{wrong_.just_corrected ? Kind::acknowledged : Kind::doubled});
  }

  std::optional<StepVerdict> skipped() const {
    if (!wrong_.previous || same_start_ == true) return std::nullopt;
    const FirstPass* first = nullptr;
    std::size_t count = 0;
    bool mattered = false;
    for (const FirstPass& input : inputs_after(*wrong_.previous)) {
      if (input.number >= wrong_.number) break;
      const std::optional<std::size_t> applied = server_.find(input.number);
      if (!applied) continue;
      mattered = mattered || changed_state(*applied);
      if (count++ == 0) first = &input;
    }
    if (!mattered) return std::nullopt;
    using Kind = BadReplay::Kind;
    return StepVerdict{
        BadReplay{wrong_.just_corrected && !is_replay() ? Kind::not_made : Kind::skipped, count},
        first->number, first->record.seq.value_or(0), server_.reaching(first->number)};
  }

  std::optional<StepVerdict> other_result() const {
    if (!began_as_first_pass()) return std::nullopt;
    const StepRecord& first = first_pass_->record;
    if (!tolerance_.equal_inputs(first.input, wrong_.step.input) ||
        tolerance_.equal(first.state, wrong_.step.state))
      return std::nullopt;
    BadReplay bad;
    if (!tolerance_.equal_lengths(first.dt_ms, wrong_.step.dt_ms))
      bad.dt_ms = {first.dt_ms.value_or(0), wrong_.step.dt_ms.value_or(0)};
    const auto from = position_of(wrong_.before.value_or(FieldList()));
    const auto to = position_of(wrong_.step.state);
    const auto first_to = position_of(first.state);
    const Surroundings around(wrong_.pair, wrong_.step.tick, own().tick, tolerance_);
    if (std::optional<Touched> touched = around.touched(to)) bad.touched = std::move(touched->other);
    if (from && to && first_to) {
      if (const BodyDef* wall = around.wall_entered(*from, *to, *first_to)) {
        bad.wall = wall->label();
        bad.first_pass_at_wall = true;
      }
    }
    return here(std::move(bad));
  }

  std::optional<StepVerdict> lost() const {
    if (wrong_.own) return std::nullopt;
    const std::int64_t next = server_[end_].number.value_or(wrong_.number);
    std::size_t count = 1;
    for (const FirstPass& input : inputs_after(wrong_.number)) {
      if (input.number >= next || server_.find(input.number)) break;
      ++count;
    }
    return here(InputLost{count, server_[end_].highest_seq});
  }

  std::optional<StepVerdict> repeated() const {
    const std::vector<std::size_t> extra = culprits({StepKind::repeat, StepKind::idle});
    // The steps of a server that waited for an overtaken input come after the one that overtook it.
    if (extra.empty() || server_[extra.front()].highest > wrong_.number) return std::nullopt;
    return here(InputRepeated{server_[extra.front()].record.seq, extra.size()}, extra.front());
  }

  std::optional<StepVerdict> overtaken() const {
    if (same_start_ == true) return std::nullopt;
    const std::vector<std::size_t> late = culprits({StepKind::late});
    const std::size_t index = server_[end_].kind == StepKind::late || late.empty() ? end_ : late.front();
    const ServerStep& step = server_[index];
    if (step.kind != StepKind::late || !step.number) return std::nullopt;
    const std::size_t ahead = server_.reaching(*step.number);
    return StepVerdict{InputOrder{server_[ahead].highest_seq}, *step.number, step.record.seq.value_or(0),
                       ahead};
  }

  std::optional<StepVerdict> input_differs() const {
    if (tolerance_.equal_inputs(wrong_.step.input, own().input)) return std::nullopt;
    return here(InputDiffers{
        wrong_.step.input, own().input,
        first_pass_ != nullptr && tolerance_.equal_inputs(first_pass_->record.input, own().input)});
  }

  std::optional<StepVerdict> step_length() const {
    if (tolerance_.equal_lengths(wrong_.step.dt_ms, own().dt_ms)) return std::nullopt;
    return here(StepLength{
        wrong_.step.dt_ms.value_or(0), own().dt_ms.value_or(0),
        first_pass_ != nullptr && tolerance_.equal_lengths(first_pass_->record.dt_ms, own().dt_ms)});
  }

  std::optional<StepVerdict> overridden() const {
    const std::vector<std::size_t> sets = culprits({StepKind::override});
    if (sets.empty() || !wrong_.before) return std::nullopt;
    const StepRecord& set = server_[sets.front()].record;
    Overridden found{.why = set.input};
    if (std::vector<Difference> changes = tolerance_.differences(*wrong_.before, set.state); !changes.empty())
      found.change = std::move(changes.front());
    const auto from = position_of(*wrong_.before);
    if (const auto to = position_of(set.state); from && to) found.moved = length(*to - *from);
    return here(std::move(found), sets.front());
  }

  /// For a step that did not begin from the server's state, or may not have, for no reason found so far.
  std::optional<StepVerdict> other_start() const {
    using Kind = Unexplained::Kind;
    if (same_start_ == true) return std::nullopt;
    if (const std::vector<std::size_t> unknown = culprits({StepKind::input}); !unknown.empty())
      return here(Unexplained{Kind::unknown_input, server_[unknown.front()].highest_seq}, unknown.front());
    const bool is_first =
        !wrong_.before && (end_ == 0 || (end_ > server_.all().first && !server_[end_ - 1].highest));
    if (is_first && start_at_one_place(wrong_.pair, wrong_.step.tick, own().tick, tolerance_))
      return std::nullopt;
    // Steps that each changed less than the tolerance may add up to more.
    if (wrong_.agreed && !between_.empty())
      return here(InputRepeated{server_[between_.first].record.seq, between_.end - between_.first},
                  between_.first);
    return here(Unexplained{Kind::no_start});
  }

  std::optional<CorrectionCause> silent_event() const {
    const auto input = std::ranges::lower_bound(wrong_.inputs, wrong_.number, {}, &FirstPass::number);
    if (input != wrong_.inputs.begin() && !server_.find(std::prev(input)->number))
      return CorrectionCause::input_lost;
    if (between_.empty()) return std::nullopt;
    return server_[end_ - 1].kind == StepKind::override ? CorrectionCause::override
                                                        : CorrectionCause::input_repeated;
  }

  OtherRules other_rules(const Surroundings& around) const {
    const StepRecord& step = wrong_.step;
    OtherRules rules{.has_input = !step.input.empty() && !own().input.empty(),
                     .has_dt = step.dt_ms && own().dt_ms,
                     .start_is_position = !wrong_.before,
                     .silent = silent_event(),
                     .touched = around.mover_touched(),
                     .may_be_replay = is_replay() && !began_as_first_pass()};
    rules.grew = wrong_.before && Tolerance{3 * tolerance_.most}.equal(step.state, own().state) &&
                 !Tolerance{tolerance_.most / 10}.equal(*wrong_.before, server_[end_ - 1].record.state);
    const auto from = position_of(wrong_.before.value_or(FieldList()));
    const auto to = position_of(step.state);
    const auto actual = position_of(own().state);
    if (!from || !to || !actual) return rules;
    rules.neighbour = around.neighbour(*to, *actual);
    const BodyDef* wall = around.wall_entered(*from, *to, *actual);
    if (wall == nullptr) return rules;
    rules.wall = wall->label();
    if (const auto first_to =
            first_pass_ != nullptr ? position_of(first_pass_->record.state) : std::nullopt) {
      const double depth = around.depth_in(*wall, *first_to);
      rules.first_pass_in_wall = depth > around.touching_depth();
      rules.first_pass_at_wall = std::abs(depth) <= around.touching_depth();
    }
    return rules;
  }

  const WrongStep& wrong_;
  const ServerSteps& server_;
  Tolerance tolerance_;
  std::size_t end_;  ///< The server's step of this input, or else the first of a later one.
  ServerSteps::Span between_;
  const FirstPass* first_pass_ = nullptr;  ///< Of a replay.
  std::optional<bool> same_start_;         ///< Empty if a side's state before the step is not known.
};

}  // namespace

StepVerdict judge_step(const WrongStep& wrong) { return StepJudge(wrong).judge(); }

}  // namespace tickscope::prediction
