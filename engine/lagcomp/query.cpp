#include "engine/lagcomp/query.h"

#include <bit>
#include <tuple>

#include "engine/model/outline.h"

namespace tickscope {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// Shapes are floats, so surfaces that coincide on paper come out this far apart.
double tie_margin(double distance) { return 3e-7 * std::max(1.0, distance); }

Ray in_body_frame(Ray ray, const TransformD& body) {
  ray.origin = body.to_local(ray.origin);
  ray.direction = body.unrotate(ray.direction);
  return ray;
}

double distance_to_circle(const Ray& ray, Vec2d center, double radius) {
  const Vec2d to_center = center - ray.origin;
  if (dot(to_center, to_center) <= radius * radius) return 0;
  const double along = dot(to_center, ray.direction);
  const double aside = cross(ray.direction, to_center);
  if (along < 0 || std::abs(aside) > radius) return never;
  return std::max(0.0, along - std::sqrt(radius * radius - aside * aside));
}

/// Works from each end's side of the ray, so two edges that share a corner leave no crack to slip through.
double distance_to_segment(const Ray& ray, Vec2d a, Vec2d b) {
  const double side_a = cross(ray.direction, a - ray.origin);
  const double side_b = cross(ray.direction, b - ray.origin);
  if ((side_a > 0 && side_b > 0) || (side_a < 0 && side_b < 0)) return never;
  const double along_a = dot(ray.direction, a - ray.origin);
  const double along_b = dot(ray.direction, b - ray.origin);
  if (side_a == side_b)
    return std::max(along_a, along_b) < 0 ? never : std::max(0.0, std::min(along_a, along_b));
  const double along = along_a + (along_b - along_a) * (side_a / (side_a - side_b));
  return along < 0 ? never : along;
}

double distance_to_capsule(const Ray& ray, Vec2d a, Vec2d b, double radius) {
  if (length(nearest_on_segment(ray.origin, a, b) - ray.origin) <= radius) return 0;
  const Vec2d side = perpendicular(normalized(b - a)) * radius;
  return std::min({distance_to_segment(ray, a + side, b + side), distance_to_segment(ray, a - side, b - side),
                   distance_to_circle(ray, a, radius), distance_to_circle(ray, b, radius)});
}

/// For a thin ray from outside. It finds the edges that the ray's line crosses with no branch for each.
double distance_to_box(const Ray& local, const Outline& outline) {
  std::array<Vec2d, 4> corners;
  unsigned left = 0;
  unsigned right = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = widen(outline[i]);
    const double side = cross(local.direction, corners[i] - local.origin);
    left |= static_cast<unsigned>(side > 0) << i;
    right |= static_cast<unsigned>(side < 0) << i;
  }
  const auto both_ends = [](unsigned bits) { return bits & (bits >> 1 | bits << 3); };
  double nearest = never;
  for (unsigned crossed = ~(both_ends(left) | both_ends(right)) & 0xF; crossed != 0; crossed &= crossed - 1) {
    const int edge = std::countr_zero(crossed);
    nearest = std::min(nearest, distance_to_segment(local, corners[edge], corners[(edge + 1) % 4]));
  }
  return nearest;
}

double distance_to_shape(const Ray& local, const Shape& shape) {
  const Outline outline(shape);
  // A wide ray meets a shape where a thin one meets that shape grown by the ray's radius.
  const double radius = outline.radius() + local.radius;
  if (outline.size() == 1) return distance_to_circle(local, widen(outline[0]), radius);
  if (shape.kind == ShapeKind::box && radius == 0) {
    const Vec2d away = local.origin - widen(shape.center);
    const bool near = dot(away, away) <= dot(widen(shape.size), widen(shape.size));
    return near && outline.encloses(local.origin) ? 0 : distance_to_box(local, outline);
  }
  if (outline.encloses(local.origin)) return 0;
  double nearest = never;
  Vec2d a = widen(outline[0]);
  for (std::size_t i = 0; i < outline.edge_count(); ++i) {
    const Vec2d b = widen(outline[i + 1]);
    nearest = std::min(
        nearest, radius > 0 ? distance_to_capsule(local, a, b, radius) : distance_to_segment(local, a, b));
    a = b;
  }
  return nearest;
}

Approach approach_to_shape(const Ray& local, const Shape& shape) {
  if (const double distance = distance_to_shape(local, shape); distance <= local.range)
    return {0, local.at(distance), local.at(distance)};
  const Vec2d end = local.at(local.range);
  Approach best{never, {}, {}};
  // Between a segment and a shape that it misses, the gap is least at one of its ends or facing a corner.
  const auto consider = [&](Vec2d near) {
    const Vec2d on_ray = nearest_on_segment(near, local.origin, end);
    const Vec2d on_body = nearest_on_surface(shape, on_ray);
    if (const double gap = length(on_body - on_ray) - local.radius; gap < best.gap)
      best = {gap, on_ray, on_body};
  };
  consider(local.origin);
  consider(end);
  const Outline outline(shape);
  Vec2d corner = widen(outline[0]);
  const auto gap_of = [&](Vec2d point) {
    return length(point - nearest_on_segment(point, local.origin, end));
  };
  for (std::size_t i = 1; i < outline.size(); ++i) {
    if (gap_of(widen(outline[i])) < gap_of(corner)) corner = widen(outline[i]);
  }
  consider(corner);
  return best;
}

}  // namespace

