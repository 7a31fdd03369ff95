// Why a correction holds a state that the server did not have at that input.
#pragma once

#include "engine/analysis/prediction/server_steps.h"
#include "engine/analysis/prediction/state.h"

namespace tickscope::prediction {

struct WrongCorrection {
  const FieldList& state;
  const FieldList& held;  ///< By the client, just before.
  const ServerSteps& server;
  ServerSteps::Span named;  ///< The server's states at the input that it names. There is at least one.
  Tolerance tolerance;
  double units_per_meter = 1;
  /// The cause of this client's last wrong correction that only one cause fitted.
  std::optional<CorrectionCause> usual;
};

struct CorrectionVerdict {
  Evidence evidence;
  std::size_t actual = 0;  ///< The server's step that it should have held.
  bool only_fit = false;
};

CorrectionVerdict judge_correction(const WrongCorrection& wrong);

}  // namespace tickscope::prediction
