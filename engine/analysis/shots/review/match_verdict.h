// The verdict on a whole match: what its server does wrong, how that shows, and what to change.
#pragma once

#include "engine/analysis/shots/verdict.h"

namespace tickscope {

/// Its text is whole sentences.
struct MatchFault {
  Cause cause = Cause::unexplained;
  std::string what;
  std::string evidence;
  std::string change;
  std::size_t disputes = 0;
  double share = 0;                       ///< Of all the disputes.
  std::optional<double> agreement_after;  ///< With only this mended. Empty if the cause is not known.
  bool inferred = false;                  ///< It rests on a hypothesis, and not on the logs alone.

  /// The share that it explains, and the agreement to expect.
  std::string effect() const;
};

struct MatchVerdict {
  bool clean = false;
  std::string headline;
  /// The end of the headline, from the space before it: what shots it leaves out, and why. It may be empty.
  std::string left_out;
  std::vector<MatchFault> faults;  ///< The one with the most disputes comes first.
  std::vector<std::string>
      patterns;  ///< What separates the disputes from the rest, and what else was noticed.
};

MatchVerdict verdict_on_match(std::span<const Verdict> verdicts, const Header& header);

}  // namespace tickscope
