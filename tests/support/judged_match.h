// A match with the verdict on each of its shots.
#pragma once

#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/summary.h"
#include "tests/support/joined.h"

namespace tickscope::test {

struct JudgedMatch {
  Joined match;
  std::vector<Shot> shots;
  std::vector<Verdict> verdicts;

  explicit JudgedMatch(Joined opened_match) : match(std::move(opened_match)) {
    Progress progress;
    shots = shots_of(match, judge_of(match), progress);
    verdicts = judge_all(recording(), shots, {}, progress);
  }

  const Recording& recording() const { return judge_of(match).recording; }
  ShotSummary summary() const { return summarize(verdicts, recording().header()); }
};

}  // namespace tickscope::test