bool NearestHit::could_hit(Vec2 center, double reach) const {
  const Vec2d to_center = widen(center) - ray_.origin;
  // Reaches and blended poses are rounded to floats; the slack keeps a grazing hit from being culled.
  const double margin = reach * 1.0001 + ray_.radius + 1e-6 * (std::abs(center.x) + std::abs(center.y) + 10);
  const double along = dot(to_center, ray_.direction);
  return std::abs(cross(ray_.direction, to_center)) <= margin && along >= -margin &&
         along - margin <= (best_ ? best_->distance : ray_.range);
}

void NearestHit::test(const BodyDef& body, const Pose& pose) {
  if (!ray_.tests(body) || !is_finite(pose)) return;
  const TransformD transform(pose);
  const Ray local = in_body_frame(ray_, transform);
  for (const Shape& shape : body.shapes) {
    if (!ray_.tests(shape)) continue;
    const double distance = distance_to_shape(local, shape);
    if (!(distance <= ray_.range + tie_margin(ray_.range))) continue;
    if (best_) {
      const bool tied = std::abs(distance - best_->distance) <= tie_margin(distance);
      if (tied ? body.id >= best_->body : distance > best_->distance) continue;
    }
    const Vec2d reached = local.at(distance);
    const bool swept = ray_.radius > 0 && !contains(shape, reached);
    best_ = {body.id, &shape, distance,
             swept ? transform.to_world(nearest_on_surface(shape, reached)) : ray_.at(distance)};
  }
}

std::optional<Hit> cast(const Ray& ray, std::span<const Target> targets) {
  NearestHit nearest(ray);
  for (const Target& target : targets) {
    if (nearest.could_hit(target.pose.position, target.reach)) nearest.test(*target.def, target.pose);
  }
  return nearest.result();
}

std::optional<Approach> closest_approach(const Ray& ray, const Target& target, std::string_view part) {
  if (!is_finite(target.pose)) return std::nullopt;
  const TransformD transform(target.pose);
  const Ray local = in_body_frame(ray, transform);
  std::optional<Approach> best;
  for (const Shape& shape : target.def->shapes) {
    if (!ray.tests(shape) || (!part.empty() && shape.part != part)) continue;
    const Approach approach = approach_to_shape(local, shape);
    if (!best || approach.gap < best->gap)
      best = {approach.gap, transform.to_world(approach.on_ray), transform.to_world(approach.on_body)};
  }
  return best;
}

std::optional<Approach> closest_approach(const Ray& aim, const Shape& area, const Target& target) {
  if (!is_finite(target.pose)) return std::nullopt;
  const TransformD transform(target.pose);
  const Ray local = in_body_frame(aim, transform);
  const Vec2d left = perpendicular(local.direction);
  const Outline outline(area);
  const auto corner = [&](std::size_t i) { return local.at(outline[i].x) + left * double{outline[i].y}; };
  std::optional<Approach> best;
  const auto consider = [&](const Approach& approach) {
    if (!best || approach.gap < best->gap)
      best = {approach.gap, transform.to_world(approach.on_ray), transform.to_world(approach.on_body)};
  };
  for (const Shape& shape : target.def->shapes) {
    if (!aim.tests(shape) || Outline(shape).size() == 0) continue;
    // Two shapes overlap if an edge of the area meets the other, or if the area holds all of the other.
    const Vec2d point = widen(Outline(shape)[0]);
    if (outline.encloses({dot(point - local.origin, local.direction), dot(point - local.origin, left)}))
      consider({0, point, point});
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
      Ray edge = ray_between(corner(i), corner(i + 1));
      edge.radius = outline.radius();
      Approach approach = approach_to_shape(edge, shape);
      if (approach.gap > 0) approach.on_ray += normalized(approach.on_body - approach.on_ray) * edge.radius;
      consider(approach);
    }
  }
  return best;
}

std::optional<Hit> sweep(const Ray& step, const BodyDef& body, const Pose& from, const Pose& to) {
  if (!is_finite(from) || !is_finite(to)) return std::nullopt;
  // The body is held at one angle for each piece of the step, and the projectile moves relative to it.
  constexpr double most_turn = 0.02;
  constexpr double most_pieces = 32;
  const double pieces =
      std::clamp(std::ceil(std::abs(shorter_arc(from.angle, to.angle)) / most_turn), 1.0, most_pieces);
  const Vec2d moved = widen(to.position) - widen(from.position);
  const Vec2d relative = step.direction * step.range - moved;
  for (int piece = 0; piece < pieces; ++piece) {
    const Ray line = ray_between(step.origin + relative * (piece / pieces),
                                 step.origin + relative * ((piece + 1) / pieces));
    Ray ray = step;
    std::tie(ray.origin, ray.direction, ray.range) = std::tie(line.origin, line.direction, line.range);
    NearestHit nearest(ray);
    nearest.test(body, {from.position, interpolate(from, to, (piece + 0.5) / pieces).angle});
    if (std::optional<Hit> hit = nearest.result()) {
      const double share = (piece + (ray.range > 0 ? std::min(hit->distance / ray.range, 1.0) : 0)) / pieces;
      hit->distance = share * step.range;
      hit->point += moved * share;
      return hit;
    }
  }
  return std::nullopt;
}

Hit ranked(const Hit& hit, const Ray& ray, const BodyDef& body, const Pose& pose,
           std::span<const std::string> parts) {
  if (parts.empty()) return hit;
  const Ray local = in_body_frame(ray, TransformD(pose));
  for (const std::string& part : parts) {
    if (hit.shape->part == part) break;
    for (const Shape& shape : body.shapes) {
      if (shape.part != part || !ray.tests(shape)) continue;
      if (const double distance = distance_to_shape(local, shape); distance <= ray.range)
        return {body.id, &shape, distance, ray.at(distance)};
    }
  }
  return hit;
}

}  // namespace tickscope
