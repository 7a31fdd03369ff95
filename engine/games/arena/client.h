// One player's client: it draws the others in the past, predicts its own body and makes the commands.
#pragma once

#include "engine/games/arena/digest.h"
#include "engine/games/arena/messages.h"
#include "engine/games/arena/past.h"
#include "engine/games/arena/predicted_rockets.h"
#include "engine/games/arena/prediction_logger.h"
#include "engine/games/arena/predictor.h"
#include "engine/games/arena/setup.h"

namespace tickscope::arena {

/// A plain value. It refers to the setup, which must outlive it.
class Client {
 public:
  Client(const Setup& setup, std::size_t seat, const SnapshotRef& first);

  /// Takes in what has arrived, and moves the picture on to this tick. `logger` may be null.
  void begin_tick(Tick tick, double now_ms, Link<SnapshotRef>& link, double interp_ms,
                  PredictionLogger* logger);
  /// Returns those of its own rockets that end in this tick. Call it once a tick, before `command`.
  std::vector<RocketEnd> collide_rockets();
  /// Makes this tick's command. `trigger` is the control to fire with, if any. `recording` serves only to log
  /// what the shooter saw.
  CommandPacketRef command(const Control& control, const Control* trigger, const Past& recording);

  /// What is on the screen.
  Frame picture() const;
  /// The others as drawn, without the work of putting the predicted body in.
  Frame surroundings() const { return view_.picture(view_.view_ms()); }
  bool alive() const { return life_.has_value(); }
  Vec2 position() const { return drawn_.position; }
  const Snapshot& newest() const { return *newest_; }
  /// The server's time, as far as the snapshots tell.
  double server_ms() const { return newest_->frame->time_ms + now_ms_ - newest_arrival_ms_.value_or(0); }

  void add_to(Digest& digest) const;

 private:
  const Player& player() const { return setup_->players[seat_]; }
  void reconcile(const Frame& before, PredictionLogger* logger);
  // These set `predicted_`, and return where the player would have been without a new snapshot.
  Vec2 predict_from_snapshot(const Frame& before, bool goes_on, PredictionLogger* logger);
  Vec2 predict_step_by_step(bool has_news, PredictionLogger* logger);
  Tick acknowledged() const { return newest_->standings[seat_].acknowledged; }
  void forget_old_commands();
  /// The picture of up to a tick ago, with neither copy of its own rockets.
  Frame picture_without_rockets(double ms_ago) const;
  std::shared_ptr<const Trigger> fire(const Control& control, const Past& recording);

  const Setup* setup_;
  std::size_t seat_;
  Tick tick_{};
  double now_ms_ = 0;
  RemoteView view_;
  double previous_view_ms_ = 0;
  SnapshotRef newest_;
  std::optional<double> newest_arrival_ms_;
  std::vector<Command> unacknowledged_;

  std::optional<Tick> life_;
  Predictor predictor_;  ///< Only version 3 uses it.
  BodyState predicted_;
  Vec2 correction_;  ///< What is left to fade of past mispredictions.
  Pose drawn_;
  Pose previously_drawn_;
  bool crouching_ = false;
  double reloaded_ms_ = 0;
  PredictedRockets rockets_;
};

}  // namespace tickscope::arena
