// How the arena's server judges a shot, rightly or with the scene's fault.
#pragma once

#include "engine/games/arena/past.h"
#include "engine/games/arena/setup.h"
#include "tickscope/lagcomp/history.h"

namespace tickscope::arena {

/// It refers to the setup, which must outlive it.
class Referee {
 public:
  /// What a shot did to a body that still exists.
  struct Blow {
    BodyId body{};
    bool head = false;
    Vec2 local_point;
  };

  /// What a step of a rocket met.
  struct Meeting {
    BodyRef body;
    std::optional<Blow> blow;
  };

  Referee(const Setup& setup, Policy policy);

  void observe(const FrameRef& frame);
  /// Fills in the shot's `server` part. `rtt_ms` is every player's measured round trip, by seat. A rocket
  /// is given only its time, and strikes nothing yet.
  std::vector<Blow> judge(Shot& shot, Weapon weapon, std::span<const double> rtt_ms) const;
  /// Tests a rocket's step into the present frame against the world as it was `lag_ms` earlier.
  std::optional<Meeting> judge_step(const Ray& step, double lag_ms) const;

  /// All of its state.
  const Past& past() const { return past_; }
  void restore(const Past& past);

 private:
  double rewind_ms(const Shot& shot, std::span<const double> rtt_ms) const;
  std::optional<std::size_t> intended_victim(const Shot& shot, double time_ms) const;
  void spoil(Moment& moment, const Shot& shot, const Between& then) const;
  void bring_back_old_life(Moment& moment, const LayoutBody& body, const Between& then) const;
  bool can_strike(BodyId victim, Tick tested) const;
  bool same_team(BodyId a, BodyId b) const;

  const Setup* setup_;
  History history_;
  Past past_;
};

}  // namespace tickscope::arena
