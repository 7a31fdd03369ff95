// Gives frames whose changes follow on from each other, also at a clip's start and after a gap.
#pragma once

#include "engine/model/foreground.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope {

class Restitcher {
 public:
  /// `continuous` says that the frame's own changes lead to it from the last one given. From the first frame
  /// that has scenery, those that come back are foreground frames.
  Frame& take(Frame frame, bool continuous);
  FrameBuilder& builder() { return builder_; }

 private:
  void take_states(const Frame& frame);

  FrameBuilder builder_;
  std::optional<SceneryKeeper> keeper_;
  LayoutRef source_layout_ = Frame::empty_layout();
};

}  // namespace tickscope
