// What a game must provide to be played, recorded, replayed and branched.
//
// A game is deterministic: it reads no clock, no unseeded randomness, and no pointer or hash-map order.
#pragma once

#include <any>
#include <functional>

#include "tickscope/game/world.h"
#include "tickscope/model/note.h"

namespace tickscope {

/// What a game may touch while frame T becomes frame T+1.
struct Stage {
  World& world;
  const Frame& frame;        ///< Frame T, as it stood before any of this tick's actions.
  std::vector<Note>& notes;  ///< Shots and marks of tick T go here.
};

/// The world as one player's client shows it.
struct PlayerView {
  struct Gauge {
    BodyId body{};
    float share = 0;
  };
  Frame frame{};
  std::vector<Gauge> health{};
  std::string status{};
};

struct GameState {
  std::any value;
  std::size_t bytes = 0;  ///< Roughly, for the snapshot budget.
};

/// What the debugger may offer for a game, beyond playing and replaying it.
struct Capabilities {
  bool mouse_tools = false;  ///< It takes the sandbox's `grab`, `drag`, `release` and `jump`.
  bool motors = false;       ///< It takes the sandbox's `motor`.
  /// It has the sandbox's actions and no rules of its own, so a replay can be written as a Box2D program.
  bool only_physics = false;
};

class Game {
 public:
  Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  /// Called with every new frame, the first too, before that tick's actions.
  virtual void observe(const Frame& /*frame*/) {}
  /// Returns false for a verb that is not this game's. Throws InputError, changing nothing, for a bad action.
  virtual bool apply(const Action& action, Stage& stage) = 0;
  /// Called after the tick's actions and before the physics step.
  virtual void update(Stage& /*stage*/) {}

  /// Of whatever state is not in the world. It goes into every tick's hash.
  virtual std::uint64_t hash() const { return 0; }
  /// Everything that the other methods change. `verify --sync-test` finds what is forgotten.
  virtual GameState save() const { return {}; }
  virtual void restore(const GameState& /*state*/) {}

  /// The bodies that have a client of their own, for a game with a network.
  virtual std::vector<BodyId> players() const { return {}; }
  virtual PlayerView view_of(BodyId /*player*/) const { return {}; }

  virtual Capabilities capabilities() const { return {}; }
};

/// Makes the game that a scene names. Throws InputError if there is no such game, or the scene does not suit
/// it.
using GameFactory = std::function<std::unique_ptr<Game>(const Scene&)>;

/// A game of the user's own.
struct OwnGame {
  /// Its `game` gives the name and the version of the rules. `record NAME` and the start screen run it.
  Scene scene;
  GameFactory make;
  std::string description{};  ///< One line, for the start screen.
};

}  // namespace tickscope
