// Carries a recorder's errors and warnings from its own thread to the game's.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/format/printable.h"

namespace tickscope::recording {

class Problems {
 public:
  struct Problem {
    std::string text;
    bool is_error = false;
  };

  void fail(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({printable(text), true});
  }
  /// Only the first of each kind is kept, so that a client that sends bad shots cannot flood the log.
  void warn(const std::string& kind, const std::string& text) {
    const std::scoped_lock lock(mutex_);
    if (kinds_.insert(kind).second) waiting_.push_back({printable(text)});
  }
  std::vector<Problem> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(waiting_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<Problem> waiting_;
  std::set<std::string> kinds_;
};

}  // namespace tickscope::recording
