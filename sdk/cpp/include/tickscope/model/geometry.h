// Vectors, poses and bounds in the plane.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "tickscope/model/trig.h"

namespace tickscope {

template <class T>
struct Vector {
  T x = 0;
  T y = 0;

  bool operator==(const Vector&) const = default;
  friend constexpr Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vector operator-(Vector a) { return {-a.x, -a.y}; }
  friend constexpr Vector operator*(Vector a, T k) { return {a.x * k, a.y * k}; }
  friend constexpr Vector operator/(Vector a, T k) { return {a.x / k, a.y / k}; }
  friend constexpr Vector& operator+=(Vector& a, Vector b) { return a = a + b; }
  friend constexpr T dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
  friend constexpr T cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
  /// A quarter turn counterclockwise.
  friend constexpr Vector perpendicular(Vector a) { return {-a.y, a.x}; }
  friend T length(Vector a) { return std::sqrt(dot(a, a)); }
  friend bool is_finite(Vector a) { return std::isfinite(a.x) && std::isfinite(a.y); }
  /// The zero vector stays zero.
  friend Vector normalized(Vector a) {
    const T size = length(a);
    return size > 0 ? a / size : Vector{};
  }
  friend Vector shortened(Vector a, T most) {
    const T size = length(a);
    return size > most ? a * (most / size) : a;
  }
};

/// What is stored and simulated.
using Vec2 = Vector<float>;
/// What queries compute in, so that they add no error of their own.
using Vec2d = Vector<double>;

constexpr Vec2d widen(Vec2 v) { return {v.x, v.y}; }
constexpr Vec2 narrow(Vec2d v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

struct Pose {
  Vec2 position{};
  float angle = 0;
  bool operator==(const Pose&) const = default;
};

inline bool is_finite(const Pose& pose) { return is_finite(pose.position) && std::isfinite(pose.angle); }

/// A pose with its sine and cosine worked out. In floats it rounds exactly as Box2D's b2Transform does.
template <class T>
struct BasicTransform {
  Vector<T> origin;
  T sin;
  T cos;

  explicit BasicTransform(const Pose& pose) : origin{pose.position.x, pose.position.y} {
    const trig::SinCos rotation = trig::sin_cos(pose.angle);
    sin = static_cast<T>(rotation.sin);
    cos = static_cast<T>(rotation.cos);
  }
  Vector<T> rotate(Vector<T> v) const { return {cos * v.x - sin * v.y, sin * v.x + cos * v.y}; }
  Vector<T> unrotate(Vector<T> v) const { return {cos * v.x + sin * v.y, -sin * v.x + cos * v.y}; }
  Vector<T> to_world(Vector<T> local) const { return rotate(local) + origin; }
  Vector<T> to_local(Vector<T> world) const { return unrotate(world - origin); }
};

using Transform = BasicTransform<float>;
using TransformD = BasicTransform<double>;

/// The signed turn from one angle to another, by the shorter way round.
inline double shorter_arc(double from, double to) {
  const double turn = to - from;
  return std::abs(turn) < 3 ? turn : std::remainder(turn, 2 * std::numbers::pi);
}

inline Pose interpolate(const Pose& from, const Pose& to, double share) {
  if (share <= 0 || from == to || !is_finite(to)) return from;
  return {narrow(widen(from.position) + (widen(to.position) - widen(from.position)) * share),
          static_cast<float>(from.angle + shorter_arc(from.angle, to.angle) * share)};
}

template <class T>
Vector<T> nearest_on_segment(Vector<T> point, Vector<T> a, Vector<T> b) {
  const Vector<T> edge = b - a;
  const T size = dot(edge, edge);
  return size > 0 ? a + edge * std::clamp<T>(dot(point - a, edge) / size, 0, 1) : a;
}

struct Bounds {
  Vec2 low{(std::numeric_limits<float>::max)(), (std::numeric_limits<float>::max)()};
  Vec2 high = -low;

  bool empty() const { return low.x > high.x; }
  Vec2 center() const { return low * 0.5F + high * 0.5F; }
  Vec2 size() const { return high - low; }
  /// Non-finite points are left out.
  void add(Vec2 point, float radius = 0) {
    if (!is_finite(point)) return;
    low = {(std::min)(low.x, point.x - radius), (std::min)(low.y, point.y - radius)};
    high = {(std::max)(high.x, point.x + radius), (std::max)(high.y, point.y + radius)};
  }
};

}  // namespace tickscope
