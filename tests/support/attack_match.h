// A server's log and a client's, of one shooter and four round targets, with a planted fault. It has its own
// hit tests, so that it shares no mistake with the analysis.
#pragma once

#include <fmt/core.h>

#include <fstream>
#include <map>

#include "tests/support/files.h"
#include "tickscope/model/geometry.h"
#include "tickscope/model/random.h"

namespace tickscope::test {

enum class Weapon : std::uint8_t { rifle, laser, grenade, bow };

enum class Planted : std::uint8_t {
  none,
  no_rewind,
  last_weapon_not_rewound,
  tick_late,
  limited,  ///< To 100 ms, which the header does not say.
  drops_at_random,
  area_query,
  steps_only,
  muzzle,
  faster_arrows,
  small_hitboxes,  ///< On the server.
  drawn_aside,
  point_arrows,
  slower_arrows,
  shorter_life,
};

struct AttackPlan {
  std::vector<Weapon> weapons;  ///< Used in turn.
  Planted fault = Planted::none;
  int attacks = 60;
  std::uint64_t seed = 1;
  bool logs_times = true;  ///< `used_ms` and `view_ms`.
  double server_hz = 30;
  double client_hz = 60;
  double units = 1;
  bool string_ids = false;
  double arrow_speed = 25;
};

class AttackMatch {
 public:
  static constexpr double rtt_ms = 110;
  static constexpr double interp_ms = 90;

  explicit AttackMatch(AttackPlan plan) : plan_(std::move(plan)), random_(plan_.seed) {
    for (double& phase : phases_) phase = random_.between(0, 6);
    for (int key = 0; key < plan_.attacks; ++key) attack(key);
  }

  void write(const std::filesystem::path& folder) const {
    std::filesystem::create_directories(folder);
    for (const Side* side : {&server_, &client_}) write(folder, *side);
  }

 private:
  static constexpr int targets = 4;
  static constexpr double gap_ms = 200;
  static constexpr double range = 14;
  static constexpr double arrow_radius = 0.15;
  static constexpr double client_clock_ms = 7e6;

  struct Side {
    bool is_server;
    double tick_ms;
    double radius;
    std::multimap<std::int64_t, std::string> records{};
    std::multimap<std::int64_t, std::string> rows{};  ///< Of arrows.
  };

  bool has(Planted fault) const { return plan_.fault == fault; }
  std::string id(int number) const {
    return plan_.string_ids ? fmt::format("\"b{}\"", number) : std::to_string(number);
  }
  std::string xy(Vec2d point) const {
    return fmt::format("{:.4f},{:.4f}", point.x * plan_.units, point.y * plan_.units);
  }

  /// Between its frames, a target moves in a straight line.
  Vec2d target_at(int target, double time_ms) const {
    const auto framed = [&](double tick) {
      const double ring = 4 + 2 * target;
      const double angle =
          phases_[target] + (target % 2 == 0 ? 4 : -5) / ring * tick * server_.tick_ms / 1000;
      return Vec2d{std::cos(angle), std::sin(angle)} * ring;
    };
    const double tick = std::floor(time_ms / server_.tick_ms);
    return framed(tick) + (framed(tick + 1) - framed(tick)) * (time_ms / server_.tick_ms - tick);
  }
  static double view_of(double fired_ms) { return fired_ms - rtt_ms / 2 - interp_ms; }
  Vec2d seen_by(const Side& side, int target, double time_ms) const {
    const Vec2d place = target_at(target, time_ms);
    return !side.is_server && has(Planted::drawn_aside) ? place * (1 + 0.45 / length(place)) : place;
  }

  double used_for(Weapon weapon, double view_ms, double now_ms) const {
    if (has(Planted::no_rewind) || (has(Planted::last_weapon_not_rewound) && weapon == plan_.weapons.back()))
      return now_ms;
    if (has(Planted::limited)) return now_ms - 100;
    return view_ms + (has(Planted::tick_late) ? server_.tick_ms : 0);
  }

