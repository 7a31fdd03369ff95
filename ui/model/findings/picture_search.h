// The stalls, smears and dither of every client of a match as findings, and the one that is selected.
#pragma once

#include "engine/analysis/picture/excerpt.h"
#include "ui/model/findings/glitch_search.h"
#include "ui/model/match/open_match.h"

namespace tickscope::ui {

class SelectedPictureFault final : public FindingDetail {
 public:
  SelectedPictureFault(const OpenMatch& match, Finding finding);

  void update() override {}
  TickRange ticks() const override { return ticks_; }
  /// Of the part of the fault that is nearest to this tick of the server's.
  const PictureExcerpt& excerpt_at(Tick tick);

 private:
  const OpenMatch* match_;
  Finding finding_;
  TickRange ticks_;
  std::optional<Tick> excerpt_for_;
  PictureExcerpt excerpt_;
};

/// It goes by the thresholds of the search for glitches. Its findings count in the server's ticks.
class PictureSearch final : public FindingSource {
 public:
  PictureSearch(DerivedResults& results, const OpenMatch& match, const GlitchSearch& glitches);

  const FindingKind& kind() const override;
  bool applies() const override { return count() > 0; }
  FindingsRef findings() const override {
    return found_.latest() != nullptr ? found_.latest()->faults : nullptr;
  }
  bool complete() const override { return found_.latest() != nullptr || !has_clients(); }
  bool visits_each() const override { return true; }
  std::unique_ptr<FindingDetail> detail_of(std::size_t index) const override;

  bool has_clients() const { return *match_ && !clients_of(**match_).empty(); }
  /// As in PictureReport, each after its client's name.
  std::span<const std::string> unchecked() const;

 private:
  struct Inputs {
    Snapshot<Match> match;
    GlitchThresholds thresholds;
    bool operator==(const Inputs&) const = default;
  };
  struct Found {
    FindingsRef faults;
    std::vector<std::string> unchecked;
  };

  std::optional<Inputs> inputs() const;
  static Found search(const Inputs& inputs, Progress& progress);

  const OpenMatch* match_;
  const GlitchSearch* glitches_;
  Derived<Inputs, Found> found_;
};

}  // namespace tickscope::ui
