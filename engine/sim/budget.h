// The time that a search may take, which is also its measure of progress.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

#include "engine/model/progress.h"

namespace tickscope {

/// It refers to the progress. Several threads may use it at once.
class Budget {
 public:
  Budget(double seconds, Progress& progress) : seconds_(seconds), progress_(&progress) {}

  /// From 1 on, the time is up. Throws Cancelled, as the progress does.
  double share_spent() const {
    const double spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
    const double share = seconds_ > 0 ? spent / seconds_ : 1;
    const double shown = std::min(std::max(share, done_.load()), 1.0);
    // This is called at every tick, and threads that keep writing to one place slow each other.
    if (std::abs(shown - progress_->share()) >= 0.001) progress_->report(shown, 1);
    progress_->throw_if_cancelled();
    return share;
  }
  /// For a search that knows how far it is, and may end well within its time.
  void set_done(double share) { done_ = share; }
  /// For the search's tasks. It is cancelled with the search, and what it is told is not shown.
  Progress for_tasks() const { return {*progress_, 0}; }

 private:
  double seconds_;
  Progress* progress_;
  std::atomic<double> done_ = 0;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace tickscope
