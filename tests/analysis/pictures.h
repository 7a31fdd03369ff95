// What the tests of clients' pictures share.
#pragma once

#include <gtest/gtest.h>

#include "engine/analysis/picture/picture_fault.h"
#include "tests/support/joined.h"
#include "tests/support/stutter_match.h"

namespace tickscope::test {

inline Joined stutter_match(const StutterPlan& plan) {
  const Scratch folder;
  StutterMatch(plan).write(folder.path());
  return Joined(folder.path());
}

inline PictureReport picture_report(const Match& match, const GlitchThresholds& thresholds = {}) {
  Progress progress;
  return find_picture_faults(match, match.peers.back(), thresholds, progress);
}

/// Such as "stall lost, smear teleport".
inline std::string kinds_and_reasons(const PictureReport& report) {
  std::string text;
  for (const PictureFault& fault : report.faults)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name_of(fault.kind), name_of(fault.reason));
  return text;
}

inline std::string messages_of(const PictureReport& report) {
  std::string text;
  for (const PictureFault& fault : report.faults)
    text += fmt::format("{}: {}\n", fault.ticks.first, fault.message);
  return text;
}

}  // namespace tickscope::test
