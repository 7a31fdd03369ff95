// Writes the logs of a made-up match from a seed, so that its clocks, delays and losses are known.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "tests/support/files.h"
#include "tickscope/model/random.h"

namespace tickscope::test {

/// One way of a link. Times in seconds are true ones, from the match's start.
struct WayPlan {
  double hz = 30;  ///< 0 for no messages.
  double delay_ms = 40;
  double jitter_ms = 3;  ///< The mean of a further delay, which has a long tail.
  double loss = 0;
  double doubled = 0;
  double congested_from_s = 0;
  double congested_to_s = 0;
  double congestion_ms = 0;
  int keys = 0;    ///< After how many they wrap around, or 0.
  int copies = 1;  ///< How often each is sent, 20 ms apart.

  double delay_at(double true_ms, Random& random) const {
    const bool congested = true_ms >= congested_from_s * 1000 && true_ms < congested_to_s * 1000;
    return delay_ms - jitter_ms * std::log(1 - random.unit()) +
           (congested ? congestion_ms * random.between(0.5, 1.5) : 0);
  }
};

struct ClockPlan {
  double ahead_ms = 0;  ///< What it shows at the match's start.
  double drift_ppm = 0;
  double jump_at_s = 0;
  double jump_ms = 0;

  double at(double true_ms) const {
    return ahead_ms + true_ms * (1 + drift_ppm / 1e6) + (true_ms >= jump_at_s * 1000 ? jump_ms : 0);
  }
};

struct PeerPlan {
  std::string name = "red";
  std::string role = "client";
  double tick_hz = 30;
  ClockPlan clock{};
  std::size_t partner = 0;  ///< Its link is to this peer. The first has none.
  WayPlan up{};
  WayPlan down{};
  double from_s = 0;
  double to_s = 1e9;
  double log_from_s = 0;  ///< It plays from `from_s`, and yet logs nothing before this.
  bool torn = false;
  bool timed = true;           ///< Whether its messages have a `time_ms`.
  double stamps_ahead_ms = 0;  ///< Of its frames' clock, by mistake.
  bool polls = false;          ///< It takes its messages in at its next tick.
  double behind_ms = 120;
  int drawn = 1000;    ///< How many of the world's bodies it has.
  int updated = 1000;  ///< The rest of those stay where it first saw them.
  int own_bodies = 0;  ///< Their ids come before the world's.
  double fire_hz = 0;  ///< Each shot is of the first body, at the second, and hits it on both sides.
  int fire_keys = 0;
  bool logs_view = true;
};

struct MatchPlan {
  std::uint64_t seed = 1;
  double seconds = 5;
  int bodies = 3;
  int crates = 0;  ///< Bodies at rest, in the same places whatever the seed.
  double speed = 5;
  double units_per_meter = 1;
  int first_id = 100;
  bool string_ids = false;
  std::vector<PeerPlan> peers{{.name = "server", .role = "server"}, {}};
};

class MadeMatch {
 public:
  struct LinkTruth {
    double rtt_ms = 0;
    double loss = 0;
    std::vector<bool> fires_arrived{};
  };

  explicit MadeMatch(MatchPlan plan)
      : plan_(std::move(plan)), events_(plan_.peers.size()), links_(plan_.peers.size()) {
    Random random(plan_.seed);
    for (int i = 0; i < plan_.bodies; ++i) {
      paths_.push_back({random.between(-20, 20), random.between(-20, 20), random.between(0, 6),
                        random.between(0.6, 1), random.between(0.6, 1)});
    }
    for (std::size_t own = 1; own < plan_.peers.size(); ++own) {
      const PeerPlan& peer = plan_.peers[own];
      Counts counts;
      links_[own].rtt_ms = add_messages(own, peer.partner, peer, peer.up, counts, random) +
                           add_messages(peer.partner, own, peer, peer.down, counts, random);
      links_[own].loss = counts.lost / std::max(1.0, counts.sent);
      add_fires(own, random);
    }
    for (std::vector<Event>& events : events_) std::ranges::stable_sort(events, {}, &Event::true_ms);
  }

  const MatchPlan& plan() const { return plan_; }
  const LinkTruth& link(std::size_t peer) const { return links_[peer]; }
  double true_ms(std::size_t peer, std::int64_t tick) const {
    return plan_.peers[peer].from_s * 1000 + static_cast<double>(tick) * 1000 / plan_.peers[peer].tick_hz;
  }
  /// What to add to the peer's clock at its first frame, to get the first peer's.
  double offset_ms(std::size_t peer) const {
    const double first_ms = true_ms(peer, first_tick(peer));
    return plan_.peers[0].clock.at(first_ms) - plan_.peers[peer].clock.at(first_ms);
  }

