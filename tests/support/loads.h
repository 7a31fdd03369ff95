// Large captures, for tests of memory.
#pragma once

#include <fmt/core.h>

#include <functional>

#include "tests/support/files.h"

namespace tickscope::test {

/// About 40 MB of the records that `record` makes from a tick and a count, `a_tick` of them to a frame.
inline void write_load(const std::filesystem::path& path, const std::function<std::string(int, int)>& record,
                       int a_tick = 200) {
  std::ofstream out(path);
  out << R"({"type":"header","format":"tickscope","version":1,"tick_hz":60})"
         "\n"
         R"({"type":"spawn","tick":0,"id":1,"shapes":[{"circle":1}]})"
         "\n";
  std::size_t bytes = 0;
  for (int count = 0; bytes < 40'000'000; ++count) {
    if (count % a_tick == 0)
      out << fmt::format(R"({{"type":"frame","tick":{},"bodies":[]}})"
                         "\n",
                         count / a_tick);
    const std::string line = record(count / a_tick, count);
    bytes += line.size();
    out << line << '\n';
  }
}

inline std::string value_record(int tick, int count) {
  return fmt::format(R"({{"type":"value","tick":{},"name":"p{}.hp","value":{}}})", tick, count % 200,
                     count % 97);
}

}  // namespace tickscope::test
