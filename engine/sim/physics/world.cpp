#include "engine/sim/physics/world.h"

#include <fmt/core.h>

#include "engine/model/limits.h"
#include "engine/sim/physics/fixtures.h"
#include "engine/sim/physics/joints.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

constexpr BodyState overflowed_state{{{NAN, NAN}, NAN}, {NAN, NAN}, NAN};

/// Box2D squares a speed to clamp it, so from here up its sums overflow.
constexpr double overflowing_speed = 1e19;

template <class T>
auto at(std::vector<T>& items, std::size_t slot) {
  return items.begin() + static_cast<std::ptrdiff_t>(slot);
}

b2BodyType type_of(BodyKind kind) {
  return kind == BodyKind::fixed       ? b2_staticBody
         : kind == BodyKind::kinematic ? b2_kinematicBody
                                       : b2_dynamicBody;
}

BodyId id_of(b2Body* body) { return static_cast<BodyId>(body->GetUserData().pointer); }

BodyState state_of(const b2Body& body) {
  const bool asleep = !body.IsAwake() && body.GetType() != b2_staticBody;
  return {{from_box2d(body.GetPosition()), body.GetAngle()},
          from_box2d(body.GetLinearVelocity()),
          body.GetAngularVelocity(),
          asleep ? BodyState::asleep : 0};
}

bool is_finite(const BodyState& state) {
  return is_finite(state.pose) && is_finite(state.velocity) && std::isfinite(state.spin);
}

/// Whether the body's own motion, with one step of gravity, is more than the solver's floats can carry.
bool would_overflow(const b2Body& body, b2Vec2 gravity, float seconds) {
  const b2Vec2 weight = body.GetGravityScale() * body.GetMass() * gravity;
  const float fall =
      body.GetMass() > 0 ? (std::abs(weight.x) + std::abs(weight.y)) / body.GetMass() * seconds : 0;
  const b2Vec2 velocity = body.GetLinearVelocity();
  return !(std::abs(velocity.x) + std::abs(velocity.y) + std::abs(body.GetAngularVelocity()) + fall <
           overflowing_speed);
}

/// What a push at `point` adds to the spin, for each unit of time that it acts.
double spin_from(const b2Body& body, double torque) {
  const double inertia =
      body.GetInertia() - body.GetMass() * b2Dot(body.GetLocalCenter(), body.GetLocalCenter());
  return inertia > 0 ? std::abs(torque) / inertia : 0;
}

double speed_from(const b2Body& body, Vec2 push) {
  return body.GetMass() > 0 ? length(widen(push)) / body.GetMass() : 0;
}

double torque_from(const b2Body& body, Vec2 push, std::optional<Vec2> point) {
  return point ? cross(widen(*point) - widen(from_box2d(body.GetWorldCenter())), widen(push)) : 0;
}

}  // namespace

Box2dWorld::Box2dWorld(const Scene& scene) : step_seconds_(static_cast<float>(1 / scene.tick_hz)) {
  WorldHeap::captures_box2d();
  set_iterations(scene.velocity_iterations, scene.position_iterations);
  run([&] {
    world_ = new (heap_.allocate(sizeof(b2World))) b2World(to_box2d(scene.gravity));
    world_->SetAllowSleeping(scene.allow_sleep);
    world_->SetWarmStarting(scene.warm_starting);
    world_->SetContinuousPhysics(scene.continuous);
    world_->SetSubStepping(scene.sub_stepping);
    world_->SetAutoClearForces(scene.auto_clear_forces);
  });
  const auto add = [&](const char* list, std::size_t index, auto&& work) {
    located(fmt::format("{}[{}]", list, index), [&] {
      work();
      if (!halted().empty()) throw InputError(halted());
    });
  };
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) add("bodies", i, [&] { spawn(scene.bodies[i]); });
  for (std::size_t i = 0; i < scene.joints.size(); ++i) add("joints", i, [&] { add_joint(scene.joints[i]); });
  table_.next_tick = Tick{1};
}

bool Box2dWorld::run(const std::function<void()>& calls) {
  if (!halted().empty()) return false;
  const auto failure = heap_.run(calls);
  if (!failure) return true;
  read_states(table_.states_at_halt);
  table_.halted = fmt::format("Box2D cannot go on, since its own check \"{}\" fails", *failure);
  return false;
}

void Box2dWorld::step() {
  for (std::size_t slot = 0; slot < table_.bodies.size() && halted().empty(); ++slot) {
    if (would_overflow(*table_.bodies[slot], world_->GetGravity(), step_seconds_)) retire(slot);
  }
  run([&] { world_->Step(step_seconds_, table_.velocity_iterations, table_.position_iterations); });
  for (std::size_t slot = 0; slot < table_.bodies.size() && halted().empty(); ++slot) {
    if (!is_finite(state_of(*table_.bodies[slot]))) retire(slot);
  }
  ++table_.next_tick;
}

