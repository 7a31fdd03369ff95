#include "engine/sim/frame_scene.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/sim/simulation.h"
#include "tickscope/model/error.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope {
namespace {

/// From a game's own units and axes to Box2D's.
struct UnitChange {
  float scale = 1;
  float mirror = 1;  ///< -1 if y points down.

  void point(Vec2& v) const { v = Vec2{v.x, v.y * mirror} * scale; }
  template <class Points>
  void points(std::optional<Points>& maybe) const {
    if (maybe) std::ranges::for_each(*maybe, [&](Vec2& v) { point(v); });
  }

  void apply(Shape& shape) const {
    shape.size = shape.size * scale;
    shape.radius *= scale;
    shape.angle *= mirror;
    shape.skin.reset();
    point(shape.center);
    points(shape.ghosts);
    for (Vec2& corner : shape.points) point(corner);
    if (mirror > 0) return;
    // A mirror turns the solid side of a chain round.
    std::ranges::reverse(shape.points);
    if (shape.ghosts) std::ranges::reverse(*shape.ghosts);
  }

  void apply(BodyDef& body) const {
    point(body.position);
    point(body.velocity);
    body.angle *= mirror;
    body.spin *= mirror;
    body.mass.reset();
    for (Shape& shape : body.shapes) apply(shape);
  }

  void apply(JointDef& joint) const {
    points(joint.local_anchors);
    points(joint.ground_anchors);
    for (std::optional<Vec2>* vector : {&joint.local_axis, &joint.target, &joint.linear_offset}) {
      if (*vector) point(**vector);
    }
    for (std::optional<float>* span : {&joint.length, &joint.min_length, &joint.max_length}) {
      if (*span) **span *= scale;
    }
    joint.lengths.reset();
    if (joint.reference_angle) *joint.reference_angle *= mirror;
    const float along = joint.type == JointType::revolute ? mirror : scale;
    if (joint.limit) {
      joint.limit = {(*joint.limit)[0] * along, (*joint.limit)[1] * along};
      std::ranges::sort(*joint.limit);
    }
    joint.motor_speed *= joint.type == JointType::prismatic ? scale : mirror;
  }
};

}  // namespace

BodyDef placed(BodyDef body, const BodyState& state) {
  body.position = state.pose.position;
  body.angle = state.pose.angle;
  body.velocity = state.velocity;
  body.spin = state.spin;
  return body;
}

Scene scene_of(const Frame& frame, const Header& header) {
  Scene scene = header.scene.value_or(Scene{.tick_hz = header.tick_hz});
  scene.game = {};
  scene.bodies.clear();
  scene.joints.clear();
  const UnitChange change{static_cast<float>(1 / header.units_per_meter), header.y_down ? -1.0F : 1.0F};
  // A scene has only numbers for ids.
  std::map<BodyId, BodyId> ids;
  std::uint32_t next_id = 1;
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const BodyState& state = frame.states[i];
    if (!is_finite(state.pose) || !is_finite(Pose{state.velocity, state.spin})) continue;
    BodyDef& body = scene.bodies.emplace_back(placed(*frame.bodies()[i].def, state));
    if (!header.scene) change.apply(body);
    if (body.name.empty()) body.name = body.written_id;
    if (!std::exchange(body.written_id, "").empty()) body.id = BodyId{next_id};
    next_id = raw(body.id) + 1;
    ids[frame.bodies()[i].id] = body.id;
  }
  for (const JointRef& own : frame.layout->joints) {
    if (!ids.contains(own->bodies[0]) || !ids.contains(own->bodies[1]) || !own->local_anchors) continue;
    JointDef& joint = scene.joints.emplace_back(*own);
    joint.bodies = {ids[joint.bodies[0]], ids[joint.bodies[1]]};
    // These say where it was made, and the bodies have moved since.
    joint.anchor.reset();
    joint.anchors.reset();
    joint.axis.reset();
    if (!header.scene) change.apply(joint);
  }
  return scene;
}

Frame after_actions(Frame frame, std::span<const Action> actions, const GameFactory& make_game) try {
  Scene scene;
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const LayoutBody& body = frame.bodies()[i];
    if (std::ranges::any_of(actions, [&](const Action& action) { return action.is_about(body.id); }))
      scene.bodies.push_back(placed(*body.def, frame.states[i]));
  }
  Simulation trial(scene, make_game);
  trial.apply_without_step(actions);
  const Frame& after = trial.frame();

  FrameBuilder builder(frame);
  for (const BodyDef& body : scene.bodies) {
    if (after.def_of(body.id) == nullptr) builder.despawn(body.id);
  }
  for (std::size_t i = 0; i < after.states.size(); ++i) {
    const LayoutBody& body = after.bodies()[i];
    const bool is_new = frame.def_of(body.id) == nullptr;
    builder.apply({is_new ? ChangeKind::spawn : ChangeKind::redefine, frame.tick, raw(body.id), body.def});
    builder.state(body.id) = after.states[i];
  }
  std::erase_if(builder.frame().contacts, [&](const Contact& contact) {
    return std::ranges::any_of(
        scene.bodies, [&](const BodyDef& body) { return body.id == contact.a || body.id == contact.b; });
  });
  return builder.frame();
} catch (const InputError&) {
  return frame;  // Box2D cannot hold one of the bodies as it stands, so the change shows only after the step.
}

}  // namespace tickscope
