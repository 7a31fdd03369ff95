// Where the drawings are in the other logs of a match, for painting them on those peers' screens.
#pragma once

#include "engine/store/draw_log.h"
#include "ui/model/document.h"

namespace tickscope::ui {

class PeerDrawings {
 public:
  explicit PeerDrawings(const Document& document);

  void update() { results_.update(); }
  void list_jobs(JobList& jobs) { results_.list_jobs(jobs); }

  /// Null until it has been read, and for the default peer, whose own is among its notes.
  const DrawLog* of(const std::string& peer) const;
  /// Those of every log, the default peer's too.
  LayerNames layers() const;

 private:
  using Logs = std::map<std::string, DrawLog>;
  static Logs read(const Snapshot<Match>& match, Progress& progress);

  const Document* document_;
  DerivedResults results_;
  Derived<Snapshot<Match>, Logs> logs_;
};

}  // namespace tickscope::ui
