// Why a client's step left its body in another state than the server's step of that input did.
#pragma once

#include "engine/analysis/prediction/server_steps.h"
#include "engine/analysis/prediction/surroundings.h"

namespace tickscope::prediction {

/// A client's first pass over one input.
struct FirstPass {
  std::int64_t number = 0;
  StepRecord record;
  std::optional<FieldList> before;
};

/// Whether the two sides often differ in these ways with no effect on the state.
struct Harmless {
  bool input = false;
  bool dt = false;
  bool whole_input = false;  ///< This step's inputs differ only in how they are logged.
};

struct WrongStep {
  const Pair& pair;
  const ServerSteps& server;
  const std::deque<FirstPass>& inputs;  ///< By number.
  const StepRecord& step;
  std::int64_t number = 0;
  const std::optional<FieldList>& before;  ///< On the client.
  /// The input as of which the client held that state, and whether a correction, not a step, gave it.
  std::optional<std::int64_t> previous;
  bool just_corrected = false;
  std::optional<std::size_t> agreed;  ///< The server's step that left the same state.
  std::optional<std::size_t> own;     ///< The server's step of this input.
  Harmless harmless;
  Tolerance tolerance;
};

struct StepVerdict {
  Evidence evidence;
  std::int64_t number = 0;  ///< Of the input to name, with its seq.
  std::int64_t seq = 0;
  /// A correction puts it right if it holds the state of this step of the server's, or of a later one.
  std::size_t parted = 0;
};

/// The two states differ, and the server has applied this input or a later one.
StepVerdict judge_step(const WrongStep& wrong);

}  // namespace tickscope::prediction
