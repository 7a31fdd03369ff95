// The nearest-surface ray query, on shapes and poses alone. It needs no physics world and moves nothing.
#pragma once

#include "engine/model/target.h"
#include "tickscope/lagcomp/ray.h"

namespace tickscope {

/// Keeps the nearest hit among the bodies that it is shown. Ties go to the lower id.
class NearestHit {
 public:
  explicit NearestHit(const Ray& ray) : ray_(ray) {}
  /// Whether anything within `reach` of `center` could still be the nearest.
  bool could_hit(Vec2 center, double reach) const;
  /// Nothing farther than this can be the nearest, or tie with it.
  double limit() const;
  void test(const BodyDef& body, const Pose& pose);
  const std::optional<Hit>& result() const { return best_; }

 private:
  Ray ray_;
  std::optional<Hit> best_;
};

std::optional<Hit> cast(const Ray& ray, std::span<const Target> targets);

/// Where a ray comes closest to a body.
struct Approach {
  double gap = 0;  ///< 0 if it hits.
  Vec2d on_ray;
  Vec2d on_body;
};

/// With a `part`, only that hitbox counts. Empty if the ray tests none of the body's shapes.
std::optional<Approach> closest_approach(const Ray& ray, const Target& target, std::string_view part = {});
/// Likewise for a swing or a blast: `area` stands at the ray's origin, with its +x along the ray. `on_ray` is
/// then on the area.
std::optional<Approach> closest_approach(const Ray& aim, const Shape& area, const Target& target);

/// One step of a projectile, while the body goes from `from` to `to`. The hit's distance is along the step.
std::optional<Hit> sweep(const Ray& step, const BodyDef& body, const Pose& from, const Pose& to);

/// The hit on the best of `parts` that the ray passes through on that body, or else `hit` itself.
Hit ranked(const Hit& hit, const Ray& ray, const BodyDef& body, const Pose& pose,
           std::span<const std::string> parts);

}  // namespace tickscope