/// A NaN would spread through the solver and trip its asserts. So the body leaves the physics, and reads as
/// NaN.
void Box2dWorld::retire(std::size_t slot) {
  const BodyId id = table_.layout->bodies[slot].id;
  if (!table_.overflowed.insert(id).second) return;
  remove_gears_on(id);
  run([&] { table_.bodies[slot]->SetEnabled(false); });
}

void Box2dWorld::restore(const Snapshot& snapshot) {
  heap_.restore(snapshot.image);
  table_ = snapshot.table;
}

std::size_t Box2dWorld::slot_of(BodyId id) const {
  if (!has(id)) throw InputError(fmt::format("there is no body {}", id));
  return table_.layout->body_slot(id);
}

Layout& Box2dWorld::edit_layout() {
  if (table_.layout.use_count() > 1) table_.layout = std::make_shared<Layout>(*table_.layout);
  return *table_.layout;
}

BodyState Box2dWorld::state_at(std::size_t slot) const {
  if (!halted().empty()) return table_.states_at_halt[slot];
  const BodyState state = state_of(*table_.bodies[slot]);
  return is_finite(state) && !has_overflowed(table_.layout->bodies[slot].id) ? state : overflowed_state;
}

void Box2dWorld::read_states(std::vector<BodyState>& states) const {
  states.resize(table_.bodies.size());
  for (std::size_t slot = 0; slot < states.size(); ++slot) states[slot] = state_at(slot);
}

float Box2dWorld::mass(BodyId id) const { return table_.bodies[slot_of(id)]->GetMass(); }

Vec2 Box2dWorld::gravity() const { return from_box2d(world_->GetGravity()); }

std::vector<Contact> Box2dWorld::contacts() const {
  std::vector<Contact> contacts;
  for (b2Contact* contact = halted().empty() ? world_->GetContactList() : nullptr; contact != nullptr;
       contact = contact->GetNext()) {
    if (!contact->IsTouching()) continue;
    const b2Manifold& manifold = *contact->GetManifold();
    b2WorldManifold placed;
    contact->GetWorldManifold(&placed);
    for (int i = 0; i < manifold.pointCount; ++i) {
      const Contact point{id_of(contact->GetFixtureA()->GetBody()),
                          id_of(contact->GetFixtureB()->GetBody()),
                          from_box2d(placed.points[i]),
                          from_box2d(placed.normal),
                          manifold.points[i].normalImpulse,
                          manifold.points[i].tangentImpulse,
                          placed.separations[i]};
      if (is_finite(point.point) && std::isfinite(point.normal_impulse + point.tangent_impulse))
        contacts.push_back(point);
    }
  }
  sort_by_pair(contacts);
  return contacts;
}

void Box2dWorld::spawn(const BodyDef& def) {
  if (has(def.id)) throw InputError(fmt::format("there is already a body {}", def.id));
  if (table_.bodies.size() >= limits::bodies)
    throw InputError(fmt::format("more than {} bodies", limits::bodies));
  b2BodyDef made;
  made.type = type_of(def.kind);
  made.position = to_box2d(def.position);
  made.angle = def.angle;
  made.linearDamping = def.linear_damping;
  made.angularDamping = def.angular_damping;
  made.gravityScale = def.gravity_scale;
  made.fixedRotation = def.fixed_rotation;
  made.bullet = def.bullet;
  made.awake = def.awake;
  made.allowSleep = def.allow_sleep;
  made.enabled = def.enabled;
  made.userData.pointer = raw(def.id);
  b2Body* body = nullptr;
  const bool done = run([&] {
    check_body(def);
    body = world_->CreateBody(&made);
    attach_shapes(*body, def);
    // After the shapes, since Box2D shifts the velocity whenever the centre of mass moves.
    body->SetLinearVelocity(to_box2d(def.velocity));
    body->SetAngularVelocity(def.spin);
  });
  if (!done) return;
  Layout& layout = edit_layout();
  const std::size_t slot = layout.body_slot(def.id);
  layout.bodies.insert(at(layout.bodies, slot),
                       LayoutBody::spawned(std::make_shared<const BodyDef>(def), table_.next_tick));
  table_.bodies.insert(at(table_.bodies, slot), body);
}

