// A Box2D world behind ids and plain values. Nothing outside this folder sees a Box2D type.
#pragma once

#include <set>

#include "engine/model/frame.h"
#include "engine/model/scene.h"
#include "engine/physics/heap.h"

class b2Body;   // NOLINT(readability-identifier-naming)
class b2Joint;  // NOLINT(readability-identifier-naming)
class b2World;  // NOLINT(readability-identifier-naming)

namespace tickscope {

/// Any method that is given a bad id or value throws InputError and changes nothing.
class World {
  /// All that lives outside the heap. The pointers are into it.
  struct Books {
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
    Books books;
    std::size_t bytes() const { return image.size() + 8 * (books.bodies.size() + books.joints.size()); }
  };

  /// Throws InputError, naming the body or joint, for a scene that Box2D cannot hold.
  explicit World(const Scene& scene);

  void step();
  /// Empty, or why Box2D could not go on. A halted world keeps its last state and ignores every change.
  const std::string& halted() const { return books_.halted; }

  LayoutRef layout() const { return books_.layout; }
  bool has(BodyId id) const { return books_.layout->find(id) != nullptr; }
  const BodyDef& def(BodyId id) const { return *books_.layout->bodies[slot_of(id)].def; }
  BodyState state(BodyId id) const { return state_at(slot_of(id)); }
  float mass(BodyId id) const;
  Vec2 gravity() const;
  /// In the layout's order.
  void read_states(std::vector<BodyState>& states) const;
  /// Sorted by their pair of bodies.
  std::vector<Contact> contacts() const;

  void spawn(const BodyDef& def);
  void despawn(BodyId id);
  /// Gives a body new shapes and settings. Its pose and velocity stay.
  void redefine(const BodyDef& def);
  void drive(JointId id, bool enabled, float speed, float most_force);

  /// With no point, these act at the centre of mass.
  void apply_impulse(BodyId id, Vec2 impulse, std::optional<Vec2> point = {});
  void apply_force(BodyId id, Vec2 force, std::optional<Vec2> point = {});
  void apply_torque(BodyId id, float torque);
  void teleport(BodyId id, const Pose& pose);
  void set_velocity(BodyId id, Vec2 velocity, float spin);
  void set_gravity(Vec2 gravity);
  void set_iterations(std::optional<int> velocity, std::optional<int> position);

  /// Takes hold of a dynamic body with a stiff spring, letting go of any other.
  void grab(BodyId id, Vec2 point);
  void drag(Vec2 target);
  void let_go();

  /// Only for the same World object, and only if `WorldHeap::captures_box2d()`.
  Snapshot snapshot() const { return {heap_.image(), books_}; }
  void restore(const Snapshot& snapshot);

 private:
  void add_joint(const JointDef& def);
  void remove_joints(const std::function<bool(const JointDef&)>& doomed);
  void remove_gears_on(BodyId id);
  std::size_t slot_of(BodyId id) const;
  BodyState state_at(std::size_t slot) const;
  Layout& edit_layout();
  bool has_overflowed(BodyId id) const { return books_.overflowed.contains(id); }
  void retire(std::size_t slot);
  void push(BodyId id, double speed_change, double spin_change, const std::function<void(b2Body&)>& apply);
  /// False if the world is halted, or halts in the calls.
  bool run(const std::function<void()>& calls);

  WorldHeap heap_;
  b2World* world_ = nullptr;  ///< In the heap, which goes all at once; it is never destroyed.
  float step_seconds_;
  Books books_;
};

}  // namespace tickscope
