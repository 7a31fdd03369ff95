// A simulation that is running now, taking the user's actions and recording itself.
#pragma once

#include "engine/games/arena/weapons.h"
#include "engine/sim/replay_recorder.h"

namespace tickscope::ui {

/// The keys and the mouse, as the game takes them.
struct Controls {
  Vec2 move;
  Vec2 aim;
  bool crouch = false;
  bool fire = false;
  bool operator==(const Controls&) const = default;
};

/// Failures to write throw FileError.
class LivePlay {
 public:
  /// The writer already holds every tick before the simulation's present one.
  LivePlay(std::shared_ptr<Simulation> simulation, std::unique_ptr<RecordingWriter> writer, double tick_hz);

  /// Event handlers do only this. The action is bound to the next tick that is stepped.
  void queue(Action action) { queued_.push_back(std::move(action)); }
  /// Takes back the last such action. False if none is still waiting for its step.
  bool unqueue(const Action& action);
  const std::vector<Action>& queued() const { return queued_; }
  /// Queues a `control` for the player if anything changed. `share` is how far the drawn picture was into the
  /// tick.
  void steer(const Controls& controls, double share);
  /// Takes the weapon that is this many places on among the game's. The next `steer` tells the game.
  void change_weapon(int steps);
  /// Empty if the game gives no choice of weapons.
  std::optional<arena::Weapon> weapon() const;
  /// Hands the last player back to its bot.
  void play_as(std::optional<BodyId> player);
  std::optional<BodyId> player() const { return player_; }
  std::vector<BodyId> players() const { return simulation_->game().players(); }

  /// Returns why any actions were refused.
  std::vector<Refusal> step();
  /// Puts everything so far in the file, where the window and a recovery can read it.
  void flush() { writer_->flush(); }
  void note(const Note& note) { writer_->write(note); }
  void finish() { writer_->finish({}); }

  Tick tick() const { return simulation_->tick(); }
  Frame server_frame() const { return simulation_->frame_with_contacts(); }
  /// What to draw, a share of the way from the tick before: the player's own view if there is a player.
  PlayerView picture(double share) const;
  const std::vector<Shot>& recent_shots() const { return recent_shots_; }
  /// An id that no body has had, for a spawn.
  BodyId unused_id();

 private:
  PlayerView present() const;

  std::shared_ptr<Simulation> simulation_;
  std::unique_ptr<RecordingWriter> writer_;
  ReplayRecorder recorder_;
  double tick_hz_;
  std::vector<Action> queued_;
  std::optional<BodyId> player_;
  std::optional<Controls> controls_;
  std::vector<arena::Weapon> weapons_;  ///< The one in hand is first.
  std::optional<arena::Weapon> steered_weapon_;
  bool last_is_steering_ = false;
  Frame before_;
  std::vector<Shot> recent_shots_;
  std::uint32_t next_id_ = 0;
};

}  // namespace tickscope::ui
