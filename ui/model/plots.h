// The numbers that are pinned under the timeline, kept up to date with the current recording.
#pragma once

#include "engine/analysis/watches/series.h"
#include "ui/model/document.h"

namespace tickscope::ui {

class Plots {
 public:
  static constexpr std::size_t most = 6;

  explicit Plots(const Document& document);

  const std::vector<Series>& series() const { return *series_; }
  bool pinned(const Plotted& what) const { return std::ranges::count(series(), what, &Series::what) > 0; }
  /// Pins it, or unpins it. Beyond `most`, the oldest goes.
  void toggle(Plotted what);
  /// Forgets the values, for when another recording has become the current one.
  void read_again();

  void update() { results_.update(); }
  void list_jobs(JobList& jobs) { results_.list_jobs(jobs); }

 private:
  struct Inputs {
    RecordingSnapshot frames;
    Unwatched<Snapshot<std::vector<Series>>> so_far;
    bool operator==(const Inputs&) const = default;
  };

  std::optional<Inputs> inputs() const;
  static std::vector<Series> catch_up(const Inputs& inputs, Progress& progress);
  void set(std::vector<Series> series) {
    series_ = std::make_shared<const std::vector<Series>>(std::move(series));
  }

  const Document* document_;
  Snapshot<std::vector<Series>> series_ = std::make_shared<const std::vector<Series>>();
  DerivedResults results_;
  Derived<Inputs, std::vector<Series>> reading_;
};

}  // namespace tickscope::ui
