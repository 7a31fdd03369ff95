// The user's watches: they pause live play when one fires, and find such ticks in a recording.
#pragma once

#include "engine/analysis/watches/watch.h"
#include "ui/model/selection.h"

namespace tickscope::ui {

class Watches {
 public:
  Watches(Services& services, const Document& document, Playback& playback, Selection& selection)
      : services_(&services), document_(&document), playback_(&playback), selection_(&selection) {}

  /// Fills in what the user would have typed for its bodies.
  void add(Watch watch);
  /// Sets its bodies from what is typed for them. Returns why it cannot be searched for, or nothing.
  std::string read_typed(Watch& watch) const;
  /// Goes to the next (1) or previous (-1) tick at which the watch fires, once that is found.
  void find(const Watch& watch, int direction);
  void cancel_search() { searching_.cancel(); }
  void update() { searching_.poll(); }
  void list_jobs(JobList& jobs) { jobs.push_back(&searching_); }

  void before_step(const LivePlay& play);
  void after_step(const LivePlay& play);

  std::vector<Watch> all;

 private:
  void announce(const Watch& watch, const Firing& firing);
  const IdTable& ids() const { return document_->current()->recording().ids(); }

  Services* services_;
  const Document* document_;
  Playback* playback_;
  Selection* selection_;
  Frame before_;
  Job searching_;
};

}  // namespace tickscope::ui
