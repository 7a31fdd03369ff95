// The recorders of the npm and .NET packages, which measure themselves.
#include "tests/bench/bench.h"

namespace tickscope::bench {

void javascript(const test::Scratch& folder) {
  const std::vector<std::pair<std::string, std::string>> engines{{"matter", "Matter.js"},
                                                                 {"planck", "planck"},
                                                                 {"rapier", "Rapier"},
                                                                 {"box2d", "Box2D 3"},
                                                                 {"arcade", "Phaser's Arcade"}};
  for (const auto& [engine, name] : engines) {
    const std::vector<double> seconds = numbers_from(
        {"node", TICKSCOPE_SOURCE_DIR "/sdk/js/bench/engines.js", engine, folder / "pile.jsonl"});
    print_cost(fmt::format("Recording 1,000 bodies of {}, on the game's thread", name), seconds.at(0),
               seconds.at(1), "Its step", 0.03);
  }
}

void csharp(const test::Scratch& /*folder*/) {
  const test::Finished result = test::run_program({TICKSCOPE_SOURCE_DIR "/sdk/csharp/run", "bench"});
  if (result.status != 0) throw std::runtime_error("sdk/csharp/run failed: " + result.err);
  fmt::print("{}", result.out);
}

}  // namespace tickscope::bench
