// One piece of background work, whose result comes back to the thread that polls it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/model/progress.h"

namespace tickscope::ui {

class Job {
 public:
  /// The work runs on its own thread, so it must own what it uses. It returns what to do with the result.
  using Finish = std::function<void()>;
  using Work = std::function<Finish(Progress&)>;

  /// The user is not offered a way to cancel `essential` work.
  explicit Job(bool essential = false);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// Cancels whatever was running.
  void start(std::string label, Work work);
  /// Waits for the work to stop, and drops its result.
  void cancel();
  /// Asks the work to stop. If it is too late for that, its result still comes.
  void request_stop();
  /// Runs the Finish if the work is done, or throws what the work threw.
  void poll();
  /// Waits for the work and polls, until no Finish starts more.
  void finish();

  bool running() const { return run_ != nullptr; }
  bool essential() const { return essential_; }
  const std::string& label() const { return label_; }
  double share() const;

 private:
  struct Run;

  bool essential_;
  std::string label_;
  std::unique_ptr<Run> run_;
};

/// Each owner of jobs adds its own, in the order in which the status bar should show them.
using JobList = std::vector<Job*>;

}  // namespace tickscope::ui
