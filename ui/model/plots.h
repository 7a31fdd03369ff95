// The numbers that are pinned under the timeline, kept up to date with the current recording.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/analysis/watches/series.h"
#include "ui/model/background/derived.h"
#include "ui/model/comparer.h"
#include "ui/model/document.h"
#include "ui/model/match/screens.h"

namespace tickscope::ui {

class Plots {
 public:
  static constexpr std::size_t most = 6;

  /// The log whose curves are drawn beside the current recording's: the one that it is compared with, or a
  /// branch's original, or the peer whose screen is shown.
  struct Other {
    std::string name;
    const MatchPeer* peer = nullptr;  ///< Set if it has ticks of its own.
    RecordingSnapshot frames;
    IdTableRef ids;
  };

  Plots(const Document& document, const Comparer& comparer, const Screens& screens);

  const std::vector<Series>& series() const { return *series_; }
  std::vector<Plotted> all_pinned() const;
  bool pinned(const Plotted& what) const { return std::ranges::count(series(), what, &Series::what) > 0; }
  void set_pinned(const std::vector<Plotted>& all);
  /// Forgets the values, for when another recording has become the current one.
  void read_again();

  std::optional<Other> other() const;
  /// The same thing in the other log. Null until it has been read, and if that log never has it.
  const Series* beside(const Plotted& what) const;

  void update() { results_.update(); }
  void list_jobs(JobList& jobs) { results_.list_jobs(jobs); }

 private:
  struct Inputs {
    RecordingSnapshot frames;
    Unwatched<Snapshot<std::vector<Series>>> so_far;
    bool operator==(const Inputs&) const = default;
  };
  struct OtherInputs {
    RecordingSnapshot frames;
    std::vector<std::pair<Plotted, Plotted>> wanted;  ///< As it is pinned, and as that log numbers it.
    bool operator==(const OtherInputs&) const = default;
  };
  using OtherSeries = std::vector<std::pair<Plotted, Series>>;

  std::optional<Inputs> inputs() const;
  std::optional<OtherInputs> other_inputs() const;
  static std::vector<Series> catch_up(const Inputs& inputs, Progress& progress);
  static OtherSeries read_other(const OtherInputs& inputs, Progress& progress);
  void set(std::vector<Series> series) {
    series_ = std::make_shared<const std::vector<Series>>(std::move(series));
  }

  const Document* document_;
  const Comparer* comparer_;
  const Screens* screens_;
  Snapshot<std::vector<Series>> series_ = std::make_shared<const std::vector<Series>>();
  DerivedResults results_;
  Derived<Inputs, std::vector<Series>> reading_;
  Derived<OtherInputs, OtherSeries> other_;
};

}  // namespace tickscope::ui
