// What was around a body during one step, on the client and on the server.
#pragma once

#include "engine/analysis/prediction/state.h"
#include "engine/store/match/match.h"

namespace tickscope::prediction {

/// One body in two logs. It refers to both.
struct Pair {
  const MatchPeer* client;
  const MatchPeer* server;
  BodyId client_body{};
  BodyId body{};  ///< As the server numbers it.
};

class Surroundings {
 public:
  Surroundings(const Pair& pair, Tick client_tick, Tick server_tick, Tolerance tolerance);

  /// A body that it touched on one side, and that the other had elsewhere. The client's contacts count only
  /// near `client_at`, if that is given: one tick's frame has those of a whole replay.
  std::optional<Touched> touched(std::optional<Vec2d> client_at) const;
  /// A body that is not static, and that it touched on either side.
  std::optional<std::string> mover_touched() const;
  /// For logs with no contacts: a body that is next to it on one side, and elsewhere on the other.
  std::optional<std::string> neighbour(Vec2d client_at, Vec2d server_at) const;
  /// A static body that a step from `from` to `to` goes deeper into than one to `other_end` does.
  const BodyDef* wall_entered(Vec2d from, Vec2d to, Vec2d other_end) const;
  /// How far the body is inside the wall, if it stands here. Negative if it is clear of it.
  double depth_in(const BodyDef& wall, Vec2d at) const;
  /// Less than this is touching.
  double touching_depth() const;

 private:
  /// Whether the two sides have this body in different places, or only one has it.
  bool is_elsewhere(BodyId other) const;
  double depth_among(const Frame& frame, const BodyDef& other, Vec2d at) const;

  BodyId body_;
  Frame client_;  ///< Numbered as the server's.
  Frame server_;
  Tolerance tolerance_;
  double units_per_meter_;
};

/// Whether both logs have the body at one place before these ticks, or spawn it there in them.
bool start_at_one_place(const Pair& pair, Tick client_tick, Tick server_tick, Tolerance tolerance);
/// Whether any frame within a few seconds of this one has a contact.
bool logs_contacts_near(const Recording& recording, Tick tick);

}  // namespace tickscope::prediction
