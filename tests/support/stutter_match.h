// A small server that sends snapshots, and clients that draw them, with a fault of the picture to order.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <vector>

#include "tickscope/model/geometry.h"
#include "tickscope/model/random.h"

namespace tickscope::test {

struct StutterPlan {
  enum class Motion : std::uint8_t { circle, sway, stop_and_go, bounce, shake, rest };
  enum class Style : std::uint8_t { interpolate, ease, extrapolate, newest, last_to_arrive };
  enum class Outage : std::uint8_t { none, lost, late, unsent, hitch };
  enum class Jump : std::uint8_t { none, teleport, respawn, overridden, unmarked };

  std::uint64_t seed = 1;
  double seconds = 6;
  double server_hz = 20;
  int ticks_per_snapshot = 1;
  int clients = 1;
  double client_hz = 60;
  double unevenness = 0;  ///< The share by which a frame may be longer or shorter.
  double units_per_meter = 1;
  double grain = 0.0001;  ///< To which a client rounds the bodies that it does not predict, in units.
  bool string_ids = false;
  std::vector<Motion> motions{Motion::circle, Motion::circle};

  double delay_ms = 40;
  double jitter_ms = 3;
  double loss = 0;
  std::string kind = "snapshot";
  bool logs_sends = true;
  bool logs_receives = true;
  bool chatter = false;  ///< Messages of another kind go on through an outage.

  Style style = Style::interpolate;
  double buffer_ms = 100;
  bool predicts = false;     ///< Each client has a body of its own, which it steps.
  bool draws_early = false;  ///< Its first frame is from before any snapshot, with the bodies elsewhere.
  double pull_back = 0;      ///< By how many metres a correction moves that back, ten times a second.
  bool leaves_out = false;   ///< The client draws the last body late, and not at all for a while after that.

  double event_ms = 3000;
  Outage outage = Outage::none;
  double outage_ms = 400;
  Jump jump = Jump::none;  ///< Of the first body.
  bool blends_jumps = false;

  double interval_ms() const { return 1000 * ticks_per_snapshot / server_hz; }
};

/// The clients are "client0" and so on.
class StutterMatch {
 public:
  explicit StutterMatch(StutterPlan plan) : plan_(std::move(plan)), random_(plan_.seed) {
    for (std::size_t i = 0; i < plan_.motions.size() + (plan_.predicts ? plan_.clients : 0); ++i)
      gaits_.push_back({random_.between(2, 8), random_.between(0, 6), random_.between(0, 6)});
  }

  void write(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    std::vector<std::vector<Snapshot>> arrivals(plan_.clients);
    write_server(std::ofstream(folder / "server.jsonl"), arrivals);
    for (int i = 0; i < plan_.clients; ++i) {
      std::ranges::stable_sort(arrivals[i], {}, &Snapshot::arrival_ms);
      write_client(std::ofstream(folder / fmt::format("client{}.jsonl", i)), i, arrivals[i]);
    }
  }

 private:
  using Plan = StutterPlan;
  struct Gait {
    double speed;
    double phase;
    double angle;
  };
  struct Snapshot {
    std::int64_t tick;
    double time_ms;
    double arrival_ms;
  };
  static constexpr double server_epoch_ms = 1.8e12;
  static constexpr double client_epoch_ms = 5000;
  static constexpr double ping_ms = 250;

  bool has_jumped(std::size_t body, double time_ms) const {
    return body == 0 && plan_.jump != Plan::Jump::none && time_ms >= plan_.event_ms;
  }
  bool is_out(Plan::Outage outage, double time_ms) const {
    return plan_.outage == outage && time_ms >= plan_.event_ms && time_ms < plan_.event_ms + plan_.outage_ms;
  }

  /// In metres.
  Vec2d place(std::size_t body, double time_ms) const {
    const auto& [speed, phase, angle] = gaits_[body];
    const double t = time_ms / 1000 + phase;
    const Vec2d way{std::cos(angle), std::sin(angle)};
    const Vec2d home{30.0 * static_cast<double>(body) + 0.123, has_jumped(body, time_ms) ? 12.3 : 0.456};
    switch (body < plan_.motions.size() ? plan_.motions[body] : Plan::Motion::circle) {
      case Plan::Motion::circle: return home + Vec2d{std::cos(t * speed / 6), std::sin(t * speed / 6)} * 6;
      case Plan::Motion::sway: return home + way * (4 * std::sin(t * speed / 4));
      case Plan::Motion::stop_and_go: {
        const double period = 0.5 + angle / 6;
        return home + way * (speed * period *
                             (std::floor(t / period) * 0.6 + std::min(std::fmod(t / period, 1), 0.6)));
      }
      case Plan::Motion::bounce: return home + way * std::abs(std::remainder(t * speed, 2 + angle));
      case Plan::Motion::shake: return home + way * (0.1 * std::sin(t * (20 + 8 * speed)));
      case Plan::Motion::rest: break;
    }
    return home;
  }

