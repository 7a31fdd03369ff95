// Clocks, statistics and child processes for the benchmarks.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/program.h"

namespace tickscope::bench {

/// This thread's CPU time, which a busy neighbour disturbs less than the wall clock. It counts system calls.
inline double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

template <class Work>
double seconds_of(Work&& work) {
  const double start = cpu_seconds();
  work();
  return cpu_seconds() - start;
}

inline double quantile(std::vector<double> samples, double share) {
  std::ranges::sort(samples);
  return samples[static_cast<std::size_t>(share * static_cast<double>(samples.size() - 1))];
}

inline double median(const std::vector<double>& samples) { return quantile(samples, 0.5); }

template <class Work>
double median_seconds(int runs, Work&& work) {
  std::vector<double> samples(runs);
  for (double& sample : samples) sample = seconds_of(work);
  return median(samples);
}

/// Stops the compiler from dropping the work that made this value.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "g"(&value) : "memory");
}

inline double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) return std::stod(line.substr(6)) * 1024 / 1e6;
  }
  throw std::runtime_error("the system does not give the peak memory");
}

/// The numbers that a program prints.
inline std::vector<double> numbers_from(const std::vector<std::string>& command) {
  const test::Finished result = test::run_program(command);
  if (result.status != 0) throw std::runtime_error(command[0] + " failed: " + result.err);
  std::istringstream words(result.out);
  std::vector<double> numbers;
  for (double number = 0; words >> number;) numbers.push_back(number);
  return numbers;
}

}  // namespace tickscope::bench
