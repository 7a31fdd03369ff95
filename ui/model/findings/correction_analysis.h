// A match's mispredictions as findings, and the one that is selected, with the inputs around it.
#pragma once

#include "engine/analysis/prediction/corrections.h"
#include "engine/analysis/prediction/input_table.h"
#include "ui/model/findings/finding_source.h"
#include "ui/model/match/open_match.h"

namespace tickscope::ui {

class SelectedCorrection final : public FindingDetail {
 public:
  SelectedCorrection(const Match& match, const Finding& finding, prediction::Tolerance within);

  void update() override {}
  TickRange ticks() const override { return ticks_; }

  /// The line of the table that is being looked at. Null if the table is empty.
  const prediction::InputLine* line() const { return table.lines.empty() ? nullptr : &table.lines[index_]; }
  std::size_t index() const { return index_; }
  /// Returns the tick for the playhead. An index past either end gives that end.
  Tick go_to(std::ptrdiff_t index);
  /// Goes to the last line up to this tick, if the playhead has been moved by other means.
  void follow(Tick tick);
  /// True once after the line has changed, to bring it into view.
  bool take_scroll() { return std::exchange(scrolled_to_, index_) != index_; }

  const prediction::Tolerance tolerance;
  const prediction::InputTable table;
  const std::vector<std::string> fields;
  std::string field;  ///< The one that the table shows.

 private:
  TickRange ticks_;
  std::size_t index_;
  Tick followed_;
  std::optional<std::size_t> scrolled_to_;
};

class CorrectionAnalysis final : public FindingSource {
 public:
  CorrectionAnalysis(DerivedResults& results, const OpenMatch& match);

  const FindingKind& kind() const override;
  /// Once any input has been compared.
  bool applies() const override { return found_.latest() != nullptr && !report().players.empty(); }
  FindingsRef findings() const override {
    return found_.latest() != nullptr ? found_.latest()->findings : nullptr;
  }
  bool complete() const override { return found_.latest() != nullptr || !inputs(); }
  bool visits_each() const override { return true; }
  std::unique_ptr<FindingDetail> detail_of(std::size_t index) const override;

  /// Without its mispredictions, which the findings have. It needs `findings`.
  const CorrectionReport& report() const { return found_.latest()->report; }

  double tolerance = prediction::Tolerance().most;

 private:
  struct Inputs {
    Snapshot<Match> match;
    double tolerance = 0;
    bool operator==(const Inputs&) const = default;
  };
  struct Found {
    FindingsRef findings;
    CorrectionReport report;
  };

  std::optional<Inputs> inputs() const;
  static Found search(const Inputs& inputs, Progress& progress);

  const OpenMatch* match_;
  Derived<Inputs, Found> found_;
};

}  // namespace tickscope::ui
