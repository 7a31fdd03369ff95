// Works out where two faces touch, rounding at each step as Box2D 2.4 does.
//
// Files depend on every bit of these results, so they must never change. docs/reference/tickrec.md gives the
// formulas.
#pragma once

#include <array>
#include <cstdint>

#include "tickscope/model/geometry.h"

namespace tickscope::tickrec {

/// Not `Vec2`, since a game compiles the operators of that too. The linker may keep the game's copies, which
/// may fuse a multiply and an add.
struct Float2 {
  float x = 0;
  float y = 0;

  static Float2 of(Vec2 v) { return {v.x, v.y}; }
  friend Float2 operator+(Float2 a, Float2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Float2 operator-(Float2 a, Float2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Float2 operator-(Float2 a) { return {-a.x, -a.y}; }
  friend Float2 operator*(float k, Float2 a) { return {k * a.x, k * a.y}; }
  friend float dot(Float2 a, Float2 b) { return a.x * b.x + a.y * b.y; }
  friend Float2 clockwise(Float2 a) { return {a.y, -a.x}; }
};

/// A pose with its sine and cosine.
struct Placement {
  Float2 origin;
  float sin = 0;
  float cos = 1;

  static Placement of(const Pose& pose) {
    const trig::SinCos turn = trig::sin_cos(pose.angle);
    return {Float2::of(pose.position), static_cast<float>(turn.sin), static_cast<float>(turn.cos)};
  }
  Float2 rotate(Float2 v) const { return {cos * v.x - sin * v.y, sin * v.x + cos * v.y}; }
  Float2 unrotate(Float2 v) const { return {cos * v.x + sin * v.y, cos * v.y - sin * v.x}; }
  Float2 to_world(Float2 local) const { return rotate(local) + origin; }
  Float2 to_local(Float2 world) const { return unrotate(world - origin); }
};

/// One side of a counterclockwise polygon, in its body's frame. A circle is one with both ends at its centre.
struct Face {
  Face(Float2 start, Float2 end, float margin);

  Float2 from;
  Float2 to;
  float radius;
  Float2 along;  ///< The unit vector from `from` to `to`.
};

enum class ManifoldKind : std::uint8_t { face_of_a, face_of_b, face_and_circle, corner_and_circle, circles };
constexpr std::uint32_t manifold_kinds = 5;

/// One or two points of contact. A kind with a circle has the same point twice.
struct Manifold {
  Float2 normal;
  std::array<Float2, 2> points;
  std::array<float, 2> separations;
};

/// One of the two sides of a contact, during one step.
struct MovingFace {
  const Face& face;
  const Placement& before;
  const Placement& after;
};

/// Box2D finds a manifold at the start of a step, and its points then move with the bodies.
struct SteppedManifold {
  Manifold before;  ///< Where the solver applied its impulses.
  Manifold after;   ///< What a frame holds.
};

/// `after` never holds a NaN, since those differ between CPUs.
SteppedManifold collide(ManifoldKind kind, const MovingFace& a, const MovingFace& b);

}  // namespace tickscope::tickrec
