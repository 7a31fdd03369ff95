// Opening a large JSON Lines capture.
#include <nlohmann/json.hpp>

#include <thread>

#include "engine/format/writer.h"
#include "engine/games/games.h"
#include "engine/games/tumbler.h"
#include "engine/sim/simulation.h"
#include "tests/bench/bench.h"
#include "ui/model/session.h"

namespace tickscope::bench {
namespace {

void print_loading(const std::string& work, const std::string& path) {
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
  print_speedup(fmt::format("{}, in {:.0f} MB of memory", work, median(peaks)), median(loaded),
                median(parsed), "`nlohmann::json::parse`", 3);
}

/// By the wall clock, with a session that is updated as often as the window does it while it waits.
void print_first_picture(const test::Scratch& folder, const std::string& path) {
  using Clock = std::chrono::steady_clock;
  const auto seconds_since = [](Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  std::vector<double> at_once, first, whole;
  for (int i = 0; i < 3; ++i) {
    auto start = Clock::now();
    keep(open(path));
    at_once.push_back(seconds_since(start));

    ui::Session session(make_bundled_game, folder / "unsaved");
    const auto seconds_until = [&](const auto& reached) {
      for (; !reached(); session.update(0)) std::this_thread::sleep_for(std::chrono::milliseconds(50));
      return seconds_since(start);
    };
    start = Clock::now();
    session.open(path);
    first.push_back(seconds_until([&] { return session.workspace() != nullptr; }));
    whole.push_back(seconds_until([&] { return !session.share_loaded(); }));
  }
  print_cost("The same in the window, to its first frame", median(first), median(at_once), "Load it whole",
             0.1);
  print_cost("The same, to its last frame", median(whole), median(at_once), "Load it whole", 1.25);
}

/// A number with four decimals, which compresses as badly as a game's do.
double wandering(int tick, int which) { return std::round(5e5 * std::sin(tick * 0.01 + which)) / 1e4; }

std::string frame_line(int tick, int bodies, const std::string& more = "") {
  std::string rows;
  for (int id = 1; id <= bodies; ++id) {
    rows += fmt::format("{}[{}, {}, {}, {}]", id > 1 ? ", " : "", id, wandering(tick, id),
                        wandering(tick, 100 + id), wandering(tick, 200 + id));
  }
  return fmt::format(R"({{"bodies": [{}], {}"tick": {}, "type": "frame"}})", rows, more, tick) + "\n";
}

std::string with_own_fields(int tick, int bodies) {
  return frame_line(
      tick, bodies,
      fmt::format(R"("phase": "playing", "score": {}, "weather": {{"rain": true, "wind": [{}, {}]}}, )",
                  tick / 7, wandering(tick, -1), wandering(tick, -2)));
}

std::string with_row_objects(int tick, int bodies) {
  std::string rows;
  for (int id = 1; id <= bodies; ++id) {
    rows += fmt::format(R"({}{{"hp": {}, "id": {}, "x": {}, "y": {}}})", id > 1 ? ", " : "", tick % 100, id,
                        wandering(tick, id), wandering(tick, 100 + id));
  }
  return fmt::format(R"({{"bodies": [{}], "tick": {}, "type": "frame"}})", rows, tick) + "\n";
}

std::string with_fields_records(int tick, int bodies) {
  std::string lines = frame_line(tick, bodies);
  for (int id = 1; id <= bodies; ++id) {
    lines +=
        fmt::format(R"({{"id": {}, "set": {{"health": {}, "state": "run"}}, "tick": {}, "type": "fields"}})",
                    id, (tick + id) % 100, tick) +
        "\n";
  }
  return lines;
}

std::string mostly_values(int tick, int players) {
  std::string lines = frame_line(tick, 0);
  for (int player = 0; player < players; ++player) {
    for (const char* name : {"hp", "ping", "ammo"}) {
      lines += fmt::format(R"({{"name": "p{}.{}", "tick": {}, "type": "value", "value": {}}})", player, name,
                           tick, (tick + player) % 100) +
               "\n";
    }
  }
  return lines;
}

std::string mostly_messages(int tick, int clients) {
  std::string lines = frame_line(tick, 0);
  for (int client = 0; client < clients; ++client) {
    for (const auto& [type, end] : {std::pair{"send", "to"}, {"receive", "from"}}) {
      lines +=
          fmt::format(
              R"({{"bytes": 24, "{0}": "c{1}", "key": {2}, "kind": "state", "tick": {2}, "time_ms": {3:.3f}, "type": "{4}"}})",
              end, client, tick, tick * 1000.0 / 60 + wandering(tick, client) / 100, type) +
          "\n";
    }
  }
  return lines;
}

/// The kinds of log that games write, with spaces and sorted keys as Python's `json.dumps` can give them.
void print_other_kinds(const test::Scratch& folder) {
  struct Kind {
    const char* name;
    std::string (*lines_of)(int tick, int bodies);
    int bodies;
  };
  for (const Kind& kind : {Kind{"frames of 64 bodies with the game's own fields", with_own_fields, 64},
                           {"the same with 4 bodies", with_own_fields, 4},
                           {"64 rows that are objects with an unknown member", with_row_objects, 64},
                           {"64 bodies with a `fields` record each", with_fields_records, 64},
                           {"`value` records", mostly_values, 64},
                           {"`send` and `receive` records", mostly_messages, 16}}) {
    const std::string path = folder / "other.jsonl";
    const auto file = File::create(path);
    file->append(R"({"format": "tickscope", "tick_hz": 60, "type": "header", "version": 2})"
                 "\n");
    for (int id = 1; id <= kind.bodies; ++id)
      file->append(fmt::format(R"({{"id": {}, "kind": "dynamic", "tick": 0, "type": "spawn"}})", id) + "\n");
    for (int tick = 0; file->size() < 50'000'000; ++tick) file->append(kind.lines_of(tick, kind.bodies));
    print_loading(fmt::format("50 MB: {}", kind.name), path);
  }
}

}  // namespace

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

  print_loading("Load a 500 MB `.jsonl`", path);
  print_first_picture(folder, path);
  print_other_kinds(folder);
}

}  // namespace tickscope::bench