  std::string id_of(std::size_t body) const {
    return plan_.string_ids ? fmt::format("\"b{}\"", body) : std::to_string(100 + body);
  }
  std::string row(std::size_t body, Vec2d at, double grain) const {
    const auto number = [&](double metres) {
      return std::round(metres * plan_.units_per_meter / grain) * grain;
    };
    return fmt::format("[{},{:.4f},{:.4f}]", id_of(body), number(at.x), number(at.y));
  }
  std::string state(Vec2d at) const {
    return fmt::format(R"({{"x":{:.4f},"y":{:.4f}}})", at.x * plan_.units_per_meter,
                       at.y * plan_.units_per_meter);
  }
  static void put(std::ostream& out, const char* type, std::int64_t tick, const std::string& rest) {
    out << fmt::format(R"({{"type":"{}","tick":{},{}}})", type, tick, rest) << '\n';
  }
  static void put_message(std::ostream& out, bool sent, std::int64_t tick, double time_ms,
                          const std::string& peer, const std::string& kind, std::int64_t key) {
    put(out, sent ? "send" : "receive", tick,
        fmt::format(R"("time_ms":{:.3f},"{}":"{}","kind":"{}","key":{})", time_ms, sent ? "to" : "from", peer,
                    kind, key));
  }
  void put_spawn(std::ostream& out, std::int64_t tick, std::size_t body) const {
    put(out, "spawn", tick,
        fmt::format(R"("id":{},"name":"runner {}","kind":"dynamic","shapes":[{{"circle":{}}}])", id_of(body),
                    body, 0.4 * plan_.units_per_meter));
  }
  void put_start(std::ostream& out, const std::string& name, const char* role, double hz) const {
    out << fmt::format(
               R"({{"type":"header","format":"tickscope","version":2,"tick_hz":{},"units_per_meter":{},)"
               R"("peer":{{"name":"{}","role":"{}"}}}})",
               hz, plan_.units_per_meter, name, role)
        << '\n';
    for (std::size_t body = 0; body < gaits_.size(); ++body) put_spawn(out, 0, body);
  }

  void put_jump(std::ostream& out, std::int64_t tick, double now_ms) const {
    const std::string id = "\"id\":" + id_of(0);
    if (plan_.jump == Plan::Jump::teleport) put(out, "teleport", tick, id);
    if (plan_.jump == Plan::Jump::overridden)
      put(out, "override", tick, id + R"(,"why":"portal","state":)" + state(place(0, now_ms)));
    if (plan_.jump != Plan::Jump::respawn) return;
    put(out, "despawn", tick, id);
    put_spawn(out, tick, 0);
  }

  void write_server(std::ofstream out, std::vector<std::vector<Snapshot>>& arrivals) {
    put_start(out, "server", "server", plan_.server_hz);
    const double tick_ms = 1000 / plan_.server_hz;
    std::int64_t pings = 0;
    for (std::int64_t tick = 0; static_cast<double>(tick) * tick_ms < plan_.seconds * 1000; ++tick) {
      const double now_ms = static_cast<double>(tick) * tick_ms;
      if (has_jumped(0, now_ms) && !has_jumped(0, static_cast<double>(tick - 1) * tick_ms))
        put_jump(out, tick, now_ms);
      std::vector<std::string> rows;
      rows.reserve(gaits_.size());
      for (std::size_t body = 0; body < gaits_.size(); ++body)
        rows.push_back(row(body, place(body, now_ms), 0.0001));
      put(out, "frame", tick,
          fmt::format(R"("time_ms":{:.3f},"bodies":[{}])", server_epoch_ms + now_ms, fmt::join(rows, ",")));
      const double ping_due_ms = static_cast<double>(pings) * ping_ms + plan_.delay_ms;
      for (int client = 0; client < plan_.clients; ++client) {
        const std::string name = fmt::format("client{}", client);
        if (plan_.logs_sends && ping_due_ms <= now_ms) {
          put_message(out, false, tick, server_epoch_ms + ping_due_ms, name, "ping", pings);
          if (plan_.chatter) put_message(out, true, tick, server_epoch_ms + ping_due_ms, name, "pong", pings);
        }
        if (tick % plan_.ticks_per_snapshot != 0 || is_out(Plan::Outage::unsent, now_ms)) continue;
        if (plan_.logs_sends) put_message(out, true, tick, server_epoch_ms + now_ms, name, plan_.kind, tick);
        const double left_ms =
            is_out(Plan::Outage::late, now_ms) ? plan_.event_ms + plan_.outage_ms + now_ms / 1e5 : now_ms;
        const double jitter_ms = left_ms == now_ms ? random_.between(0, plan_.jitter_ms) : 0;
        if (!is_out(Plan::Outage::lost, now_ms) && !random_.chance(plan_.loss))
          arrivals[client].push_back({tick, now_ms, left_ms + plan_.delay_ms + jitter_ms});
      }
      pings += ping_due_ms <= now_ms ? 1 : 0;
    }
  }

