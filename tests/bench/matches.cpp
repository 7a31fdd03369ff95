// Joining the logs of a server and 16 clients, and reading them as one file.
#include <chrono>

#include "engine/store/match/match_file.h"
#include "engine/store/match/open_match.h"
#include "tests/bench/bench.h"
#include "tests/bench/sixteen_clients.h"

namespace tickscope::bench {
namespace {

Match opened_match(const std::string& path) {
  Warnings warnings;
  Progress progress;
  return open_match(path, warnings, progress);
}

double bytes_read() {
  std::ifstream counts("/proc/self/io");
  std::string name;
  double bytes = 0;
  if (!(counts >> name >> bytes)) throw std::runtime_error("the system does not give the bytes read");
  return bytes;
}

struct ProcessCost {
  double processor_s;
  double elapsed_s;
  double peak_mb;
};

/// The median of each figure, over runs that take turns.
std::vector<ProcessCost> costs_of(const std::vector<std::pair<std::string, std::string>>& jobs) {
  std::vector<std::array<std::vector<double>, 3>> samples(jobs.size());
  for (int run = 0; run < 3; ++run) {
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const std::vector<double> numbers = numbers_from({this_program(), jobs[job].first, jobs[job].second});
      for (std::size_t i = 0; i < 3; ++i) samples[job][i].push_back(numbers.at(i));
    }
  }
  std::vector<ProcessCost> costs;
  costs.reserve(jobs.size());
  for (const auto& [processor, elapsed, peak] : samples)
    costs.push_back({median(processor), median(elapsed), median(peak)});
  return costs;
}

template <class Work>
void print_process_cost(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  fmt::print("{} {} {}\n", static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
             std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
             peak_megabytes());
}

void print_first_picture(const std::string& path) {
  const auto show = [&] {
    const Match match = opened_match(path);
    for (const MatchPeer& peer : match.peers)
      keep(peer.recording.frame(peer.tick_at(match.main().first_ms())));
  };
  const double before = bytes_read();
  show();
  const double read_mb = (bytes_read() - before) / 1e6;
  const double whole_mb = static_cast<double>(std::filesystem::file_size(path)) / 1e6;
  print_row(fmt::format("As one file, open it and read each peer's first frame, in {}",
                        time_text(median_seconds(5, show))),
            fmt::format("{:.1f} MB read", read_mb), fmt::format("The file: {:.0f} MB", whole_mb),
            fmt::format("{:.3f}x", read_mb / whole_mb), "At most 0.1x", read_mb <= whole_mb / 10);
}

void print_seek_across_peers(const Match& match, const std::vector<Recording>& singles) {
  Random random(1);
  std::vector<double> across, apart;
  for (int i = 0; i < 300; ++i) {
    const Tick tick{static_cast<std::int64_t>(random.below(raw(match.main().recording.ticks().last)))};
    // NOLINTBEGIN(performance-unnecessary-copy-initialization): a copy has a cache of its own.
    const Match fresh = match;
    const std::vector<Recording> fresh_singles = singles;
    // NOLINTEND(performance-unnecessary-copy-initialization)
    across.push_back(seconds_of([&] {
      for (const MatchPeer& peer : fresh.peers)
        keep(peer.recording.frame(peer.tick_with(fresh.main(), tick).value_or(Tick{})));
    }));
    apart.push_back(seconds_of([&] {
      for (const Recording& single : fresh_singles) keep(single.frame(tick));
    }));
  }
  print_cost("A seek across all 17 peers, cache cold", median(across), median(apart), "17 single seeks", 1.2);
}

}  // namespace

void join_and_print_cost(const std::string& folder) {
  print_process_cost([&] { keep(opened_match(folder)); });
}

void load_each_and_print_cost(const std::string& folder) {
  print_process_cost([&] {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) keep(open(entry.path()));
  });
}

void matches(const test::Scratch& folder) {
  const std::string whole = folder / "ten minutes";
  const std::string tenth = folder / "one minute";
  test::MadeMatch(sixteen_clients(600)).write(whole);
  test::MadeMatch(sixteen_clients(60)).write(tenth);
  const std::vector<ProcessCost> costs =
      costs_of({{"--join", whole}, {"--load-each", whole}, {"--join", tenth}});
  const std::string how = "Load each log in turn";
  print_cost("Open and join ten minutes, processor time", costs[0].processor_s, costs[1].processor_s, how,
             1.5);
  print_cost("The same, elapsed time", costs[0].elapsed_s, costs[1].elapsed_s, how, 1.5);
  print_row("The same, peak memory", fmt::format("{:.0f} MB", costs[0].peak_mb),
            fmt::format("{}: {:.0f} MB", how, costs[1].peak_mb), "", "Under 300 MB", costs[0].peak_mb < 300);
  print_cost("The same, processor time", costs[0].processor_s, costs[2].processor_s, "One minute", 12);

  Progress progress;
  const Match joined = opened_match(whole);
  save_match(joined, folder / "match.tickrec", {}, progress);
  std::vector<Recording> singles;
  for (const MatchPeer& peer : joined.peers) {
    save_copy(peer.recording, folder / (peer.name + ".tickrec"), {}, progress);
    singles.push_back(open(folder / (peer.name + ".tickrec")));
  }
  print_first_picture(folder / "match.tickrec");
  print_seek_across_peers(opened_match(folder / "match.tickrec"), singles);
}

}  // namespace tickscope::bench
