#include "ui/model/findings/correction_analysis.h"

#include "engine/analysis/prediction/findings.h"

namespace tickscope::ui {

SelectedCorrection::SelectedCorrection(const Match& match, const Finding& finding,
                                       prediction::Tolerance within)
    : tolerance(within),
      table(prediction::InputTable::of(match, misprediction_of(finding), within)),
      fields(table.fields()),
      field(misprediction_of(finding).difference.field),
      ticks_(finding.ticks),
      index_(table.first_difference),
      followed_(finding.ticks.first) {
  for (const prediction::InputLine& each : table.lines)
    ticks_ = {std::min(ticks_.first, each.tick), std::max(ticks_.last, each.tick)};
}

Tick SelectedCorrection::go_to(std::ptrdiff_t index) {
  if (table.lines.empty()) return followed_;
  index_ = std::clamp<std::ptrdiff_t>(index, 0, std::ssize(table.lines) - 1);
  return followed_ = table.lines[index_].tick;
}

void SelectedCorrection::follow(Tick tick) {
  if (std::exchange(followed_, tick) == tick) return;
  index_ = 0;
  for (std::size_t i = 0; i < table.lines.size(); ++i) {
    if (table.lines[i].server && table.lines[i].tick <= tick) index_ = i;
  }
}

CorrectionAnalysis::CorrectionAnalysis(DerivedResults& results, const OpenMatch& match)
    : match_(&match),
      found_(results, {.label = "Checking the prediction",
                       .inputs = [this] { return inputs(); },
                       .compute = search,
                       .if_inputs_change = IfInputsChange::finish_first,
                       .only_in_view = true}) {}

const FindingKind& CorrectionAnalysis::kind() const { return correction_kind; }

std::optional<CorrectionAnalysis::Inputs> CorrectionAnalysis::inputs() const {
  if (!*match_ || !can_have_corrections(**match_)) return std::nullopt;
  return Inputs{match_->snapshot(), tolerance};
}

CorrectionAnalysis::Found CorrectionAnalysis::search(const Inputs& inputs, Progress& progress) {
  const Match match = *inputs.match;  // NOLINT(performance-unnecessary-copy-initialization): for this thread.
  CorrectionReport report = find_corrections(match, {inputs.tolerance}, progress);
  auto findings = std::make_shared<const FindingList>(
      findings_of(std::exchange(report.mispredictions, {}), match.main().recording.shared_ids()));
  return {std::move(findings), std::move(report)};
}

std::unique_ptr<FindingDetail> CorrectionAnalysis::detail_of(std::size_t index) const {
  return std::make_unique<SelectedCorrection>(**match_, (*findings())[index],
                                              prediction::Tolerance{tolerance});
}

}  // namespace tickscope::ui
