// Makes the logs of a small rollback or lockstep game, with one fault planted on one peer.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "tests/support/files.h"
#include "tickscope/model/random.h"

namespace tickscope::test {

struct RollbackPlan {
  enum class Ids : std::uint8_t { small, strings, wide };

  std::uint64_t seed = 1;
  std::string fault{};  ///< A cause's name. Empty for none.
  int peers = 2;
  int victim = 1;
  int first_tick = 0;
  int ticks = 60;
  int fault_after = 30;  ///< How many ticks after the first its frames differ.
  int delay = 3;         ///< How many ticks late an input comes. 0 makes it lockstep.
  int crates = 3;
  double tick_hz = 60;
  double unit = 1;
  Ids ids = Ids::small;
  bool logs_restored = true;
  bool hashes = true;
  bool players_by_name = false;
  std::string ammo = "ammo", loot = "loot", charge = "charge";  ///< The names of the fields.

  int fault_tick() const { return first_tick + (fault == "initial_state" ? 0 : fault_after); }
  static std::string peer_name(int peer) { return std::string(1, static_cast<char>('a' + peer)); }
};

/// One peer. Each player steers a body, and has a flare while it fires.
class RollbackPeer {
 public:
  /// What a pass made of a tick.
  struct Seen {
    int pass;
    int tick;
    float x;  ///< Of the first body.
    double charge;
    std::size_t bodies;
    bool operator==(const Seen&) const = default;
  };

  RollbackPeer(RollbackPlan plan, int own, std::ostream& out, std::vector<Seen>* seen = nullptr)
      : plan_(std::move(plan)), own_(own), out_(&out), seen_(seen), now_(plan_.first_tick) {
    start();
    while (now_ < plan_.first_tick + plan_.ticks) {
      advance();
      if (const int arrived = now_ - plan_.delay; plan_.delay > 0 && arrived >= plan_.first_tick)
        receive(arrived);
    }
  }

 private:
  struct Pad {
    int way = 0;
    bool fires = false;
    bool operator==(const Pad&) const = default;
  };
  struct Body {
    float x = 0;
    double value = 0;  ///< A player's ammo, or a crate's loot.
    bool flare = false;
  };
  struct World {
    std::vector<Body> bodies;
    double charge = 0;
    int salt = 0;  ///< It is hashed, and not logged.
  };