void Box2dWorld::add_joint(const JointDef& def) {
  check_joint(def, *table_.layout);
  JointDef given = def;
  std::array<b2Joint*, 2> coupled{};
  for (std::size_t i = 0; i < 2 && def.type == JointType::gear; ++i) {
    const std::size_t slot = table_.layout->joint_slot((*def.joints)[i]);
    coupled[i] = table_.joints[slot];
    given.bodies[i] = table_.layout->joints[slot]->bodies[1];  // Box2D takes these, whatever it is told.
  }
  const auto [a, b] = given.bodies;
  const auto joint = std::make_shared<const JointDef>(resolve_joint(given, state(a).pose, state(b).pose));
  const std::array bodies{table_.bodies[slot_of(a)], table_.bodies[slot_of(b)]};
  b2Joint* made = nullptr;
  if (!run([&] { made = create_joint(*world_, *joint, bodies, coupled); })) return;
  Layout& layout = edit_layout();
  const std::size_t slot = layout.joint_slot(def.id);
  layout.joints.insert(at(layout.joints, slot), joint);
  table_.joints.insert(at(table_.joints, slot), made);
}

void Box2dWorld::remove_joints(const std::function<bool(const JointDef&)>& doomed) {
  for (std::size_t slot = table_.joints.size(); slot-- > 0;) {
    if (!doomed(*table_.layout->joints[slot]) || !run([&] { world_->DestroyJoint(table_.joints[slot]); }))
      continue;
    Layout& layout = edit_layout();
    layout.joints.erase(at(layout.joints, slot));
    table_.joints.erase(at(table_.joints, slot));
  }
}

/// A gear points at four bodies, and Box2D tracks only two of them.
void Box2dWorld::remove_gears_on(BodyId id) {
  remove_joints([&](const JointDef& joint) {
    return joint.type == JointType::gear && std::ranges::any_of(*joint.joints, [&](JointId coupled) {
             return table_.layout->find(coupled)->touches(id);
           });
  });
}

void Box2dWorld::despawn(BodyId id) {
  const std::size_t slot = slot_of(id);
  b2Body* body = table_.bodies[slot];
  if (table_.grip != nullptr && table_.grip->GetBodyB() == body) let_go();
  remove_gears_on(id);
  remove_joints([&](const JointDef& joint) { return joint.touches(id); });
  const bool done = run([&] {
    // Box2D wakes a neighbour only for a contact that ends in a step.
    for (b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next)
      edge->other->SetAwake(true);
    world_->DestroyBody(body);
  });
  if (!done) return;
  Layout& layout = edit_layout();
  layout.bodies.erase(at(layout.bodies, slot));
  table_.bodies.erase(at(table_.bodies, slot));
  table_.overflowed.erase(id);
}

void Box2dWorld::redefine(const BodyDef& def) {
  const std::size_t slot = slot_of(def.id);
  b2Body& body = *table_.bodies[slot];
  if (has_overflowed(def.id) || !run([&] { check_body(def); })) return;
  if (def.kind != BodyKind::dynamic && table_.grip != nullptr && table_.grip->GetBodyB() == &body) let_go();
  if (def.kind != this->def(def.id).kind || !def.enabled) remove_gears_on(def.id);
  const bool done = run([&] {
    const BodyState before = state_of(body);
    attach_shapes(body, BodyDef{});
    body.SetType(type_of(def.kind));
    body.SetFixedRotation(def.fixed_rotation);
    body.SetBullet(def.bullet);
    body.SetLinearDamping(def.linear_damping);
    body.SetAngularDamping(def.angular_damping);
    body.SetGravityScale(def.gravity_scale);
    body.SetSleepingAllowed(def.allow_sleep);
    body.SetEnabled(def.enabled);
    attach_shapes(body, def);
    body.SetLinearVelocity(to_box2d(before.velocity));
    body.SetAwake(true);
  });
  if (done) edit_layout().bodies[slot].redefine(std::make_shared<const BodyDef>(def));
}

void Box2dWorld::drive(JointId id, bool enabled, float speed, float most_force) {
  const JointDef* joint = table_.layout->find(id);
  if (joint == nullptr) throw InputError(fmt::format("there is no joint {}", id));
  if (!joint->can_drive())
    throw InputError(fmt::format("joint {} is a {} joint, which has no motor", id, name_of(joint->type)));
  if (!(most_force >= 0)) throw InputError("a motor's force must be 0 or more");
  check_size(speed, "a motor's speed");
  auto driven = std::make_shared<JointDef>(*joint);
  driven->enable_motor = enabled;
  driven->motor_speed = speed;
  driven->max_motor_force = most_force;
  const std::size_t slot = table_.layout->joint_slot(id);
  if (run([&] { set_motor(*table_.joints[slot], *driven); })) edit_layout().joints[slot] = driven;
}

