// The records of a tick that are not part of the world's state.
#pragma once

#include "tickscope/model/action.h"
#include "tickscope/model/drawing.h"
#include "tickscope/model/fire.h"
#include "tickscope/model/message.h"
#include "tickscope/model/prediction.h"
#include "tickscope/model/rollback.h"

namespace tickscope {

struct Input {
  Tick tick{};
  std::vector<Action> actions{};
  Extra extra{};
  bool operator==(const Input&) const = default;
};

struct Mark {
  Tick tick{};
  std::string text{};
  /// True if the simulation wrote it. Simulating again writes it again, so an inputs-only file leaves it out.
  bool simulated = false;
  Extra extra{};
  bool operator==(const Mark&) const = default;
};

/// A number of the game's own, to plot. It holds until the next of its name.
struct NamedValue {
  Tick tick{};
  std::string name{};
  double value = 0;  ///< NaN for none.
  Extra extra{};
  bool operator==(const NamedValue&) const = default;
};

/// A record of a type that this build does not know.
struct UnknownRecord {
  Tick tick{};
  std::string json{};
  bool operator==(const UnknownRecord&) const = default;
};

/// Those after UnknownRecord need format version 2.
using Note = std::variant<Input, Shot, Mark, NamedValue, UnknownRecord, Message, Fields, Drawing, Fire,
                          ProjectileHit, InputStep, Correction, Override, Rollback, Confirm, PassRecord>;

inline Tick tick_of(const Note& note) {
  return std::visit([](const auto& record) { return record.tick; }, note);
}

/// Whether simulating a replay makes this note again.
inline bool is_simulated(const Note& note) {
  const Mark* mark = std::get_if<Mark>(&note);
  return std::holds_alternative<Shot>(note) || (mark != nullptr && mark->simulated);
}

}  // namespace tickscope
