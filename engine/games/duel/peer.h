// One player's machine: a whole copy of the game, which guesses the other's inputs and rolls back.
#pragma once

#include "engine/games/duel/input_queue.h"
#include "engine/sim/match/rollback_log.h"
#include "engine/sim/physics/world.h"

namespace tickscope::duel {

/// It holds every input that the other peer has not acknowledged, so a lost one needs no sending again.
struct InputPacket {
  Tick number{};  ///< The tick of the clock at which it was sent.
  Tick ack{};     ///< The sender has the other's inputs before this tick.
  InputQueue inputs;
};
using InputPacketRef = std::shared_ptr<const InputPacket>;

/// A player gives an input at every tick of the clock. The peer's own tick falls behind the clock while it
/// waits, and then catches up.
class RollbackPeer {
  struct Checkpoint {
    Box2dWorld::Snapshot world;
    Tally tally;
  };
  struct Guess {
    PaddleInput input;
    std::shared_ptr<const Checkpoint> before;
  };
  struct State {
    Tally tally;
    Tick tick{};
    InputQueue own;
    InputQueue other;
    Tick acknowledged{};        ///< The other peer has this one's inputs before this tick.
    PaddleInput next_guess;     ///< The other's newest input, held.
    std::deque<Guess> guesses;  ///< For the ticks just before `tick`, which are not confirmed.
  };

 public:
  struct Saved {
    Box2dWorld::Snapshot world;
    State state;
    std::size_t bytes() const;
  };

  RollbackPeer(const Scene& scene, Fault fault, std::size_t seat);

  /// Writes frame 0, and from then on all that it does.
  void keep(RollbackLog& log, const RollbackLog& others);

  // At each tick of the clock these are called in this order.
  InputPacketRef send(const PaddleInput& input, double now_ms);
  void receive(const InputPacket& packet, double arrival_ms);
  void advance(double now_ms);

  const World& world() const { return world_; }
  const Tally& tally() const { return state_.tally; }
  /// Its newest frame, guesses and all, with its hash and without contacts.
  Frame frame() const;
  bool is_waiting() const;
  std::uint64_t hash(std::uint64_t seed) const;

  /// For the debugger's own snapshots, which no fault touches.
  Saved save() const { return {world_.snapshot(), state_}; }
  void restore(const Saved& saved);

 private:
  Tick confirmed() const { return state_.tick - std::ssize(state_.guesses); }
  void check_guesses(double now_ms);
  void roll_back(double now_ms);
  void step(double time_ms);
  Frame logged_frame(double time_ms) const;
  void log_input(std::size_t seat, const PaddleInput& input, bool predicted);
  void log_message(const InputPacket& packet, bool sent, double time_ms);

  std::size_t seat_;
  double tick_ms_;
  Rules rules_;
  Box2dWorld world_;
  State state_;
  RollbackLog* log_ = nullptr;
  std::string other_name_;
};

}  // namespace tickscope::duel
