// Unchanging copies of values that change: safe on any thread, and compared at the cost of a pointer.
#pragma once

#include <memory>

namespace tickscope::ui {

/// Two are equal only if the value did not change between them.
template <class T>
using Snapshot = std::shared_ptr<const T>;

/// Sits beside a value, and copies it at most once for each change.
template <class T>
class SnapshotCache {
 public:
  const Snapshot<T>& of(const T& value) const {
    if (!copy_) copy_ = std::make_shared<const T>(value);
    return copy_;
  }
  /// Call whenever the value changes.
  void invalidate() { copy_.reset(); }

 private:
  mutable Snapshot<T> copy_;
};

}  // namespace tickscope::ui
