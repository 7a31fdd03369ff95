#include "engine/analysis/glitches/blind_spots.h"

#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// A body that actions have pushed for less than this was checked for nearly all of its time.
constexpr double long_push_seconds = 0.5;

std::string count_of(std::size_t bodies) {
  return fmt::format("{} {}", bodies, bodies == 1 ? "body" : "bodies");
}

}  // namespace

void BlindSpots::look_at_layout(const Step& step) {
  for (const JointRef& joint : layout_->joints) {
    joints_ = true;
    loose_joints_ = loose_joints_ || !is_checked(step, *joint);
  }
  for (const Body& body : step.bodies) {
    if (body.arrived == step.frame.tick) look_at_body(body.def(), step.traits);
  }
}

void BlindSpots::look_at_body(const BodyDef& body, const Traits& traits) {
  for (const Shape& shape : body.shapes) {
    hitboxes_ |= !traits.marks_sensors && !shape.part.empty() && !shape.sensor;
    restitution_ |= shape.restitution > 0;
  }
}

void BlindSpots::look(Step& step) {
  if (std::exchange(layout_, step.frame.layout) != step.frame.layout) look_at_layout(step);
  contacts_ |= !step.frame.contacts.empty();
  for (Body& body : step.bodies) {
    if (!body.dynamic()) continue;
    bare_poses_ |= !body.to.measured && body.age > 0 && body.to.center != body.from.center;
    if (step.islands[body.island].powered && !std::exchange(body.memory.driven, true)) ++driven_;
    double& pushed = body.memory.pushed_seconds;
    if (!body.pushed || pushed >= long_push_seconds) continue;
    pushed += step.seconds;
    pushed_ += pushed >= long_push_seconds ? 1 : 0;
  }
}

std::vector<std::string> BlindSpots::list(const Step& step) const {
  std::vector<std::string> gaps;
  const auto lacks = [&](bool lacking, std::string text) {
    if (lacking) gaps.push_back(std::move(text));
  };
  lacks(capture_ && !contacts_, "ghost_collision: the frames have no contacts");
  lacks(!step.traits.only_physics,
        "energy_gain: the game's own forces are not recorded, so only bounces are checked");
  lacks(!step.traits.logs_materials && !joints_, "joint_stretch: the capture has no joints");
  lacks(loose_joints_,
        "joint_stretch: soft springs, and gear, mouse, friction and motor joints, have no set length");
  lacks(bare_poses_, "speed_clamp, lost_bounce: moving bodies have no velocities");
  lacks(!step.traits.logs_materials && !restitution_ && step.advice().for_bounces != nullptr,
        "lost_bounce: no shape has a restitution");
  lacks(step.world.empty(), "out_of_world: no static or kinematic body marks out a world");
  lacks(hitboxes_,
        "tunnelling, penetration: a shape with a part is taken for a hitbox that collides with nothing");
  lacks(driven_ > 0 && !crowd,
        fmt::format("explosion, energy_gain, jitter: a motor, a spring or a moving kinematic body drove {}",
                    count_of(driven_)));
  lacks(pushed_ > 0,
        fmt::format("penetration, explosion, energy_gain, jitter, joint_stretch: actions kept pushing {}",
                    count_of(pushed_)));
  lacks(sparse_frames, "tunnelling, explosion, jitter: some frames are over 0.1 s apart");
  lacks(crowd, "every kind but non_finite and speed_clamp: in some ticks too many bodies overlap");
  lacks(damage, "every kind: some ticks were left out or are damaged");
  return gaps;
}

}  // namespace tickscope::glitches
