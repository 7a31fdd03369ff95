// Notices when a value differs from the one that was last seen.
#pragma once

namespace tickscope::ui {

/// Sets `last` to `now`, and says whether that changed it.
template <class Last, class Now>
bool changed(Last& last, const Now& now) {
  if (last == now) return false;
  last = now;
  return true;
}

}  // namespace tickscope::ui
