// Opening a large JSON Lines capture.
#include <nlohmann/json.hpp>

#include "engine/format/writer.h"
#include "engine/games/games.h"
#include "engine/games/tumbler.h"
#include "engine/sim/simulation.h"
#include "tests/bench/bench.h"

namespace tickscope::bench {

void load_and_print_cost(const std::string& path) {
  const double seconds = seconds_of([&] { keep(open(path)); });
  fmt::print("{} {}\n", seconds, peak_megabytes());
}

void text_loading(const test::Scratch& folder) {
  const std::string path = folder / "capture.jsonl";
  const auto file = File::create(path);
  const auto writer = make_writer(file, Encoding::jsonl, {});
  for (Simulation simulation(tumbler_scene(1000), make_bundled_game); file->size() < 500'000'000;
       simulation.step()) {
    Frame frame = simulation.frame();
    frame.hash.reset();
    writer->write(frame);
  }
  writer->finish({});

  std::vector<double> parsed, loaded, peaks;
  for (int i = 0; i < 3; ++i) {
    parsed.push_back(seconds_of([&] {
      std::ifstream lines(path);
      for (std::string line; std::getline(lines, line);) keep(nlohmann::json::parse(line));
    }));
    const std::vector<double> cost = numbers_from({this_program(), "--load", path});
    loaded.push_back(cost.at(0));
    peaks.push_back(cost.at(1));
  }
  print_speedup(fmt::format("Load a 500 MB `.jsonl`, in {:.0f} MB of memory", median(peaks)), median(loaded),
                median(parsed), "`nlohmann::json::parse`", 3);
}

}  // namespace tickscope::bench
