// Captures of matches on real levels: many static tiles, or one long chain.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tickscope/model/random.h"

namespace tickscope::test {

/// A minute of 8 players and 590 shots, above the scenery.
struct LevelLoad {
  int tiles = 0;
  int chain_points = 0;
  int bullets_a_second = 0;  ///< It must divide 60. Each lasts until the next.
  int ticks = 3600;

  std::string text() const {
    std::string out =
        R"({"type":"header","format":"tickscope","version":1,"tick_hz":60,"policy":{"time":"half-rtt"}})"
        "\n";
    const auto line = [&](const std::string& record) { out.append(record).push_back('\n'); };
    for (int id = 1; id <= 8; ++id) {
      line(fmt::format(
          R"({{"type":"spawn","tick":0,"id":{},"kind":"dynamic","shapes":[)"
          R"({{"box":[0.5,0.8],"part":"body"}},{{"circle":0.15,"center":[0,0.55],"part":"head"}}]}})",
          id));
    }
    const auto side = static_cast<int>(std::sqrt(tiles));
    for (int i = 0; i < tiles; ++i) {
      line(fmt::format(
          R"({{"type":"spawn","tick":0,"id":{},"kind":"static","position":[{},{}],"shapes":[{{"box":[1,1]}}]}})",
          100 + i, i % side - side / 2, -6 - i / side));
    }
    std::vector<std::string> points;
    points.reserve(chain_points);
    for (int i = 0; i < chain_points; ++i)
      points.push_back(fmt::format("[{:.2f},{:.3f}]", (chain_points / 2.0 - i) / 10, std::sin(i / 20.0) - 5));
    if (!points.empty()) {
      line(fmt::format(R"({{"type":"spawn","tick":0,"id":99,"kind":"static","shapes":[{{"chain":[{}]}}]}})",
                       fmt::join(points, ",")));
    }
    for (int tick = 0; tick <= ticks; ++tick) {
      std::vector<std::string> rows;
      rows.reserve(9);
      for (int i = 0; i < 8; ++i)
        rows.push_back(fmt::format("[{},{:.4f},{:.4f},0]", i + 1, x_of(i, tick), y_of(i, tick)));
      if (const int life = bullets_a_second > 0 ? 60 / bullets_a_second : 0; life > 0) {
        const int id = 1'000'000 + tick / life;
        if (tick % life == 0 && tick > 0)
          line(fmt::format(R"({{"type":"despawn","tick":{},"id":{}}})", tick, id - 1));
        if (tick % life == 0)
          line(fmt::format(
              R"({{"type":"spawn","tick":{},"id":{},"kind":"dynamic","shapes":[{{"circle":0.05}}]}})", tick,
              id));
        rows.push_back(fmt::format("[{},{:.1f},6,0]", id, tick % life * 0.3));
      }
      line(fmt::format(R"({{"type":"frame","tick":{},"bodies":[{}]}})", tick, fmt::join(rows, ",")));
      if (tick > 60 && tick % 6 == 0) line(shot_at(tick));
    }
    return out;
  }

 private:
  static double x_of(int player, int tick) { return player * 8 + 3 * std::cos(tick / 40.0 + player); }
  static double y_of(int player, int tick) { return 3 * std::sin(tick / 46.0 + 2 * player); }
  static std::string shot_at(int tick) {
    const int i = tick / 6 % 7;
    return fmt::format(
        R"({{"type":"shot","tick":{0},"id":{0},"shooter":{1},"origin":[{2:.4f},{3:.4f}],"direction":[{4:.4f},{5:.4f}],)"
        R"("range":60,"rtt_ms":100,"interp_ms":100,"view_ms":{6},"client":{{"hit":{7}}}}})",
        tick, i + 1, x_of(i, tick), y_of(i, tick), x_of(i + 1, tick - 12) - x_of(i, tick),
        y_of(i + 1, tick - 12) - y_of(i, tick), (tick - 12) * 1000.0 / 60, i + 2);
  }
};

/// A level in which everything happens to the scenery: tiles break, come back, move, jump and change shape, a
/// second area loads and the first unloads. Two balls rush about in it with no regard for walls.
class RestlessLevel {
 public:
  static constexpr int last_tick = 400;
  static constexpr std::uint32_t chain = 50, rubble = 51, first_tile = 100;
  static constexpr std::array<std::uint32_t, 2> balls{7, 5000};
  struct Truth {
    float x = 0, y = 0, width = 1;
    bool operator==(const Truth&) const = default;
  };

