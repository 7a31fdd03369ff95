// Names the rule, if there is one, by which a server's rewind differs from what its clients drew.
#pragma once

#include "engine/analysis/shots/verdict.h"

namespace tickscope {

using VerdictList = std::vector<const Verdict*>;

struct TimeRule {
  std::string what;    ///< Follows "The server", as in "is always one tick late".
  std::string change;  ///< A sentence.
  std::size_t fitting = 0;
  std::size_t shots = 0;
  std::string weapon{};  ///< If it holds for only this one.
};

/// That of all the shots, or else one for each weapon that has one. Only shots that have a time error and
/// were not clamped are evidence.
std::vector<TimeRule> time_rules_of(const VerdictList& verdicts, const Header& header);

}  // namespace tickscope
