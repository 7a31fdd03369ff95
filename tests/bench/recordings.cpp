// Seeking, opening, verifying and searching recordings of the tumbler, and their sizes.
#include <map>
#include <numeric>

#include "engine/analysis/glitches/glitch.h"
#include "engine/games/games.h"
#include "engine/games/tumbler.h"
#include "engine/sim/replay.h"
#include "engine/store/copy.h"
#include "tests/bench/bench.h"
#include "tickscope/model/random.h"

namespace tickscope::bench {
namespace {

/// A simulation that writes itself to any number of files, and times its steps apart from that.
class Run {
 public:
  explicit Run(const Scene& scene) : simulation(scene, make_bundled_game), header_(replay_header(scene)) {}

  void record(const std::string& path, Tick last, bool contacts) {
    outputs_.push_back({make_writer(File::create(path), Encoding::tickrec, header_), last, contacts});
  }
  void play_to(Tick last, const std::function<void()>& at_each_tick = [] {}) {
    while (true) {
      at_each_tick();
      for (const Output& output : outputs_) {
        if (simulation.tick() > output.last) continue;
        output.writer->write(output.contacts ? simulation.frame_with_contacts() : simulation.frame());
        if (simulation.tick() == output.last) output.writer->finish({});
      }
      if (simulation.tick() == last) return;
      step_seconds.push_back(seconds_of([&] { simulation.step(); }));
    }
  }

  Simulation simulation;
  std::vector<double> step_seconds;

 private:
  struct Output {
    std::unique_ptr<RecordingWriter> writer;
    Tick last;
    bool contacts;
  };

