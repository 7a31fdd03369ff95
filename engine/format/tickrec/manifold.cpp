#include "engine/format/tickrec/manifold.h"

#ifndef __GNUC__
#include <valarray>
#endif

namespace tickscope::tickrec {
namespace {

using Segment = std::array<Float2, 2>;

constexpr float float_epsilon = 0x1p-23F;

Float2 unit_vector(Float2 v) {
  const float size = std::sqrt(dot(v, v));
  return size >= float_epsilon ? (1 / size) * v : v;
}

/// The part of a segment that is not beyond a line. An end that was inside comes first.
inline Segment clipped(const Segment& ends, Float2 outward, float offset) {
  const float first = dot(outward, ends[0]) - offset;
  const float second = dot(outward, ends[1]) - offset;
  if (first <= 0 && second <= 0) return ends;
  return {first <= 0 ? ends[0] : ends[1], ends[0] + (first / (first - second)) * (ends[1] - ends[0])};
}

/// Both points at both moments, which are worked out side by side.
#ifdef __GNUC__
using Lanes [[gnu::vector_size(16)]] = float;
#else
using Lanes = std::valarray<float>;
#endif

Lanes by_moment(float before, float after) { return Lanes{before, before, after, after}; }

struct LanePoints {
  Lanes x;
  Lanes y;
};

struct LanePlacement {
  explicit LanePlacement(const MovingFace& side)
      : origin{by_moment(side.before.origin.x, side.after.origin.x),
               by_moment(side.before.origin.y, side.after.origin.y)},
        sin(by_moment(side.before.sin, side.after.sin)),
        cos(by_moment(side.before.cos, side.after.cos)) {}

  LanePoints rotate(Float2 first, Float2 second) const {
    const Lanes x{first.x, second.x, first.x, second.x};
    const Lanes y{first.y, second.y, first.y, second.y};
    return {cos * x - sin * y, sin * x + cos * y};
  }
  LanePoints to_world(Float2 first, Float2 second) const {
    const auto [x, y] = rotate(first, second);
    return {x + origin.x, y + origin.y};
  }

  LanePoints origin;
  Lanes sin;
  Lanes cos;
};

/// A line that is fixed to one body, and points that are fixed to the other.
struct PointsOnLine {
  Float2 normal;
  Float2 anchor;
  Segment points;
};

/// `sign` turns the line's normal into the one that points from body a to body b.
SteppedManifold placed(const PointsOnLine& local, const MovingFace& reference, const MovingFace& incident,
                       float sign) {
  const LanePlacement line_body(reference);
  const auto [nx, ny] = line_body.rotate(local.normal, local.normal);
  const LanePoints anchor = line_body.to_world(local.anchor, local.anchor);
  const auto [x, y] = LanePlacement(incident).to_world(local.points[0], local.points[1]);
  const Lanes depth = reference.face.radius - ((x - anchor.x) * nx + (y - anchor.y) * ny);
  const LanePoints near{x + depth * nx, y + depth * ny};
  const LanePoints far{x - incident.face.radius * nx, y - incident.face.radius * ny};
  const LanePoints middle{0.5F * (near.x + far.x), 0.5F * (near.y + far.y)};
  const Lanes separation = (far.x - near.x) * nx + (far.y - near.y) * ny;
  const auto moment = [&, normal = LanePoints{sign * nx, sign * ny}](int lane) {
    return Manifold{{normal.x[lane], normal.y[lane]},
                    {{{middle.x[lane], middle.y[lane]}, {middle.x[lane + 1], middle.y[lane + 1]}}},
                    {separation[lane], separation[lane + 1]}};
  };
  return {moment(0), moment(2)};
}

PointsOnLine face_on_face(const MovingFace& reference, const MovingFace& incident) {
  const Face& face = reference.face;
  const Float2 along = reference.before.rotate(face.along);
  const float margin = face.radius + incident.face.radius;
  Segment ends{incident.before.to_world(incident.face.from), incident.before.to_world(incident.face.to)};
  ends = clipped(ends, -along, margin - dot(along, reference.before.to_world(face.from)));
  ends = clipped(ends, along, margin + dot(along, reference.before.to_world(face.to)));
  return {clockwise(face.along),
          0.5F * (face.from + face.to),
          {incident.before.to_local(ends[0]), incident.before.to_local(ends[1])}};
}

PointsOnLine circle_on_face(const Face& face, const Face& circle) {
  // Box2D gives a box exact normals, which scaling a side to unit length may miss.
  Float2 normal = clockwise(face.along);
  if (normal.x == 0) {
    normal = {0, normal.y < 0 ? -1.0F : 1.0F};
  } else if (normal.y == 0) {
    normal = {normal.x < 0 ? -1.0F : 1.0F, 0};
  }
  return {normal, 0.5F * (face.from + face.to), {circle.from, circle.from}};
}

PointsOnLine circle_on_corner(const MovingFace& corner, const MovingFace& circle) {
  const Float2 center = circle.face.from;
  const Float2 outward = corner.before.to_local(circle.before.to_world(center)) - corner.face.from;
  return {unit_vector(outward), corner.face.from, {center, center}};
}

Manifold two_circles(const Face& a, const Placement& body_a, const Face& b, const Placement& body_b) {
  const Float2 center_a = body_a.to_world(a.from);
  const Float2 center_b = body_b.to_world(b.from);
  const Float2 apart = center_b - center_a;
  const Float2 normal = dot(apart, apart) > float_epsilon * float_epsilon ? unit_vector(apart) : Float2{1, 0};
  const Float2 near = center_a + a.radius * normal;
  const Float2 far = center_b - b.radius * normal;
  const Float2 point = 0.5F * (near + far);
  const float separation = dot(far - near, normal);
  return {normal, {point, point}, {separation, separation}};
}

SteppedManifold collide_unchecked(ManifoldKind kind, const MovingFace& a, const MovingFace& b) {
  if (kind == ManifoldKind::circles)
    return {two_circles(a.face, a.before, b.face, b.before), two_circles(a.face, a.after, b.face, b.after)};
  const std::size_t flipped = kind == ManifoldKind::face_of_b ? 1 : 0;
  const std::array sides{&a, &b};
  const MovingFace& reference = *sides[flipped];
  const MovingFace& incident = *sides[1 - flipped];
  const PointsOnLine local = kind <= ManifoldKind::face_of_b         ? face_on_face(reference, incident)
                             : kind == ManifoldKind::face_and_circle ? circle_on_face(a.face, b.face)
                                                                     : circle_on_corner(a, b);
  return placed(local, reference, incident, 1 - 2 * static_cast<float>(flipped));
}

}  // namespace

Face::Face(Float2 start, Float2 end, float margin)
    : from(start), to(end), radius(margin), along(unit_vector(end - start)) {}

SteppedManifold collide(ManifoldKind kind, const MovingFace& a, const MovingFace& b) {
  SteppedManifold stepped = collide_unchecked(kind, a, b);
  const Manifold& after = stepped.after;
  // A NaN in the normal reaches the separations.
  const Float2 sum = after.points[0] + after.points[1] + Float2{after.separations[0], after.separations[1]};
  if (std::isnan(sum.x + sum.y)) stepped.after = {};
  return stepped;
}

}  // namespace tickscope::tickrec
