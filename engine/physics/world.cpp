#include "engine/physics/world.h"

#include <fmt/core.h>

#include "engine/model/error.h"
#include "engine/model/limits.h"
#include "engine/physics/fixtures.h"
#include "engine/physics/joints.h"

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

World::World(const Scene& scene) : step_seconds_(static_cast<float>(1 / scene.tick_hz)) {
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
  books_.next_tick = Tick{1};
}

bool World::run(const std::function<void()>& calls) {
  if (!halted().empty()) return false;
  const auto failure = heap_.run(calls);
  if (!failure) return true;
  read_states(books_.states_at_halt);
  books_.halted = fmt::format("Box2D cannot go on, since its own check \"{}\" fails", *failure);
  return false;
}

void World::step() {
  for (std::size_t slot = 0; slot < books_.bodies.size() && halted().empty(); ++slot) {
    if (would_overflow(*books_.bodies[slot], world_->GetGravity(), step_seconds_)) retire(slot);
  }
  run([&] { world_->Step(step_seconds_, books_.velocity_iterations, books_.position_iterations); });
  for (std::size_t slot = 0; slot < books_.bodies.size() && halted().empty(); ++slot) {
    if (!is_finite(state_of(*books_.bodies[slot]))) retire(slot);
  }
  ++books_.next_tick;
}

/// A NaN would spread through the solver and trip its asserts. So the body leaves the physics, and reads as
/// NaN.
void World::retire(std::size_t slot) {
  const BodyId id = books_.layout->bodies[slot].id;
  if (!books_.overflowed.insert(id).second) return;
  remove_gears_on(id);
  run([&] { books_.bodies[slot]->SetEnabled(false); });
}

void World::restore(const Snapshot& snapshot) {
  heap_.restore(snapshot.image);
  books_ = snapshot.books;
}

std::size_t World::slot_of(BodyId id) const {
  if (!has(id)) throw InputError(fmt::format("there is no body {}", id));
  return books_.layout->body_slot(id);
}

Layout& World::edit_layout() {
  if (books_.layout.use_count() > 1) books_.layout = std::make_shared<Layout>(*books_.layout);
  return *books_.layout;
}

BodyState World::state_at(std::size_t slot) const {
  if (!halted().empty()) return books_.states_at_halt[slot];
  const BodyState state = state_of(*books_.bodies[slot]);
  return is_finite(state) && !has_overflowed(books_.layout->bodies[slot].id) ? state : overflowed_state;
}

void World::read_states(std::vector<BodyState>& states) const {
  states.resize(books_.bodies.size());
  for (std::size_t slot = 0; slot < states.size(); ++slot) states[slot] = state_at(slot);
}

float World::mass(BodyId id) const { return books_.bodies[slot_of(id)]->GetMass(); }

Vec2 World::gravity() const { return from_box2d(world_->GetGravity()); }

std::vector<Contact> World::contacts() const {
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

void World::spawn(const BodyDef& def) {
  if (has(def.id)) throw InputError(fmt::format("there is already a body {}", def.id));
  if (books_.bodies.size() >= limits::bodies)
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
                       LayoutBody::spawned(std::make_shared<const BodyDef>(def), books_.next_tick));
  books_.bodies.insert(at(books_.bodies, slot), body);
}

void World::add_joint(const JointDef& def) {
  check_joint(def, *books_.layout);
  JointDef given = def;
  std::array<b2Joint*, 2> coupled{};
  for (std::size_t i = 0; i < 2 && def.type == JointType::gear; ++i) {
    const std::size_t slot = books_.layout->joint_slot((*def.joints)[i]);
    coupled[i] = books_.joints[slot];
    given.bodies[i] = books_.layout->joints[slot]->bodies[1];  // Box2D takes these, whatever it is told.
  }
  const auto [a, b] = given.bodies;
  const auto joint = std::make_shared<const JointDef>(resolve_joint(given, state(a).pose, state(b).pose));
  const std::array bodies{books_.bodies[slot_of(a)], books_.bodies[slot_of(b)]};
  b2Joint* made = nullptr;
  if (!run([&] { made = create_joint(*world_, *joint, bodies, coupled); })) return;
  Layout& layout = edit_layout();
  const std::size_t slot = layout.joint_slot(def.id);
  layout.joints.insert(at(layout.joints, slot), joint);
  books_.joints.insert(at(books_.joints, slot), made);
}

void World::remove_joints(const std::function<bool(const JointDef&)>& doomed) {
  for (std::size_t slot = books_.joints.size(); slot-- > 0;) {
    if (!doomed(*books_.layout->joints[slot]) || !run([&] { world_->DestroyJoint(books_.joints[slot]); }))
      continue;
    Layout& layout = edit_layout();
    layout.joints.erase(at(layout.joints, slot));
    books_.joints.erase(at(books_.joints, slot));
  }
}

/// A gear points at four bodies, and Box2D tracks only two of them.
void World::remove_gears_on(BodyId id) {
  remove_joints([&](const JointDef& joint) {
    return joint.type == JointType::gear && std::ranges::any_of(*joint.joints, [&](JointId coupled) {
             return books_.layout->find(coupled)->touches(id);
           });
  });
}

void World::despawn(BodyId id) {
  const std::size_t slot = slot_of(id);
  b2Body* body = books_.bodies[slot];
  if (books_.grip != nullptr && books_.grip->GetBodyB() == body) let_go();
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
  books_.bodies.erase(at(books_.bodies, slot));
  books_.overflowed.erase(id);
}

