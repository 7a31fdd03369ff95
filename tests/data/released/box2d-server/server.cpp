// A plain Box2D server that judges its shots with Tickscope's lag compensation and logs them with its
// recorder.
//
//   box2d_server match.tickrec [--half-rtt]
//
// Red stands still and fires at blue, who runs up and down among crates. Red's client is a few lines here: it
// sees blue where blue was a round trip and an interpolation delay ago.
#include <box2d/box2d.h>
#include <tickscope/box2d.h>
#include <tickscope/lagcomp.h>

#include <cstdio>
#include <deque>

namespace {

constexpr int tick_hz = 60;
constexpr int rtt_ticks = 9;
constexpr int interp_ticks = 6;
constexpr double tick_ms = 1000.0 / tick_hz;

b2Body* add_box(b2World& world, b2BodyType type, b2Vec2 position, b2Vec2 half_size) {
  b2BodyDef def;
  def.type = type;
  def.position = position;
  def.linearDamping = 2;
  b2PolygonShape box;
  box.SetAsBox(half_size.x, half_size.y);
  b2Body* body = world.CreateBody(&def);
  body->CreateFixture(&box, 1);
  return body;
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace tickscope;
  if (argc < 2) throw std::runtime_error("Usage: box2d_server OUT.tickrec [--half-rtt]");
  Policy policy;
  policy.time =
      argc > 2 && std::string_view(argv[2]) == "--half-rtt" ? TimeSource::half_rtt : TimeSource::view;

  b2World world({0, 0});
  b2Body* red = add_box(world, b2_dynamicBody, {0, 0}, {0.3F, 0.3F});
  b2Body* blue = add_box(world, b2_dynamicBody, {10, -4}, {0.3F, 0.3F});
  blue->SetFixedRotation(true);
  add_box(world, b2_staticBody, {13, 0}, {0.2F, 8});
  for (const float y : {-1.0F, 2.0F}) add_box(world, b2_dynamicBody, {10.6F, y}, {0.4F, 0.4F});

  Box2dRecorder recorder(world, argv[1], {.tick_hz = tick_hz, .policy = policy});
  recorder.describe(red, {.name = "Red", .team = "red"});
  recorder.describe(blue, {.name = "Blue", .team = "blue"});
  History history(policy);
  history.push(recorder.frame());

  std::deque<b2Vec2> trail{blue->GetPosition()};
  int shots = 0;
  int hits = 0;
  for (int tick = 1; tick <= 20 * tick_hz; ++tick) {
    const float run = (tick / 80) % 2 == 0 ? 6 : -6;
    if (tick % 80 == 0)
      recorder.input(Action{"run"}.with("body", recorder.id(blue)).with("speed", double{run}));
    blue->SetLinearVelocity({0, run});
    world.Step(1.0F / tick_hz, 8, 3);
    history.push(recorder.step());

    trail.push_back(blue->GetPosition());
    if (trail.size() <= rtt_ticks + interp_ticks) continue;
    const b2Vec2 seen = trail.front();
    trail.pop_front();
    if (tick % 25 != 0) continue;

    Shot shot{.shooter = recorder.id(red),
              .origin = {0, 0},
              .direction = {seen.x, seen.y},
              .range = 50,
              .rtt_ms = rtt_ticks * tick_ms,
              .interp_ms = interp_ticks * tick_ms,
              .view_ms = (tick - rtt_ticks - interp_ticks) * tick_ms,
              .client = ShotSide{.hit = recorder.id(blue)}};
    const Judgement judgement = history.judge(shot);
    shot.server = judgement.server_side();
    recorder.shot(shot);
    ++shots;
    hits += judgement.hit && judgement.hit->body == recorder.id(blue) ? 1 : 0;
    recorder.value("hits", hits);
  }
  std::printf("%d of %d shots hit.\n", hits, shots);
  return recorder.close() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
