// A body's colliding shapes as convex pieces in metres, with its mass, and the geometry on them.
#pragma once

#include "engine/model/box_tree.h"
#include "tickscope/model/body.h"

namespace tickscope::glitches {

/// One point is a circle, two are a line or a capsule, and more are a counterclockwise polygon. The radius
/// rounds them outward.
struct Piece {
  const Shape* shape = nullptr;
  std::vector<Vec2d> points;
  std::vector<Vec2d> normals;  ///< Outward, of the side that starts at each point. A line's front is first.
  double radius = 0;
  Vec2d center;
  double inner = 0;  ///< From the centre to the nearest side.
  double outer = 0;  ///< From the centre to the farthest point.

  bool is_circle() const { return points.size() == 1; }
  bool is_line() const { return points.size() == 2 && radius == 0; }
  /// How far inside the point is; negative outside.
  double depth_of(Vec2d point) const;
  /// The least that any of its points projects on a unit vector.
  double lowest_along(Vec2d direction) const;
};

struct Solid {
  /// With `parts_pass`, a shape with a `part` is only a hitbox, and collides with nothing.
  Solid(BodyRef body, double units_per_meter, bool parts_pass);

  BodyRef def;
  std::vector<Piece> pieces;
  BoxTree tree;
  Box box;
  double mass = 0;     ///< 0 unless it is dynamic.
  double inertia = 0;  ///< About `center`.
  Vec2d center;
  double reach = 0;    ///< From `center`.
  bool round = false;  ///< Turning moves none of its surface.
};

/// What `Solid::box` would be, at far less cost.
Box solid_box(const BodyDef& body, double units_per_meter, bool parts_pass);

/// Turns one body's coordinates into another's, or into the world's.
struct Placement {
  Vec2d origin;
  Vec2d x_axis{1, 0};

  static Placement of(const Pose& pose, double units_per_meter) {
    const trig::SinCos turn = trig::sin_cos(pose.angle);
    return {widen(pose.position) * (1 / units_per_meter), {turn.cos, turn.sin}};
  }

  Vec2d rotate(Vec2d v) const { return x_axis * v.x + perpendicular(x_axis) * v.y; }
  Vec2d unrotate(Vec2d v) const { return {dot(x_axis, v), cross(x_axis, v)}; }
  Vec2d to_world(Vec2d local) const { return origin + rotate(local); }
  Vec2d to_local(Vec2d world) const { return unrotate(world - origin); }
  Placement seen_from(const Placement& other) const {
    return {other.to_local(origin), other.unrotate(x_axis)};
  }
  Box to_world(const Box& local) const { return local.placed(origin, x_axis); }
};

/// By Box2D's rules for filters.
bool can_collide(const Piece& a, const Piece& b);
/// Negative for an overlap. Between two sharp corners it is less than the true distance.
double gap_between(const Piece& a, const Piece& b, const Placement& a_in_b);

/// Where two pieces that are in touch meet, in the world.
struct Touch {
  Vec2d point;
  Vec2d normal;  ///< From the second to the first.
};
Touch touch_of(const Piece& a, const Placement& at_a, const Piece& b, const Placement& at_b);

/// Where the endless line through two points enters and leaves a piece, as shares of the way between them.
struct Crossing {
  double enter = 0;
  double leave = 0;
  Vec2d enter_normal;
  Vec2d leave_normal;
};
/// A one-sided line is crossed only from its front.
std::optional<Crossing> crossing_of(const Piece& piece, Vec2d from, Vec2d to);

}  // namespace tickscope::glitches
