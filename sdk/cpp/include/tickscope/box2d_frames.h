// Reads a game's own Box2D 2.4.1 world into frames. It changes nothing in the world, and needs only
// `tickscope::lagcomp`.
#pragma once

#include <map>
#include <utility>

#include "tickscope/box2d/definitions.h"
#include "tickscope/box2d/roster.h"
#include "tickscope/model/error.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope {

struct BodyDescription {
  std::string name{};
  std::string team{};
  bool rewind = true;  ///< False if the server tests shots against this body at the present.
};

/// Call it between steps, never from inside one of Box2D's callbacks.
class Box2dFrames {
 public:
  /// Frame 0 is the world as it stands, and any body that is named or asked for before the first `step`.
  explicit Box2dFrames(const b2World& world, double time_ms = 0, bool contacts = false)
      : world_(&world), contacts_(contacts) {
    builder_.begin(Tick{0}, time_ms);
    adopt_bodies();
    read_joints();
  }

  /// Call after each step of the world. It makes the next frame.
  const Frame& step(double time_ms) {
    const auto seconds = static_cast<float>((time_ms - frame().time_ms) / 1000);
    std::vector<Contact> contacts = std::move(builder_.frame().contacts);
    builder_.begin(frame().tick + 1, time_ms);
    adopt_bodies();
    for (const BodyEntry& entry : bodies_.entries()) {
      if (entry.item == nullptr) builder_.despawn(BodyId{entry.id});
    }
    bodies_.sweep();
    for (std::size_t slot = 0; slot < frame().states.size(); ++slot) read_body(slot, seconds);
    read_joints();
    if (contacts_) read_contacts(std::move(contacts));
    return frame();
  }

  const Frame& frame() const { return builder_.frame(); }

  /// Ids count from 1 in order of creation. A body made since the last step joins the present frame.
  BodyId id(const b2Body* body) { return BodyId{entry_of(body).id}; }

  void name(const b2Body* body, std::string name) {
    BodyEntry& entry = entry_of(body);
    BodyDef def = *frame().def_of(BodyId{entry.id});
    def.name = std::move(name);
    define(entry, std::move(def), ChangeKind::redefine);
  }
  void describe(const b2Body* body, BodyDescription description) {
    BodyEntry& entry = entry_of(body);
    BodyDef def = *frame().def_of(BodyId{entry.id});
    def.name = std::move(description.name);
    def.team = {std::move(description.team)};
    def.rewind = description.rewind;
    define(entry, std::move(def), ChangeKind::redefine);
  }
  /// Names a hitbox, such as "head".
  void part(const b2Fixture* fixture, std::string name) {
    BodyEntry& entry = entry_of(fixture->GetBody());
    entry.notes.parts[fixture] = std::move(name);
    define(entry, *frame().def_of(BodyId{entry.id}), ChangeKind::redefine);
  }

  /// Says that its move into the next frame is a jump, however short.
  void teleport(const b2Body* body) { entry_of(body).notes.jumps = true; }
  /// Call just before DestroyBody, where the newest body may be replaced within one step.
  void despawn(const b2Body* body) {
    if (BodyEntry* entry = bodies_.find(body)) entry->item = nullptr;
  }

 private:
  struct BodyNotes {
    std::uint64_t fingerprint = 0;
    b2Vec2 center{0, 0};  ///< Of mass, at the last frame.
    bool jumps = false;
    std::map<const b2Fixture*, std::string> parts;
  };
  struct JointNotes {
    JointDef settings;
  };
  using BodyEntry = box2d_detail::Roster<b2Body, BodyNotes>::Entry;

  /// A move is a teleport if it is this much longer than the body's speed explains.
  static constexpr float free_slack = 0.5F * b2_lengthUnitsPerMeter;
  /// The solver pushes a body out of an overlap, and gives it no speed for that.
  static constexpr float touching_slack = free_slack + 3 * b2_maxLinearCorrection;

  static BodyState state_of(const b2Body& body) {
    const bool asleep = !body.IsAwake() && body.GetType() != b2_staticBody;
    return {{box2d_detail::plain(body.GetPosition()), body.GetAngle()},
            box2d_detail::plain(body.GetLinearVelocity()),
            body.GetAngularVelocity(),
            asleep ? BodyState::asleep : 0};
  }

  BodyEntry& entry_of(const b2Body* body) {
    if (world_->GetBodyList() != newest_ || world_->GetBodyCount() != count_ || bodies_.find(body) == nullptr)
      adopt_bodies();
    if (BodyEntry* entry = bodies_.find(body)) return *entry;
    throw InputError("this body is not in the world that is being recorded");
  }

  void adopt_bodies() {
    newest_ = world_->GetBodyList();
    count_ = world_->GetBodyCount();
    for (std::size_t i = bodies_.update(newest_); i < bodies_.entries().size(); ++i) {
      BodyEntry& entry = bodies_.entries()[i];
      const BodyState state = state_of(*entry.item);
      BodyDef def;
      def.id = BodyId{entry.id};
      if (is_finite(state.pose))
        std::tie(def.position, def.angle) = std::pair(state.pose.position, state.pose.angle);
      define(entry, std::move(def), ChangeKind::spawn);
      builder_.frame().states.back() = state;
      entry.notes.center = entry.item->GetWorldCenter();
    }
  }

