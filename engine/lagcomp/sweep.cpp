#include "engine/lagcomp/sweep.h"

#include "engine/lagcomp/shape_cast.h"

namespace tickscope {
namespace {

/// How far a chord may stray from the circle's true path, as a share of the reach plus the radius.
constexpr double chord_tolerance = 1e-3;

struct Shares {
  double first = 0;
  double last = 1;
};

/// The part of the way from `start` by `way` that lies within `radius` of the origin.
std::optional<Shares> shares_within(Vec2d start, Vec2d way, double radius) {
  const double way_squared = dot(way, way);
  if (way_squared == 0) return dot(start, start) <= radius * radius ? std::optional(Shares{}) : std::nullopt;
  const double aside = cross(start, way);
  const double inside = radius * radius * way_squared - aside * aside;
  if (!(inside >= 0)) return std::nullopt;
  const double half = std::sqrt(inside) / way_squared;
  const double nearest = -dot(start, way) / way_squared;
  const Shares shares{std::max(nearest - half, 0.0), std::min(nearest + half, 1.0)};
  return shares.first <= shares.last ? std::optional(shares) : std::nullopt;
}

/// The first hit along a chord in the body's frame. Its `distance` is a share of the chord.
std::optional<Hit> hit_on_chord(const Ray& step, const BodyDef& body, Vec2d from, Vec2d to) {
  Ray chord = ray_between(from, to);
  chord.radius = step.radius;
  std::optional<Hit> best;
  for (const Shape& shape : body.shapes) {
    if (!step.tests(shape)) continue;
    const double distance = distance_to_shape(chord, shape);
    if (reaches(chord, distance) && (!best || comes_before(distance, body.id, *best)))
      best = {body.id, &shape, distance, {}};
  }
  if (!best) return std::nullopt;
  best->point = chord.at(best->distance);
  if (step.radius > 0) best->point = nearest_in_shape(*best->shape, best->point);
  best->distance = chord.range > 0 ? std::min(best->distance / chord.range, 1.0) : 0;
  return best;
}

}  // namespace

// Seen from a turning body, the circle follows a curve, which this follows by chords that join end to end.
// Holding the body at a few angles would be simpler, but a thin shape could then jump past the circle.
std::optional<Hit> first_touch(const Ray& step, const BodyDef& body, double reach, const Pose& from,
                               const Pose& to) {
  if (!step.tests(body) || !is_finite(from) || !is_finite(to)) return std::nullopt;
  const Vec2d moved = widen(to.position) - widen(from.position);
  const Vec2d start = step.origin - widen(from.position);
  const Vec2d way = step.direction * step.range - moved;
  const double bound = (reach + step.radius) * 1.00001 + 1e-6;  // The reach is rounded to a float.
  const std::optional<Shares> near = shares_within(start, way, bound);
  if (!near) return std::nullopt;

  const double turn = shorter_arc(from.angle, to.angle);
  const auto transform_at = [&](double share) {
    TransformD transform({{}, static_cast<float>(from.angle + turn * share)});
    transform.origin = widen(from.position) + moved * share;
    return transform;
  };
  const auto path_at = [&](double share) { return transform_at(share).unrotate(start + way * share); };
  // A chord strays by at most an eighth of the curve's second derivative, which falls with the count squared.
  const double span = near->last - near->first;
  const double bend = std::abs(turn) * span * span * (std::abs(turn) + 2 * length(way) / bound);
  const double needed = std::ceil(std::sqrt(bend / (8 * chord_tolerance)));
  const int chords = needed > 1 ? static_cast<int>(std::min(needed, 64.0)) : 1;  // Half a turn needs 53.

  Vec2d chord_start = path_at(near->first);
  const double each = span / chords;
  for (int i = 0; i < chords; ++i) {
    const Vec2d chord_end = path_at(near->first + each * (i + 1));
    if (std::optional<Hit> hit = hit_on_chord(step, body, chord_start, chord_end)) {
      hit->distance = std::min(near->first + each * (i + hit->distance), 1.0);
      hit->point = transform_at(hit->distance).to_world(hit->point);
      return hit;
    }
    chord_start = chord_end;
  }
  return std::nullopt;
}

}  // namespace tickscope