  std::string hits_text(const Side& side, Weapon weapon, Vec2d origin, Vec2d way, double time_ms) {
    std::multimap<double, int> met;
    for (int target = 0; target < targets; ++target) {
      const Vec2d away = seen_by(side, target, time_ms) - origin;
      const double aside = weapon == Weapon::grenade ? length(away) - 0.3 : std::abs(cross(way, away));
      const bool in_box = std::abs(away.x - way.x * range / 2) <= std::abs(way.x) * range / 2 &&
                          std::abs(away.y - way.y * range / 2) <= std::abs(way.y) * range / 2;
      const bool dropped =
          (has(Planted::area_query) && !in_box) || (has(Planted::drops_at_random) && random_.chance(0.3));
      if (aside <= side.radius && (weapon == Weapon::grenade || dot(way, away) > 0) &&
          !(side.is_server && dropped))
        met.emplace(length(away), target + 2);
    }
    if (weapon == Weapon::rifle) return "\"hit\":" + (met.empty() ? "null" : id(met.begin()->second));
    std::string list;
    for (const auto& entry : met) list += (list.empty() ? "" : ",") + id(entry.second);
    return "\"hits\":[" + list + "]";
  }

  /// `time_ms` is the moment of the targets' paths at which it starts.
  void fly(Side& side, std::int64_t tick, int key, Vec2d origin, Vec2d way, double time_ms) {
    const std::string arrow = id(arrow_of(side, key));
    const double speed = plan_.arrow_speed / 1000 *
                         (!side.is_server               ? 1
                          : has(Planted::faster_arrows) ? 1.6
                          : has(Planted::slower_arrows) ? 0.8
                                                        : 1);
    const double reach = side.is_server && has(Planted::shorter_life) ? 5 : range;
    const double radius = side.is_server && has(Planted::point_arrows) ? 0 : arrow_radius;
    const int pieces = side.is_server && has(Planted::steps_only) ? 1 : 64;
    side.records.emplace(
        tick, fmt::format(R"("type":"spawn","id":{},"kind":"kinematic","shapes":[{{"circle":{}}}])", arrow,
                          arrow_radius * plan_.units));
    std::optional<int> struck;
    int step = 0;
    for (double ms = 0; !struck && ms * speed < reach; ++step) {
      for (int piece = 1; piece <= pieces && step > 0 && !struck; ++piece) {
        ms = (step - 1 + static_cast<double>(piece) / pieces) * side.tick_ms;
        for (int target = 0; target < targets; ++target) {
          if (length(origin + way * (ms * speed) - seen_by(side, target, time_ms + ms)) <=
              side.radius + radius)
            struck = target + 2;
        }
      }
      side.rows.emplace(tick + step, fmt::format(",[{},{},0]", arrow, xy(origin + way * (ms * speed))));
    }
    if (struck)
      side.records.emplace(tick + step - 1, fmt::format(R"("type":"hit","shooter":{},"key":{},"hit":{})",
                                                        id(1), key, id(*struck)));
    side.records.emplace(tick + step, R"("type":"despawn","id":)" + arrow);
  }
  /// Both sides use the same few ids again and again, each in its own order.
  static int arrow_of(const Side& side, int key) { return 100 + (side.is_server ? key : key + 3) % 8; }

