// How long work tells another thread how far it is, and learns that it should stop.
#pragma once

#include <atomic>
#include <exception>

namespace tickscope {

struct Cancelled : std::exception {
  const char* what() const noexcept override { return "cancelled"; }
};

class Progress {
 public:
  /// Throws Cancelled once `cancel` has been called.
  void report(double done, double total) {
    share_ = total > 0 ? done / total : 0;
    if (cancelled_) throw Cancelled();
  }
  void cancel() { cancelled_ = true; }
  double share() const { return share_; }

 private:
  std::atomic<double> share_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace tickscope