  void define(BodyEntry& entry, BodyDef def, ChangeKind kind) {
    box2d_detail::read_settings(*entry.item, def);
    def.shapes.clear();
    std::map<const b2Fixture*, std::string> parts;
    for (const b2Fixture* fixture = entry.item->GetFixtureList(); fixture != nullptr;
         fixture = fixture->GetNext()) {
      Shape& shape = def.shapes.emplace_back(box2d_detail::shape_of(*fixture));
      if (auto part = entry.notes.parts.extract(fixture))
        shape.part = parts.insert(std::move(part)).position->second;
    }
    std::ranges::reverse(def.shapes);
    entry.notes.parts = std::move(parts);
    entry.notes.fingerprint = box2d_detail::Fingerprint(*entry.item).value();
    builder_.apply(
        {kind, frame().tick, entry.id, std::make_shared<const BodyDef>(std::move(def)), nullptr, {}});
  }

  static bool has_jumped(const b2Body& body, b2Vec2 from, Vec2 old_velocity, float seconds) {
    const b2Vec2 moved = body.GetWorldCenter() - from;
    if (!(moved.LengthSquared() > free_slack * free_slack)) return false;
    const float speed = std::max(length(old_velocity), body.GetLinearVelocity().Length());
    const float unexplained = moved.Length() - 1.25F * speed * seconds;
    if (body.GetType() != b2_dynamicBody) return unexplained > free_slack;
    bool touching = false;
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
      touching = touching || edge->contact->IsTouching();
    // A joint may pull it any distance, and a bullet may be fired and stopped between two frames.
    if (body.GetJointList() != nullptr || (touching && body.IsBullet()))
      return unexplained > touching_slack + b2_maxTranslation;
    return unexplained > (touching ? touching_slack : free_slack);
  }

  void read_body(std::size_t slot, float seconds) {
    BodyEntry& entry = bodies_.entries()[slot];
    const b2Body& body = *entry.item;
    BodyNotes& notes = entry.notes;
    BodyState& state = builder_.frame().states[slot];
    if (box2d_detail::Fingerprint(body).value() != notes.fingerprint) {
      define(entry, *frame().bodies()[slot].def, ChangeKind::redefine);
      // New fixtures move the centre of mass, and that is no jump.
      notes.center =
          b2Mul(b2Transform({state.pose.position.x, state.pose.position.y}, b2Rot(state.pose.angle)),
                body.GetLocalCenter());
    }
    if (std::exchange(notes.jumps, false) || has_jumped(body, notes.center, state.velocity, seconds))
      builder_.teleport(BodyId{entry.id});
    notes.center = body.GetWorldCenter();
    state = state_of(body);
  }

  void read_joints() {
    joints_.update(world_->GetJointList());
    for (auto& [item, id, notes] : joints_.entries()) {
      const JointDef* known = frame().layout->find(JointId{id});
      if (item == nullptr) {
        if (known != nullptr) builder_.apply({ChangeKind::unjoint, frame().tick, id, nullptr, nullptr, {}});
        continue;
      }
      auto& joint = const_cast<b2Joint&>(*item);  // Some of Box2D's getters are not const.
      JointDef def = box2d_detail::settings_of(joint);
      def.id = JointId{id};
      def.bodies = {BodyId{bodies_.find(joint.GetBodyA())->id}, BodyId{bodies_.find(joint.GetBodyB())->id}};
      if (def.type == JointType::gear) {
        auto& gear = static_cast<b2GearJoint&>(joint);
        const auto* first = joints_.find(gear.GetJoint1());
        const auto* second = joints_.find(gear.GetJoint2());
        if (first != nullptr && second != nullptr) def.joints = {JointId{first->id}, JointId{second->id}};
      }
      if (known != nullptr && def == notes.settings) continue;
      notes.settings = def;
      if (!def.local_anchors) {
        def.local_anchors = {box2d_detail::plain(joint.GetBodyA()->GetLocalPoint(joint.GetAnchorA())),
                             box2d_detail::plain(joint.GetBodyB()->GetLocalPoint(joint.GetAnchorB()))};
      }
      builder_.apply(
          {ChangeKind::joint, frame().tick, id, nullptr, std::make_shared<const JointDef>(def), {}});
    }
    joints_.sweep();
  }

  void read_contacts(std::vector<Contact> contacts) {
    contacts.clear();
    for (const b2Contact* contact = world_->GetContactList(); contact != nullptr;
         contact = contact->GetNext()) {
      const b2Manifold& manifold = *contact->GetManifold();
      if (!contact->IsTouching() || manifold.pointCount == 0) continue;
      b2WorldManifold placed;
      contact->GetWorldManifold(&placed);
      const BodyId a{bodies_.find(contact->GetFixtureA()->GetBody())->id};
      const BodyId b{bodies_.find(contact->GetFixtureB()->GetBody())->id};
      if (!contact->IsEnabled()) {
        contacts.push_back({a, b, box2d_detail::plain(placed.points[0])});
        continue;
      }
      for (int i = 0; i < manifold.pointCount; ++i) {
        contacts.push_back({a, b, box2d_detail::plain(placed.points[i]), box2d_detail::plain(placed.normal),
                            manifold.points[i].normalImpulse, manifold.points[i].tangentImpulse,
                            placed.separations[i]});
      }
    }
    builder_.frame().contacts = std::move(contacts);
  }

  const b2World* world_;
  bool contacts_;
  FrameBuilder builder_;
  box2d_detail::Roster<b2Body, BodyNotes> bodies_;  ///< In the order of the frame's bodies.
  box2d_detail::Roster<b2Joint, JointNotes> joints_;
  const b2Body* newest_ = nullptr;
  int count_ = 0;
};

}  // namespace tickscope
