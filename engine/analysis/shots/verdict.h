// Judges a shot against a recording, and finds by experiment why the shooter and the server disagree.
#pragma once

#include "engine/analysis/shots/cause.h"
#include "engine/lagcomp/moment.h"
#include "engine/store/recording.h"
#include "tickscope/lagcomp/rewind.h"

namespace tickscope {

struct Theory;

struct Verdict {
  ShotId id{};
  Tick tick{};
  BodyId shooter{};
  std::string shooter_name;
  double now_ms = 0;
  double client_ms = 0;  ///< `view_ms`, or else the full-rtt time.
  double rtt_ms = 0;
  double interp_ms = 0;
  /// If the shot is reported as the game decided it, with the time that the server logged or is found to
  /// test.
  Rewind rewind;
  std::optional<double> logged_ms;  ///< The server's `used_ms`, if it is found to test another time.
  bool tests_a_frame = false;       ///< Its time is a frame's own, with no blend.
  bool tests_the_present = false;
  std::optional<double> time_error_ms;
  std::optional<BodyId> hit;
  std::string part;  ///< Empty for none.
  std::optional<double> distance;
  std::optional<Vec2d> point;  ///< Where the server's ray met the body hit.
  bool behind_cover = false;
  Outcome outcome = Outcome::unknown;
  Cause cause = Cause::none;
  /// The body that the shot is about: the disputed one, the one hit, or the non-static one most nearly hit.
  std::optional<BodyId> target;
  std::string hit_name;  ///< Empty for none, like `target_name`.
  std::string target_name;
  /// How far the target stood, for the server, from where the shooter saw it. Empty unless both had it.
  std::optional<double> displacement;
  bool lost = false;        ///< A frame that it needs is lost, so the verdict rests on an earlier one.
  std::string explanation;  ///< A few plain sentences, with the sizes.
  /// Claims of the client's that its latency or position cannot explain.
  std::vector<std::string> suspicions;
  IdTableRef ids;
  Attack attack;
  std::string peer;  ///< The client whose log has the `fire`, or empty.
  /// Of a fire that is not joined to its shot: what each side calls it.
  std::string misnamed;
  std::vector<BodyId> hits;  ///< The server's.
  std::optional<double> view_ms;
  std::vector<std::string> inferred;
  bool tested = true;  ///< False if the server refused it or has no record of it, so `rewind` means nothing.
  bool rtt_known = true;     ///< If not, `rtt_ms` is 0.
  std::string claimed_part;  ///< If the server hit the same body as the shooter, on another part.
  Symptom symptom;           ///< Of a dispute.
  /// Where the server's attack started from the client's: x is ahead, and y to the left.
  Vec2d origin_offset;
  /// Whether it would be agreed if a correct server tested the shooter's time. Empty if nothing can tell.
  std::optional<bool> agrees_at_view;
  std::optional<double> target_rtt_ms;   ///< If the target fires shots of its own.
  std::shared_ptr<const Theory> theory;  ///< That it was judged under. Null if it was judged anew.

  bool disputed() const { return outcome == Outcome::denied || outcome == Outcome::gifted; }
  /// For people: the outcome, "hit" or "miss" if that is unknown, or "other part" for a hit that counted.
  const char* result_text() const;
};

/// With no `policy`, a shot that has a `server` part is reported as the game decided it, and the rest are
/// judged by the header's policy. With one, every shot is judged anew by it. The recording needs frames.
/// `theory` is that of the shot's match. Without one, only what this shot shows is inferred.
Verdict judge(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy = {},
              std::shared_ptr<const Theory> theory = {});
/// Without a `theory`, under that of these shots.
std::vector<Verdict> judge_all(const Recording& recording, std::span<const Shot> shots,
                               const std::optional<Policy>& policy, Progress& progress,
                               std::shared_ptr<const Theory> theory = {});

/// One side's projectile.
struct FlightView {
  std::vector<Vec2d> path;    ///< A point for each step that is logged.
  std::vector<Vec2d> onward;  ///< From there, the steps that it would have made up to `place`, if any.
  double radius = 0;
  bool inferred = false;       ///< No log has this path.
  std::optional<Vec2d> place;  ///< Its centre at its closest approach to the target.
};

/// The three worlds of one shot. The hits point into the moments.
struct ShotViews {
  /// As the shooter saw it and as the server tested it. For a projectile, each is at that side's closest
  /// approach to the target.
  Moment client;
  Moment server;
  Moment present;
  /// All that each side's attack meets in its world, nearest first.
  std::vector<Hit> client_hits;
  std::vector<Hit> server_hits;
  /// Of those, the one on the target, or else the first.
  std::optional<Hit> client_hit;
  std::optional<Hit> server_hit;
  /// How near each side's attack came to the target. The server's is to the hitbox that the shooter hit, if
  /// it met another.
  std::optional<Approach> client_approach;
  std::optional<Approach> server_approach;
  std::optional<FlightView> client_flight;
  std::optional<FlightView> server_flight;
  Frame from;  ///< The two history frames that the server's time lies between.
  Frame to;
  double share = 0;
};

/// With `at_ms`, the server's view is the recording at that time instead, for trying other rewinds.
ShotViews views_of(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy = {},
                   std::optional<double> at_ms = {}, const std::shared_ptr<const Theory>& theory = {});

struct TimeSpan {
  double from_ms = 0;
  double to_ms = 0;
};

/// The rewind times within `window` at which the server's attack hits `target`, in order.
std::vector<TimeSpan> hit_spans(const Recording& recording, const Shot& shot, BodyId target, TimeSpan window);

/// Such as "12 cm" or "1.4 m"; in a recording with units of its own, "18 units".
std::string length_text(double length, const Header& header);
/// Such as "50 ms" or "8.3 ms", without a sign.
std::string duration_text(double ms);
/// Such as "one tick" or "3 ticks" for a whole number of them, and otherwise as `duration_text`.
std::string ticks_text(double ms, const Header& header);
/// Such as "2.5°", of an angle in radians.
std::string degrees_text(double angle);

}  // namespace tickscope
