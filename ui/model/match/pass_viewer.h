// What the peers have at the playhead, and which pass the user has chosen to see in the world.
#pragma once

#include "ui/model/document.h"
#include "ui/model/match/tick_report.h"
#include "ui/model/selection.h"

namespace tickscope::ui {

class PassViewer {
 public:
  PassViewer(const Document& document, const Playhead& playhead, const Selection& selection);

  void update() { results_.update(); }
  void list_jobs(JobList& jobs) { results_.list_jobs(jobs); }

  /// Null until one has been read. It is not kept up during playback, and lags the playhead by a moment.
  const TickReport* report() const { return report_.latest(); }

  /// The index of the peer whose passes are listed. At first it is the one that a desync points at.
  std::size_t peer() const;
  void choose_peer(std::size_t peer);
  /// The choice holds from tick to tick, so that stepping follows the pass.
  void view(std::uint32_t pass) { pass_ = pass; }
  /// False if no pass was chosen.
  bool stop_viewing() { return std::exchange(pass_, std::nullopt).has_value(); }
  /// Null during playback, and unless the chosen pass goes over the report's tick.
  const PassView* viewed() const;

 private:
  struct Inputs {
    Snapshot<PeerSync> sync;
    Tick tick;
    std::optional<Key> selected;
    bool operator==(const Inputs&) const = default;
  };

  std::optional<Inputs> inputs() const;

  const Document* document_;
  const Playhead* playhead_;
  const Selection* selection_;
  std::optional<std::size_t> peer_;
  std::optional<std::uint32_t> pass_;
  DerivedResults results_;
  Derived<Inputs, TickReport> report_;
};

}  // namespace tickscope::ui
