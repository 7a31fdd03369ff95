// Decides which bodies of a frame become its scenery.
#pragma once

#include "engine/model/scenery.h"

namespace tickscope {

/// Makes scenery of all the frame's static bodies, if they are enough to be worth it.
void set_scenery_aside(Frame& frame);

/// For frames that are made one after another. New scenery costs a pass over all of it and a new base in the
/// file, so it is made only once the static bodies that are listed are a good share of all, or have wasted
/// more than that.
class SceneryKeeper {
 public:
  void tidy(Frame& frame);

 private:
  Frame earlier_;
  std::size_t frames_since_ = 0;
  std::size_t waste_ = 0;
};

}  // namespace tickscope