  void attack(int key) {
    const Weapon weapon = plan_.weapons[key % plan_.weapons.size()];
    const auto fired = static_cast<std::int64_t>((1000 + key * gap_ms) / client_.tick_ms);
    const double view_ms = view_of(static_cast<double>(fired) * client_.tick_ms);
    const auto arrived =
        static_cast<std::int64_t>(std::ceil((view_ms + interp_ms + rtt_ms) / server_.tick_ms));
    const double now_ms = static_cast<double>(arrived) * server_.tick_ms;
    const double used_ms = used_for(weapon, view_ms, now_ms);
    const int target = static_cast<int>(random_.between(0, targets));
    const double flight_ms = weapon == Weapon::bow ? (4 + 2 * target) / plan_.arrow_speed * 1000 : 0;
    Vec2d aim = seen_by(client_, target, view_ms + flight_ms);
    aim += perpendicular(normalized(aim)) * random_.between(-0.6, 0.6);
    if (has(Planted::area_query) && random_.chance(0.5) && std::abs(aim.y) < 0.6 * length(aim)) aim.y *= 0.05;
    const Vec2d way = normalized(aim);
    for (Side* side : {&client_, &server_}) {
      const std::int64_t tick = side->is_server ? arrived : fired;
      const double time_ms = side->is_server ? used_ms : view_ms;
      const Vec2d origin = (weapon == Weapon::grenade ? aim : Vec2d{}) +
                           perpendicular(way) * (side->is_server && has(Planted::muzzle) ? 0.3 : 0.0);
      const std::array forms{fmt::format(R"("weapon":"rifle","range":{})", range * plan_.units),
                             fmt::format(R"("weapon":"laser","pierce":true,"range":{})", range * plan_.units),
                             fmt::format(R"("weapon":"grenade","shape":{{"circle":{}}})", 0.3 * plan_.units),
                             R"("weapon":"bow","projectile":)" + id(arrow_of(*side, key))};
      std::string result = weapon == Weapon::bow ? "" : hits_text(*side, weapon, origin, way, time_ms);
      if (plan_.logs_times)
        result += fmt::format(R"({}"{}_ms":{:.3f})", result.empty() ? "" : ",",
                              side->is_server ? "used" : "view", time_ms);
      if (side->is_server) result = fmt::format(R"("server":{{{}}})", result);
      side->records.emplace(
          tick,
          fmt::format(R"("type":"{}","shooter":{},"key":{},"origin":[{}],"direction":[{:.7f},{:.7f}],{}{}{})",
                      side->is_server ? "shot" : "fire", id(1), key, xy(origin), way.x, way.y,
                      forms[static_cast<std::size_t>(weapon)], result.empty() ? "" : ",", result));
      if (weapon == Weapon::bow) fly(*side, tick, key, origin, way, time_ms);
    }
    message(client_, server_, key, static_cast<double>(fired) * client_.tick_ms);
    message(server_, client_, key, now_ms);
  }

  static void message(Side& from, Side& to, int key, double sent_ms) {
    for (Side* side : {&from, &to}) {
      const double time_ms = sent_ms + (side == &to ? rtt_ms / 2 : 0);
      side->records.emplace(
          static_cast<std::int64_t>(time_ms / side->tick_ms + 1e-6),
          fmt::format(R"("type":"{}":"{}","kind":"packet","key":{},"time_ms":{:.3f})",
                      side == &to ? R"(receive","from)" : R"(send","to)", side->is_server ? "red" : "server",
                      key, time_ms + (side->is_server ? 0 : client_clock_ms)));
    }
  }

  void write(const std::filesystem::path& folder, const Side& side) const {
    const char* name = side.is_server ? "server" : "red";
    std::ofstream out(folder / fmt::format("{}.jsonl", name));
    out << fmt::format(
        R"({{"type":"header","format":"tickscope","version":2,"tick_hz":{},"units_per_meter":{},)"
        R"("peer":{{"name":"{}","role":"{}"}}}})"
        "\n",
        1000 / side.tick_ms, plan_.units, name, side.is_server ? "server" : "client");
    for (int body = 1; body <= targets + 1; ++body) {
      out << fmt::format(
          R"({{"type":"spawn","tick":0,"id":{},"name":"player {}","kind":"dynamic","shapes":[{{"circle":{}}}]}})"
          "\n",
          id(body), body, side.radius * plan_.units);
    }
    const auto last = static_cast<std::int64_t>((3000 + plan_.attacks * gap_ms) / side.tick_ms);
    for (std::int64_t tick = 0; tick <= last; ++tick) {
      const double time_ms = static_cast<double>(tick) * side.tick_ms;
      for (auto [entry, end] = side.records.equal_range(tick); entry != end; ++entry)
        out << fmt::format("{{{},\"tick\":{}}}\n", entry->second, tick);
      out << fmt::format(R"({{"type":"frame","tick":{},"time_ms":{:.3f},"bodies":[[{},0,0,0])", tick,
                         time_ms + (side.is_server ? 0 : client_clock_ms), id(1));
      for (int target = 0; target < targets; ++target)
        out << fmt::format(",[{},{},0]", id(target + 2),
                           xy(seen_by(side, target, side.is_server ? time_ms : view_of(time_ms))));
      for (auto [entry, end] = side.rows.equal_range(tick); entry != end; ++entry) out << entry->second;
      out << "]}\n";
    }
  }

  AttackPlan plan_;
  Random random_;
  std::array<double, targets> phases_{};
  Side server_{true, 1000 / plan_.server_hz, has(Planted::small_hitboxes) ? 0.2 : 0.4};
  Side client_{false, 1000 / plan_.client_hz, 0.4};
};

}  // namespace tickscope::test
