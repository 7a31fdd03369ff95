// Judging shots, against the usual recipe in Matter.js and in Box2D.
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

}  // namespace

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
