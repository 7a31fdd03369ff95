// A Box2D world behind ids and plain values. Nothing outside this folder sees a Box2D type.
#pragma once

#include <set>

#include "engine/sim/physics/heap.h"
#include "tickscope/game/world.h"

class b2Body;   // NOLINT(readability-identifier-naming)
class b2Joint;  // NOLINT(readability-identifier-naming)
class b2World;  // NOLINT(readability-identifier-naming)

namespace tickscope {

class Box2dWorld final : public World {
  /// All that lives outside the heap. The pointers are into it.
  struct BodyTable {
    std::shared_ptr<Layout> layout = std::make_shared<Layout>();
    std::vector<b2Body*> bodies;  ///< In the layout's order, like `joints`.
    std::vector<b2Joint*> joints;
    std::set<BodyId> overflowed;
    b2Body* hand = nullptr;
    b2Joint* grip = nullptr;
    int velocity_iterations = 0;
    int position_iterations = 0;
    Tick next_tick{};
    std::string halted;
    std::vector<BodyState> states_at_halt;
  };

 public:
  struct Snapshot {
    std::vector<std::byte> image;
    BodyTable table;
    std::size_t bytes() const { return image.size() + 8 * (table.bodies.size() + table.joints.size()); }
  };

  /// Throws InputError, naming the body or joint, for a scene that Box2D cannot hold.
  explicit Box2dWorld(const Scene& scene);

  void step();
  /// Empty, or why Box2D could not go on. A halted world keeps its last state and ignores every change.
  const std::string& halted() const { return table_.halted; }

  LayoutRef layout() const override { return table_.layout; }
  bool has(BodyId id) const override { return table_.layout->find(id) != nullptr; }
  const BodyDef& def(BodyId id) const override { return *table_.layout->bodies[slot_of(id)].def; }
  BodyState state(BodyId id) const override { return state_at(slot_of(id)); }
  float mass(BodyId id) const override;
  Vec2 gravity() const override;
  /// In the layout's order.
  void read_states(std::vector<BodyState>& states) const;
  std::vector<Contact> contacts() const override;

  void spawn(const BodyDef& def) override;
  void despawn(BodyId id) override;
  void redefine(const BodyDef& def) override;
  void drive(JointId id, bool enabled, float speed, float most_force) override;

  void apply_impulse(BodyId id, Vec2 impulse, std::optional<Vec2> point = {}) override;
  void apply_force(BodyId id, Vec2 force, std::optional<Vec2> point = {}) override;
  void apply_torque(BodyId id, float torque) override;
  void teleport(BodyId id, const Pose& pose) override;
  void set_velocity(BodyId id, Vec2 velocity, float spin) override;
  void set_gravity(Vec2 gravity) override;
  void set_iterations(std::optional<int> velocity, std::optional<int> position) override;

  void grab(BodyId id, Vec2 point) override;
  void drag(Vec2 target) override;
  void let_go() override;

  /// Only for the same Box2dWorld object, and only if `WorldHeap::captures_box2d()`.
  Snapshot snapshot() const { return {heap_.image(), table_}; }
  void restore(const Snapshot& snapshot);

 private:
  void add_joint(const JointDef& def);
  void remove_joints(const std::function<bool(const JointDef&)>& doomed);
  void remove_gears_on(BodyId id);
  std::size_t slot_of(BodyId id) const;
  BodyState state_at(std::size_t slot) const;
  Layout& edit_layout();
  bool has_overflowed(BodyId id) const { return table_.overflowed.contains(id); }
  void retire(std::size_t slot);
  void push(BodyId id, double speed_change, double spin_change, const std::function<void(b2Body&)>& apply);
  /// False if the world is halted, or halts in the calls.
  bool run(const std::function<void()>& calls);

  WorldHeap heap_;
  b2World* world_ = nullptr;  ///< In the heap, which goes all at once; it is never destroyed.
  float step_seconds_;
  BodyTable table_;
};

}  // namespace tickscope
