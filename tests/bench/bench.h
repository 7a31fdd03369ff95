// The benchmarks. Each measures some work beside its baseline, and prints a row of a Markdown table.
#pragma once

#include <fmt/core.h>

#include "engine/store/open.h"
#include "tests/bench/measure.h"

namespace tickscope::bench {

/// Each works in the folder, which it may fill.
void seeking(const test::Scratch& folder);
void long_recordings(const test::Scratch& folder);
void shots(const test::Scratch& folder);
void queries(const test::Scratch& folder);
void attacks(const test::Scratch& folder);
void recorder(const test::Scratch& folder);
void javascript(const test::Scratch& folder);
void csharp(const test::Scratch& folder);
void analysis(const test::Scratch& folder);
void window_frame(const test::Scratch& folder);
void levels(const test::Scratch& folder);
void text_loading(const test::Scratch& folder);
void pictures(const test::Scratch& folder);
void matches(const test::Scratch& folder);
void corrections(const test::Scratch& folder);
void desyncs(const test::Scratch& folder);
void cores(const test::Scratch& folder);

// These run in a process of their own, so that its peak memory is theirs.
void scrub_and_print_peak(const std::string& path);
void scan_and_print_peak(const std::string& path);
void load_and_print_cost(const std::string& path);
void join_and_print_cost(const std::string& folder);
void load_each_and_print_cost(const std::string& folder);

inline std::string time_text(double seconds) {
  if (seconds >= 1) return fmt::format("{:.3g} s", seconds);
  return seconds >= 1e-3 ? fmt::format("{:.3g} ms", seconds * 1e3) : fmt::format("{:.3g} µs", seconds * 1e6);
}

inline void print_row(const std::string& work, const std::string& ours, const std::string& baseline,
                      const std::string& result, const std::string& target, bool met) {
  fmt::print("| {} | {} | {} | {} | {}{} |\n", work, ours, baseline, result, target,
             met ? "" : ", **missed**");
  std::fflush(stdout);
}

inline void print_speedup(const std::string& work, double ours, double baseline, const std::string& how,
                          double least) {
  print_row(work, time_text(ours), how + ": " + time_text(baseline),
            fmt::format("{:.{}f}x faster", baseline / ours, baseline / ours < 10 ? 1 : 0),
            least > 0 ? fmt::format("{}x", least) : "None", baseline / ours >= least);
}

inline void print_cost(const std::string& work, double ours, double baseline, const std::string& how,
                       double most) {
  print_row(work, time_text(ours), how + ": " + time_text(baseline), fmt::format("{:.3f}x", ours / baseline),
            fmt::format("At most {}x", most), ours / baseline <= most);
}

inline Recording open(const std::string& path) {
  Warnings warnings;
  Progress progress;
  return open_recording(File::open(path), warnings, progress);
}

inline std::string this_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace tickscope::bench
