// Groups a match's disputes into faults, and says of each what is wrong and what to change.
#pragma once

#include "engine/analysis/shots/review/match_verdict.h"
#include "engine/analysis/shots/review/time_rule.h"

namespace tickscope {

/// The largest comes first. The verdicts all have a known outcome.
std::vector<MatchFault> faults_of(const VerdictList& verdicts, const std::vector<TimeRule>& rules,
                                  const Header& header);

/// Whether none of them has the server's time only by inference.
bool logs_time(const VerdictList& verdicts);
/// Such as "The server is always one tick late."
std::string sentence_of(const TimeRule& rule);
/// Such as "1 shot" or "3 shots".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace tickscope
