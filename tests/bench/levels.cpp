// Matches on real levels: what the scenery adds to each command, to a seek and to the window.
#include "tests/support/levels.h"

#include <sys/resource.h>

#include <thread>

#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/watches/watch.h"
#include "tests/bench/bench.h"
#include "tests/bench/window.h"

namespace tickscope::bench {
namespace {

using test::LevelLoad;
using Words = std::vector<std::string>;

/// The median processor time of the whole program, on all its threads.
double program_seconds(Words words, int runs = 5) {
  std::fflush(stdout);
  words.insert(words.begin(), TICKSCOPE_PROGRAM);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::vector<double> samples;
  rusage used{};
  for (int run = 0; run < runs; ++run) {
    const pid_t child = fork();
    if (child == 0) {
      if (std::freopen("/dev/null", "w", stdout) != nullptr &&
          std::freopen("/dev/null", "w", stderr) != nullptr)
        execv(arguments[0], arguments.data());
      std::_Exit(2);
    }
    int status = 0;
    if (wait4(child, &status, 0, &used) != child || !WIFEXITED(status) || WEXITSTATUS(status) > 1)
      throw std::runtime_error("tickscope " + words[1] + " failed");
    samples.push_back(static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                      static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6);
  }
  return median(samples);
}

/// Writes it in both encodings, and returns the path without an extension.
std::string write_level(const test::Scratch& folder, const LevelLoad& load) {
  const std::string name =
      fmt::format("{}-{}-{}-{}", load.tiles, load.chain_points, load.bullets_a_second, load.ticks);
  const std::string path = folder / name;
  if (!std::filesystem::exists(path + ".tickrec"))
    program_seconds({"convert", folder.put(name + ".jsonl", load.text()), path + ".tickrec"}, 1);
  return path;
}

Words with_file(Words command, const std::string& path) {
  command.insert(command.begin() + 1, path);
  return command;
}

/// Of a command that reads the first frame, and prints one line.
double reading_seconds(const std::string& path) {
  return program_seconds({"find", path, "--body", "1", "--spawns"}, 3);
}

void commands_on_tiles(const test::Scratch& folder, int tiles, const std::string& extension) {
  const std::string one = write_level(folder, {.tiles = 1}) + extension;
  const std::string many = write_level(folder, {.tiles = tiles}) + extension;
  const std::string bare = write_level(folder, {.tiles = tiles, .ticks = 0}) + extension;
  const double reading = reading_seconds(bare);
  for (const Words& command :
       std::vector<Words>{{"glitches"}, {"tune"}, {"shots"}, {"find", "--body", "1", "--touches", "100"}}) {
    print_cost(fmt::format("`{}` over {} tiles, from a `{}`", command[0], tiles, extension),
               program_seconds(with_file(command, many), 3),
               program_seconds(with_file(command, one)) + reading, "One tile, and reading the tiles", 2);
  }
}

double seek_seconds(const std::string& path) {
  const Recording opened = open(path);
  opened.foreground({});
  Random random(1);
  std::vector<double> samples(300);
  for (double& sample : samples) {
    const Recording cold = opened;  // NOLINT(performance-unnecessary-copy-initialization): its own cache.
    const Tick tick{static_cast<std::int64_t>(32 + random.below(3500))};
    sample = seconds_of([&] { keep(cold.foreground(tick)); });
  }
  return median(samples);
}

double touch_seconds(const std::string& path) {
  std::vector<double> samples(5);
  for (double& sample : samples) {
    const Recording recording = open(path);
    recording.foreground({});
    Progress progress;
    const Watch watch{.kind = Watch::Kind::touch, .body = BodyId{1}, .other = BodyId{99}};
    sample = seconds_of([&] { keep(search(recording, watch, Tick{-1}, 1, SIZE_MAX, progress)); });
  }
  return median(samples);
}

/// The mean while it plays, with the players and the top rows of tiles in view.
double playing_seconds(const test::Scratch& folder, const std::string& path) {
  constexpr int frames = 600;
  Window window(folder, path, Tick{100}, 1.0 / 60);
  window.workspace().selection.select_bodies({BodyId{1}, BodyId{8}});
  window.draw({.pressed = {"F"}});
  window.draw({.pressed = {"Space"}});
  const Tick start = window.workspace().playhead.tick();
  const double seconds = seconds_of([&] {
    for (int i = 0; i < frames; ++i) window.draw();
  });
  if (window.workspace().playhead.tick() - start < frames / 2)
    throw std::runtime_error("the level does not play");
  return seconds / frames;
}

void print_memory(const std::string& work, double larger, double smaller, const std::string& how,
                  double most) {
  print_row(work, fmt::format("{:.0f} MB", larger), fmt::format("{}: {:.0f} MB", how, smaller),
            fmt::format("{:.2f}x", larger / smaller), fmt::format("At most {}x", most),
            larger <= most * smaller);
}

}  // namespace

void scan_and_print_peak(const std::string& path) {
  Progress progress;
  keep(find_glitches(open(path), {}, progress));
  fmt::print("{}\n", peak_megabytes());
}

void levels(const test::Scratch& folder) {
  const auto level = [&](const LevelLoad& load) { return write_level(folder, load) + ".tickrec"; };
  for (const int tiles : {20'000, 200'000}) {
    for (const char* extension : {".tickrec", ".jsonl"}) commands_on_tiles(folder, tiles, extension);
  }
  const auto state = [&](int tiles) {
    return program_seconds({"state", level({.tiles = tiles}), "--tick", "1800"}, 9);
  };
  print_cost("`state` over 20000 tiles", state(20'000), state(1), "One tile", 5);
  print_cost("A seek over 200000 tiles, cache cold", seek_seconds(level({.tiles = 200'000})),
             seek_seconds(level({.tiles = 1})), "One tile", 2);
  print_cost("A frame of the window over 200000 tiles, with bullets",
             playing_seconds(folder, level({.tiles = 200'000, .bullets_a_second = 6})),
             playing_seconds(folder, level({.tiles = 20'000, .bullets_a_second = 6})), "20000 tiles", 2);
  print_cost("`find --touches` over a chain of 100000 points, once loaded",
             touch_seconds(level({.chain_points = 100'000})), touch_seconds(level({.chain_points = 100})),
             "100 points", 3);
  print_cost("`tune` over that chain", program_seconds({"tune", level({.chain_points = 100'000})}),
             program_seconds({"tune", level({.chain_points = 100})}) +
                 reading_seconds(level({.chain_points = 100'000, .ticks = 0})),
             "100 points, and reading the chain", 2);

  const auto glitches = [&](const LevelLoad& load) {
    return program_seconds({"glitches", write_level(folder, load) + ".jsonl"}, 3);
  };
  print_cost("`glitches` over 200000 tiles, with 6 spawns a second",
             glitches({.tiles = 200'000, .bullets_a_second = 6}), glitches({.tiles = 200'000}), "No spawns",
             1.5);
  const LevelLoad minute{.tiles = 1, .bullets_a_second = 60};
  const LevelLoad ten{.tiles = 1, .bullets_a_second = 60, .ticks = 36'000};
  print_cost("`glitches` on ten minutes with 60 spawns a second", glitches(ten), glitches(minute),
             "One minute", 12);
  const auto peak = [&](const LevelLoad& load) {
    return numbers_from({this_program(), "--glitches", write_level(folder, load) + ".jsonl"}).at(0);
  };
  print_memory("The same, peak memory", peak(ten), peak(minute), "One minute", 1.5);
  print_memory("Peak memory of `glitches` over 200000 tiles", peak({.tiles = 200'000}),
               peak({.tiles = 20'000}), "20000 tiles", 10);
}

}  // namespace tickscope::bench
