// Makes successive frames out of spawns, despawns and moves, keeping whatever is not mentioned.
#pragma once

#include "tickscope/model/frame.h"

namespace tickscope {

/// The methods throw InputError when they name a body or joint that does not exist, or spawn one that does.
class FrameBuilder {
 public:
  FrameBuilder() = default;
  explicit FrameBuilder(Frame start) : frame_(std::move(start)) {}

  /// Starts the next frame as a copy of the last one's bodies.
  void begin(Tick tick, double time_ms);
  void spawn(BodyDef def);
  void despawn(BodyId id) { apply({ChangeKind::despawn, frame_.tick, raw(id)}); }
  void reshape(BodyId id, std::vector<Shape> shapes);
  /// Says that the body jumped between the previous frame and this one.
  void teleport(BodyId id) { apply({ChangeKind::teleport, frame_.tick, raw(id)}); }
  void move(BodyId id, const Pose& pose) { state(id) = {.pose = pose, .flags = BodyState::no_velocity}; }

  /// A shot may name only bodies that the file has spawned. Any of these that is absent is spawned and
  /// despawned at once.
  void introduce(std::span<const BodyId> ids);

  void move(BodyId id, const Pose& pose, Vec2 velocity, float spin) { state(id) = {pose, velocity, spin}; }
  void apply(const Change& change);
  BodyState& state(BodyId id) {
    const std::size_t slot = slot_of(id);
    return frame_.states[slot];
  }
  Frame& frame() { return frame_; }
  const Frame& frame() const { return frame_; }

 private:
  void check_exists(BodyId id) const;
  std::size_t slot_of(BodyId id);
  Layout& edit_layout();
  void apply_to_joints(const Change& change);

  Frame frame_;
  std::shared_ptr<Layout> editable_;
};

/// What turns `before` into the frame's layout: the frame's own changes if they do, and otherwise, as after
/// frames that were left out, changes that are worked out.
std::vector<Change> changes_since(const LayoutRef& before, const Frame& frame);

}  // namespace tickscope
