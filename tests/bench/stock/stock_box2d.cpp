// The benchmarks that need Box2D as a game has it. The debugger replaces Box2D's allocator and trigonometry,
// so they are a program of their own.
#include <tickscope/box2d.h>

#include "tests/bench/measure.h"
#include "tests/bench/targets.h"
#include "tests/support/plain_box2d.h"

namespace tickscope::bench {
namespace {

constexpr int boxes = 1000;

void step(b2World& world) { world.Step(1.0F / 60, 8, 3); }

/// Prints the seconds that the steps took.
void bare_steps(int ticks) {
  const auto world = test::plain_world(tumbler_scene(boxes));
  std::printf("%.9g\n", seconds_of([&] {
                for (int i = 0; i < ticks; ++i) step(*world);
              }));
}

/// Prints the seconds of a bare world, and of its twin with a recorder. They take turns, so that both meet
/// the same noise, and a step that the recorder has made slower counts against it. Where noise makes that
/// look cheaper than the recorder's own calls, those count.
void recorded_steps(const std::string& path, bool contacts) {
  constexpr int turns = 60;
  constexpr int ticks_a_turn = 20;
  const auto bare = test::plain_world(tumbler_scene(boxes));
  const auto watched = test::plain_world(tumbler_scene(boxes));
  Box2dRecorder recorder(*watched, path, {.contacts = contacts});
  std::vector<double> ratios;
  double bare_seconds = 0;
  double own_seconds = 0;
  for (int turn = 0; turn < turns; ++turn) {
    const double without = seconds_of([&] {
      for (int i = 0; i < ticks_a_turn; ++i) step(*bare);
    });
    const double with = seconds_of([&] {
      for (int i = 0; i < ticks_a_turn; ++i) {
        step(*watched);
        own_seconds += seconds_of([&] { recorder.step(); }) / (turns * ticks_a_turn);
      }
    });
    bare_seconds += without / (turns * ticks_a_turn);
    ratios.push_back(with / without);
  }
  if (!recorder.close()) throw std::runtime_error(recorder.error());
  std::printf("%.9g %.9g\n", bare_seconds,
              std::max(bare_seconds * median(ratios), bare_seconds + own_seconds));
}

class Nearest final : public b2RayCastCallback {
 public:
  float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                      float fraction) override {
    hit = fixture;
    return fraction;
  }
  b2Fixture* hit = nullptr;
};

/// Prints the seconds of one tick of the usual recipe: keep the poses, and for each shot set every body back,
/// cast, and restore.
void recipe(int count) {
  constexpr int kept = 60;
  Targets targets(count);
  Scene scene{.gravity = {}};
  for (int i = 0; i < count; ++i)
    scene.bodies.push_back({.kind = BodyKind::kinematic, .shapes = {Shape::box({1, 1})}});
  const auto world = test::plain_world(scene);
  std::vector<b2Body*> bodies;
  for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) bodies.push_back(body);
  const auto put = [](b2Body* body, const Pose& pose) {
    body->SetTransform({pose.position.x, pose.position.y}, pose.angle);
  };
  std::vector<std::vector<Pose>> history(kept, std::vector<Pose>(count));
  std::vector<double> samples;
  for (int tick = 0; tick < 4 * kept; ++tick) {
    const std::vector<BodyState>& states = targets.step();
    for (int i = 0; i < count; ++i) put(bodies[i], states[i].pose);
    step(*world);
    std::vector<Shot> shots(tick < kept ? 0 : shots_a_tick);
    for (Shot& shot : shots) shot = targets.shot();
    const double seconds = seconds_of([&] {
      std::vector<Pose>& now = history[tick % kept];
      for (int i = 0; i < count; ++i)
        now[i] = {box2d_detail::plain(bodies[i]->GetPosition()), bodies[i]->GetAngle()};
      for (const Shot& shot : shots) {
        const double then = tick - shot.rtt_ms / tick_ms;
        const auto before = static_cast<int>(then);
        const auto share = static_cast<float>(then - before);
        for (int i = 0; i < count; ++i) {
          const Pose& a = history[before % kept][i];
          const Pose& b = history[(before + 1) % kept][i];
          put(bodies[i],
              {a.position + (b.position - a.position) * share, a.angle + (b.angle - a.angle) * share});
        }
        Nearest nearest;
        const Vec2 end = shot.origin + shot.direction;
        world->RayCast(&nearest, {shot.origin.x, shot.origin.y}, {end.x, end.y});
        keep(nearest);
        for (int i = 0; i < count; ++i) put(bodies[i], now[i]);
      }
    });
    if (!shots.empty()) samples.push_back(seconds);
  }
  std::printf("%.9g\n", median(samples));
}

}  // namespace
}  // namespace tickscope::bench

int main(int argc, char** argv) try {
  using namespace tickscope::bench;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.at(0) == "step") bare_steps(std::stoi(words.at(1)));
  if (words.at(0) == "record") recorded_steps(words.at(1), words.at(2) == "contacts");
  if (words.at(0) == "recipe") recipe(std::stoi(words.at(1)));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
