// Rebuilds every pass that a rollback game made over its ticks, a tick at a time.
#pragma once

#include <map>

#include "engine/store/passes/pass_state.h"
#include "engine/store/passes/state_records.h"

namespace tickscope {

/// By player.
using PlayerInputs = std::vector<PlayerInput>;

/// Null if the player has none.
const PlayerInput* input_of(const PlayerInputs& inputs, std::string_view player);

/// A rollback, at the tick that it went back to.
struct Restore {
  Rollback rollback;
  PassStateRef saved;     ///< What the world was when it first left this frame behind.
  PassStateRef restored;  ///< `saved`, with what the log gives of the restored state. Null if it gives none.
};

/// One pass's step into a tick.
struct Pass {
  std::uint32_t number = 0;
  std::optional<Rollback> began{};  ///< Empty for the pass in which the reading started.
  bool restore_logged = false;
  PassStateRef before{};  ///< What it stepped from, which straight after a rollback is the restored state.
  PlayerInputs inputs{};  ///< Of the tick of `before`, as this pass knew them.
  /// The latest of each player up to then, for a game that logs an input only when it changes.
  PlayerInputs held{};
  PassStateRef state{};
};

struct TickPasses {
  Tick tick{};
  std::vector<Pass> passes;       ///< In the order in which the game made them. The last is what happened.
  std::vector<Restore> restores;  ///< The rollbacks to this tick.
  PlayerInputs inputs;            ///< The final ones of this tick, which lead to the next.
  bool has_own_input = false;     ///< Whether the pass that made its frame logged any.

  const PassState& final_state() const { return *passes.back().state; }
};

/// It holds only the passes over one tick. It refers to the recording, which must not be refreshed meanwhile.
class PassReader {
 public:
  /// For reading from the middle of a log. Passes that began earlier and were rolled back are left out.
  struct Start {
    Tick tick{};
    std::optional<Rollback> pass{};  ///< What began the last pass over that tick.
    std::vector<Fields> fields{};    ///< Those that hold there.
  };
  /// With `last`, there is one pass over each tick, with only its states, and there are no restores.
  enum class Passes : std::uint8_t { last, all };

  PassReader(const Recording& recording, Passes passes);
  PassReader(const Recording& recording, Passes passes, Start start);

  /// The next tick that the recording stores. Empty at its end.
  std::optional<Tick> next_tick() const { return next_tick_; }
  /// Reads that tick. The result is valid until the next call.
  const TickPasses& next();
  /// What `next` last returned.
  const TickPasses& current() const { return current_; }

 private:
  struct Records {
    std::vector<FrameRows> frames;
    std::vector<Change> changes;
    std::vector<Fields> fields;
    PlayerInputs inputs;
  };
  /// A pass that is under way, as it stands ready for its next step.
  struct Running {
    Pass pass;
    PassStateRef base;  ///< What its next records change. A restored state is only evidence.
    Tick last_final{};
  };

  void gather(Tick tick);
  PassStateRef final_state(Tick tick);
  PassStateRef state_from(const PassState& base, Tick tick, std::uint32_t pass);
  void step_passes(Tick tick);
  void begin_passes(Tick tick);
  void hand_out_inputs();

  const Recording* recording_;
  bool all_;
  StateRecords source_;
  std::vector<Fields> first_fields_;
  std::optional<Tick> next_tick_;
  std::map<std::uint32_t, Running> running_;
  std::map<std::uint32_t, Tick> ends_;  ///< The last tick of each pass whose end is known.
  // These two are of the tick that is being read.
  std::map<std::uint32_t, Records> records_;
  std::vector<Rollback> rollbacks_;
  TickPasses current_;
};

}  // namespace tickscope
