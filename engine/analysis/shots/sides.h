// What the shooter and the server each had before them for one shot, and what each made of it.
#pragma once

#include "engine/analysis/shots/flight/flight.h"
#include "engine/analysis/shots/inference/hypothesis.h"

namespace tickscope {

Outcome outcome_of(const std::optional<Call>& client, const Call& server);

/// Moves the body there. If `world` lacks it, it comes from `side`, the world of the side that logged the
/// row.
void place(Moment& world, BodyId id, const Pose& pose, const Moment& side);

/// It refers to the recording and the shot.
struct Sides {
  /// With `anew`, a correct server with that policy takes the place of the game's.
  Sides(const Recording& recording, const Shot& judged, const std::optional<Policy>& anew,
        const Assumptions& assumed = {});
  Sides(const Sides&) = delete;
  Sides& operator=(const Sides&) = delete;

  /// The body's name, or "body 7".
  std::string name_of(BodyId id) const;
  /// The same for a sentence: with its id, if another body has that name.
  std::string label(BodyId id) const;
  /// Whether a frame that either side needs is lost.
  bool lost() const;
  /// What these say of the body at issue.
  Call narrowed(const Calls& calls) const;
  /// The outcome, had the server made these calls.
  Outcome outcome_with(const Calls& calls) const;

  const Shot& shot;
  Past past;
  bool is_reported;  ///< Whether the game's own decision stands. If not, the shot is judged by the policy.
  ServerTest test;
  const Rewind& rewind = test.rewind;
  std::optional<Flight> flight;   ///< Of a projectile that can be flown again.
  std::optional<double> view_ms;  ///< Logged or inferred.
  /// The time that a server should have used: `view_ms`, or else the full-rtt time. For a projectile it
  /// allows for how each side launched its own.
  double client_ms = 0;
  /// Nothing logged gives `client_ms`, and several times fit what the client drew. It is the nearest of them
  /// to the server's.
  bool client_ms_is_nearest_fit = false;
  Moment client;
  Moment server;
  AttackQuery aimed;   ///< The client's.
  AttackQuery tested;  ///< The server's.
  std::optional<Calls> claims;
  Calls decisions;
  /// Where an attack may hit several bodies, `claim` and `decision` are about this one.
  std::optional<BodyId> issue;
  std::optional<Call> claim;  ///< The client's.
  Call decision;              ///< The server's.
  std::optional<Hit>
      impact;  ///< Of the server's ray or swing on the body that it decided on, if it meets it.

 private:
  void fit_client_time();
  void decide();
  void infer_client_rules(const Assumptions& assumed);
};

/// The body that the shot is about: the disputed one, the one hit, or the non-static one most nearly hit.
std::optional<BodyId> target_of(const Sides& sides);

}  // namespace tickscope
