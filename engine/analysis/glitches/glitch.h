// Finds physics glitches in a recording's frames. docs/reference/glitches.md gives the rule for each kind.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/analysis/sequel.h"
#include "engine/model/progress.h"
#include "tickscope/model/geometry.h"
#include "tickscope/model/ids.h"
#include "tickscope/model/names.h"

namespace tickscope {

class Recording;

enum class GlitchKind : std::uint8_t {
  tunnelling,
  ghost_collision,
  penetration,
  explosion,
  energy_gain,
  jitter,
  joint_stretch,
  speed_clamp,
  out_of_world,
  non_finite,
  lost_bounce
};
constexpr auto names_of(GlitchKind) {
  return std::array{"tunnelling",    "ghost_collision", "penetration",  "explosion",  "energy_gain", "jitter",
                    "joint_stretch", "speed_clamp",     "out_of_world", "non_finite", "lost_bounce"};
}

/// One event. Where many bodies had the same fault together, it tells of the first and lists the rest.
struct Glitch {
  int id = 0;
  GlitchKind kind = GlitchKind::tunnelling;
  Tick tick{};
  Tick end_tick{};
  std::vector<BodyId> bodies;  ///< The one to look at comes first.
  double size = 0;             ///< At its worst, in the recording's units. Each kind has its own measure.
  std::optional<Vec2> point;   ///< Where it was at its worst.
  std::string message;         ///< With the measured size and the usual remedy.
  std::string peer;            ///< Whose log it is in, if the log says.
  std::vector<Sequel> followed_by;  ///< One for each kind that it led to.
  /// The first case, of which the message tells, ends at this tick and has this many of `bodies`.
  Tick lead_end_tick{};
  std::size_t lead_count = 0;
  std::string advice;  ///< The end of the message. It differs from cause to cause.
  Vec2 normal{};       ///< Of the surface in a ghost collision.

  std::span<const BodyId> lead_bodies() const { return std::span(bodies).first(lead_count); }
  bool operator==(const Glitch&) const = default;
};

/// In metres and seconds, whatever the recording's units.
struct GlitchThresholds {
  double tunnel_speed = 1;
  double ghost_speed = 0.5;
  double penetration_depth = 0.05;
  double penetration_seconds = 0.5;
  double explosion_speed = 20;
  double energy_share = 0.1;
  double jitter_distance = 0.002;
  double jitter_seconds = 0.5;
  double stretch_distance = 0.1;
  double clamp_distance = 2;
  double world_margin = 5;
  double bounce_speed = 0.1;
  // These are for a client's picture.
  double stall_seconds = 0.05;
  double stall_distance = 0.05;
  double hitch_seconds = 0.1;
  double smear_distance = 1;
  double dither_distance = 0.02;

  struct Field {
    const char* name;
    double GlitchThresholds::* value;
    const char* label;
    const char* help;
    const char* unit;
    bool of_picture = false;
  };
  static std::vector<Field> fields();
  /// Takes "NAME=VALUE". Throws InputError for an unknown name, or a value that is not a number above 0.
  void set(std::string_view assignment);
  bool operator==(const GlitchThresholds&) const = default;
};

struct GlitchReport {
  std::vector<Glitch> glitches;        ///< By tick, with ids from 1.
  std::vector<std::string> unchecked;  ///< "kind, kind: reason", for all that could not be checked.
};

/// The kinds that `unchecked` names, each once, such as "ghost_collision, energy_gain".
std::string unchecked_kinds(std::span<const std::string> unchecked);

/// The recording must have frames; see `with_frames`. Of a client's log, it checks only what SolverView
/// leaves.
GlitchReport find_glitches(const Recording& recording, const GlitchThresholds& thresholds,
                           Progress& progress);

}  // namespace tickscope
