#include "ui/model/findings/judged_shots.h"

#include "engine/analysis/shots/findings.h"

namespace tickscope::ui {

JudgedShots JudgedShots::of(std::vector<Finding> shots, const Header& header) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(shots.size());
  for (const Finding& shot : shots) verdicts.push_back(verdict_of(shot));
  return {std::make_shared<const FindingList>(std::move(shots)), summarize(verdicts, header)};
}

}  // namespace tickscope::ui
