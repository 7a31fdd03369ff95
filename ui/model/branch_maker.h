// Simulates new branches of the current recording, in the background.
#pragma once

#include "ui/model/document.h"

namespace tickscope {
class TimeMachine;
}

namespace tickscope::ui {

/// Its methods throw InputError with the `obstacle`, if there is one.
class BranchMaker {
 public:
  using Started = std::function<void(const RecordingRef&, std::unique_ptr<LivePlay>)>;

  BranchMaker(Services& services, const Document& document) : services_(&services), document_(&document) {}

  /// Empty if a branch can be made now, and otherwise why not.
  std::string obstacle() const;
  /// A branch with other inputs, whose frames are on their way. Null if the inputs are the same.
  RecordingRef with_inputs(const InputLog& inputs, const std::string& name);
  /// Calls `started` with a branch that is live at this tick, once it has been simulated that far.
  void live_from(Tick tick, Started started);
  void cancel() { going_back_.cancel(); }
  /// For when a branch that is still being simulated is set aside: the next one needs a simulation of its
  /// own.
  void release_simulation() { machine_.reset(); }

  void update() { going_back_.poll(); }
  void list_jobs(JobList& jobs) { jobs.push_back(&going_back_); }

 private:
  RecordingRef make_branch(const std::string& name, Recording recording, const UnsavedFolder::Claim& claim,
                           Tick fork) const;
  std::shared_ptr<TimeMachine> machine();

  Services* services_;
  const Document* document_;
  std::shared_ptr<TimeMachine> machine_;
  Job going_back_;
};

}  // namespace tickscope::ui