  void write(const std::filesystem::path& folder) const {
    for (std::size_t own = 0; own < plan_.peers.size(); ++own)
      write(own, folder / (plan_.peers[own].name + ".jsonl"));
  }

  void write(std::size_t own, const std::filesystem::path& path) const {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream out(path, std::ios::binary);
    const PeerPlan& peer = plan_.peers[own];
    out << fmt::format(R"({{"type":"header","format":"tickscope","version":2,"tick_hz":{},"ends":true,)"
                       R"("units_per_meter":{},"peer":{{"name":"{}","role":"{}"}}}})"
                       "\n",
                       peer.tick_hz, plan_.units_per_meter, peer.name, peer.role);
    std::int64_t tick = first_tick(own);
    write_spawns(out, peer, tick);
    auto event = std::ranges::lower_bound(events_[own], true_ms(own, tick), {}, &Event::true_ms);
    for (double frame_ms = -HUGE_VAL; true_ms(own, tick) <= end_ms(peer); ++tick) {
      frame_ms = std::max(frame_ms, peer.clock.at(true_ms(own, tick)));
      out << frame_line(peer, tick, true_ms(own, tick), frame_ms);
      for (; event != events_[own].end() && event->true_ms < true_ms(own, tick + 1); ++event)
        out << event_line(own, tick, *event);
    }
    out << (peer.torn ? R"({"type":"frame","ti)"
                      : fmt::format(R"({{"type":"end","tick":{}}})"
                                    "\n",
                                    tick - 1));
  }

 private:
  enum class Kind : std::uint8_t { send, receive, fire, shot };
  struct Event {
    double true_ms;
    Kind kind;
    std::size_t other;
    int key;
    double fired_ms = 0;
  };
  struct Path {
    double x, y, phase, x_rate, y_rate;
  };
  struct Counts {
    double sent = 0;
    double lost = 0;
  };

  double end_ms(const PeerPlan& peer) const { return std::min(plan_.seconds, peer.to_s) * 1000; }
  std::int64_t tick_from(std::size_t own, double time_ms) const {
    const PeerPlan& peer = plan_.peers[own];
    return std::llround(std::ceil(std::max(0.0, time_ms / 1000 - peer.from_s) * peer.tick_hz));
  }
  std::int64_t first_tick(std::size_t own) const {
    return tick_from(own, plan_.peers[own].log_from_s * 1000);
  }

  /// Returns the median delay. The other end of a client that has gone keeps sending to it.
  double add_messages(std::size_t from, std::size_t to, const PeerPlan& link, const WayPlan& way,
                      Counts& counts, Random& random) {
    std::vector<double> delays;
    const double first_ms = link.from_s * 1000 + random.between(0, 10);
    for (int number = 0; way.hz > 0 && first_ms + number * 1000 / way.hz < end_ms(plan_.peers[from]);
         ++number) {
      const int key = way.keys > 0 ? number % way.keys : number;
      for (int copy = 0; copy < way.copies; ++copy) {
        const double sent_ms = first_ms + number * 1000 / way.hz + 20 * copy;
        events_[from].push_back({sent_ms, Kind::send, to, key});
        const bool lost = random.chance(way.loss);
        double came_ms = sent_ms + way.delay_at(sent_ms, random);
        if (plan_.peers[to].polls) came_ms = true_ms(to, tick_from(to, came_ms));
        if (came_ms > end_ms(plan_.peers[to])) continue;
        const bool is_logged = sent_ms >= link.log_from_s * 1000;
        counts.sent += is_logged ? 1 : 0;
        counts.lost += is_logged && lost ? 1 : 0;
        if (lost) continue;
        delays.push_back(came_ms - sent_ms);
        events_[to].push_back({came_ms, Kind::receive, from, key});
        if (random.chance(way.doubled))
          events_[to].push_back({came_ms + random.between(1, 50), Kind::receive, from, key});
      }
    }
    std::ranges::sort(delays);
    return delays.empty() ? 0 : delays[delays.size() / 2];
  }

  void add_fires(std::size_t own, Random& random) {
    const PeerPlan& peer = plan_.peers[own];
    for (int number = 0; peer.fire_hz > 0; ++number) {
      const double fired_ms =
          true_ms(own, tick_from(own, (peer.from_s + 0.3 + number / peer.fire_hz) * 1000));
      if (fired_ms > end_ms(peer) - 500) return;
      const int key = peer.fire_keys > 0 ? number % peer.fire_keys : number;
      events_[own].push_back({fired_ms, Kind::fire, own, key, fired_ms});
      links_[own].fires_arrived.push_back(!random.chance(peer.up.loss));
      if (links_[own].fires_arrived.back())
        events_[0].push_back({fired_ms + peer.up.delay_at(fired_ms, random), Kind::shot, own, key, fired_ms});
    }
  }

