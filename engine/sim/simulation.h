// A game and its world, advanced one fixed step at a time.
#pragma once

#include "engine/model/header.h"
#include "engine/sim/physics/world.h"
#include "tickscope/game/game.h"

namespace tickscope {

/// Why an action had no effect. It is logged all the same, and a replay refuses it alike.
struct Refusal {
  Tick tick{};
  std::size_t index = 0;  ///< Among that tick's actions.
  std::string verb;
  std::string reason;

  /// Such as `actions[0] ("jump" at tick 3): there is no body 9`.
  std::string text() const;
};

struct StepResult {
  /// Of the tick that was left: its input first, if it had one, and then what the game wrote.
  std::vector<Note> notes;
  std::vector<Refusal> refusals;
  /// Why the physics stopped, if it did so in this step. A mark among the notes says the same.
  std::optional<std::string> halt;
};

class Simulation {
 public:
  struct Snapshot {
    Box2dWorld::Snapshot world;
    GameState game;
    Frame frame;
    std::size_t bytes() const { return world.bytes() + game.bytes + frame.states.size() * sizeof(BodyState); }
  };

  /// Throws InputError for a scene that Box2D or the game cannot hold.
  Simulation(const Scene& scene, const GameFactory& make_game);

  /// With its hash, and without contacts.
  const Frame& frame() const { return frame_; }
  Frame frame_with_contacts() const;
  Tick tick() const { return frame_.tick; }
  const Game& game() const { return *game_; }

  /// Applies the actions to this frame, in order, and makes the next.
  StepResult step(std::span<const Action> actions = {});
  /// Applies the actions and takes no step, so that the frame shows what they did. No replay has such a
  /// frame, so it is only for a simulation that is then thrown away.
  void apply_without_step(std::span<const Action> actions);

  static bool has_snapshots() { return WorldHeap::captures_box2d(); }
  /// It can be restored only into the same Simulation object.
  Snapshot snapshot() const { return {world_.snapshot(), game_->save(), frame_}; }
  void restore(const Snapshot& snapshot);

 private:
  std::vector<Refusal> apply(std::span<const Action> actions, Stage& stage);
  void read_frame(Tick tick);

  double tick_hz_;
  Box2dWorld world_;
  std::unique_ptr<Game> game_;
  Frame frame_;
};

/// The header of a replay of this scene, as this build would record it.
Header replay_header(const Scene& scene, bool has_frames = true);
/// With its format version raised, if need be, to one that holds all that its scene's game writes.
Header fit_for_simulation(Header header);
/// Such as "Tickscope 0.1.0, Box2D 2.4.1, x86_64".
std::string build_description();

}  // namespace tickscope
