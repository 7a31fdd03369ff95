#include "engine/analysis/glitches/solid.h"

#include "engine/model/mass.h"
#include "engine/model/outline.h"

namespace tickscope::glitches {
namespace {

Piece piece_of(const Shape& shape, std::span<const Vec2> corners, double scale) {
  Piece piece{.shape = &shape, .radius = Outline(shape).radius() * scale};
  for (const Vec2 corner : corners) {
    piece.points.push_back(widen(corner) * scale);
    piece.center += piece.points.back() / static_cast<double>(corners.size());
  }
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2d side = piece.points[(i + 1) % corners.size()] - piece.points[i];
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

double distance_to(const Piece& piece, Vec2d point) {
  const double depth = piece.depth_of(point);
  if (depth > 0 || piece.is_circle()) return -depth;
  double least = Box::far;
  for (std::size_t i = 0; i < piece.points.size(); ++i) {
    const Vec2d away =
        point - nearest_on_segment(point, piece.points[i], piece.points[(i + 1) % piece.points.size()]);
    least = std::min(least, dot(away, away));
  }
  return std::sqrt(least);
}

double gap_past_sides(const Piece& sides, const Piece& other, const Placement& other_in_sides) {
  double most = -Box::far;
  for (std::size_t i = 0; i < sides.normals.size(); ++i) {
    const Vec2d normal = sides.normals[i];
    most = std::max(most, other.lowest_along(other_in_sides.unrotate(normal)) +
                              dot(normal, other_in_sides.origin - sides.points[i]));
  }
  return most;
}

}  // namespace

double Piece::depth_of(Vec2d point) const {
  if (is_circle()) return radius - length(point - center);
  double least = Box::far;
  for (std::size_t i = 0; i < normals.size(); ++i)
    least = std::min(least, dot(normals[i], points[i] - point));
  return least;
}

double Piece::lowest_along(Vec2d direction) const {
  double least = Box::far;
  for (const Vec2d point : points) least = std::min(least, dot(direction, point));
  return least - radius;
}

Solid::Solid(BodyRef body, double units_per_meter, bool parts_pass) : def(std::move(body)) {
  const double scale = 1 / units_per_meter;
  MassMoments moments;
  for (const Shape& shape : def->shapes) {
    for (Piece& piece : pieces_of(shape, scale)) {
      moments.add(piece.points, piece.radius, shape.density);
      if (def->enabled && !shape.sensor && (!parts_pass || shape.part.empty()))
        pieces.push_back(std::move(piece));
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

Box Placement::to_world(const Box& local) const {
  const Vec2d half = (local.high - local.low) / 2.0;
  const Vec2d middle = to_world(local.low + half);
  const Vec2d axis{std::abs(x_axis.x), std::abs(x_axis.y)};
  const Vec2d extent{dot(axis, half), axis.y * half.x + axis.x * half.y};
  return {middle - extent, middle + extent};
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
  return std::max(gap_past_sides(b, a, a_in_b), gap_past_sides(a, b, Placement{}.seen_from(a_in_b)));
}

std::optional<Crossing> crossing_of(const Piece& piece, Vec2d from, Vec2d to) {
  const Vec2d way = to - from;
  const double way_squared = dot(way, way);
  if (!(way_squared > 0)) return std::nullopt;
  if (piece.is_circle()) {
    const double nearest = dot(piece.center - from, way) / way_squared;
    const Vec2d miss = from + way * nearest - piece.center;
    const double half_squared = (piece.radius * piece.radius - dot(miss, miss)) / way_squared;
    if (!(half_squared > 0)) return std::nullopt;
    const double half = std::sqrt(half_squared);
    return Crossing{nearest - half, nearest + half, normalized(miss - way * half),
                    normalized(miss + way * half)};
  }
  if (piece.is_line()) {
    const double closing = dot(piece.normals[0], way);
    if (closing == 0 || (closing > 0 && piece.shape->is_one_sided())) return std::nullopt;
    const double share = dot(piece.normals[0], piece.points[0] - from) / closing;
    if (length(from + way * share - piece.center) > piece.outer) return std::nullopt;
    const Vec2d facing = piece.normals[closing < 0 ? 0 : 1];
    return Crossing{share, share, facing, -facing};
  }
  Crossing crossing{-Box::far, Box::far};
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
