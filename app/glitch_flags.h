// What the commands that find glitches share.
#pragma once

#include "app/command.h"
#include "engine/analysis/glitches/glitch.h"

namespace tickscope {

/// `--threshold NAME=VALUE`, which may be repeated.
class ThresholdFlags {
 public:
  void declare(Options& options);
  GlitchThresholds thresholds() const;

 private:
  std::vector<std::string> assignments_;
};

/// With progress on the console.
GlitchReport report_glitches(const Recording& recording, const GlitchThresholds& thresholds);
/// Throws InputError, saying which there are, if no glitch has this id.
Glitch glitch_by_id(const Recording& recording, const GlitchThresholds& thresholds, std::int64_t id);

}  // namespace tickscope