  std::string text = R"({"type":"header","format":"tickscope","version":1,"tick_hz":60})"
                     "\n";
  std::vector<std::map<std::uint32_t, Truth>> truth;  ///< By tick.

  explicit RestlessLevel(std::uint64_t seed) : random_(seed) {
    for (; tick_ <= last_tick; ++tick_) {
      if (tick_ == 0) start();
      if (tick_ == 150) load_area(1000, 40);
      for (std::uint32_t id = first_tile; tick_ == 300 && id < 1000; ++id) despawn(id);
      if (tick_ > 0 && tick_ != 150 && tick_ != 300 && random_.chance(0.15)) disturb_a_tile();
      for (const std::uint32_t id : balls) {
        const double phase = tick_ / (id == balls[0] ? 9.0 : 23.0);
        move(id, 30 + 38 * std::sin(phase / 3), 2 + 9 * std::sin(phase + id));
      }
      add("frame", fmt::format(R"("bodies":[{}])", fmt::join(std::exchange(rows_, {}), ",")));
      truth.push_back(now_);
    }
  }

 private:
  void add(const char* type, const std::string& fields) {
    text += fmt::format(R"({{"type":"{}","tick":{},{}}})", type, tick_, fields) + "\n";
  }
  void spawn(std::uint32_t id, Truth at, const std::string& fields) {
    add("spawn", fmt::format(R"("id":{},"position":[{},{}],{})", id, at.x, at.y, fields));
    now_[id] = at;
  }
  void spawn_tile(std::uint32_t id, float x, float y) {
    spawn(id, {x, y},
          fmt::format(R"("kind":"static","name":"{}","angle":{},"shapes":[{{"box":[1,1]}}])",
                      id % 3 == 0 ? "brick" : fmt::format("tile {}", id), id % 7 == 0 ? 0.5 : 0));
  }
  void despawn(std::uint32_t id) {
    if (now_.erase(id) > 0) add("despawn", fmt::format(R"("id":{})", id));
  }
  void move(std::uint32_t id, double x, double y) {
    now_[id] = {static_cast<float>(x), static_cast<float>(y), now_[id].width};
    rows_.push_back(fmt::format("[{},{},{},0]", id, now_[id].x, now_[id].y));
  }
  void load_area(std::uint32_t first_id, float left) {
    for (std::uint32_t i = 0; i < 200; ++i) {
      const std::uint32_t row = i / 25;
      spawn_tile(first_id + i, left + static_cast<float>(i % 25), static_cast<float>(row) * 2.5F - 6);
    }
  }
  void start() {
    for (const std::uint32_t id : balls)
      spawn(id, {}, R"("kind":"dynamic","name":"ball","shapes":[{"circle":0.3}])");
    std::vector<std::string> points, stones;
    for (int i = 0; i < 300; ++i)
      points.push_back(fmt::format("[{},{:.3f}]", 70 - i * 0.25, std::sin(i / 9.0)));
    for (int i = 0; i < 40; ++i)
      stones.push_back(fmt::format(R"({{"circle":0.4,"center":[{},{}]}})", i * 1.5, i % 3));
    spawn(chain, {0, 4},
          fmt::format(R"("kind":"static","angle":0.05,"shapes":[{{"chain":[{}]}}])", fmt::join(points, ",")));
    spawn(rubble, {0, -5}, fmt::format(R"("kind":"static","shapes":[{}])", fmt::join(stones, ",")));
    load_area(first_tile, 0);
    add("joint",
        R"("joint":{"id":1,"type":"distance","bodies":[51,7],"local_anchors":[[0,0],[0,0]],"length":20})");
  }
  void disturb_a_tile() {
    const auto id = static_cast<std::uint32_t>((tick_ > 150 && random_.chance(0.5) ? 1000 : first_tile) +
                                               random_.below(200));
    if (!now_.contains(id)) return spawn_tile(id, static_cast<float>(random_.below(60)), 3);
    const std::size_t what = random_.below(4);
    if (what == 0) return despawn(id);
    if (what == 1)
      return add("reshape",
                 fmt::format(R"("id":{},"shapes":[{{"box":[{},1]}}])", id, now_[id].width += 0.5F));
    if (what == 2) add("teleport", fmt::format(R"("id":{})", id));
    move(id, now_[id].x + 0.25, now_[id].y + 0.5);
  }

  Random random_;
  int tick_ = 0;
  std::map<std::uint32_t, Truth> now_;
  std::vector<std::string> rows_;
};

}  // namespace tickscope::test
