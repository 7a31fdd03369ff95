#include "engine/analysis/glitches/solid.h"

#include <tuple>

#include "engine/model/mass.h"
#include "engine/model/outline.h"
#include "engine/model/parts.h"
#include "engine/model/rounded.h"

namespace tickscope::glitches {
namespace {

std::vector<Vec2d> points_of(const Shape& shape, std::span<const Vec2> corners, double scale) {
  std::vector<Vec2d> points(corners.size());
  std::ranges::transform(corners, points.begin(), widen);
  if (is_rounded(shape)) points = distinct_corners(corners);
  for (Vec2d& point : points) point = point * scale;
  return points;
}

Piece piece_of(const Shape& shape, std::span<const Vec2> corners, double scale) {
  Piece piece{
      .shape = &shape, .points = points_of(shape, corners, scale), .radius = Outline(shape).radius() * scale};
  const std::size_t count = piece.points.size();
  for (const Vec2d point : piece.points) piece.center += point / static_cast<double>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2d side = piece.points[(i + 1) % count] - piece.points[i];
    if (!piece.is_circle()) piece.normals.push_back(-perpendicular(normalized(side)));
    piece.outer = std::max(piece.outer, length(piece.points[i] - piece.center) + piece.radius);
  }
  piece.inner = std::max(piece.depth_of(piece.center), 0.0);
  return piece;
}

std::vector<Piece> pieces_of(const Shape& shape, double scale) {
  std::vector<Piece> pieces;
  for (const std::vector<Vec2>& corners : Outline(shape).convex_parts(32))
    pieces.push_back(piece_of(shape, corners, scale));
  // Points that fall together, or overflow, leave a side with no direction.
  std::erase_if(pieces, [](const Piece& piece) {
    return std::ranges::any_of(piece.normals, [](Vec2d normal) { return !(dot(normal, normal) > 0.5); });
  });
  return pieces;
}

bool is_solid(const BodyDef& body, const Shape& shape, bool parts_pass) {
  return body.enabled && !shape.sensor && (!parts_pass || shape.part.empty());
}

/// Leaving the radius aside.
double distance_to_sides(const Piece& piece, Vec2d point) {
  double least = Box::farthest;
  for (std::size_t i = 0; i < piece.points.size(); ++i) {
    const Vec2d away =
        point - nearest_on_segment(point, piece.points[i], piece.points[(i + 1) % piece.points.size()]);
    least = std::min(least, dot(away, away));
  }
  return std::sqrt(least);
}

double distance_to(const Piece& piece, Vec2d point) {
  const double depth = piece.depth_of(point);
  return depth > 0 || piece.is_circle() || piece.radius > 0 ? -depth : distance_to_sides(piece, point);
}

/// Leaving the radius of `sides` aside.
double gap_past_sides(const Piece& sides, const Piece& other, const Placement& other_in_sides) {
  double most = -Box::farthest;
  for (std::size_t i = 0; i < sides.normals.size(); ++i) {
    const Vec2d normal = sides.normals[i];
    most = std::max(most, other.lowest_along(other_in_sides.unrotate(normal)) +
                              dot(normal, other_in_sides.origin - sides.points[i]));
  }
  return most;
}

double gap_between_rounded(const Piece& a, const Piece& b, const Placement& a_in_b) {
  double gap = std::max(gap_past_sides(b, a, a_in_b) + a.radius,
                        gap_past_sides(a, b, Placement{}.seen_from(a_in_b)) + b.radius);
  // Round corners meet where no side parts them, and two capsules in line have no side between them at all.
  if (gap > -1e-9) {
    gap = Box::farthest;
    for (const Vec2d point : a.points) gap = std::min(gap, distance_to_sides(b, a_in_b.to_world(point)));
    for (const Vec2d point : b.points) gap = std::min(gap, distance_to_sides(a, a_in_b.to_local(point)));
  }
  return gap - a.radius - b.radius;
}

std::optional<Crossing> crossing_of_circle(Vec2d center, double radius, Vec2d from, Vec2d way) {
  const double way_squared = dot(way, way);
  const double nearest = dot(center - from, way) / way_squared;
  const Vec2d miss = from + way * nearest - center;
  const double half_squared = (radius * radius - dot(miss, miss)) / way_squared;
  if (!(half_squared > 0)) return std::nullopt;
  const double half = std::sqrt(half_squared);
  return Crossing{nearest - half, nearest + half, normalized(miss - way * half),
                  normalized(miss + way * half)};
}

/// The first and the last that the line meets of the round corners and the flat sides.
std::optional<Crossing> crossing_of_rounded(const Piece& piece, Vec2d from, Vec2d way) {
  Crossing whole{Box::farthest, -Box::farthest};
  const auto add = [&](const Crossing& part) {
    if (part.enter < whole.enter)
      std::tie(whole.enter, whole.enter_normal) = std::pair(part.enter, part.enter_normal);
    if (part.leave > whole.leave)
      std::tie(whole.leave, whole.leave_normal) = std::pair(part.leave, part.leave_normal);
  };
  for (std::size_t i = 0; i < piece.points.size(); ++i) {
    if (const auto corner = crossing_of_circle(piece.points[i], piece.radius, from, way)) add(*corner);
    const Vec2d normal = piece.normals[i];
    const Vec2d start = piece.points[i] + normal * piece.radius;
    const Vec2d side = piece.points[(i + 1) % piece.points.size()] - piece.points[i];
    const double share = dot(normal, start - from) / dot(normal, way);
    const double along = dot(from + way * share - start, side);
    if (along >= 0 && along <= dot(side, side)) add({share, share, normal, normal});
  }
  return whole.enter <= whole.leave ? std::optional(whole) : std::nullopt;
}

}  // namespace

