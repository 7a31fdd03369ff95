// A recording's shots under one policy, as findings and as totals.
#pragma once

#include "engine/analysis/shots/summary.h"
#include "ui/model/findings/finding_list.h"

namespace tickscope::ui {

struct JudgedShots {
  FindingsRef findings = std::make_shared<const FindingList>();  ///< In the order of the shots.
  ShotSummary summary;

  static JudgedShots of(std::vector<Finding> shots, const Header& header);
};

}  // namespace tickscope::ui
