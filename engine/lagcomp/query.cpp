#include "engine/lagcomp/query.h"

#include "engine/lagcomp/overlap.h"
#include "engine/lagcomp/shape_cast.h"
#include "engine/lagcomp/sweep.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

Approach approach_to_shape(const Ray& local, const Shape& shape) {
  if (const double distance = distance_to_shape(local, shape); distance <= local.range)
    return {0, local.at(distance), local.at(distance)};
  const Vec2d end = local.at(local.range);
  Approach best{std::numeric_limits<double>::infinity(), {}, {}};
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

Approach approach_of_area(const PlacedArea& area, const Shape& shape) {
  // With no edge of the area meeting the shape, they overlap only if the area holds all of the shape.
  const Vec2d point = widen(Outline(shape)[0]);
  if (area.outline().encloses(area.to_own(point))) return {0, point, point};
  Approach best{std::numeric_limits<double>::infinity(), {}, {}};
  for (std::size_t i = 0; i < area.outline().edge_count() && best.gap > 0; ++i) {
    if (const Approach approach = approach_to_shape(area.edge(i), shape); approach.gap < best.gap)
      best = approach;
  }
  if (const double radius = area.outline().radius(); radius > 0) {
    best.on_body = nearest_in_shape(shape, best.on_ray);
    best.on_ray += shortened(best.on_body - best.on_ray, radius);
  }
  // Where they only graze, rounding must not make this disagree with a server's `overlap`.
  best.gap = area.overlaps(shape) ? 0 : std::max(best.gap, std::numeric_limits<double>::min());
  return best;
}

/// `approach_to` answers in the body's frame, or with nothing for a shape that does not count.
template <class ApproachTo>
std::optional<Approach> least_gap(const Target& target, const TransformD& transform,
                                  ApproachTo&& approach_to) {
  std::optional<Approach> best;
  for (const Shape& shape : target.def->shapes) {
    const std::optional<Approach> approach = approach_to(shape);
    if (approach && (!best || approach->gap < best->gap))
      best = {approach->gap, transform.to_world(approach->on_ray), transform.to_world(approach->on_body)};
  }
  return best;
}

}  // namespace

bool NearestHit::could_hit(Vec2 center, double reach) const {
  return could_reach(ray_, best_ ? best_->distance : ray_.range, center, reach);
}

double NearestHit::limit() const { return limit_after(best_ ? best_->distance : ray_.range); }

void NearestHit::test(const BodyDef& body, const Pose& pose) {
  if (!ray_.tests(body) || !is_finite(pose)) return;
  const TransformD transform(pose);
  const Ray local = in_body_frame(ray_, transform);
  for (const Shape& shape : body.shapes) {
    if (!ray_.tests(shape)) continue;
    const double distance = distance_to_shape(local, shape);
    if (reaches(ray_, distance) && (!best_ || comes_before(distance, body.id, *best_)))
      best_ = {body.id, &shape, distance, point_touched(ray_, distance, shape, transform)};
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
  return least_gap(target, transform, [&](const Shape& shape) {
    const bool counts = ray.tests(shape) && (part.empty() || shape.part == part);
    return counts ? std::optional(approach_to_shape(local, shape)) : std::nullopt;
  });
}

std::optional<Approach> closest_approach(const Ray& aim, const Shape& area, const Target& target) {
  if (!is_finite(target.pose) || Outline(area).size() == 0) return std::nullopt;
  const TransformD transform(target.pose);
  const PlacedArea local = PlacedArea(area, aim).seen_from(transform);
  return least_gap(target, transform, [&](const Shape& shape) {
    return aim.tests(shape) ? std::optional(approach_of_area(local, shape)) : std::nullopt;
  });
}

std::optional<Hit> sweep(const Ray& step, const BodyDef& body, const Pose& from, const Pose& to) {
  std::optional<Hit> hit = first_touch(step, body, reach_of(body.shapes), from, to);
  if (hit) hit->distance *= step.range;
  return hit;
}

Hit ranked(const Hit& hit, const Ray& ray, const BodyDef& body, const Pose& pose,
           std::span<const std::string> parts) {
  if (parts.empty()) return hit;
  const TransformD transform(pose);
  const Ray local = in_body_frame(ray, transform);
  for (const std::string& part : parts) {
    if (hit.shape->part == part) break;
    std::optional<Hit> best;
    for (const Shape& shape : body.shapes) {
      if (shape.part != part || !ray.tests(shape)) continue;
      const double distance = distance_to_shape(local, shape);
      if (reaches(ray, distance) && (!best || comes_before(distance, body.id, *best)))
        best = {body.id, &shape, distance, point_touched(ray, distance, shape, transform)};
    }
    if (best) return *best;
  }
  return hit;
}

}  // namespace tickscope
