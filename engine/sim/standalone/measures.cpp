// Each kind of glitch, measured on a live Box2D world. `a` is the glitch's first body and `b` its second.
#include <fmt/core.h>

#include "engine/sim/standalone/source.h"

namespace tickscope::standalone {
namespace {

struct Measure {
  std::string_view unit;
  std::string_view source;
};

/// In the order of GlitchKind.
constexpr std::array measures{
    Measure{"m/s through the other body",
            R"(  static std::vector<std::array<b2Transform, 2>> poses;
  poses.push_back({a->GetTransform(), b->GetTransform()});
  if (poses.size() < 2) return 0;
  // How fast the middle of one body's shape went in, if its way lies through the other body and out again.
  const auto passage = [](b2Body* mover, int m, b2Body* wall, int w) {
    float speed = 0;
    for (b2Fixture* own = mover->GetFixtureList(); own; own = own->GetNext()) {
      b2MassData shape;
      own->GetShape()->ComputeMass(&shape, 1);
      for (b2Fixture* other = wall->GetFixtureList(); other; other = other->GetNext()) {
        // Where it was at a tick, carried with the wall to the present. A circle's turning carries nothing.
        const auto at = [&](std::size_t tick) {
          const b2Vec2 point = b2Mul(poses[tick][m], shape.center);
          if (other->GetType() != b2Shape::e_circle) return wall->GetWorldPoint(b2MulT(poses[tick][w], point));
          const b2Vec2 middle = static_cast<b2CircleShape*>(other->GetShape())->m_p;
          return point - b2Mul(poses[tick][w], middle) + wall->GetWorldPoint(middle);
        };
        const b2Vec2 then = at(0), now = at(poses.size() - 1);
        if (own->IsSensor() || other->IsSensor() || other->TestPoint(now) || b2Distance(then, now) < 1e-4f) continue;
        b2RayCastOutput hit;
        for (int child = 0; child < other->GetShape()->GetChildCount(); ++child) {
          if (other->RayCast(&hit, {then, now, 1}, child)) speed = std::max(speed, b2Distance(then, at(1)) / step_seconds);
        }
      }
    }
    return speed;
  };
  return std::max(passage(a, 0, b, 1), passage(b, 1, a, 0));
)"},
    Measure{"m/s of jolt", R"(  static b2Vec2 last = a->GetLinearVelocity();
  const b2Vec2 before = last;
  last = a->GetLinearVelocity();
  // A flat surface can only hold a body up and rub it.
  float friction = 0;
  for (b2ContactEdge* edge = a->GetContactList(); edge; edge = edge->next) friction = std::max(friction, edge->contact->GetFriction());
  const b2Vec2 along = b2Cross(1, normal), forward = b2Dot(along, before) > 0 ? along : -along;
  const b2Vec2 change = last - before - step_seconds * a->GetGravityScale() * world.GetGravity();
  const float lost = -b2Dot(change, forward) - friction * b2Abs(b2Dot(change, normal)) -
                     b2Dot(forward, before) * std::min(1.0f, a->GetLinearDamping() * step_seconds);
  return std::max(lost, b2Abs(b2Dot(before, normal)) < 0.05f ? b2Dot(last, normal) : 0);
)"},
    Measure{"m of overlap", R"(  float depth = 0;
  for (b2ContactEdge* edge = a->GetContactList(); edge; edge = edge->next) {
    if (edge->other != b) continue;
    b2WorldManifold points;
    edge->contact->GetWorldManifold(&points);
    float skins = 0;
    for (const b2Fixture* fixture : {edge->contact->GetFixtureA(), edge->contact->GetFixtureB()})
      skins += fixture->GetType() == b2Shape::e_circle ? 0 : fixture->GetShape()->m_radius;
    for (int i = 0; i < edge->contact->GetManifold()->pointCount; ++i) depth = std::max(depth, -points.separations[i] - skins);
  }
  return depth;
)"},
    Measure{"m/s reached in one tick", R"(  static std::map<unsigned, float> last;
  float reached = 0;
  for (unsigned id : subjects) {
    if (!body.count(id)) continue;
    const float speed = body[id]->GetLinearVelocity().Length();
    if (last.count(id) && speed - last[id] > std::min(enough / 2, 20.0)) reached = std::max(reached, speed);
    last[id] = speed;
  }
  return reached;
)"},
    Measure{"times its kinetic energy gained", R"(  double kinetic = 0, potential = 0;
  for (unsigned id : subjects) {
    if (!body.count(id)) continue;
    const b2Body* one = body[id];
    const double inertia = one->GetInertia() - one->GetMass() * one->GetLocalCenter().LengthSquared();
    const double spin = one->GetAngularVelocity();
    kinetic += (one->GetMass() * one->GetLinearVelocity().LengthSquared() + inertia * spin * spin) / 2;
    potential -= one->GetMass() * one->GetGravityScale() * b2Dot(world.GetGravity(), one->GetWorldCenter());
  }
  static double lowest = kinetic + potential, kinetic_then = kinetic;
  if (kinetic + potential < lowest) {
    lowest = kinetic + potential;
    kinetic_then = std::max(kinetic_then, kinetic);
  }
  return (kinetic + potential - lowest) / std::max(kinetic_then, 0.5 * a->GetMass());
)"},
    Measure{
        "reversals",
        R"(  static b2Vec3 last(a->GetWorldCenter().x, a->GetWorldCenter().y, a->GetAngle()), last_move(0, 0, 0);
  static int reversals = 0;
  const b2Vec3 now(a->GetWorldCenter().x, a->GetWorldCenter().y, a->GetAngle());
  const b2Vec3 move = now - last;
  last = now;
  if (b2Dot(move, move) < 1e-6f) return reversals;
  reversals += b2Dot(move, last_move) < 0;
  last_move = move;
  return reversals;
)"},
    Measure{"m between a joint's ends", R"(  float worst = 0;
  for (auto [id, j] : joint) {
    const auto is_subject = [](b2Body* one) {
      return std::any_of(subjects.begin(), subjects.end(), [&](unsigned n) { return body.count(n) && body[n] == one; });
    };
    if (!is_subject(j->GetBodyA()) || !is_subject(j->GetBodyB())) continue;
    const b2Vec2 gap = j->GetAnchorB() - j->GetAnchorA();
    const auto off_track = [&](auto* slider) {
      b2Vec2 axis = j->GetBodyA()->GetWorldVector(slider->GetLocalAxisA());
      axis.Normalize();
      const float along = b2Dot(axis, gap);
      const float allowed = b2Clamp(along, slider->GetLowerLimit(), slider->GetUpperLimit());
      return b2Vec2(slider->IsLimitEnabled() ? along - allowed : 0, b2Cross(axis, gap)).Length();
    };
    float error = 0;
    if (j->GetType() == e_revoluteJoint || j->GetType() == e_weldJoint) error = gap.Length();
    if (j->GetType() == e_prismaticJoint) error = off_track(static_cast<b2PrismaticJoint*>(j));
    if (j->GetType() == e_wheelJoint) error = off_track(static_cast<b2WheelJoint*>(j));
    if (j->GetType() == e_distanceJoint) {
      const auto* rod = static_cast<b2DistanceJoint*>(j);
      const auto inverse = [](b2Body* end) { return end->GetMass() > 0 ? 1 / end->GetMass() : 0; };
      const float hz = b2Sqrt(rod->GetStiffness() * (inverse(j->GetBodyA()) + inverse(j->GetBodyB()))) / (2 * b2_pi);
      const float allowed = b2Clamp(gap.Length(), rod->GetMinLength(), rod->GetMaxLength());
      error = b2Abs(gap.Length() - (hz > 14.99f ? rod->GetLength() : allowed));  // So stiff a spring is a rod.
    }
    if (j->GetType() == e_pulleyJoint) {
      const auto* rope = static_cast<b2PulleyJoint*>(j);
      error = b2Abs(rope->GetCurrentLengthA() - rope->GetLengthA() +
                    rope->GetRatio() * (rope->GetCurrentLengthB() - rope->GetLengthB()));
    }
    worst = std::max(worst, error);
  }
  return worst;
)"},
    Measure{"m/s, or rad/s, before it was cut", R"(  static b2Vec2 last(0, 0);
  const b2Vec2 before = last, limit(b2_maxTranslation / step_seconds, b2_maxRotation / step_seconds);
  last.Set(a->GetLinearVelocity().Length(), b2Abs(a->GetAngularVelocity()));
  if (b2Abs(last.x / limit.x - 1) < 1e-5f) return std::max(before.x, limit.x);
  return b2Abs(last.y / limit.y - 1) < 1e-5f ? std::max(before.y, limit.y) : 0;
)"},
    Measure{"m beyond the scenery", R"(  b2AABB all{{b2_maxFloat, b2_maxFloat}, {-b2_maxFloat, -b2_maxFloat}};
  for (auto [id, other] : body) {
    if (other->GetType() == b2_dynamicBody) continue;
    for (b2Fixture* fixture = other->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
      for (int child = 0; child < fixture->GetShape()->GetChildCount(); ++child) {
        b2AABB box;
        fixture->GetShape()->ComputeAABB(&box, other->GetTransform(), child);
        all.Combine(box);
      }
    }
  }
  const b2Vec2 center = a->GetWorldCenter();
  return all.IsValid() ? b2Distance(center, b2Clamp(center, all.lowerBound, all.upperBound)) : 0;
)"},
    Measure{"overflow", "  return double(overflowed.count(a));\n"},
    Measure{"m/s of bounce lost", R"(  static std::array<b2Vec2, 2> velocities;
  static std::array<float, 2> spins;
  static int ticks = 0;
  float lost = 0;
  for (b2ContactEdge* edge = a->GetContactList(); edge && ticks > 0; edge = edge->next) {
    if (edge->other != b || !edge->contact->IsTouching()) continue;
    b2WorldManifold touch;
    edge->contact->GetWorldManifold(&touch);
    const b2Vec2 point = touch.points[0];
    const b2Vec2 before = velocities[0] + b2Cross(spins[0], point - a->GetWorldCenter()) - velocities[1] -
                          b2Cross(spins[1], point - b->GetWorldCenter());
    const b2Vec2 after = a->GetLinearVelocityFromWorldPoint(point) - b->GetLinearVelocityFromWorldPoint(point);
    const float owed = edge->contact->GetRestitution() * b2Abs(b2Dot(before, touch.normal));
    lost = std::max(lost, owed - b2Abs(b2Dot(after, touch.normal)));
  }
  ++ticks;
  velocities = {a->GetLinearVelocity(), b->GetLinearVelocity()};
  spins = {a->GetAngularVelocity(), b->GetAngularVelocity()};
  return lost;
)"}};
static_assert(measures.size() == names_of(GlitchKind{}).size());

/// What the measure must reach. It is cruder than the detector's, so half of the recorded size will do.
double enough(const Glitch& glitch) {
  switch (glitch.kind) {
    case GlitchKind::tunnelling: return glitch.size / 100;
    case GlitchKind::jitter: return 8;
    case GlitchKind::speed_clamp:
    case GlitchKind::non_finite: return 1;

    case GlitchKind::energy_gain: return std::min(glitch.size, GlitchThresholds{}.energy_share) / 2;
    default: return glitch.size / 2;
  }
}

}  // namespace

std::string measure_source(const Glitch& glitch) {
  const Measure& measure = measures[static_cast<std::size_t>(glitch.kind)];
  std::string ids;
  for (const BodyId id : glitch.lead_bodies()) ids += fmt::format("{}{}", ids.empty() ? "" : ", ", id);
  const std::string normal =
      glitch.kind == GlitchKind::ghost_collision
          ? fmt::format("const b2Vec2 normal = {};  // Of the surface.\n", literal(glitch.normal))
          : "";
  return fmt::format(
      "const std::vector<unsigned> subjects{{{}}};\nconst char* const unit = \"{}\";\nconst double enough = "
      "{:.4g};\n{}\n"
      "double measure([[maybe_unused]] b2Body* a, [[maybe_unused]] b2Body* b) {{\n{}}}\n",
      ids, measure.unit, enough(glitch), normal, measure.source);
}

}  // namespace tickscope::standalone
