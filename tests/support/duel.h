// The logs of a small match whose every number is known.
//
// "bat" runs up the line x = 10 at 5 m/s. Each client draws it 150 ms late, on a clock of its own. Messages
// take 40 ms each way, and every tenth snapshot is lost. At 2 s "red" fires at what it sees, and the server
// does not rewind.
#pragma once

#include <fmt/core.h>

#include <string>

#include "tests/support/files.h"

namespace tickscope::test::duel {

constexpr int last_tick = 200;  ///< Of the server, at 50 Hz.
constexpr double client_clock_ms = 5'000'000;

inline std::string start(const std::string& name, const char* role, int tick_hz) {
  // The two sides spawn them in another order, so that their aliases differ.
  const std::string gun = R"({"type":"spawn","tick":0,"id":"gun","kind":"dynamic","shapes":[{"circle":0.3}]})"
                          "\n";
  const std::string bat =
      R"({"type":"spawn","tick":0,"id":"bat","name":"bat","kind":"dynamic","shapes":[{"circle":0.3}]})"
      "\n";
  return fmt::format(R"({{"type":"header","format":"tickscope","version":2,"tick_hz":{},"ends":true,)"
                     R"("peer":{{"name":"{}","role":"{}"}},"policy":{{"time":"none"}}}})"
                     "\n{}",
                     tick_hz, name, role, name == "server" ? gun + bat : bat + gun);
}

inline std::string frame(int tick, double time_ms, double of_server_ms) {
  return fmt::format(R"({{"type":"frame","tick":{},"time_ms":{},"bodies":[["gun",0,0,0],["bat",10,{},0]]}})"
                     "\n",
                     tick, time_ms, (of_server_ms - 1850) / 200);
}

inline std::string message(int tick, bool sent, const char* peer, const char* kind, int key) {
  const double time_ms = std::string(peer) == "server" ? client_clock_ms + tick * 10 : tick * 20;
  return fmt::format(R"({{"type":"{}","tick":{},"time_ms":{},"{}":"{}","kind":"{}","key":{},"bytes":100}})"
                     "\n",
                     sent ? "send" : "receive", tick, time_ms, sent ? "to" : "from", peer, kind, key);
}

inline std::string end(int tick) {
  return fmt::format(R"({{"type":"end","tick":{}}})"
                     "\n",
                     tick);
}

inline std::string server_ticks(int first, int last) {
  std::string text;
  for (int tick = first; tick <= last; ++tick) {
    text += frame(tick, tick * 20, tick * 20);
    for (const char* client : {"red", "blue"}) {
      text += message(tick, true, client, "snapshot", tick);
      if (tick >= 2) text += message(tick, false, client, "input", tick - 2);
    }
    if (tick == 102) {
      text +=
          R"({"type":"shot","tick":102,"shooter":"gun","key":1,"origin":[0,0],"direction":[1,0],"range":50,)"
          R"("server":{"hit":null}})"
          "\n";
    }
  }
  return text;
}

/// A client runs at 100 Hz.
inline std::string client_log(const std::string& name) {
  std::string text = start(name, "client", 100);
  for (int tick = 0; tick <= 2 * last_tick; ++tick) {
    text += frame(tick, client_clock_ms + tick * 10, tick * 10 - 150);
    if (tick % 2 != 0) continue;
    text += message(tick, true, "server", "input", tick / 2);
    if (tick >= 4 && (tick / 2 - 2) % 10 != 5)
      text += message(tick, false, "server", "snapshot", tick / 2 - 2);
    if (tick == 200 && name == "red") {
      text +=
          R"({"type":"fire","tick":200,"shooter":"gun","key":1,"origin":[0,0],"direction":[1,0],"range":50,)"
          R"("hit":"bat"})"
          "\n";
    }
  }
  return text + end(2 * last_tick);
}

inline std::string server_log() {
  return start("server", "server", 50) + server_ticks(0, last_tick) + end(last_tick);
}

/// Into the folder "duel".
inline void write_logs(const Scratch& scratch) {
  std::filesystem::create_directory(scratch / "duel");
  scratch.put("duel/server.jsonl", server_log());
  for (const char* client : {"red", "blue"})
    scratch.put(fmt::format("duel/{}.jsonl", client), client_log(client));
}

}  // namespace tickscope::test::duel