  /// `known` has the times of the snapshots that have come.
  Vec2d drawn(std::size_t body, const std::map<double, double>& known, double last_ms, double now_ms) const {
    const double newest_ms = known.rbegin()->first;
    if (plan_.style == Plan::Style::last_to_arrive) return place(body, last_ms);
    if (plan_.style == Plan::Style::newest || plan_.style == Plan::Style::ease) return place(body, newest_ms);
    const double view_ms = now_ms - plan_.delay_ms - plan_.buffer_ms;
    const auto next = known.upper_bound(view_ms);
    if (next == known.begin()) return place(body, next->first);
    const double from_ms = std::prev(next)->first;
    const Vec2d from = place(body, from_ms);
    if (next == known.end()) {
      if (plan_.style != Plan::Style::extrapolate) return from;
      return from + (from - place(body, from_ms - 0.01)) * (std::min(view_ms - from_ms, 150.0) / 0.01);
    }
    if (has_jumped(body, next->first) != has_jumped(body, from_ms) && !plan_.blends_jumps) return from;
    return from + (place(body, next->first) - from) * ((view_ms - from_ms) / (next->first - from_ms));
  }

  /// Where the client has its own body: ahead of the server, and further still until each correction.
  Vec2d predict(std::ostream& out, std::int64_t tick, std::size_t body, double now_ms,
                double before_ms) const {
    const double ahead_ms = plan_.pull_back / gaits_[body].speed * 10 * std::fmod(now_ms, 100);
    const Vec2d at = place(body, now_ms + plan_.delay_ms + ahead_ms);
    const std::string start = fmt::format(R"("id":{},"seq":{},"state":{})", id_of(body), tick, state(at));
    if (std::floor(now_ms / 100) != std::floor(before_ms / 100)) put(out, "correct", tick, start);
    put(out, "step", tick, start);
    return at;
  }

  void write_client(std::ofstream out, int client, const std::vector<Snapshot>& arrivals) {
    put_start(out, fmt::format("client{}", client), "client", plan_.client_hz);
    std::map<double, double> known;
    std::vector<Vec2d> shown(gaits_.size());
    std::size_t taken = 0;
    std::int64_t pings = 0;
    std::int64_t pongs = 0;
    double now_ms = arrivals.front().arrival_ms;
    for (std::int64_t tick = 0; now_ms < plan_.seconds * 1000; ++tick) {
      const double before_ms = now_ms;
      now_ms += 1000 / plan_.client_hz * (1 + random_.between(-plan_.unevenness, plan_.unevenness));
      if (is_out(Plan::Outage::hitch, now_ms)) now_ms = plan_.event_ms + plan_.outage_ms;
      for (; taken < arrivals.size() && arrivals[taken].arrival_ms <= now_ms; ++taken) {
        const Snapshot& snapshot = arrivals[taken];
        known[snapshot.time_ms] = snapshot.arrival_ms;
        if (known.size() > 200) known.erase(known.begin());
        if (plan_.logs_receives)
          put_message(out, false, tick, client_epoch_ms + snapshot.arrival_ms, "server", plan_.kind,
                      snapshot.tick);
      }
      for (; plan_.logs_receives && static_cast<double>(pings) * ping_ms <= now_ms; ++pings)
        put_message(out, true, tick, client_epoch_ms + static_cast<double>(pings) * ping_ms, "server", "ping",
                    pings);
      for (; plan_.chatter && plan_.logs_receives; ++pongs) {
        const double due_ms = static_cast<double>(pongs) * ping_ms + 2 * plan_.delay_ms;
        if (due_ms > now_ms) break;
        put_message(out, false, tick, client_epoch_ms + due_ms, "server", "pong", pongs);
      }
      std::vector<std::string> rows;
      for (std::size_t body = 0; body < gaits_.size(); ++body) {
        const Vec2d at = body == plan_.motions.size() + client
                             ? predict(out, tick, body, now_ms, before_ms)
                             : drawn(body, known, arrivals[taken - 1].time_ms, now_ms);
        const bool eases = plan_.style == Plan::Style::ease && tick > 0 && body < plan_.motions.size();
        shown[body] = eases ? at + (shown[body] - at) * std::exp((before_ms - now_ms) / 70) : at;
        if (plan_.draws_early && tick == 0) shown[body] = place(body, -100);
        const bool hidden = now_ms < 1200 || (now_ms > 2500 && now_ms < 4000);
        if (!plan_.leaves_out || body + 1 != plan_.motions.size() || !hidden)
          rows.push_back(
              row(body, shown[body], body == plan_.motions.size() + client ? 0.0001 : plan_.grain));
      }
      put(out, "frame", tick,
          fmt::format(R"("time_ms":{:.3f},"bodies":[{}])", client_epoch_ms + now_ms, fmt::join(rows, ",")));
    }
  }

  Plan plan_;
  Random random_;
  std::vector<Gait> gaits_;
};

}  // namespace tickscope::test
