// The world at a time between two ticks, as a set of ray targets.
#pragma once

#include "engine/lagcomp/query.h"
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

  const std::vector<Target>& targets() const { return targets_; }
  const Target* find(BodyId id) const;
  /// Adds the target, or replaces the one with its id.
  void put(Target target);
  void remove(BodyId id);
  /// Gives the body these shapes, if it is here.
  void reshape(BodyId id, const std::vector<Shape>& shapes);
  /// Takes every body marked `"rewind": false` as it stands in `present`.
  void pin_unrewound(const Frame& present);

 private:
  std::vector<Target> targets_;
};

}  // namespace tickscope