double Piece::depth_of(Vec2d point) const {
  if (is_circle()) return radius - length(point - center);
  double least = Box::farthest;
  for (std::size_t i = 0; i < normals.size(); ++i)
    least = std::min(least, dot(normals[i], points[i] - point));
  return radius == 0 || least > 0 ? least + radius : radius - distance_to_sides(*this, point);
}

double Piece::lowest_along(Vec2d direction) const {
  double least = Box::farthest;
  for (const Vec2d point : points) least = std::min(least, dot(direction, point));
  return least - radius;
}

Solid::Solid(BodyRef body, double units_per_meter, bool parts_pass) : def(std::move(body)) {
  const double scale = 1 / units_per_meter;
  MassMoments moments;
  for (const Shape& shape : def->shapes) {
    // A rounded shape's pieces overlap.
    if (is_rounded(shape))
      moments.add(points_of(shape, Outline(shape).corners(), scale), shape.radius * scale, shape.density);
    for (Piece& piece : pieces_of(shape, scale)) {
      if (!is_rounded(shape)) moments.add(piece.points, piece.radius, shape.density);
      if (is_solid(*def, shape, parts_pass)) pieces.push_back(std::move(piece));
    }
  }
  if (def->mass) {
    moments = {def->mass->mass, widen(def->mass->center) * (def->mass->mass * scale),
               def->mass->inertia * scale * scale};
  }
  if (def->kind == BodyKind::dynamic && moments.mass > 0) {
    mass = moments.mass;
    center = moments.center();
    inertia = def->fixed_rotation ? 0 : std::max(moments.second - mass * dot(center, center), 0.0);
  }
  std::vector<BoxTree::Item> items;
  for (const Piece& piece : pieces) {
    BoxTree::Item& item = items.emplace_back(Box{}, items.size());
    for (const Vec2d point : piece.points) {
      item.box.add(Box::around(point, piece.radius));
      reach = std::max(reach, length(point - center) + piece.radius);
    }
    box.add(item.box);
  }
  tree = BoxTree(std::move(items));
  round = pieces.size() == 1 && pieces[0].is_circle() && reach < 1.01 * pieces[0].radius;
}

Box solid_box(const BodyDef& body, double units_per_meter, bool parts_pass) {
  Box box;
  for (const Shape& shape : body.shapes) {
    if (is_solid(body, shape, parts_pass)) box.add(box_of({&shape, 1}));
  }
  const double scale = 1 / units_per_meter;
  return box.empty() ? box : Box{box.low * scale, box.high * scale};
}

