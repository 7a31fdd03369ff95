// Keeps account of what the detectors could not check.
#pragma once

#include "engine/analysis/glitches/step.h"

namespace tickscope::glitches {

class BlindSpots {
 public:
  explicit BlindSpots(bool capture) : capture_(capture) {}

  /// Before the detectors, which mark more islands as powered.
  void look(Step& step);
  /// For one that no step lists.
  void look_at_body(const BodyDef& body, const Traits& traits);
  /// See GlitchReport::unchecked.
  std::vector<std::string> list(const Step& step) const;

  bool sparse_frames = false;
  bool damage = false;
  bool crowd = false;

 private:
  void look_at_layout(const Step& step);

  bool capture_;
  LayoutRef layout_;
  bool contacts_ = false;
  bool bare_poses_ = false;
  bool joints_ = false;
  bool loose_joints_ = false;
  bool hitboxes_ = false;
  bool restitution_ = false;
  std::size_t driven_ = 0;
  std::size_t pushed_ = 0;
};

}  // namespace tickscope::glitches
