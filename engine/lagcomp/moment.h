// The world at a time between two ticks, as a set of ray targets.
#pragma once

#include "engine/lagcomp/query.h"
#include "engine/lagcomp/shape_cast.h"
#include "engine/model/scenery.h"
#include "tickscope/model/frame.h"

namespace tickscope {

/// Two successive frames, and how far a time lies from the first to the second. It refers to the frames.
struct Between {
  const Frame* from = nullptr;
  const Frame* to = nullptr;
  double share = 0;

  static Between at(const Frame& from, const Frame& to, double time_ms);
};

/// Targets sorted by id. Unlike a frame it can be edited, to ask what a shot would have done.
class Moment {
 public:
  Moment() = default;
  explicit Moment(const Frame& frame) : Moment(Between{&frame, &frame, 0}) {}
  explicit Moment(const Between& between);

  /// Without the scenery of a foreground frame, which is all static.
  const std::vector<Target>& targets() const { return targets_; }
  /// As `search_scenery`.
  template <class Wanted, class Take>
  void scenery(const Wanted& wanted, const Take& take, Vec2d way = {}) const {
    search_scenery(aside_, wanted, take, way);
  }
  /// The first that the ray meets of the bodies that `counts` accepts, scenery included.
  template <class Counts>
  std::optional<Hit> nearest(const Ray& ray, const Counts& counts) const {
    NearestHit nearest(ray);
    const auto test = [&](const Target& target) {
      if (nearest.could_hit(target.pose.position, target.reach) && counts(target))
        nearest.test(*target.def, target.pose);
    };
    for (const Target& target : targets_) test(target);
    scenery([&](const Box& box) { return could_reach(ray, nearest.limit(), box); }, test, ray.direction);
    return nearest.result();
  }
  const Target* find(BodyId id) const;
  /// Adds the target, or replaces the one with its id.
  void put(Target target);
  void remove(BodyId id);
  /// Gives the body these shapes, if it is here.
  void reshape(BodyId id, const std::vector<Shape>& shapes);
  /// Takes every body marked `"rewind": false` as it stands in `present`.
  void pin_unrewound(const Frame& present);

 private:
  void take_from_scenery(BodyId id);

  std::vector<Target> targets_;
  Layout aside_;  ///< It lists no body.
};

}  // namespace tickscope
