// One piece of background work, whose result comes back to the thread that polls it.
#pragma once

#include <functional>
#include <future>
#include <string>

#include "engine/model/progress.h"

namespace tickscope::ui {

class Job {
 public:
  /// The work runs on its own thread, so it must own what it uses. It returns what to do with the result.
  using Finish = std::function<void()>;
  using Work = std::function<Finish(Progress&)>;

  /// The user is not offered a way to cancel `essential` work.
  explicit Job(bool essential = false) : essential_(essential) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  /// Cancels whatever was running.
  void start(std::string label, Work work) {
    cancel();
    label_ = std::move(label);
    progress_ = std::make_unique<Progress>();
    result_ = std::async(std::launch::async, std::move(work), std::ref(*progress_));
  }
  /// Waits for the work to stop, and drops its result.
  void cancel() {
    if (!running()) return;
    progress_->cancel();
    result_ = {};
  }
  /// Asks the work to stop. If it is too late for that, its result still comes.
  void request_stop() { progress_->cancel(); }
  /// Runs the Finish if the work is done, or throws what the work threw.
  void poll() {
    if (!running() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    try {
      if (const Finish finish = result_.get()) finish();
    } catch (const Cancelled&) {
      return;  // It stopped, as it was asked to.
    }
  }

  /// Waits for the work and polls, until no Finish starts more.
  void finish() {
    while (running()) {
      result_.wait();
      poll();
    }
  }

  bool running() const { return result_.valid(); }
  bool essential() const { return essential_; }
  const std::string& label() const { return label_; }
  double share() const { return progress_->share(); }

 private:
  bool essential_;
  std::string label_;
  std::unique_ptr<Progress> progress_;
  std::future<Finish> result_;
};

}  // namespace tickscope::ui
