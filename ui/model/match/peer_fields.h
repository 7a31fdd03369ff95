// The game's own fields in the log of the peer whose screen is chosen.
#pragma once

#include "engine/store/field_log.h"
#include "ui/model/background/derived.h"
#include "ui/model/document.h"
#include "ui/model/match/screens.h"
#include "ui/model/selection.h"

namespace tickscope::ui {

/// They are read only while a body is selected.
class PeerFields {
 public:
  PeerFields(const Document& document, const Screens& screens, const Selection& selection);

  void update() { results_.update(); }
  void list_jobs(JobList& jobs) { results_.list_jobs(jobs); }
  /// Null until that peer's have been read.
  const FieldLog* of(const std::string& peer) const {
    return read_.latest() != nullptr && read_.latest()->first == peer ? &read_.latest()->second : nullptr;
  }

 private:
  using Inputs = std::pair<std::string, RecordingSnapshot>;

  DerivedResults results_;
  Derived<Inputs, std::pair<std::string, FieldLog>> read_;
};

}  // namespace tickscope::ui
