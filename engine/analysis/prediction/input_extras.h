// The members of `input` that only one side logs, such as its number or the time at which it came.
#pragma once

#include <map>

#include "engine/analysis/prediction/state.h"

namespace tickscope::prediction {

class InputExtras {
 public:
  /// The two sides' inputs of a step whose results agreed.
  void see_harmless(std::string_view client, std::string_view server);
  /// Whether they differ only in members that have always been on one side, to no effect. One that seldom
  /// changes must have its usual value, since it may be a button that one side has lost.
  bool are_all_that_differs(std::string_view client, std::string_view server, Tolerance tolerance) const;

 private:
  struct Extra {
    std::string latest;
    int changes = 0;
  };

  int seen_ = 0;
  std::map<std::string, Extra> extras_;
};

}  // namespace tickscope::prediction
