// The passes that a rollback game makes over its ticks. A log starts in pass 0, and each rollback starts the
// next. A recording's frames are those of the last pass over each tick.
#pragma once

#include "tickscope/model/body.h"

namespace tickscope {

struct Rollback {
  Tick tick{};  ///< The frame that the world went back to.
  Tick from{};  ///< How far the previous pass had come.
  std::uint32_t pass = 0;
  Extra extra{};
  bool operator==(const Rollback&) const = default;
};

struct Confirm {
  Tick tick{};    ///< How far the log had come when it said so.
  Tick before{};  ///< Every input before this tick is final.
  Extra extra{};
  bool operator==(const Confirm&) const = default;
};

/// A record that was replaced, or that comes from another pass than its tick's frame does.
struct PassRecord {
  Tick tick{};
  std::uint32_t pass = 0;
  std::string json{};  ///< As the game wrote it.
  /// If no later pass replaced it, as with an input that was given only once: the same as a stored note.
  std::string standing{};
  Extra extra{};
  bool operator==(const PassRecord&) const = default;
};

}  // namespace tickscope
