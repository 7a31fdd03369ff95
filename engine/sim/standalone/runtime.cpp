#include "engine/sim/standalone/source.h"

namespace tickscope::standalone {
namespace {

constexpr std::string_view preamble = R"(#include <box2d/box2d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <memory>
#include <set>
#include <vector>

// The C library's sine and cosine differ in their last bit between CPUs, and a long run magnifies that. Box2D
// calls these in their place, as it did in the recording. Define USE_LIBM to leave them out.
#if defined(__GLIBC__) && !defined(USE_LIBM)
extern "C" void sincosf(float angle, float* sine, float* cosine) noexcept {
  const double pi = 3.141592653589793;
  const double a = std::abs(angle) < 1e6 ? angle : std::fmod(double(angle), 2 * pi);
  if (a == 0 || std::isnan(a)) {
    *sine = float(a);
    *cosine = float(a + 1);
    return;
  }
  const long long quarters = (long long)(a * (2 / pi) + (a < 0 ? -0.5 : 0.5));
  const double x = (a - double(quarters) * 0x1.921fb544p+0) - double(quarters) * 0x1.0b4611a626331p-34;
  const double z = x * x, z2 = z * z;
  const double s = x + x * z * ((-1.0 / 6 + z * (1.0 / 120)) + z2 * ((-1.0 / 5040 + z * (1.0 / 362880)) +
                                z2 * (-1.0 / 39916800 + z * (1.0 / 6227020800))));
  const double c = 1 + z * ((-0.5 + z * (1.0 / 24)) + z2 * ((-1.0 / 720 + z * (1.0 / 40320)) +
                            z2 * ((-1.0 / 3628800 + z * (1.0 / 479001600)) + z2 * (-1.0 / 87178291200))));
  const double turns[] = {s, c, -s, -c};
  *sine = float(turns[quarters & 3]);
  *cosine = float(turns[(quarters + 1) & 3]);
}
extern "C" float sinf(float angle) noexcept { float s, c; sincosf(angle, &s, &c); return s; }
extern "C" float cosf(float angle) noexcept { float s, c; sincosf(angle, &s, &c); return c; }
#endif

b2World world({0, 0});
std::map<unsigned, b2Body*> body;
std::map<unsigned, b2Joint*> joint;
std::set<b2Body*> overflowed;
int velocity_iterations, position_iterations;
float step_seconds;

// Box2D squares speeds, so from here up its sums overflow and it would abort. Such a body is taken out.
void check_overflow(b2Body* b, double speed) {
  if (!(speed < 1e19) && overflowed.insert(b).second) b->SetEnabled(false);
}

void step() {
  for (auto [id, b] : body) {
    const b2Vec2 v = b->GetLinearVelocity();
    const b2Vec2 weight = b->GetGravityScale() * b->GetMass() * world.GetGravity();
    const float fall = b->GetMass() > 0 ? (b2Abs(weight.x) + b2Abs(weight.y)) / b->GetMass() * step_seconds : 0;
    check_overflow(b, b2Abs(v.x) + b2Abs(v.y) + b2Abs(b->GetAngularVelocity()) + fall);
  }
  world.Step(step_seconds, velocity_iterations, position_iterations);
  for (auto [id, b] : body) {
    const bool valid = b->GetPosition().IsValid() && b->GetLinearVelocity().IsValid() &&
                       b2IsValid(b->GetAngle()) && b2IsValid(b->GetAngularVelocity());
    check_overflow(b, valid ? 0 : NAN);
  }
}
)";

struct Helper {
  std::string_view name;
  std::string_view source;
};

constexpr std::array helpers{Helper{"attach(", R"(
// The density goes on last, so that Box2D never works out the mass of half a body.
void attach(b2Body* b, b2FixtureDef fixture, std::unique_ptr<b2Shape> shape, float skin = -1) {
  if (skin >= 0) shape->m_radius = skin;
  const float density = fixture.density;
  fixture.density = 0;
  fixture.shape = shape.get();
  b->CreateFixture(&fixture)->SetDensity(density);
}
)"},
                             Helper{"make_circle(", R"(
std::unique_ptr<b2Shape> make_circle(float radius, b2Vec2 center) {
  auto shape = std::make_unique<b2CircleShape>();
  shape->m_radius = radius;
  shape->m_p = center;
  return shape;
}
)"},
                             Helper{"make_box(", R"(
std::unique_ptr<b2Shape> make_box(float half_width, float half_height, b2Vec2 center, float angle) {
  auto shape = std::make_unique<b2PolygonShape>();
  shape->SetAsBox(half_width, half_height);
  if (center != b2Vec2(0, 0) || angle != 0) shape->SetAsBox(half_width, half_height, center, angle);
  return shape;
}
)"},
                             Helper{"make_polygon(", R"(
std::unique_ptr<b2Shape> make_polygon(std::vector<b2Vec2> points) {
  auto shape = std::make_unique<b2PolygonShape>();
  shape->Set(points.data(), int(points.size()));
  return shape;
}
)"},
                             Helper{"make_edge(", R"(
std::unique_ptr<b2Shape> make_edge(b2Vec2 before, b2Vec2 from, b2Vec2 to, b2Vec2 after, bool one_sided) {
  auto shape = std::make_unique<b2EdgeShape>();
  shape->SetOneSided(before, from, to, after);
  if (!one_sided) shape->SetTwoSided(from, to);
  return shape;
}
)"},
                             Helper{"make_chain(", R"(
std::unique_ptr<b2Shape> make_chain(std::vector<b2Vec2> points, b2Vec2 before, b2Vec2 after) {
  auto shape = std::make_unique<b2ChainShape>();
  shape->CreateChain(points.data(), int(points.size()), before, after);
  return shape;
}
)"},
                             Helper{"make_loop(", R"(
std::unique_ptr<b2Shape> make_loop(std::vector<b2Vec2> points) {
  auto shape = std::make_unique<b2ChainShape>();
  shape->CreateLoop(points.data(), int(points.size()));
  return shape;
}
)"},
                             Helper{"wake_neighbours(", R"(
void wake_neighbours(b2Body* b) {
  for (b2ContactEdge* edge = b->GetContactList(); edge; edge = edge->next) edge->other->SetAwake(true);
}
)"},
                             Helper{"strip_fixtures(", R"(
void strip_fixtures(b2Body* b) {
  for (b2Fixture* old = b->GetFixtureList(); old; old = old->GetNext()) old->SetDensity(0);
  while (b2Fixture* old = b->GetFixtureList()) b->DestroyFixture(old);
  b->ResetMassData();
}
)"},
                             Helper{"check_push(", R"(
void check_push(b2Body* b, double impulse, double angular_impulse) {
  const double inertia = b->GetInertia() - b->GetMass() * b->GetLocalCenter().LengthSquared();
  check_overflow(b, impulse / b->GetMass() + (inertia > 0 ? angular_impulse / inertia : 0));
}
)"},
                             Helper{"take_hold(", R"(
b2MouseJoint* grip;

void take_hold(b2Body* b, b2Vec2 point) {
  static const b2BodyDef hand_def;
  static b2Body* const hand = world.CreateBody(&hand_def);
  b2MouseJointDef def;
  def.bodyA = hand;
  def.bodyB = b;
  def.target = point;
  def.maxForce = 1000 * b->GetMass();
  b2LinearStiffness(def.stiffness, def.damping, 5, 0.7f, hand, b);
  grip = static_cast<b2MouseJoint*>(world.CreateJoint(&def));
  b->SetAwake(true);
}
)"}};

}  // namespace

std::string runtime_for(const std::string& code) {
  std::string text(preamble);
  for (const Helper& helper : helpers) {
    if (code.find(helper.name) != std::string::npos) text += helper.source;
  }
  return text;
}

}  // namespace tickscope::standalone
