// What the shooter and the server each had before them for one shot, and what each made of it.
#pragma once

#include "engine/analysis/shots/past.h"
#include "engine/analysis/shots/verdict.h"

namespace tickscope {

/// What a side says that it hit.
struct Call {
  std::optional<BodyId> body;
  std::string part;
  bool is_static = false;

  /// Whether it is a hit on something that can move.
  bool counts() const { return body && !is_static; }
};

Call call_of(const std::optional<Hit>& hit, const Moment& world);
/// Empty if the shot has no `client` part.
std::optional<Call> client_call(const Past& past, const Shot& shot);
Outcome outcome_of(const std::optional<Call>& client, const Call& server);
inline double client_time_ms(const Past& past, const Shot& shot) {
  return shot.view_ms.value_or(full_rtt_ms(shot, past.now_ms()));
}

/// Moves the body there. If `world` lacks it, it comes from `side`, the world of the side that logged the
/// row.
void place(Moment& world, BodyId id, const Pose& pose, const Moment& side);

/// It refers to the recording and the shot.
struct Sides {
  Sides(const Recording& recording, const Shot& judged, const std::optional<Policy>& anew);
  Sides(const Sides&) = delete;
  Sides& operator=(const Sides&) = delete;

  /// The body's name, or "body 7".
  std::string label(BodyId id) const;
  /// Whether a frame that either side needs is lost to damage.
  bool lost() const;

  const Shot& shot;
  Past past;
  Policy policy;
  const ShotSide* report;  ///< The game's own decision; null if the shot is judged by `policy`.
  Rewind rewind;
  double client_ms;
  Moment client;
  Moment server;
  std::optional<Call> claim;  ///< The client's.
  Call decision;              ///< The server's.
  std::optional<Hit> impact;  ///< Of the server's ray on the body that it decided on, if it meets it.
};

}  // namespace tickscope
