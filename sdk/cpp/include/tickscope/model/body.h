// What a body is, and its state in one frame.
#pragma once

#include <cstring>
#include <memory>

#include "tickscope/model/ids.h"
#include "tickscope/model/shape.h"

namespace tickscope {

enum class BodyKind : std::uint8_t { fixed, kinematic, dynamic };
constexpr auto names_of(BodyKind) { return std::array{"static", "kinematic", "dynamic"}; }

/// Replaces what the shapes would give.
struct Mass {
  float mass = 1;
  Vec2 center{};
  float inertia = 0;  ///< About the body's origin, as in b2MassData.
  Extra extra{};
  bool operator==(const Mass&) const = default;
};

/// A team is a number or a name in files; either is held as text.
struct Team {
  std::string name{};
  bool numeric = false;
  bool operator==(const Team&) const = default;
};

struct BodyDef {
  BodyId id{};
  std::string name{};
  BodyKind kind = BodyKind::fixed;
  Vec2 position{};
  float angle = 0;
  Vec2 velocity{};  ///< Of the centre of mass.
  float spin = 0;
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  bool fixed_rotation = false;
  bool bullet = false;
  bool awake = true;
  bool allow_sleep = true;
  bool enabled = true;
  bool rewind = true;  ///< False if the game's server tests this body at the present.
  Team team{};
  std::optional<Mass> mass{};
  std::vector<Shape> shapes{};
  Extra extra{};
  std::string written_id{};  ///< Set on reading, if `id` stands for a string or a larger number.

  bool operator==(const BodyDef&) const = default;
  bool is_static() const { return kind == BodyKind::fixed; }
  std::string id_text() const { return written_id.empty() ? std::to_string(raw(id)) : written_id; }
  /// The name, or "body 7".
  std::string label() const { return name.empty() ? "body " + id_text() : name; }
};

/// Definitions never change once made, so frames share them.
using BodyRef = std::shared_ptr<const BodyDef>;

/// Seven 32-bit words with no padding: the hash and the binary encoding both take it as such.
struct BodyState {
  static constexpr std::uint32_t asleep = 1;
  static constexpr std::uint32_t no_velocity = 2;  ///< The capture gave only a pose.

  Pose pose{};
  Vec2 velocity{};
  float spin = 0;
  std::uint32_t flags = 0;

  bool is_asleep() const { return (flags & asleep) != 0; }
  bool has_velocity() const { return (flags & no_velocity) == 0; }
  /// Bit for bit, so that a NaN equals itself and -0 differs from 0.
  bool operator==(const BodyState& other) const {
    return std::memcmp(static_cast<const void*>(this), &other, sizeof other) == 0;  // NOLINT(*-comparison)
  }
};
static_assert(sizeof(BodyState) == 28);

}  // namespace tickscope