void Box2dWorld::push(BodyId id, double speed_change, double spin_change,
                      const std::function<void(b2Body&)>& apply) {
  const std::size_t slot = slot_of(id);
  if (has_overflowed(id) || !halted().empty()) return;
  if (!(speed_change + spin_change < overflowing_speed)) {
    retire(slot);
  } else {
    run([&] { apply(*table_.bodies[slot]); });
  }
}

void Box2dWorld::apply_impulse(BodyId id, Vec2 impulse, std::optional<Vec2> point) {
  const b2Body& target = *table_.bodies[slot_of(id)];
  push(id, speed_from(target, impulse), spin_from(target, torque_from(target, impulse, point)),
       [&](b2Body& body) {
         point ? body.ApplyLinearImpulse(to_box2d(impulse), to_box2d(*point), true)
               : body.ApplyLinearImpulseToCenter(to_box2d(impulse), true);
       });
}

void Box2dWorld::apply_force(BodyId id, Vec2 force, std::optional<Vec2> point) {
  const b2Body& target = *table_.bodies[slot_of(id)];
  push(id, speed_from(target, force) * step_seconds_,
       spin_from(target, torque_from(target, force, point)) * step_seconds_, [&](b2Body& body) {
         point ? body.ApplyForce(to_box2d(force), to_box2d(*point), true)
               : body.ApplyForceToCenter(to_box2d(force), true);
       });
}

void Box2dWorld::apply_torque(BodyId id, float torque) {
  push(id, 0, spin_from(*table_.bodies[slot_of(id)], torque) * step_seconds_,
       [&](b2Body& body) { body.ApplyTorque(torque, true); });
}

void Box2dWorld::teleport(BodyId id, const Pose& pose) {
  check_point(pose.position, "the position");
  check_size(pose.angle, "the angle");
  push(id, 0, 0, [&](b2Body& body) {
    for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
      edge->other->SetAwake(true);
    body.SetTransform(to_box2d(pose.position), pose.angle);
    body.SetAwake(true);
    edit_layout().bodies[slot_of(id)].jumped = table_.next_tick;
  });
}

void Box2dWorld::set_velocity(BodyId id, Vec2 velocity, float spin) {
  push(id, 0, 0, [&](b2Body& body) {
    body.SetLinearVelocity(to_box2d(velocity));
    body.SetAngularVelocity(spin);
  });
}

void Box2dWorld::set_gravity(Vec2 gravity) {
  run([&] {
    world_->SetGravity(to_box2d(gravity));
    for (b2Body* body : table_.bodies) body->SetAwake(true);
  });
}

void Box2dWorld::set_iterations(std::optional<int> velocity, std::optional<int> position) {
  const int for_velocity = velocity.value_or(table_.velocity_iterations);
  const int for_position = position.value_or(table_.position_iterations);
  if (for_velocity < 1 || for_position < 0 || std::max(for_velocity, for_position) > limits::iterations) {
    throw InputError(
        fmt::format("velocity_iterations must be from 1 to {0}, and position_iterations from 0 to {0}",
                    limits::iterations));
  }
  table_.velocity_iterations = for_velocity;
  table_.position_iterations = for_position;
}

void Box2dWorld::grab(BodyId id, Vec2 point) {
  check_point(point, "the point");
  if (def(id).kind != BodyKind::dynamic || mass(id) <= 0)
    throw InputError(fmt::format("body {} is not a dynamic body with mass, so it cannot be dragged", id));
  let_go();
  push(id, 0, 0, [&](b2Body& body) {
    const b2BodyDef hand;
    if (table_.hand == nullptr) table_.hand = world_->CreateBody(&hand);
    b2MouseJointDef grip;
    grip.bodyA = table_.hand;
    grip.bodyB = &body;
    grip.target = to_box2d(point);
    grip.maxForce = 1000 * body.GetMass();
    b2LinearStiffness(grip.stiffness, grip.damping, 5, 0.7F, grip.bodyA, grip.bodyB);
    table_.grip = world_->CreateJoint(&grip);
    body.SetAwake(true);
  });
}

void Box2dWorld::drag(Vec2 target) {
  check_point(target, "the point");
  if (table_.grip != nullptr)
    run([&] { static_cast<b2MouseJoint*>(table_.grip)->SetTarget(to_box2d(target)); });
}

void Box2dWorld::let_go() {
  if (table_.grip != nullptr) run([&] { world_->DestroyJoint(std::exchange(table_.grip, nullptr)); });
}

}  // namespace tickscope
