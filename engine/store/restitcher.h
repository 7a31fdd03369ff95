// Gives frames whose changes follow on from each other, also at a clip's start and after a gap.
#pragma once

#include "tickscope/model/error.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope {

class Restitcher {
 public:
  /// `continuous` says that the frame's own changes lead to it from the last one given.
  Frame& take(Frame frame, bool continuous) {
    builder_.begin(frame.tick, frame.time_ms);
    for (Change& change : continuous
                              ? frame.changes
                              : frame.changes = changes_between(*source_layout_, *frame.layout, frame.tick)) {
      change.tick = frame.tick;
      builder_.apply(change);
    }
    source_layout_ = frame.layout;
    Frame& built = builder_.frame();
    if (built.bodies().size() != frame.bodies().size())
      throw InputError("tick " + std::to_string(raw(frame.tick)) + ": the spawns do not match the bodies");
    frame.layout = built.layout;
    frame.changes = std::move(built.changes);
    return built = std::move(frame);
  }
  FrameBuilder& builder() { return builder_; }

 private:
  FrameBuilder builder_;
  LayoutRef source_layout_ = Frame::empty_layout();
};

}  // namespace tickscope
