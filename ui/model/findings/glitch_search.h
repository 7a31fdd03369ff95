// A recording's glitches as findings, under the thresholds that the user has set.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "ui/model/background/derived.h"
#include "ui/model/findings/finding_source.h"
#include "ui/model/recording/frame_source.h"

namespace tickscope {
struct CureReport;
}

namespace tickscope::ui {

class GlitchSearch final : public FindingSource {
 public:
  GlitchSearch(DerivedResults& results, const FrameSource& frames);

  const FindingKind& kind() const override;
  FindingsRef findings() const override {
    return found_.latest() != nullptr ? found_.latest()->glitches : nullptr;
  }
  /// See GlitchReport. It needs `findings`.
  const std::vector<std::string>& unchecked() const { return found_.latest()->unchecked; }

  const GlitchThresholds& thresholds() const { return thresholds_; }
  void set_thresholds(const GlitchThresholds& thresholds);

  /// Null unless the remedies for it have been tried.
  const CureReport* cures_of(const Glitch& glitch) const;
  void keep_cures(const Glitch& glitch, std::shared_ptr<const CureReport> report);

 private:
  struct Inputs {
    RecordingSnapshot frames;
    GlitchThresholds thresholds;
    bool operator==(const Inputs&) const = default;
  };
  struct Found {
    FindingsRef glitches;
    std::vector<std::string> unchecked;
  };

  std::optional<Inputs> inputs() const;
  static Found search(const Inputs& inputs, Progress& progress);

  const FrameSource* frames_;
  GlitchThresholds thresholds_;
  Derived<Inputs, Found> found_;
  std::vector<std::pair<Glitch, std::shared_ptr<const CureReport>>> cures_;
};

}  // namespace tickscope::ui