void World::redefine(const BodyDef& def) {
  const std::size_t slot = slot_of(def.id);
  b2Body& body = *books_.bodies[slot];
  if (has_overflowed(def.id) || !run([&] { check_body(def); })) return;
  if (def.kind != BodyKind::dynamic && books_.grip != nullptr && books_.grip->GetBodyB() == &body) let_go();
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

void World::drive(JointId id, bool enabled, float speed, float most_force) {
  const JointDef* joint = books_.layout->find(id);
  if (joint == nullptr) throw InputError(fmt::format("there is no joint {}", id));
  if (!joint->can_drive())
    throw InputError(fmt::format("joint {} is a {} joint, which has no motor", id, name_of(joint->type)));
  if (!(most_force >= 0)) throw InputError("a motor's force must be 0 or more");
  check_size(speed, "a motor's speed");
  auto driven = std::make_shared<JointDef>(*joint);
  driven->enable_motor = enabled;
  driven->motor_speed = speed;
  driven->max_motor_force = most_force;
  const std::size_t slot = books_.layout->joint_slot(id);
  if (run([&] { set_motor(*books_.joints[slot], *driven); })) edit_layout().joints[slot] = driven;
}

void World::push(BodyId id, double speed_change, double spin_change,
                 const std::function<void(b2Body&)>& apply) {
  const std::size_t slot = slot_of(id);
  if (has_overflowed(id) || !halted().empty()) return;
  if (!(speed_change + spin_change < overflowing_speed)) {
    retire(slot);
  } else {
    run([&] { apply(*books_.bodies[slot]); });
  }
}

void World::apply_impulse(BodyId id, Vec2 impulse, std::optional<Vec2> point) {
  const b2Body& target = *books_.bodies[slot_of(id)];
  push(id, speed_from(target, impulse), spin_from(target, torque_from(target, impulse, point)),
       [&](b2Body& body) {
         point ? body.ApplyLinearImpulse(to_box2d(impulse), to_box2d(*point), true)
               : body.ApplyLinearImpulseToCenter(to_box2d(impulse), true);
       });
}

void World::apply_force(BodyId id, Vec2 force, std::optional<Vec2> point) {
  const b2Body& target = *books_.bodies[slot_of(id)];
  push(id, speed_from(target, force) * step_seconds_,
       spin_from(target, torque_from(target, force, point)) * step_seconds_, [&](b2Body& body) {
         point ? body.ApplyForce(to_box2d(force), to_box2d(*point), true)
               : body.ApplyForceToCenter(to_box2d(force), true);
       });
}

void World::apply_torque(BodyId id, float torque) {
  push(id, 0, spin_from(*books_.bodies[slot_of(id)], torque) * step_seconds_,
       [&](b2Body& body) { body.ApplyTorque(torque, true); });
}

void World::teleport(BodyId id, const Pose& pose) {
  check_point(pose.position, "the position");
  check_size(pose.angle, "the angle");
  push(id, 0, 0, [&](b2Body& body) {
    for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
      edge->other->SetAwake(true);
    body.SetTransform(to_box2d(pose.position), pose.angle);
    body.SetAwake(true);
    edit_layout().bodies[slot_of(id)].jumped = books_.next_tick;
  });
}

void World::set_velocity(BodyId id, Vec2 velocity, float spin) {
  push(id, 0, 0, [&](b2Body& body) {
    body.SetLinearVelocity(to_box2d(velocity));
    body.SetAngularVelocity(spin);
  });
}

void World::set_gravity(Vec2 gravity) {
  run([&] {
    world_->SetGravity(to_box2d(gravity));
    for (b2Body* body : books_.bodies) body->SetAwake(true);
  });
}

void World::set_iterations(std::optional<int> velocity, std::optional<int> position) {
  const int for_velocity = velocity.value_or(books_.velocity_iterations);
  const int for_position = position.value_or(books_.position_iterations);
  if (for_velocity < 1 || for_position < 0 || std::max(for_velocity, for_position) > limits::iterations) {
    throw InputError(
        fmt::format("velocity_iterations must be from 1 to {0}, and position_iterations from 0 to {0}",
                    limits::iterations));
  }
  books_.velocity_iterations = for_velocity;
  books_.position_iterations = for_position;
}

void World::grab(BodyId id, Vec2 point) {
  check_point(point, "the point");
  if (def(id).kind != BodyKind::dynamic || mass(id) <= 0)
    throw InputError(fmt::format("body {} is not a dynamic body with mass, so it cannot be dragged", id));
  let_go();
  push(id, 0, 0, [&](b2Body& body) {
    const b2BodyDef hand;
    if (books_.hand == nullptr) books_.hand = world_->CreateBody(&hand);
    b2MouseJointDef grip;
    grip.bodyA = books_.hand;
    grip.bodyB = &body;
    grip.target = to_box2d(point);
    grip.maxForce = 1000 * body.GetMass();
    b2LinearStiffness(grip.stiffness, grip.damping, 5, 0.7F, grip.bodyA, grip.bodyB);
    books_.grip = world_->CreateJoint(&grip);
    body.SetAwake(true);
  });
}

void World::drag(Vec2 target) {
  check_point(target, "the point");
  if (books_.grip != nullptr)
    run([&] { static_cast<b2MouseJoint*>(books_.grip)->SetTarget(to_box2d(target)); });
}

void World::let_go() {
  if (books_.grip != nullptr) run([&] { world_->DestroyJoint(std::exchange(books_.grip, nullptr)); });
}

}  // namespace tickscope
