#include "engine/model/logged_physics.h"

#include <algorithm>

namespace tickscope {

LoggedMaterial logged_material(const BodyDef& body, const Shape& shape, const Traits& traits) {
  static const Shape usual;
  const auto if_logged = [&](float Shape::* member, bool always) {
    return always || shape.*member != usual.*member ? std::optional(shape.*member) : std::nullopt;
  };
  const bool weighed = traits.static_bodies_have_density || !body.is_static();
  return {if_logged(&Shape::density, traits.logs_materials && weighed),
          if_logged(&Shape::friction, traits.logs_materials),
          if_logged(&Shape::restitution, traits.logs_materials)};
}

LoggedMass logged_mass(const BodyDef& body, const Traits& traits) {
  if (body.kind != BodyKind::dynamic) return {};
  const auto has_density = [&](const Shape& shape) {
    return logged_material(body, shape, traits).density.has_value();
  };
  // A logger that gives one shape's density gives them all.
  const bool whole = traits.logs_materials || (!body.mass && std::ranges::any_of(body.shapes, has_density));
  if (!whole && !body.mass) return {};
  const Mass mass = mass_of(body);
  LoggedMass logged{mass.mass, std::nullopt, std::nullopt};
  if (whole || mass.center != Vec2{}) logged.center = mass.center;
  if (whole || mass.inertia != 0) logged.inertia = mass.inertia - mass.mass * dot(mass.center, mass.center);
  return logged;
}

}  // namespace tickscope
