// Reads a game's own Box2D 2.4.1 world into frames. It changes nothing in the world, and needs only
// `tickscope::lagcomp`.
#pragma once

#include <functional>
#include <map>
#include <utility>

#include "tickscope/box2d/definitions.h"
#include "tickscope/box2d/jump_test.h"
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
  explicit Box2dFrames(const b2World& world, double time_ms = 0, bool contacts = false,
                       double units_per_meter = 1)
      : Box2dFrames(world, time_ms, contacts, box2d_detail::JumpTest(units_per_meter), {}) {}

  /// Call after each step of the world. It makes the next frame.
  const Frame& step(double time_ms) {
    const auto seconds = static_cast<float>((time_ms - frame().time_ms) / 1000);
    std::vector<Contact> contacts = std::move(builder_.frame().contacts);
    builder_.begin(frame().tick + 1, time_ms);
    adopt_bodies();
    settle_bodies();
    for (BodyEntry& entry : bodies_.entries()) read_body(entry, seconds);
    read_joints();
    if (contacts_) read_contacts(std::move(contacts));
    return frame();
  }

  const Frame& frame() const { return builder_.frame(); }

  /// Ids count from 1 in order of creation. A body made since the last step joins the present frame.
  BodyId id(const b2Body* body) { return entry_of(body).notes.id; }

  void name(const b2Body* body, std::string name) {
    BodyEntry& entry = entry_of(body);
    BodyDef def = *entry.notes.def;
    def.name = std::move(name);
    define(entry, std::move(def));
  }
  void describe(const b2Body* body, BodyDescription description) {
    BodyEntry& entry = entry_of(body);
    BodyDef def = *entry.notes.def;
    def.name = std::move(description.name);
    def.team = {std::move(description.team)};
    def.rewind = description.rewind;
    define(entry, std::move(def));
  }
  /// Names a hitbox, such as "head".
  void part(const b2Fixture* fixture, std::string name) {
    BodyEntry& entry = entry_of(fixture->GetBody());
    entry.notes.parts[fixture] = std::move(name);
    define(entry, *entry.notes.def);
  }

  /// Says that its move into the next frame is a jump, however short.
  void teleport(const b2Body* body) { entry_of(body).notes.jumps = true; }
  /// Call just before DestroyBody, where the newest body may be replaced within one step.
  void despawn(const b2Body* body) {
    if (BodyEntry* entry = bodies_.find(body)) entry->item = nullptr;
  }

 private:
  friend class Box2dRecorder;

  struct BodyNotes {
    std::uint64_t fingerprint = 0;
    b2Vec2 center{0, 0};  ///< Of mass, at the last frame.
    BodyId id{};
    std::uint32_t slot = 0;  ///< Among the frame's bodies, when it was last read.
    bool jumps = false;
    bool spawned = false;  ///< One that takes over another's id waits for the frame in which that despawns.
    BodyRef def;
    std::map<const b2Fixture*, std::string> parts;
  };
  struct JointNotes {
    JointDef settings;
  };
  using BodyEntry = box2d_detail::Roster<b2Body, BodyNotes>::Entry;
  /// Takes a body and its number in order of creation. `taken` says that another has the id that it gave.
  using IdSource = std::function<BodyId(const b2Body&, std::uint32_t number, bool taken)>;

  Box2dFrames(const b2World& world, double time_ms, bool contacts, box2d_detail::JumpTest jumps, IdSource ids)
      : world_(&world), contacts_(contacts), jumps_(jumps), ids_(std::move(ids)) {
    builder_.begin(Tick{0}, time_ms);
    adopt_bodies();
    settle_bodies();
    read_joints();
  }

  /// Reads a world that has gone back to this tick. The game may have made any of its bodies anew.
  const Frame& go_back(Tick tick, double time_ms, const b2World* new_world) {
    const LayoutRef before = frame().layout;
    if (new_world != nullptr) {
      world_ = new_world;
      bodies_ = {};
      joints_ = {};
    }
    adopt_bodies();
    bodies_.sweep();
    builder_ = {};
    builder_.begin(tick, time_ms);
    for (BodyEntry& entry : bodies_.entries()) {
      BodyDef def = *entry.notes.def;
      def.id = id_of(entry, false);
      if (const LayoutBody* known = before->find(def.id); known != nullptr && known->def != entry.notes.def)
        inherit(entry, def, *known->def);
      entry.notes.spawned = entry.notes.jumps = false;
      define(entry, std::move(def));
    }
    settle_bodies();
    read_joints();
    return frame();
  }

  /// Gives a body that was made anew the names of the one that it replaces.
  static void inherit(BodyEntry& entry, BodyDef& def, const BodyDef& known) {
    if (!known.name.empty()) def.name = known.name;
    if (!known.team.name.empty()) def.team = known.team;
    def.rewind = def.rewind && known.rewind;
    auto shape = known.shapes.rbegin();
    for (const b2Fixture* fixture = entry.item->GetFixtureList();
         fixture != nullptr && shape != known.shapes.rend(); fixture = fixture->GetNext(), ++shape) {
      if (!shape->part.empty()) entry.notes.parts[fixture] = shape->part;
    }
  }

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

  BodyId id_of(const BodyEntry& entry, bool taken) const {
    return ids_ ? ids_(*entry.item, entry.id, taken) : BodyId{entry.id};
  }

  void adopt_bodies() {
    newest_ = world_->GetBodyList();
    count_ = world_->GetBodyCount();
    for (std::size_t i = bodies_.update(newest_); i < bodies_.entries().size(); ++i) {
      BodyEntry& entry = bodies_.entries()[i];
      const Pose pose = state_of(*entry.item).pose;
      BodyDef def;
      def.id = id_of(entry, false);
      if (is_finite(pose)) std::tie(def.position, def.angle) = std::pair(pose.position, pose.angle);
      define(entry, std::move(def));
      if (frame().def_of(entry.notes.id) == nullptr) spawn(entry);
    }
  }

  void spawn(BodyEntry& entry) {
    BodyNotes& notes = entry.notes;
    builder_.apply({ChangeKind::spawn, frame().tick, raw(notes.id), notes.def, nullptr, {}});
    builder_.state(notes.id) = state_of(*entry.item);
    notes.center = entry.item->GetWorldCenter();
    notes.spawned = true;
  }

  /// Despawns the bodies that have gone, and spawns those that waited for their ids.
  void settle_bodies() {
    bool waiting = false;
    for (const BodyEntry& entry : bodies_.entries()) {
      if (entry.item == nullptr && entry.notes.spawned) builder_.despawn(entry.notes.id);
      waiting = waiting || !entry.notes.spawned;
    }
    bodies_.sweep();
    if (!waiting) return;
    for (BodyEntry& entry : bodies_.entries()) {
      if (entry.notes.spawned) continue;
      if (frame().def_of(entry.notes.id) != nullptr) {
        BodyDef def = *entry.notes.def;
        def.id = id_of(entry, true);
        define(entry, std::move(def));
      }
      spawn(entry);
    }
  }

  void define(BodyEntry& entry, BodyDef def) {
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
    entry.notes.id = def.id;
    const BodyRef& made = entry.notes.def = std::make_shared<const BodyDef>(std::move(def));
    if (entry.notes.spawned)
      builder_.apply({ChangeKind::redefine, frame().tick, raw(made->id), made, nullptr, {}});
  }

  void read_body(BodyEntry& entry, float seconds) {
    const b2Body& body = *entry.item;
    BodyNotes& notes = entry.notes;
    if (notes.slot >= frame().states.size() || frame().bodies()[notes.slot].id != notes.id)
      notes.slot = static_cast<std::uint32_t>(frame().layout->body_slot(notes.id));
    BodyState& state = builder_.frame().states[notes.slot];
    if (box2d_detail::Fingerprint(body).value() != notes.fingerprint) {
      define(entry, *notes.def);
      // New fixtures move the centre of mass, and that is no jump.
      notes.center =
          b2Mul(b2Transform({state.pose.position.x, state.pose.position.y}, b2Rot(state.pose.angle)),
                body.GetLocalCenter());
    }
    if (std::exchange(notes.jumps, false) || jumps_.has_jumped(body, notes.center, state.velocity, seconds))
      builder_.teleport(notes.id);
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
      def.bodies = {bodies_.find(joint.GetBodyA())->notes.id, bodies_.find(joint.GetBodyB())->notes.id};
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
      const BodyId a = bodies_.find(contact->GetFixtureA()->GetBody())->notes.id;
      const BodyId b = bodies_.find(contact->GetFixtureB()->GetBody())->notes.id;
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
  box2d_detail::JumpTest jumps_;
  IdSource ids_;
  FrameBuilder builder_;
  box2d_detail::Roster<b2Body, BodyNotes> bodies_;
  box2d_detail::Roster<b2Joint, JointNotes> joints_;
  const b2Body* newest_ = nullptr;
  int count_ = 0;
};

}  // namespace tickscope
