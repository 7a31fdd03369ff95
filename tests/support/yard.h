// A small capture with namesakes, teams, fields, a joint and a contact, for the tools that find things.
#pragma once

#include <fmt/core.h>

#include <string>

namespace tickscope::test {

/// A floor (1), two crates (2, 3) on it that a rod joins, and the players Ann (4) and Bob (5). Crate 3 slides
/// right by 1 cm a tick, and Bob's health falls to 15 at tick 50.
inline std::string yard_log(int last_tick = 100) {
  std::string log = R"({"type":"header","format":"tickscope","version":2,"tick_hz":50}
{"type":"spawn","tick":0,"id":1,"name":"floor","position":[0,-0.5],"shapes":[{"box":[20,1]}]}
{"type":"spawn","tick":0,"id":2,"name":"crate","kind":"dynamic","position":[-6,1],"shapes":[{"box":[2,2]}]}
{"type":"spawn","tick":0,"id":3,"name":"crate","kind":"dynamic","position":[-1,1],"shapes":[{"box":[2,2]}]}
{"type":"spawn","tick":0,"id":4,"name":"Ann","team":"red","kind":"kinematic","position":[4,4],"shapes":[{"circle":1}]}
{"type":"spawn","tick":0,"id":5,"name":"Bob","team":"blue","kind":"dynamic","position":[8,4],"shapes":[{"circle":1}]}
{"type":"joint","tick":0,"joint":{"id":7,"type":"distance","bodies":[2,3],"local_anchors":[[0,0],[0,0]],"max_length":9}}
{"type":"fields","tick":0,"id":4,"set":{"health":100,"state":"idle"}}
{"type":"fields","tick":0,"id":5,"set":{"health":100,"state":"stunned"}}
)";
  for (int tick = 0; tick <= last_tick; ++tick) {
    log += fmt::format(
        R"({{"type":"frame","tick":{},"bodies":[[3,{},1,0,0.5,0,0]],"contacts":[[1,2,-6,0,0,1,{},0,0]]}})"
        "\n",
        tick, -1 + 0.01 * tick, 2 + tick);
    if (tick == 50)
      log += R"({"type":"fields","tick":50,"id":5,"set":{"health":15}})"
             "\n";
  }
  return log;
}

}  // namespace tickscope::test
