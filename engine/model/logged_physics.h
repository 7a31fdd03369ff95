// Tells the masses and materials that a game logged from the defaults that stand in for those it did not.
#pragma once

#include "engine/model/mass.h"
#include "engine/model/traits.h"

namespace tickscope {

// A file leaves out what equals the default. So from a game's own logger, such a value counts as not logged.

struct LoggedMaterial {
  std::optional<float> density, friction, restitution;
};
LoggedMaterial logged_material(const BodyDef& body, const Shape& shape, const Traits& traits);

struct LoggedMass {
  std::optional<float> mass;
  std::optional<Vec2> center;
  std::optional<float> inertia;  ///< About the centre.
};
/// All empty unless the body is dynamic.
LoggedMass logged_mass(const BodyDef& body, const Traits& traits);

}  // namespace tickscope
