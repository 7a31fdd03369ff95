// What the commands that find glitches share.
#pragma once

#include "app/command.h"
#include "app/load.h"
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

struct GlitchInReplay {
  Recording replay;
  Glitch glitch;
  GlitchThresholds thresholds;
};

/// For a command that simulates a replay many times over one of its glitches, and writes another replay.
class GlitchSearchFlags {
 public:
  void declare(Options& options, const std::string& output_help, const std::string& budget_help);
  /// Throws InputError for anything but a replay, saying that it cannot be `done`, such as "shrunk".
  GlitchInReplay open(const Catalog& games, const char* done) const;
  const std::string& out() const { return out_; }
  double budget_seconds() const { return budget_.value_or(60); }

 private:
  std::string file_;
  LogFlags logs_;
  std::int64_t id_ = 0;
  std::string out_;
  std::optional<double> budget_;
  ThresholdFlags thresholds_;
};

}  // namespace tickscope
