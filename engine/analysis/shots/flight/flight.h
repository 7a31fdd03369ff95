// Flies a projectile again, along either side's path and against the world of any moment.
#pragma once

#include "engine/analysis/shots/attack_query.h"
#include "engine/analysis/shots/flight/path.h"
#include "engine/analysis/shots/past.h"

namespace tickscope {

struct FlightTest {
  /// The moment of the world that it starts in, as a shot's `used_ms`. The world stays that far behind.
  double time_ms = 0;
  bool steps_only = false;
  bool as_point = false;
  bool pins = true;  ///< Whether bodies marked `"rewind": false` stand at the server's present.
  // Each of these takes the client's in place of the server's.
  bool client_shapes = false;
  bool client_poses = false;
  bool client_path = false;
};

/// Where a projectile came closest to a body, or first touched it.
struct Encounter {
  double ms = 0;  ///< Of the flight.
  Vec2d place;    ///< The projectile's.
  Target target;
  Approach approach;
};

/// It refers to the recording and to the shot, which must have a `FlightLog` with the server's path.
class Flight {
 public:
  Flight(const Recording& recording, const Shot& shot);

  const FlightLog& log() const { return *log_; }
  /// With the steps that it would have gone on to make.
  const Path& path(const FlightTest& test) const { return test.client_path ? client_ : server_; }
  /// The `time_ms` at which the server's projectile starts in the world that the shooter's did.
  double time_for_view(double view_ms) const;
  /// The shooter's own flight, with `time_ms` as `time_for_view` gives it.
  FlightTest client_test(double time_ms) const;

  Calls calls(const FlightTest& test) const;
  std::optional<Encounter> encounter(const FlightTest& test, BodyId id) const;
  std::optional<BodyId> most_nearly_hit(const FlightTest& test) const;
  Moment world(const FlightTest& test, double ms) const;
  /// For a client whose picture is no single moment of the server's world: the `time_ms`, near to the one
  /// given, at which the body was where the shooter's projectile met it. Empty if it never was, or lay still.
  std::optional<double> time_of_meeting(BodyId id, double near_ms) const;
  /// Whether the file is damaged within it.
  bool lost(const FlightTest& test) const;

 private:
  double world_ms(const FlightTest& test, double ms) const {
    return test.time_ms + log_->server.lead_ms + ms;
  }
  const Track* track_of(BodyId id) const;
  std::optional<Target> target_at(const FlightTest& test, BodyId id, double ms) const;
  bool can_hit(const BodyDef& body) const;
  Ray step_ray(const FlightTest& test, Vec2d from, Vec2d to) const;
  std::optional<Hit> test_step(const FlightTest& test, std::size_t step, const Target& target) const;

  const Shot* shot_;
  const FlightLog* log_;
  double now_ms_;
  Path server_;
  Path client_;
  Past past_;  ///< Up to the end of the longer flight.
};

}  // namespace tickscope
