// The world at one tick, as a plain value. The window and every analysis read nothing else.
#pragma once

#include "tickscope/model/layout.h"

namespace tickscope {

/// One point at which two bodies touch.
struct Contact {
  BodyId a{};
  BodyId b{};
  Vec2 point{};
  Vec2 normal{};  ///< From a to b.
  float normal_impulse = 0;
  float tangent_impulse = 0;
  float separation = 0;  ///< Negative when they overlap.

  /// With no normal, it says that the game let the two pass through each other, as at a one-way platform.
  bool passes() const { return normal == Vec2{}; }
  bool operator==(const Contact&) const = default;
};
static_assert(sizeof(Contact) == 36);

/// The order in which contacts compress best. The points of one pair keep theirs.
void sort_by_pair(std::vector<Contact>& contacts);

struct Frame {
  Tick tick{};
  double time_ms = 0;
  bool own_time = false;  ///< The capture stamped this frame; otherwise the time was worked out.
  /// The file is damaged here. The bodies are those of the last frame that could be read.
  bool lost = false;
  std::optional<std::uint64_t> hash{};
  LayoutRef layout = empty_layout();
  std::vector<BodyState> states{};  ///< In the order of `layout->bodies`.
  std::vector<Change> changes{};    ///< What made this layout from the previous frame's.
  std::vector<Contact> contacts{};
  Extra extra{};

  static LayoutRef empty_layout();
  const std::vector<LayoutBody>& bodies() const { return layout->bodies; }
  /// Null if the body does not exist in this frame.
  const BodyState* state_of(BodyId id) const;
  const BodyDef* def_of(BodyId id) const;
  /// The body's name, or "body 7".
  std::string label_of(BodyId id) const;
};

/// A time this close below a frame's counts as that frame's: 3 * 1000 / 60 and 50 need not round alike.
inline double time_slack_ms(double time_ms) { return 1e-6 + std::abs(time_ms) * 4e-16; }

/// The pose of `from`'s body number `slot`, a share of the way to `to`. A body that teleports, despawns or
/// respawns in between holds its pose.
Pose pose_between(const Frame& from, const Frame& to, std::size_t slot, double share);
/// `from`, with every pose and the time a share of the way to `to`.
Frame blend(Frame from, const Frame& to, double share);
Bounds bounds_of(const Frame& frame);

}  // namespace tickscope
