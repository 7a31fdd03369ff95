// Lists in each frame the scenery that its bodies may meet, so that the detectors never see the rest.
#pragma once

#include <map>

#include "engine/analysis/glitches/step.h"

namespace tickscope::glitches {

class NearScenery {
 public:
  /// `step` is the one that led to the frame before.
  void list(Frame& frame, const Step& step);

 private:
  std::map<BodyId, std::size_t> last_needed_;  ///< Counted in steps.
  std::size_t steps_ = 0;
  std::vector<BodyId> ids_;
  LayoutRef source_;
  LayoutRef listed_;
};

}  // namespace tickscope::glitches
