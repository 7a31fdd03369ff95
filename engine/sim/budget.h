// The time that a search may take, which is also its measure of progress.
#pragma once

#include <algorithm>
#include <chrono>

#include "engine/model/progress.h"

namespace tickscope {

/// It refers to the progress.
class Budget {
 public:
  Budget(double seconds, Progress& progress) : seconds_(seconds), progress_(&progress) {}

  /// From 1 on, the time is up. Throws Cancelled, as the progress does.
  double share_spent() const {
    const double spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
    const double share = seconds_ > 0 ? spent / seconds_ : 1;
    progress_->report(std::min(std::max(share, done_), 1.0), 1);
    return share;
  }
  /// For a search that knows how far it is, and may end well within its time.
  void set_done(double share) { done_ = share; }

 private:
  double seconds_;
  Progress* progress_;
  double done_ = 0;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace tickscope