  bool plants(const char* fault) const { return plan_.fault == fault && own_ == plan_.victim; }
  void write(const char* type, const std::string& members) const {
    *out_ << fmt::format(R"({{"type":"{}","tick":{}{}}})", type, now_, members) << '\n';
  }
  std::string id(int index) const {
    if (plan_.ids == RollbackPlan::Ids::strings) return fmt::format(R"("e{}")", index);
    return std::to_string(index + (plan_.ids == RollbackPlan::Ids::wide ? 9'007'199'254'740'993 : 1));
  }

  Pad true_pad(int player, int tick) const {
    // The two ticks before the fault have the same inputs, so that a guess there is right.
    const int held = (tick == plan_.fault_tick() - 1 ? tick - 1 : tick) / 3;
    Random random(plan_.seed * 1'000'003 + static_cast<std::uint64_t>(held) * 131 + player);
    return {static_cast<int>(random.below(3)) - 1, random.below(3) == 0};
  }
  Pad pad_of(int player, int tick) const {
    if (player == own_ || plan_.delay == 0 || tick <= known_) {
      Pad pad = true_pad(player, tick);
      if (plants("inputs") && player == (own_ + 1) % plan_.peers && tick == plan_.fault_tick() - 1)
        pad.way += 2;
      return pad;
    }
    return known_ < plan_.first_tick ? Pad{} : true_pad(player, known_);
  }

  void start() {
    *out_ << fmt::format(R"({{"type":"header","format":"tickscope","version":2,"tick_hz":{},)"
                         R"("units_per_meter":{},"peer":{{"name":"{}","role":"peer"}}}})",
                         plan_.tick_hz, plan_.unit, RollbackPlan::peer_name(own_))
          << '\n';
    const int count = plan_.peers + plan_.crates;
    for (int i = 0; i < count; ++i) {
      world_.bodies.push_back({static_cast<float>(3 * i * plan_.unit), i < plan_.peers ? 1e6 : 0});
      // Each log meets the ids in another order.
      const int index = (i + own_) % count;
      write("spawn", fmt::format(R"(,"id":{},"name":"{} {}","kind":"dynamic","shapes":[{{"circle":{}}}])",
                                 id(index), index < plan_.peers ? "player" : "crate", index, plan_.unit / 2));
    }
    if (plants("initial_state")) world_.bodies.back().value = 100;
    write_state(nullptr);
    saved_[now_] = world_;
  }

  void write_state(const World* before) const {
    std::string rows;
    std::string hashed = fmt::format("{} {}", world_.charge, world_.salt);
    const int count = static_cast<int>(world_.bodies.size());
    for (int i = 0; i < count; ++i) {
      const Body& body = world_.bodies[i];
      hashed += fmt::format(" {} {}", body.x, body.value);
      if (before != nullptr && body.flare != before->bodies[i].flare) {
        write(body.flare ? "spawn" : "despawn",
              fmt::format(R"(,"id":{}{})", id(count + i),
                          body.flare ? fmt::format(R"(,"kind":"kinematic","shapes":[{{"circle":{}}}])",
                                                   plan_.unit / 5)
                                     : ""));
      }
      if (before == nullptr || body.x != before->bodies[i].x)
        rows += fmt::format(",[{},{},0,0]", id(i), body.x);
      if (body.flare) rows += fmt::format(",[{},{},{},0]", id(count + i), body.x, plan_.unit);
    }
    write(
        "frame",
        fmt::format(R"(,"bodies":[{}]{})", rows.erase(0, 1),
                    plan_.hashes ? fmt::format(R"(,"hash":"h{:x}")", std::hash<std::string>()(hashed)) : ""));
    write("fields", fmt::format(R"(,"set":{{"{}":{}}})", plan_.charge, world_.charge));
    for (int i = 0; i < count; ++i) {
      if (before != nullptr && world_.bodies[i].value == before->bodies[i].value) continue;
      write("fields", fmt::format(R"(,"id":{},"set":{{"{}":{}}})", id(i),
                                  i < plan_.peers ? plan_.ammo : plan_.loot, world_.bodies[i].value));
    }
  }

  void apply_input(int player) {
    const Pad pad = guessed_[{now_, player}] = pad_of(player, now_);
    const bool predicted = player != own_ && plan_.delay > 0 && now_ > known_;
    write("input", fmt::format(R"(,"player":{},"actions":[{{"way":{},"fires":{}}}]{})",
                               plan_.players_by_name ? '"' + RollbackPlan::peer_name(player) + '"'
                                                     : std::to_string(player),
                               pad.way, pad.fires, predicted ? R"(,"predicted":true)" : ""));
    Body& body = world_.bodies[player];
    body.x += static_cast<float>(pad.way * plan_.unit * 6 / plan_.tick_hz);
    body.value -= pad.fires ? 1 : 0;
    body.flare = pad.fires;
  }

  void advance() {
    for (int player = 0; player < plan_.peers; ++player) apply_input(player);
    world_.charge += 0.1;
    if (++now_ == plan_.fault_tick()) {
      for (int i = 0; i < plan_.crates; ++i)
        world_.bodies[plan_.peers + i].value = 10 + (i + (plants("order") ? 1 : 0)) % plan_.crates;
      if (plants("hidden")) ++world_.salt;
      if (plants("precision")) world_.charge = std::nextafter(world_.charge, 0.0);
      if (plants("rules")) world_.bodies[0].value -= 5;
    }
    write_state(&saved_.at(now_ - 1));
    saved_[now_] = world_;
    const auto flares = std::ranges::count(world_.bodies, true, &Body::flare);
    if (seen_ != nullptr)
      seen_->push_back({pass_, now_, world_.bodies[0].x, world_.charge, world_.bodies.size() + flares});
  }

  void receive(int tick) {
    known_ = tick;
    const bool leaks = plants("not_restored") && tick == plan_.fault_tick() - 1;
    bool wrong = false;
    for (int player = 0; player < plan_.peers; ++player)
      wrong = wrong || guessed_.at({tick, player}) != pad_of(player, tick);
    const int reached = now_;
    if (wrong || leaks) {
      const double charge = world_.charge;
      world_ = saved_.at(now_ = tick);
      if (leaks) world_.charge = charge;
      ++pass_;
      write("rollback", "");
      if (plan_.logs_restored) write_state(nullptr);
      while (now_ < reached) advance();
    }
    *out_ << fmt::format(R"({{"type":"confirm","tick":{}}})", tick + 1) << '\n';
    saved_.erase(tick);
    guessed_.erase(guessed_.begin(), guessed_.lower_bound({tick + 1, 0}));
  }

  RollbackPlan plan_;
  int own_;
  std::ostream* out_;
  std::vector<Seen>* seen_;
  int now_;
  int known_ = -1;  ///< The latest tick whose inputs have all come.
  int pass_ = 0;
  World world_;
  std::map<int, World> saved_;
  std::map<std::pair<int, int>, Pad> guessed_;
};

inline std::string rollback_log_of(const RollbackPlan& plan, int peer,
                                   std::vector<RollbackPeer::Seen>* seen = nullptr) {
  std::ostringstream out;
  const RollbackPeer played(plan, peer, out, seen);
  return out.str();
}

inline void write_rollback_match(const RollbackPlan& plan, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  for (int peer = 0; peer < plan.peers; ++peer) {
    std::ofstream out(folder / (RollbackPlan::peer_name(peer) + ".jsonl"));
    const RollbackPeer played(plan, peer, out);
  }
}

}  // namespace tickscope::test
