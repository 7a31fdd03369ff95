// The logs of a small match with one attack of each kind, whose every number is known.
//
// "gun" stands at the origin. "near" and "far" run up x = 5 and x = 10 at 4 m/s, "post" stands at x = -5, and
// each has a radius of 30 cm. A wall is at x = 20. Both sides tick at 20 Hz, a snapshot takes 30 ms and an
// attack 50 ms, and the client draws 100 ms late. The runners cross the x axis on its screen as it fires.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/support/files.h"

namespace tickscope::test::armoury {

constexpr int fire_tick = 22;

/// The fields of each `fire`, and of the `shot` that answers it. With no shots, its message is lost.
struct Plan {
  std::vector<std::string> fires;
  std::vector<std::string> shots;
  bool flies = false;  ///< "arrow" flies to the left, 2 m a tick. On the client it ends in "post".
};

/// The server does not rewind, so it denies the first, gifts the second, and agrees that the third missed.
inline Plan pellets() {
  Plan plan;
  for (const auto& [ray, seen, decided] : {std::tuple{R"("pellet":0,"direction":[1,0])", "near", "wall"},
                                           {R"("pellet":1,"direction":[1,0.12])", "wall", "near"},
                                           {R"("pellet":2,"direction":[1,-0.2])", "wall", "wall"}}) {
    plan.fires.push_back(fmt::format(R"({},"range":50,"hit":"{}")", ray, seen));
    plan.shots.push_back(
        fmt::format(R"({},"range":50,"server":{{"used_ms":1150,"hit":"{}"}})", ray, decided));
  }
  return plan;
}

inline Plan piercing() {
  const std::string ray = R"("direction":[1,0],"range":50,"pierce":true,)";
  return {{ray + R"("hits":["near","far"])"}, {ray + R"("server":{"used_ms":1000,"hits":["near","far"]})"}};
}

/// The server does not rewind, and misses by 10 cm.
inline Plan swing() {
  const std::string area = R"("direction":[1,0],"shape":{"box":[2,0.4],"center":[4.5,0]},)";
  return {{area + R"("hits":["near"])"}, {area + R"("server":{"used_ms":1150,"hits":[]})"}};
}

/// The server's steps fall 1 m to either side of "post".
inline Plan stepped_over() {
  const std::string launch = R"("direction":[-1,0],"projectile":"arrow")";
  return {{launch}, {launch}, true};
}

inline Plan lost() { return {{R"("direction":[1,0],"range":50,"hit":"near")"}, {}}; }

inline std::string record(const char* type, int tick, const std::string& fields) {
  return fmt::format("{{\"type\":\"{}\",\"tick\":{},{}}}\n", type, tick, fields);
}

inline std::string spawn(int tick, const char* name, const char* kind, const char* shape) {
  return record("spawn", tick,
                fmt::format(R"("id":"{0}","name":"{0}","kind":"{1}","shapes":[{2}])", name, kind, shape));
}

inline std::string messages(const Plan& plan, bool server, int tick) {
  const auto message = [&](bool sent, const char* kind, int key, int late_ms = 0) {
    return record(sent ? "send" : "receive", tick,
                  fmt::format(R"("{}":"{}","kind":"{}","key":{},"time_ms":{})", sent ? "to" : "from",
                              server ? "red" : "server", kind, key, tick * 50 + late_ms));
  };
  // The moves are as quick as the snapshots, so that the clocks come out right.
  std::string text = message(true, server ? "snapshot" : "move", tick) +
                     message(false, server ? "move" : "snapshot", tick, 30);
  if (tick == (server ? 6 : 5)) text += message(!server, "attack", 6);
  if (tick == fire_tick + (server ? 1 : 0) && !(server && plan.shots.empty()))
    text += message(!server, "attack", 7);
  return text;
}

inline std::string log_of(const Plan& plan, bool server) {
  std::string text = fmt::format(
      R"({{"type":"header","format":"tickscope","version":2,"tick_hz":20,"peer":{{"name":"{}","role":"{}"}}}})"
      "\n",
      server ? "server" : "red", server ? "server" : "client");
  for (const char* name : {"gun", "near", "far", "post"})
    text += spawn(0, name, "dynamic", R"({"circle":0.3})");
  text += spawn(0, "wall", "static", R"({"box":[1,30]})");
  const std::string attack = R"("shooter":"gun","key":7,)";
  for (int tick = 0; tick <= 60; ++tick) {
    const int age = tick - fire_tick - (server ? 1 : 0);
    const int steps = !plan.flies ? 0 : server ? 6 : 4;
    if (plan.flies && age == 0) text += spawn(tick, "arrow", "kinematic", R"({"circle":0.1})");
    if (plan.flies && age == steps) text += record("despawn", tick, R"("id":"arrow")");
    const std::string arrow =
        age >= 0 && age < steps ? fmt::format(R"(,["arrow",{},0,0])", !server && age == 3 ? -4.6 : -2.0 * age)
                                : "";
    text += record(
        "frame", tick,
        fmt::format(R"("bodies":[["near",5,{0},0],["far",10,{0},0],["post",-5,0,0],["wall",20.5,0,0]{1}])",
                    (tick - (server ? 20 : fire_tick)) / 5.0, arrow));
    text += messages(plan, server, tick);
    if (plan.flies && !server && age == 3) text += record("hit", tick, attack + R"("hit":"post")");
    if (age != 0) continue;
    for (const std::string& fields : server ? plan.shots : plan.fires) {
      text +=
          record(server ? "shot" : "fire", tick,
                 fmt::format(R"({}"origin":[0,0],{}{})", attack, server ? "" : R"("view_ms":1000,)", fields));
    }
  }
  return text;
}

/// Into the folder "armoury", which it returns.
inline std::filesystem::path write_logs(const Scratch& scratch, const Plan& plan) {
  std::filesystem::create_directory(scratch / "armoury");
  scratch.put("armoury/server.jsonl", log_of(plan, true));
  scratch.put("armoury/red.jsonl", log_of(plan, false));
  return scratch / "armoury";
}

}  // namespace tickscope::test::armoury
