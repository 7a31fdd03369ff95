// The outcomes of a shot, the causes of a dispute, and what was seen of a cause.
#pragma once

#include <array>
#include <string>

#include "tickscope/model/geometry.h"

namespace tickscope {

enum class Outcome : std::uint8_t { unknown, agreed, denied, gifted };
constexpr auto names_of(Outcome) { return std::array{"unknown", "agreed", "denied", "gifted"}; }

enum class Cause : std::uint8_t {
  none,
  never_arrived,
  refused,
  stepped_over,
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
  return std::array{"none",    "never_arrived", "refused",     "stepped_over", "server_query",
                    "clamped", "history_gap",   "rewind_time", "lifecycle",    "not_rewound",
                    "shape",   "client_path",   "ray",         "unexplained"};
}

/// The form that a cause took in one dispute. The match's verdict is made from these.
struct Symptom {
  enum class Form : std::uint8_t {
    other,
    shooter_left,    ///< Of `never_arrived`.
    pellet_missing,  ///< The rest of the attack arrived.
    through_wall,    ///< Of `server_query` or `stepped_over`: it hit a body behind a static one.
    dropped_hit,     ///< It reported no hit on a body that its ray meets.
    nearer_origin,   ///< It took a farther body, whose origin is nearer.
    phantom_hit,     ///< It reported a body that its ray does not meet.
    server_ranks,    ///< It took a part that lies behind the nearest surface.
    old_life,        ///< Of `lifecycle`.
    gone,            ///< The server left out a body that had gone since.
    present_pose,    ///< Of `not_rewound`.
    present_shapes,  ///< Of `shape`.
    client_ranks,    ///< The client took a part that lies behind the nearest surface.
    origin,          ///< Of `ray`: the main difference between the two.
    direction,
    size,  ///< Range, width or shape.
    speed,
    filter,
  };
  enum class Kin : std::uint8_t { other, teammate, kinematic };

  Form form = Form::other;
  /// The body whose change mattered, the part that was ranked, the reason for a refusal, or the field to log.
  std::string subject;
  Kin kin = Kin::other;  ///< What that body is to the shooter.
  double size = 0;       ///< How far that body was off, or the length of a projectile's step.
};

struct CauseStory {
  std::string text;
  Symptom symptom;
};

}  // namespace tickscope
