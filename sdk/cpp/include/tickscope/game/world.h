// The physics world, as a game sees it: bodies and joints by their ids.
#pragma once

#include "tickscope/model/frame.h"
#include "tickscope/model/scene.h"

namespace tickscope {

/// Any method that is given a bad id or value throws InputError and changes nothing.
class World {
 public:
  World() = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  virtual ~World() = default;

  virtual LayoutRef layout() const = 0;
  virtual bool has(BodyId id) const = 0;
  virtual const BodyDef& def(BodyId id) const = 0;
  virtual BodyState state(BodyId id) const = 0;
  virtual float mass(BodyId id) const = 0;
  virtual Vec2 gravity() const = 0;
  /// Sorted by their pair of bodies.
  virtual std::vector<Contact> contacts() const = 0;

  virtual void spawn(const BodyDef& def) = 0;
  virtual void despawn(BodyId id) = 0;
  /// Gives a body new shapes and settings. Its pose and velocity stay.
  virtual void redefine(const BodyDef& def) = 0;
  virtual void drive(JointId id, bool enabled, float speed, float most_force) = 0;

  /// With no point, these act at the centre of mass.
  virtual void apply_impulse(BodyId id, Vec2 impulse, std::optional<Vec2> point = {}) = 0;
  virtual void apply_force(BodyId id, Vec2 force, std::optional<Vec2> point = {}) = 0;
  virtual void apply_torque(BodyId id, float torque) = 0;
  virtual void teleport(BodyId id, const Pose& pose) = 0;
  virtual void set_velocity(BodyId id, Vec2 velocity, float spin) = 0;
  virtual void set_gravity(Vec2 gravity) = 0;
  virtual void set_iterations(std::optional<int> velocity, std::optional<int> position) = 0;

  /// Takes hold of a dynamic body with a stiff spring, letting go of any other.
  virtual void grab(BodyId id, Vec2 point) = 0;
  virtual void drag(Vec2 target) = 0;
  virtual void let_go() = 0;
};

}  // namespace tickscope
