// Judges a shot against a recording, and finds by experiment why the shooter and the server disagree.
#pragma once

#include "engine/lagcomp/moment.h"
#include "engine/store/recording.h"
#include "tickscope/lagcomp/rewind.h"

namespace tickscope {

enum class Outcome : std::uint8_t { unknown, agreed, denied, gifted };
constexpr auto names_of(Outcome) { return std::array{"unknown", "agreed", "denied", "gifted"}; }

enum class Cause : std::uint8_t {
  none,
  never_arrived,
  refused,
  server_query,
  clamped,
  history_gap,
  rewind_time,
  lifecycle,
  not_rewound,
  shape,
  client_path,
  ray,
  unexplained
};
constexpr auto names_of(Cause) {
  return std::array{"none",        "never_arrived", "refused",    "server_query", "clamped",
                    "history_gap", "rewind_time",   "lifecycle",  "not_rewound",  "shape",
                    "client_path", "ray",           "unexplained"};
}

struct Verdict {
  ShotId id{};
  Tick tick{};
  BodyId shooter{};
  std::string shooter_name;
  double now_ms = 0;
  double client_ms = 0;  ///< `view_ms`, or else the full-rtt time.
  double rtt_ms = 0;
  double interp_ms = 0;
  Rewind rewind;  ///< With the server's own `used_ms`, if the shot is reported as the game decided it.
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
  bool lost = false;        ///< A frame that it needs is damaged, so the verdict rests on an earlier one.
  std::string explanation;  ///< A few plain sentences, with the sizes.
  /// Claims of the client's that its latency or position cannot explain.
  std::vector<std::string> suspicions;
  IdTableRef ids;
  Attack attack;
  std::string peer;          ///< The client whose log has the `fire`, or empty.
  std::vector<BodyId> hits;  ///< The server's.
  std::optional<double> view_ms;
  std::vector<std::string> inferred;
  bool tested = true;  ///< False if the server refused it or has no record of it, so `rewind` means nothing.
  bool rtt_known = true;  ///< If not, `rtt_ms` is 0.

  bool disputed() const { return outcome == Outcome::denied || outcome == Outcome::gifted; }
};

/// With no `policy`, a shot that has a `server` part is reported as the game decided it, and the rest are
/// judged by the header's policy. With one, every shot is judged anew by it. The recording needs frames.
Verdict judge(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy = {});
std::vector<Verdict> judge_all(const Recording& recording, std::span<const Shot> shots,
                               const std::optional<Policy>& policy, Progress& progress);

/// The three worlds of one shot. The hits point into the moments.
struct ShotViews {
  Moment client;  ///< As the shooter saw it.
  Moment server;  ///< As the server tested it.
  Moment present;
  std::optional<Hit> client_hit;  ///< Of `client_ray(shot)` on `client`, and likewise for the server.
  std::optional<Hit> server_hit;
  Frame from;  ///< The two history frames that the server's time lies between.
  Frame to;
  double share = 0;
};

/// With `at_ms`, the server's view is the recording at that time instead, for trying other rewinds.
ShotViews views_of(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy = {},
                   std::optional<double> at_ms = {});

struct TimeSpan {
  double from_ms = 0;
  double to_ms = 0;
};

/// The rewind times within `window` at which the server's ray hits `target`, in order.
std::vector<TimeSpan> hit_spans(const Recording& recording, const Shot& shot, BodyId target, TimeSpan window);

/// Such as "12 cm" or "1.4 m"; in a recording with units of its own, "18 units".
std::string length_text(double length, const Header& header);
/// Such as "50 ms" or "8.3 ms", without a sign.
std::string duration_text(double ms);

}  // namespace tickscope