bool can_collide(const Piece& a, const Piece& b) {
  const Filter& first = a.shape->filter;
  const Filter& second = b.shape->filter;
  if (a.is_line() && b.is_line()) return false;
  if (first.group != 0 && first.group == second.group) return first.group > 0;
  return (first.mask & second.category) != 0 && (second.mask & first.category) != 0;
}

double gap_between(const Piece& a, const Piece& b, const Placement& a_in_b) {
  if (a.is_circle()) return distance_to(b, a_in_b.to_world(a.center)) - a.radius;
  if (b.is_circle()) return distance_to(a, a_in_b.to_local(b.center)) - b.radius;
  if (a.radius > 0 || b.radius > 0) return gap_between_rounded(a, b, a_in_b);
  return std::max(gap_past_sides(b, a, a_in_b), gap_past_sides(a, b, Placement{}.seen_from(a_in_b)));
}

Touch touch_of(const Piece& a, const Placement& at_a, const Piece& b, const Placement& at_b) {
  // The normal is the way in which they are farthest apart: across a side, or from a round corner.
  Vec2d normal;
  double widest = -Box::farthest;
  const auto consider = [&](Vec2d way) {
    const double gap = a.lowest_along(at_a.unrotate(way)) + b.lowest_along(at_b.unrotate(-way)) +
                       dot(way, at_a.origin - at_b.origin);
    if (dot(way, way) > 0.5 && gap > widest) std::tie(widest, normal) = std::pair(gap, way);
  };
  for (const Vec2d side : b.normals) consider(at_b.rotate(side));
  for (const Vec2d side : a.normals) consider(-at_a.rotate(side));
  for (const Vec2d own : a.radius > 0 || b.radius > 0 ? std::span(a.points) : std::span<const Vec2d>()) {
    for (const Vec2d other : b.points) consider(normalized(at_a.to_world(own) - at_b.to_world(other)));
  }
  const bool on_a = a.outer <= b.outer;
  const Piece& small = on_a ? a : b;
  const Placement& place = on_a ? at_a : at_b;
  const Vec2d outward = place.unrotate(on_a ? -normal : normal);
  const Vec2d corner = std::ranges::max(small.points, {}, [&](Vec2d point) { return dot(point, outward); });
  return {place.to_world(corner + outward * small.radius), normal};
}

std::optional<Crossing> crossing_of(const Piece& piece, Vec2d from, Vec2d to) {
  const Vec2d way = to - from;
  if (!(dot(way, way) > 0)) return std::nullopt;
  if (piece.is_circle()) return crossing_of_circle(piece.center, piece.radius, from, way);
  if (piece.radius > 0) return crossing_of_rounded(piece, from, way);
  if (piece.is_line()) {
    const double closing = dot(piece.normals[0], way);
    if (closing == 0 || (closing > 0 && piece.shape->is_one_sided())) return std::nullopt;
    const double share = dot(piece.normals[0], piece.points[0] - from) / closing;
    if (length(from + way * share - piece.center) > piece.outer) return std::nullopt;
    const Vec2d facing = piece.normals[closing < 0 ? 0 : 1];
    return Crossing{share, share, facing, -facing};
  }
  Crossing crossing{-Box::farthest, Box::farthest};
  for (std::size_t i = 0; i < piece.normals.size(); ++i) {
    const Vec2d normal = piece.normals[i];
    const double depth = dot(normal, piece.points[i] - from);
    const double closing = dot(normal, way);
    if (closing == 0 && depth < 0) return std::nullopt;
    if (closing < 0 && depth / closing > crossing.enter) {
      crossing.enter = depth / closing;
      crossing.enter_normal = normal;
    } else if (closing > 0 && depth / closing < crossing.leave) {
      crossing.leave = depth / closing;
      crossing.leave_normal = normal;
    }
  }
  return crossing.enter <= crossing.leave ? std::optional(crossing) : std::nullopt;
}

}  // namespace tickscope::glitches
