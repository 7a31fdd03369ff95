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
  Progress() = default;
  /// Of a part, which adds up to `weight` to the whole's share and is cancelled with it. It refers to the
  /// whole. Each part may be on a thread of its own.
  Progress(Progress& whole, double weight) : whole_(&whole), weight_(weight) {}

  /// Throws Cancelled once `cancel` has been called.
  void report(double done, double total) {
    const double share = total > 0 ? done / total : 0;
    double gain = share - share_.exchange(share);
    for (Progress* part = this; part->whole_ != nullptr && part->weight_ > 0; part = part->whole_) {
      gain *= part->weight_;
      part->whole_->share_ += gain;
    }
    throw_if_cancelled();
  }
  void throw_if_cancelled() const {
    for (const Progress* part = this; part != nullptr; part = part->whole_) {
      if (part->cancelled_) throw Cancelled();
    }
  }
  void cancel() { cancelled_ = true; }
  double share() const { return share_; }

 private:
  Progress* whole_ = nullptr;
  double weight_ = 0;
  std::atomic<double> share_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace tickscope
