// How a body that a client predicts was moved and corrected. These count in the order of the log.
#pragma once

#include "tickscope/model/fields.h"

namespace tickscope {

/// The `step` record: one input moved a body.
struct InputStep {
  Tick tick{};
  BodyId id{};
  std::optional<std::int64_t> seq{};  ///< Empty for a server's step that had no input.
  std::string input{};                ///< Any JSON, or empty.
  FieldList state{};                  ///< After the step.
  std::optional<double> dt_ms{};
  bool replay = false;
  Extra extra{};
  bool operator==(const InputStep&) const = default;
};

/// The `correct` record: a client took the server's word on a body, as of an input.
struct Correction {
  Tick tick{};
  BodyId id{};
  std::optional<std::int64_t> seq{};
  FieldList state{};
  Extra extra{};
  bool operator==(const Correction&) const = default;
};

/// On a server, something other than a step set a body's state.
struct Override {
  Tick tick{};
  BodyId id{};
  FieldList state{};
  std::string why{};
  Extra extra{};
  bool operator==(const Override&) const = default;
};

}  // namespace tickscope
