// Remedies that change what the bodies are made of.
#include <fmt/format.h>

#include "engine/model/mass.h"
#include "engine/sim/cure/remedy.h"

namespace tickscope::cure {
namespace {

/// Those of the glitch's group that the plan makes, and that pass the test.
std::vector<BodyId> those_of(const Case& sick, const std::function<bool(const BodyDef&)>& test) {
  std::vector<BodyId> ids;
  for (const BodyRef& body : sick.group) {
    if (sick.planned(body->id) != nullptr && test(*body)) ids.push_back(body->id);
  }
  return ids;
}

float most_restitution(const BodyDef& body) {
  float most = 0;
  for (const Shape& shape : body.shapes) most = std::max(most, shape.restitution);
  return most;
}

/// Changes what `set_body` actions give the bodies later on.
void edit_setting(ReplayPlan& plan, std::span<const BodyId> ids, const char* key,
                  const std::function<double(BodyId, double)>& edit) {
  for (auto& [tick, action] : plan.actions) {
    for (const BodyId id : ids) {
      if (action.verb == "set_body" && action.is_about(id) && action.params.has(key))
        action.params.set(key, edit(id, action.params.number(key)));
    }
  }
}

double weight_of(const BodyDef& body) { return body.kind == BodyKind::dynamic ? mass_of(body).mass : 0; }

}  // namespace

Offer restitution_threshold(const Case& sick) {
  const bool lowers = sick.glitch->kind == GlitchKind::lost_bounce;
  if (those_of(sick, most_restitution).empty()) return std::nullopt;
  // Of two shapes' thresholds, Box2D takes the lower. So one is enough to lower it, and all must be raised.
  std::vector<BodyId> ids =
      those_of(sick, [&](const BodyDef& body) { return !lowers || body.id == sick.glitch->bodies[0]; });
  float least = INFINITY;
  for (const BodyId id : ids) {
    for (const Shape& shape : sick.planned(id)->shapes) least = std::min(least, shape.restitution_threshold);
  }
  Remedy remedy{.name = "restitution_threshold",
                .label = lowers ? "A lower bounce threshold" : "A higher bounce threshold",
                .amounts = lowers ? std::vector{0.5, 0.2, 0.1, 0.0} : std::vector{0.25, 0.5, 1.0, 2.0, 4.0},
                .present = least};
  std::erase_if(remedy.amounts,
                [&](double speed) { return ids.empty() || (lowers ? speed >= least : speed <= least); });
  remedy.apply = [&sick, ids, least, lowers](ReplayPlan& plan, double speed) {
    std::vector<BodyId> changed;
    edit_bodies(plan, ids, [&](BodyDef& body) {
      const BodyDef before = body;
      for (Shape& shape : body.shapes) {
        if (lowers == (speed < shape.restitution_threshold))
          shape.restitution_threshold = static_cast<float>(speed);
      }
      if (body != before) changed.push_back(body.id);
    });
    return Edit{"the restitution threshold of " + sick.names(changed.empty() ? ids : changed),
                number(least) + " m/s", number(speed) + " m/s",
                fmt::format("fixtureDef.restitutionThreshold = {};", code(speed))};
  };
  return remedy;
}

Offer less_restitution(const Case& sick) {
  float most = 0;
  for (const BodyRef& body : sick.group) most = std::max(most, most_restitution(*body));
  Remedy remedy{.name = "restitution",
                .label = "Less restitution",
                .amounts = {1, 0.9, 0.75, 0.5, 0.25, 0},
                .present = most};
  std::erase_if(remedy.amounts, [&](double cap) { return static_cast<float>(cap) >= most; });
  if (those_of(sick, [&](const BodyDef& body) { return most_restitution(body) == most; }).empty())
    return std::nullopt;
  remedy.apply = [&sick, most](ReplayPlan& plan, double cap) {
    const std::vector<BodyId> ids =
        those_of(sick, [&](const BodyDef& body) { return most_restitution(body) > cap; });
    edit_bodies(plan, ids, [&](BodyDef& body) {
      for (Shape& shape : body.shapes)
        shape.restitution = std::min(shape.restitution, static_cast<float>(cap));
    });
    edit_setting(plan, ids, "restitution", [&](BodyId, double given) { return std::min(given, cap); });
    return Edit{"the restitution of " + sick.names(ids), number(most), number(cap),
                fmt::format("fixtureDef.restitution = {};", code(cap))};
  };
  return remedy;
}

Offer mass_ratio(const Case& sick) {
  double lightest = INFINITY;
  BodyRef heaviest;
  for (const BodyRef& body : sick.group) {
    const double mass = weight_of(*body);
    if (mass > 0 && std::ranges::count(sick.glitch->bodies, body->id) > 0)
      lightest = std::min(lightest, mass);
    if (!heaviest || mass > weight_of(*heaviest)) heaviest = body;
  }
  if (!heaviest || sick.planned(heaviest->id) == nullptr) return std::nullopt;
  const double most = weight_of(*heaviest);
  Remedy remedy{.name = "mass_ratio",
                .label = "Closer masses",
                .amounts = {1000, 300, 100, 30, 10, 3, 1},
                .present = most / lightest};
  std::erase_if(remedy.amounts, [&](double ratio) { return !(1.5 * ratio < most / lightest); });
  remedy.apply = [&sick, heaviest, lightest, most](ReplayPlan& plan, double ratio) {
    std::map<BodyId, float> shares;
    const std::vector<BodyId> ids = those_of(sick, [&](const BodyDef& body) {
      return (shares[body.id] = static_cast<float>(ratio * lightest / weight_of(body))) < 1;
    });
    edit_bodies(plan, ids, [&](BodyDef& body) {
      const float share = shares[body.id];
      for (Shape& shape : body.shapes) shape.density *= share;
      if (body.mass) body.mass = Mass{body.mass->mass * share, body.mass->center, body.mass->inertia * share};
    });
    edit_setting(plan, ids, "density", [&](BodyId id, double given) { return given * shares[id]; });
    const float share = shares[heaviest->id];
    return Edit{"the mass of " + sick.names(ids),
                fmt::format("{} kg ({} to 1)", number(most), number(most / lightest)),
                fmt::format("{} kg ({} to 1)", number(most * share), number(ratio)),
                heaviest->mass
                    ? fmt::format("massData.mass *= {0}; massData.I *= {0};", code(share))
                    : fmt::format("fixtureDef.density = {};", code(heaviest->shapes[0].density * share))};
  };
  return remedy;
}

Offer damping(const Case& sick) {
  const std::vector<BodyId> ids = those_of(sick, [&](const BodyDef& body) {
    return body.kind == BodyKind::dynamic &&
           std::ranges::any_of(sick.start.layout->joints,
                               [&](const JointRef& joint) { return joint->touches(body.id); });
  });
  if (ids.empty()) return std::nullopt;
  const double present = sick.planned(ids[0])->angular_damping;
  Remedy remedy{.name = "damping", .label = "More damping", .amounts = {0.1, 0.5, 2, 8}, .present = present};
  std::erase_if(remedy.amounts, [&](double rate) { return rate <= present; });
  remedy.apply = [&sick, ids, present](ReplayPlan& plan, double rate) {
    edit_bodies(plan, ids, [&](BodyDef& body) {
      for (float* own : {&body.linear_damping, &body.angular_damping})
        *own = std::max(*own, static_cast<float>(rate));
    });
    return Edit{"the damping of " + sick.names(ids), number(present), number(rate),
                fmt::format("bodyDef.linearDamping = bodyDef.angularDamping = {};", code(rate))};
  };
  return remedy;
}

}  // namespace tickscope::cure
