// Where bodies stood before their poses stopped being numbers.
#pragma once

#include <vector>

#include "engine/store/recording.h"

namespace tickscope {

struct LastSeen {
  BodyRef body;
  Pose pose;
  Tick tick{};
};

/// For the first hundred such bodies of the frame. `known` is an earlier answer, which saves most of the
/// search.
std::vector<LastSeen> last_seen(const Recording& recording, const Frame& frame,
                                const std::vector<LastSeen>& known = {});

/// The frame with those bodies put back there.
Frame with_last_seen(Frame frame, const std::vector<LastSeen>& bodies);

}  // namespace tickscope
