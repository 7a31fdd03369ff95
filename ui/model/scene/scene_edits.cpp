#include "ui/model/scene/scene_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/analysis/watches/series.h"
#include "tickscope/model/error.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope::ui {
namespace {

template <class Def>
auto unused_id(const std::vector<Def>& all) {
  using Id = decltype(Def::id);
  std::set<Id> taken;
  for (const Def& each : all) taken.insert(each.id);
  std::uint32_t number = 1;
  while (taken.contains(Id{number})) ++number;
  return Id{number};
}

void shift_anchors(JointDef& joint, bool first, bool second, Vec2 by) {
  if (joint.anchor && second) *joint.anchor += by;
  if (joint.target && second) *joint.target += by;
  for (const int end : {0, 1}) {
    if (joint.anchors && (end == 0 ? first : second)) (*joint.anchors)[end] += by;
    if (joint.ground_anchors && first && second) (*joint.ground_anchors)[end] += by;
  }
}

void remove_idle_gears(Scene& scene) {
  std::set<JointId> left;
  for (const JointDef& joint : scene.joints) left.insert(joint.id);
  std::erase_if(scene.joints, [&](const JointDef& joint) {
    return joint.joints && !(left.contains((*joint.joints)[0]) && left.contains((*joint.joints)[1]));
  });
}

}  // namespace

Scene starter_scene() {
  return {.name = "scene",
          .bodies = {
              {.id = BodyId{1}, .name = "floor", .position = {0, -0.5F}, .shapes = {Shape::box({20, 1})}}}};
}

Frame frame_of(const Scene& scene) {
  FrameBuilder builder;
  for (const BodyDef& body : scene.bodies) builder.spawn(body);
  for (const JointDef& joint : scene.joints) {
    const auto pose = [&](int end) { return builder.state(joint.bodies[end]).pose; };
    builder.apply({ChangeKind::joint,
                   {},
                   raw(joint.id),
                   nullptr,
                   std::make_shared<const JointDef>(resolve_joint(joint, pose(0), pose(1)))});
  }
  return builder.frame();
}

BodyDef& body_in(Scene& scene, BodyId id) {
  const auto found = std::ranges::find(scene.bodies, id, &BodyDef::id);
  if (found == scene.bodies.end()) throw InputError(fmt::format("there is no body {}", id));
  return *found;
}

JointDef& joint_in(Scene& scene, JointId id) {
  const auto found = std::ranges::find(scene.joints, id, &JointDef::id);
  if (found == scene.joints.end()) throw InputError(fmt::format("there is no joint {}", id));
  return *found;
}

BodyDef box_between(Vec2 corner, Vec2 opposite) {
  const Vec2 size{std::abs(opposite.x - corner.x), std::abs(opposite.y - corner.y)};
  return {.kind = BodyKind::dynamic, .position = (corner + opposite) / 2.0F, .shapes = {Shape::box(size)}};
}

BodyDef circle_about(Vec2 center, Vec2 on_edge) {
  return {.kind = BodyKind::dynamic, .position = center, .shapes = {Shape::circle(length(on_edge - center))}};
}

BodyDef body_through(std::vector<Vec2> points, bool closed) {
  Bounds bounds;
  for (const Vec2 point : points) bounds.add(point);
  for (Vec2& point : points) point = point - bounds.center();
  Shape shape = Shape::polygon(std::move(points));
  if (!closed) {
    shape.kind = shape.points.size() == 2 ? ShapeKind::edge : ShapeKind::chain;
    if (shape.kind == ShapeKind::chain) shape.one_sided = false;
  }
  return {
      .kind = closed ? BodyKind::dynamic : BodyKind::fixed, .position = bounds.center(), .shapes = {shape}};
}

BodyId add_body(Scene& scene, BodyDef body) {
  body.id = unused_id(scene.bodies);
  return scene.bodies.emplace_back(std::move(body)).id;
}

