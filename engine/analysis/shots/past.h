// A recording as one shot may see it: everything up to the shot's own tick, and nothing after.
#pragma once

#include <map>

#include "engine/lagcomp/moment.h"
#include "engine/store/recording.h"

namespace tickscope {

/// The two frames that a time lies between. At or past the present, both are the present.
struct Bracket {
  std::shared_ptr<const Frame> from;
  std::shared_ptr<const Frame> to;
  double share = 0;

  Between between() const { return {from.get(), to.get(), share}; }
  bool lost() const { return from->lost || (share > 0 && to->lost); }
  std::optional<Pose> pose_of(BodyId id) const;
};

/// It refers to the recording, and keeps the foreground frames that it has read.
class Past {
 public:
  Past(const Recording& recording, const Shot& shot);

  const Recording& recording() const { return *recording_; }
  const Header& header() const { return recording_->header(); }
  const Frame& present() const { return *present_; }
  double now_ms() const { return now_ms_; }
  Tick first_tick() const { return recording_->ticks().first; }
  double first_ms() const { return first_ms_; }

  std::shared_ptr<const Frame> frame(Tick tick) const;
  Tick tick_at(double time_ms) const { return std::min(recording_->tick_at(time_ms), present_->tick); }
  Bracket around(double time_ms) const;
  Moment at(double time_ms) const { return Moment(around(time_ms).between()); }
  /// As a correct server has it: bodies marked `"rewind": false` stand at the present.
  Moment rewound_to(double time_ms) const;

  /// The body as the frame nearest to that time defines it, or null. Far frames are only sampled.
  BodyRef definition(BodyId id, double time_ms) const;
  /// The last frame before `tick` that has the body, or null. Far frames are only sampled.
  std::shared_ptr<const Frame> last_with(BodyId id, Tick tick) const;

  /// How far apart two logs of one point may be: a millimetre, and the rounding of floats out there.
  double margin_at(Vec2 point) const;
  bool same_place(const Target& target, const Pose& pose) const;
  /// Whether they are the same hitboxes, in any order. Materials do not count.
  bool same_hitboxes(const std::vector<Shape>& a, const std::vector<Shape>& b) const;

 private:
  const Recording* recording_;
  std::shared_ptr<const Frame> present_;
  double now_ms_;
  double first_ms_;
  mutable std::map<Tick, std::shared_ptr<const Frame>> frames_;
  mutable std::size_t kept_states_ = 0;
};

}  // namespace tickscope
