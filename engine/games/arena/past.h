// The recording's latest frames, and how one side's idea of a moment is logged against them.
#pragma once

#include <deque>

#include "engine/lagcomp/moment.h"
#include "engine/sim/net/remote_view.h"

namespace tickscope::arena {

/// Shares its frames, so it is cheap to copy.
class Past {
 public:
  /// Drops what is not needed to look back `span_ms`.
  void push(FrameRef frame, double span_ms);
  const std::deque<FrameRef>& frames() const { return frames_; }
  const Frame& present() const { return *frames_.back(); }
  /// The frame before the present, which must not be the first.
  const Frame& previous() const { return *frames_[frames_.size() - 2]; }
  /// The world at that time, blended between two frames.
  Frame picture(double time_ms) const;

  /// Logs what a side tested: the poses of all that can move, and whatever else differs from the recording.
  ShotSide describe(const Moment& tested, double time_ms, const std::optional<Hit>& hit) const;

 private:
  const Frame& at_or_before(double time_ms) const;

  std::deque<FrameRef> frames_;
};

}  // namespace tickscope::arena