  Header header_;
  std::vector<Output> outputs_;
};

double size_of(const std::string& path) { return static_cast<double>(std::filesystem::file_size(path)); }

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

void print_size(const std::string& work, double bytes, const std::string& baseline, double most) {
  print_row(work, fmt::format("{:.2f} bytes", bytes), baseline, "",
            most >= 0 ? fmt::format("At most {}", most) : "None", most < 0 || bytes < most + 0.005);
}

/// The bytes that a tick of each further sleeping body adds, once its spawn has been paid for.
double sleeping_cost(const test::Scratch& folder) {
  const auto growth = [&](int count) {
    Scene scene;
    for (int i = 0; i < count; ++i) {
      scene.bodies.push_back({.id = static_cast<BodyId>(i),
                              .kind = BodyKind::dynamic,
                              .position = {static_cast<float>(i), 0},
                              .awake = false,
                              .shapes = {Shape::box({0.5F, 0.5F})}});
    }
    Run run(scene);
    run.record(folder / "short", Tick{600}, false);
    run.record(folder / "long", Tick{1200}, false);
    run.play_to(Tick{1200});
    return size_of(folder / "long") - size_of(folder / "short");
  };
  return (growth(1001) - growth(1)) / (1000 * 600);
}

void print_sizes(const test::Scratch& folder, const Recording& full, double bare_bytes) {
  const auto ticks = static_cast<double>(raw(full.ticks().last) + 1);
  double points = 0;
  for (Tick tick{}; tick <= full.ticks().last; ++tick)
    points += static_cast<double>(full.frame(tick, Detail::contacts).contacts.size());
  Progress progress;
  save_copy(full, folder / "inputs.tickrec", {.inputs_only = true}, progress);

  const auto header = File::temporary("header");
  make_writer(header, Encoding::tickrec, open(folder / "inputs.tickrec").header())->finish({});
  print_size("Stored frames, a moving body a tick", bare_bytes / (ticks * 1001), "24 raw bytes", 15);
  print_size("The same, a sleeping body", sleeping_cost(folder), "24 raw bytes", 0);
  print_size(fmt::format("The same, a contact point ({:.0f} a tick)", points / ticks),
             (size_of(full.name()) - bare_bytes) / points, "36 raw bytes", -1);
  print_size("A recording with contact points, a body a tick", size_of(full.name()) / (ticks * 1001), "", 25);
  print_size("Inputs-only replay, a tick, after its scene",
             (size_of(folder / "inputs.tickrec") - static_cast<double>(header->size())) / ticks, "", 10);
}

}  // namespace

void seeking(const test::Scratch& folder) {
  constexpr Tick last{3600};
  constexpr int snapshot_every = 16;
  Run run(tumbler_scene(1000));
  run.record(folder / "full.tickrec", last, true);
  run.record(folder / "bare.tickrec", last, false);
  std::map<Tick, Simulation::Snapshot> snapshots;
  run.play_to(last, [&] {
    if (raw(run.simulation.tick()) % snapshot_every == 0)
      snapshots.emplace(run.simulation.tick(), run.simulation.snapshot());
  });
  const auto resimulate = [&](Tick tick) {
    return seconds_of([&] {
      run.simulation.restore(std::prev(snapshots.upper_bound(tick))->second);
      while (run.simulation.tick() < tick) run.simulation.step();
    });
  };

  const Recording opened = open(folder / "full.tickrec");
  keep(opened.frame({}));
  Random random(1);
  std::vector<double> cold, cold_with_contacts, back, resimulated, resimulated_back;
  for (int i = 0; i < 1000; ++i) {
    // The first chunk is the one that is already in the cache.
    const Tick tick{static_cast<std::int64_t>(32 + random.below(raw(last) - 31))};
    for (const Detail detail : {Detail::bodies, Detail::contacts}) {
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a copy has a cache of its own.
      const Recording fresh = opened;
      (detail == Detail::bodies ? cold : cold_with_contacts).push_back(seconds_of([&] {
        keep(fresh.frame(tick, detail));
      }));
    }
    if (i % 8 == 0) resimulated.push_back(resimulate(tick));
  }
  for (Tick tick = last; tick > last - 1000; tick = tick - 1) {
    back.push_back(seconds_of([&] { keep(opened.frame(tick, Detail::contacts)); }));
    if (last - tick < 64) resimulated_back.push_back(resimulate(tick));
  }
  const std::string how = "Restore a snapshot and simulate";
  print_speedup("Random seek, cache cold, median", median(cold), median(resimulated), how, 50);
  print_cost("The same, 99th percentile", quantile(cold, 0.99), median(run.step_seconds), "One step", 0.5);
  print_speedup("The same with contact points, median", median(cold_with_contacts), median(resimulated), how,
                40);
  print_speedup("Step back one tick, with contact points, median", median(back), median(resimulated_back),
                how, 500);
  print_speedup("The same, mean", mean(back), mean(resimulated_back), how, 0);
  print_sizes(folder, opened, size_of(folder / "bare.tickrec"));
}

void scrub_and_print_peak(const std::string& path) {
  const Recording recording = open(path);
  Random random(1);
  for (int i = 0; i < 5000; ++i)
    keep(recording.frame(Tick{static_cast<std::int64_t>(random.below(raw(recording.ticks().last)))},
                         Detail::contacts));
  fmt::print("{}\n", peak_megabytes());
}

void long_recordings(const test::Scratch& folder) {
  constexpr Tick hour{60 * 60 * 60};
  const std::string whole = folder / "hour.tickrec";
  const std::string tenth = folder / "six minutes.tickrec";
  Run run(tumbler_scene(100));
  run.record(whole, hour, true);
  run.record(tenth, Tick{raw(hour) / 10}, true);
  run.play_to(hour);
  double simulated = 0;
  for (const double seconds : run.step_seconds) simulated += seconds;
  std::array<std::vector<double>, 2> opening;
  for (int i = 0; i < 200; ++i) {
    opening[i % 2].push_back(seconds_of([&] {
      const Recording recording = open(i % 2 == 0 ? whole : tenth);
      keep(recording.frame(recording.ticks().last, Detail::contacts));
    }));
  }
  print_speedup("Open an hour of 100 bodies and read its last tick", median(opening[0]), simulated,
                "Simulate it", 1000);
  print_cost("The same", median(opening[0]), median(opening[1]), "Open six minutes", 2);
  const double peak = numbers_from({this_program(), "--scrub", whole}).at(0);
  const double short_peak = numbers_from({this_program(), "--scrub", tenth}).at(0);
  print_row("Peak memory over 5,000 seeks in that hour", fmt::format("{:.0f} MB", peak),
            fmt::format("Six minutes: {:.0f} MB", short_peak), fmt::format("{:.2f}x", peak / short_peak),
            "At most 1.5x and 150 MB", peak <= 1.5 * short_peak && peak < 150);
}

void recorder(const test::Scratch& folder) {
  for (const bool contacts : {false, true}) {
    const std::vector<double> seconds = numbers_from(
        {TICKSCOPE_STOCK_BOX2D, "record", folder / "game.tickrec", contacts ? "contacts" : "bodies"});
    print_cost(contacts ? "The same, with contacts" : "A step with the recorder, on the game's thread",
               seconds.at(1), seconds.at(0), "The bare step", contacts ? 1.08 : 1.03);
  }
}

void analysis(const test::Scratch& folder) {
  constexpr Tick last{1200};
  Run run(tumbler_scene(1000));
  run.record(folder / "run.tickrec", last, true);
  run.play_to(last);
  Progress progress;
  std::vector<double> bare, verified, searched;
  for (int i = 0; i < 3; ++i) {
    bare.push_back(numbers_from({TICKSCOPE_STOCK_BOX2D, "step", std::to_string(raw(last))}).at(0));
    verified.push_back(seconds_of([&] {
      if (!verify(open(folder / "run.tickrec"), make_bundled_game, progress).ok())
        throw std::runtime_error("it diverged");
    }));
    searched.push_back(seconds_of([&] { keep(find_glitches(open(folder / "run.tickrec"), {}, progress)); }));
  }
  print_cost("`verify`, 1,200 ticks", median(verified), median(bare), "Bare Box2D", 1.1);
  print_cost("`glitches`, 1,200 ticks", median(searched), median(bare), "Bare Box2D", 0.25);
}

}  // namespace tickscope::bench