  std::string id_of(int body) const {
    return plan_.string_ids ? fmt::format(R"("b{}")", plan_.first_id + body)
                            : std::to_string(plan_.first_id + body);
  }
  /// The bodies below 0 are a client's own, and those from the number of paths up are crates.
  std::pair<double, double> place_of(int body, double time_ms) const {
    const double scale = plan_.units_per_meter;
    if (body < 0) return {scale * (body + std::fmod(time_ms / 300, 9)), scale * 40};
    if (body >= plan_.bodies) return {scale * body, scale * -40};
    const Path& path = paths_[body];
    const double turn = time_ms / 1000 * plan_.speed / 8;
    return {scale * (path.x + 8 * std::sin(path.phase + turn * path.x_rate)),
            scale * (path.y + 8 * std::cos(path.phase + turn * path.y_rate))};
  }
  int last_body(const PeerPlan& peer) const { return std::min(peer.drawn, plan_.bodies + plan_.crates) - 1; }

  void write_spawns(std::ostream& out, const PeerPlan& peer, std::int64_t tick) const {
    for (int body = -peer.own_bodies; body <= last_body(peer); ++body) {
      out << fmt::format(R"({{"type":"spawn","tick":{},"id":{},"kind":"dynamic","shapes":[{{"circle":{}}}]}})"
                         "\n",
                         tick, id_of(body), 0.3 * plan_.units_per_meter);
    }
  }

  std::string frame_line(const PeerPlan& peer, std::int64_t tick, double time_ms, double own_ms) const {
    std::string line = fmt::format(R"({{"type":"frame","tick":{},"time_ms":{:.2f},"bodies":[)", tick, own_ms);
    for (int body = -peer.own_bodies; body <= last_body(peer); ++body) {
      const auto [x, y] = place_of(
          body, body >= peer.updated ? -9000 : time_ms - (peer.role == "client" ? peer.behind_ms : 0));
      line += fmt::format("{}[{},{:.3f},{:.3f},0]", body > -peer.own_bodies ? "," : "", id_of(body), x, y);
    }
    return line + "]}\n";
  }

  std::string event_line(std::size_t own, std::int64_t tick, const Event& event) const {
    const PeerPlan& peer = plan_.peers[own];
    const PeerPlan& other = plan_.peers[event.other];
    const double own_ms = peer.clock.at(event.true_ms);
    if (event.kind == Kind::send || event.kind == Kind::receive) {
      const bool sent = event.kind == Kind::send;
      return fmt::format(R"({{"type":"{}","tick":{},{}"{}":"{}","kind":"state","key":{},"bytes":60}})"
                         "\n",
                         sent ? "send" : "receive", tick,
                         peer.timed ? fmt::format(R"("time_ms":{:.2f},)", own_ms + peer.stamps_ahead_ms) : "",
                         sent ? "to" : "from", other.name, event.key);
    }
    const double seen_ms = event.fired_ms - other.behind_ms;
    const int shooter = event.other == 1 ? 0 : static_cast<int>(event.other);
    const auto [x, y] = place_of(shooter, seen_ms);
    const auto [to_x, to_y] = place_of(1, seen_ms);
    const std::string ray =
        fmt::format(R"("tick":{},"key":{},"shooter":{},"origin":[{},{}],"direction":[{},{}],"range":{})",
                    tick, event.key, id_of(shooter), x, y, to_x - x, to_y - y, 100 * plan_.units_per_meter);
    const double view_ms = plan_.peers[0].clock.at(seen_ms);
    if (event.kind == Kind::fire) {
      return fmt::format(R"({{"type":"fire",{},{}"hit":{}}})"
                         "\n",
                         ray, peer.logs_view ? fmt::format(R"("view_ms":{:.2f},)", view_ms) : "", id_of(1));
    }
    return fmt::format(R"({{"type":"shot",{},"now_ms":{:.2f},"server":{{"hit":{},"used_ms":{:.2f}}}}})"
                       "\n",
                       ray, own_ms, id_of(1), view_ms);
  }

  MatchPlan plan_;
  std::vector<Path> paths_;
  std::vector<std::vector<Event>> events_;
  std::vector<LinkTruth> links_;
};

}  // namespace tickscope::test