JointId add_joint(Scene& scene, JointType type, BodyId moving, Vec2 on_moving, std::optional<BodyId> base,
                  Vec2 on_base) {
  if (!base) {
    const auto is_world = [](const BodyDef& body) { return body.is_static() && body.shapes.empty(); };
    const auto world = std::ranges::find_if(scene.bodies, is_world);
    base = world != scene.bodies.end() ? world->id : add_body(scene, {.name = "world"});
  }
  if (body_in(scene, moving).kind != BodyKind::dynamic) {
    if (body_in(scene, *base).kind != BodyKind::dynamic)
      throw InputError("A joint needs a dynamic body at one end.");
    std::swap(moving, *base);
    if (type == JointType::distance) std::swap(on_moving, on_base);
  }
  JointDef joint{.id = unused_id(scene.joints), .type = type, .bodies = {*base, moving}};
  if (type != JointType::distance) {
    joint.anchor = on_moving;
  } else if (on_base != on_moving) {
    joint.anchors = {on_base, on_moving};
  } else {
    throw InputError("Drag from one end of the rod to the other.");
  }
  if (type == JointType::prismatic || type == JointType::wheel)
    joint.axis = on_base != on_moving ? normalized(on_base - on_moving) : Vec2{0, 1};
  if (type == JointType::wheel) std::tie(joint.frequency_hz, joint.damping_ratio) = std::pair(4.0F, 0.7F);
  return scene.joints.emplace_back(std::move(joint)).id;
}

void move_bodies(Scene& scene, const std::set<BodyId>& ids, Vec2 by) {
  for (BodyDef& body : scene.bodies) {
    if (ids.contains(body.id)) body.position += by;
  }
  for (JointDef& joint : scene.joints)
    shift_anchors(joint, ids.contains(joint.bodies[0]), ids.contains(joint.bodies[1]), by);
}

void move_anchor(Scene& scene, JointId id, Vec2 grabbed, Vec2 by) {
  const Frame frame = frame_of(scene);
  JointDef& joint = joint_in(scene, id);
  const std::array<Vec2d, 2> now = *anchors_of(frame, *frame.layout->find(id));
  std::array ends{narrow(now[0]), narrow(now[1])};
  joint.local_anchors.reset();
  joint.anchors.reset();
  joint.anchor.reset();
  joint.length.reset();
  joint.lengths.reset();
  if (length(ends[1] - ends[0]) < 1e-3F) {
    joint.anchor = ends[1] + by;
  } else {
    ends[length(ends[0] - grabbed) < length(ends[1] - grabbed) ? 0 : 1] += by;
    joint.anchors = ends;
  }
}

std::set<BodyId> duplicate_bodies(Scene& scene, const std::set<BodyId>& ids, Vec2 offset) {
  std::uint32_t next_body = 0;
  for (const BodyDef& body : scene.bodies) next_body = std::max(next_body, raw(body.id));
  std::map<BodyId, BodyId> copy_of;
  std::set<BodyId> copies;
  for (const BodyDef& body : std::vector(scene.bodies)) {
    if (!ids.contains(body.id)) continue;
    copies.insert(scene.bodies.emplace_back(body).id = copy_of[body.id] = BodyId{++next_body});
  }
  for (JointDef joint : std::vector(scene.joints)) {
    if (!ids.contains(joint.bodies[0]) || !ids.contains(joint.bodies[1]) || joint.joints) continue;
    joint.id = unused_id(scene.joints);
    joint.bodies = {copy_of[joint.bodies[0]], copy_of[joint.bodies[1]]};
    scene.joints.push_back(std::move(joint));
  }
  move_bodies(scene, copies, offset);
  return copies;
}

void remove_bodies(Scene& scene, const std::set<BodyId>& ids) {
  std::erase_if(scene.bodies, [&](const BodyDef& body) { return ids.contains(body.id); });
  std::erase_if(scene.joints, [&](const JointDef& joint) {
    return ids.contains(joint.bodies[0]) || ids.contains(joint.bodies[1]);
  });
  remove_idle_gears(scene);
}

void remove_joint(Scene& scene, JointId id) {
  std::erase_if(scene.joints, [&](const JointDef& joint) { return joint.id == id; });
  remove_idle_gears(scene);
}

}  // namespace tickscope::ui
