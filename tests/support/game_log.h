// A version 2 log written out in a test, as a game with state of its own would write it.
#pragma once

#include <fmt/core.h>

#include <string>

namespace tickscope::test {

/// Ids and values are given as JSON. Add the records in order of tick.
class GameLog {
 public:
  explicit GameLog(double tick_hz = 10, const std::string& header = "")
      : text_(fmt::format(R"({{"type":"header","format":"tickscope","version":2,"tick_hz":{}{}{}}})", tick_hz,
                          header.empty() ? "" : ",", header) +
              "\n") {}

  GameLog& add(std::int64_t tick, const char* type, const std::string& members) {
    text_ += fmt::format(R"({{"type":"{}","tick":{},{}}})", type, tick, members) + "\n";
    return *this;
  }
  GameLog& spawn(std::int64_t tick, const std::string& id,
                 const std::string& members = R"("kind":"dynamic","shapes":[{"circle":1}])") {
    return add(tick, "spawn", fmt::format(R"("id":{},{})", id, members));
  }
  GameLog& despawn(std::int64_t tick, const std::string& id) { return add(tick, "despawn", R"("id":)" + id); }
  GameLog& frame(std::int64_t tick, const std::string& rows = "", const std::string& members = "") {
    return add(tick, "frame", fmt::format(R"("bodies":[{}]{}{})", rows, members.empty() ? "" : ",", members));
  }
  /// An empty id is the world.
  GameLog& set(std::int64_t tick, const std::string& id, const std::string& fields) {
    return add(tick, "fields",
               fmt::format(R"({}"set":{{{}}})", id.empty() ? "" : R"("id":)" + id + ",", fields));
  }
  GameLog& draw(std::int64_t tick, const std::string& layer, const std::string& items,
                std::int64_t ticks = 1) {
    return add(tick, "draw", fmt::format(R"("layer":"{}","ticks":{},"items":[{}])", layer, ticks, items));
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// Ann is hurt twice and respawns, while a body with a 64-bit id looks on. The world has a seed of 2^40 + 1.
inline GameLog duel_log() {
  const std::string ann = R"("ann")";
  const std::string big = "76561198000000001";
  GameLog log;
  log.spawn(0, ann).spawn(0, big,
                          R"("name":"bob","kind":"dynamic","position":[9,0],"shapes":[{"circle":1}])");
  log.set(0, "", R"("phase":"lobby","seed":1099511627777)").set(0, ann, R"("health":100,"armed":false)");
  log.set(0, big, R"("health":100)").frame(0);
  log.set(10, "", R"("phase":"=fight")").set(10, ann, R"("health":100,"armed":true)");
  log.set(20, ann, R"("health":60.5)").set(30, ann, R"("health":0)").set(30, big, R"("health":10)");
  log.frame(35, R"(["ann",7.5,0,0])").despawn(40, ann).spawn(50, ann).set(52, ann, R"("health":0)");
  return log.set(55, "", R"("seed":1099511627778)").frame(60);
}

}  // namespace tickscope::test
