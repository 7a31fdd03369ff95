// Stores the impulses of one frame's contacts by what they did to the bodies.
//
// The impulses on a body add up to its change of momentum, which the states give. That is three equations, so
// up to three of its impulses need only the bits that rounding lost. Files depend on every step of this, so
// it must never change.
#pragma once

#include <vector>

#include "engine/format/tickrec/bits.h"
#include "engine/format/tickrec/manifold.h"
#include "tickscope/model/frame.h"

namespace tickscope::tickrec {

/// How a body's velocity answers to a step. It is stored as eight floats.
struct BodyResponse {
  float mass = 0;   ///< 0 if impulses do not move it.
  float lever = 0;  ///< One over its radius of gyration, or 0 if it cannot turn.
  Float2 center;
  Float2 fall;  ///< What gravity adds to its velocity.
  float velocity_kept = 1;
  float spin_kept = 1;
};
static_assert(sizeof(BodyResponse) == 32);

/// A body in one frame.
struct BodyMotion {
  Placement placement;
  Float2 velocity;
  float spin = 0;

  static BodyMotion of(const BodyState& state) {
    return {Placement::of(state.pose), Float2::of(state.velocity), state.spin};
  }
};

/// All by the bodies' places in one table.
struct BodiesInStep {
  std::span<const BodyResponse> responses;
  std::span<const BodyMotion> before;
  std::span<const BodyMotion> after;
};

/// A contact with an impulse that is not zero, as the solver saw it.
struct LoadedPoint {
  static constexpr std::uint32_t normal_part = 1;
  static constexpr std::uint32_t tangent_part = 2;

  Contact* contact;
  std::array<std::uint32_t, 2> bodies;
  Float2 point;
  Float2 normal;
  std::uint32_t parts;  ///< Those that are not zero.
};

/// Writes or reads the impulses of these points. A normal impulse must not have its sign bit set.
void code_impulses(BitWriter& stream, const BodiesInStep& bodies, std::span<const LoadedPoint> points);
void code_impulses(BitReader& stream, const BodiesInStep& bodies, std::span<const LoadedPoint> points);

}  // namespace tickscope::tickrec
