// Judging shots, against the usual recipe in Matter.js and in Box2D, and the other queries against the ray.
#include <tickscope/lagcomp.h>

#include "tests/bench/bench.h"
#include "tests/bench/targets.h"

namespace tickscope::bench {
namespace {

class Server {
 public:
  explicit Server(int count) : targets(count) {
    for (int i = 0; i < count; ++i)
      frames_.spawn(
          {.id = static_cast<BodyId>(i), .kind = BodyKind::dynamic, .shapes = {Shape::box({1, 1})}});
    for (int i = 0; i < 60; ++i) keep_poses(targets.step());
  }

  void keep_poses(const std::vector<BodyState>& states) {
    const Tick tick = frames_.frame().tick + 1;
    frames_.begin(tick, steady_ms(tick, 60));
    for (std::size_t i = 0; i < states.size(); ++i) frames_.move(static_cast<BodyId>(i), states[i].pose);
    history_.push(frames_.frame());
  }
  void judge(const std::vector<Shot>& shots) const {
    for (const Shot& shot : shots) keep(history_.judge(shot));
  }
  const History& history() const { return history_; }
  std::vector<Shot> next_shots(int count) {
    std::vector<Shot> shots(count);
    for (Shot& shot : shots) shot = targets.shot();
    return shots;
  }

  Targets targets;

 private:
  FrameBuilder frames_;
  History history_;
};

struct Query {
  std::string name;
  std::optional<Shape> area{};
  std::size_t pierces = 0;  ///< The most bodies.
  bool flies = false;

  /// Returns how many bodies were hit.
  std::size_t run(const History& history, const Shot& shot, std::span<Hit> room) const {
    if (area) return history.judge(shot, room).hits.size();
    if (pierces > 0) return history.judge(shot, room.first(pierces)).hits.size();
    if (!flies) return history.judge(shot).hit ? 1 : 0;
    const double then_ms = history.rewind(shot).used_ms;
    return history.sweep(server_ray(shot), then_ms - tick_ms, then_ms) ? 1 : 0;
  }
  std::vector<Shot> shots_like(std::vector<Shot> shots, Random& random) const {
    for (Shot& shot : shots) {
      shot.attack = {.pierce = pierces > 0, .shape = area};
      // A short attack starts from a place along the ray, so that it lands among the targets.
      if (area || flies) shot.origin += shot.direction * static_cast<float>(random.unit());
      if (flies) std::tie(shot.range, shot.width) = std::pair(2.0F, 0.2F);
    }
    return shots;
  }
};

}  // namespace

void queries(const test::Scratch& /*folder*/) {
  constexpr int batch = 1000;
  constexpr int rounds = 200;
  const std::vector<Query> kinds{{"ray"},
                                 {.name = "piercing ray", .pierces = 64},
                                 {.name = "piercing ray, first 2", .pierces = 2},
                                 {"blast", Shape::circle(2)},
                                 {"swing", Shape::polygon({{0, 0}, {1.4F, -1.4F}, {2, 0}, {1.4F, 1.4F}})},
                                 {.name = "projectile's step", .flies = true}};
  for (const int count : {64, 1000}) {
    Server server(count);
    Random random(2);
    std::array<Hit, 64> room;
    std::vector<std::vector<double>> seconds(kinds.size());
    std::vector<std::size_t> hits(kinds.size());
    // They take turns, so that a busy spell of the machine slows all alike.
    for (int round = 0; round < rounds; ++round) {
      server.keep_poses(server.targets.step());
      for (std::size_t i = 0; i < kinds.size(); ++i) {
        const std::vector<Shot> shots = kinds[i].shots_like(server.next_shots(batch), random);
        seconds[i].push_back(seconds_of([&] {
          for (const Shot& shot : shots) hits[i] += kinds[i].run(server.history(), shot, room);
        }));
      }
    }
    for (std::size_t i = 1; i < kinds.size(); ++i) {
      print_cost(fmt::format("Among {}: {} ({:.1f} hits)", count, kinds[i].name,
                             static_cast<double>(hits[i]) / (batch * rounds)),
                 median(seconds[i]) / batch, median(seconds[0]) / batch, "The ray", 1);
    }
  }
}

void shots(const test::Scratch& /*folder*/) {
  for (const auto& [count, least] : {std::pair{64, 100}, {1000, 300}}) {
    constexpr int batch = 1000;
    Server server(count);
    std::vector<double> alone;
    std::vector<double> with_upkeep;
    for (int tick = 0; tick < 600; ++tick) {
      const std::vector<BodyState>& states = server.targets.step();
      const std::vector<Shot> few = server.next_shots(shots_a_tick);
      with_upkeep.push_back(seconds_of([&] {
        server.keep_poses(states);
        server.judge(few);
      }));
      if (tick % 10 != 0) continue;
      const std::vector<Shot> many = server.next_shots(batch);
      alone.push_back(seconds_of([&] { server.judge(many); }) / batch);
    }
    const std::string size = std::to_string(count);
    print_speedup(fmt::format("One shot among {} targets", count), median(alone),
                  numbers_from({"node", TICKSCOPE_SOURCE_DIR "/sdk/js/bench/recipe.js", size}).at(0),
                  "Matter.js recipe", least);
    print_speedup("The same, a tick's upkeep and 10 shots", median(with_upkeep),
                  numbers_from({TICKSCOPE_STOCK_BOX2D, "recipe", size}).at(0), "Box2D recipe", 20);
  }
}

}  // namespace tickscope::bench
