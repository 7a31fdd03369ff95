// A small game with client-side prediction, whose logs have one kind of fault planted at known inputs.
#pragma once

#include <fmt/core.h>

#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "engine/analysis/prediction/misprediction.h"
#include "tickscope/model/random.h"

namespace tickscope::test {

struct PredictionPlan {
  std::optional<CorrectionCause> fault;
  std::uint64_t seed = 1;  ///< It picks the rates, units, ids, names, clocks, and the fault's variant.
  double seconds = 8;
  int clients = 2;
  std::int64_t wrap = 0;  ///< If not 0, seqs count modulo this.
};

/// The peer and the seq of each planted fault.
using PlantedInputs = std::multiset<std::pair<std::string, std::int64_t>>;

class PredictionMatch {
 public:
  explicit PredictionMatch(const PredictionPlan& plan) : plan_(plan), random_(plan.seed) {
    units_ = pick({1.0, 16.0, 32.0, 100.0});
    server_hz_ = pick({20.0, 30.0, 64.0});
    client_hz_ = pick({24.0, 30.0, 60.0, 144.0});
    stride_ = plan.wrap > 0 ? 1 : pick<std::int64_t>({1, 1, 16});
    first_seq_ = pick<std::int64_t>({0, 1, 4711, 1'800'000'000'000});
    names_ = pick<std::array<const char*, 3>>({{"vx", "vy", "fuel"}, {"u", "w", "heat"}, {"a b", "z", "é"}});
    variant_ = random_.below(3);
    logs_dt_ = plan.fault == CorrectionCause::step_length || random_.chance(0.5);
    logs_messages_ = random_.chance(0.7);
    always_corrects_ = random_.chance(0.6);
    const std::size_t id_form = random_.below(3);
    for (int i = 0; i < plan.clients; ++i) {
      Player& player = players_.emplace_back();
      player.name = fmt::format("p{}", i);
      player.id = id_form == 0   ? fmt::format("{}", i + 1)
                  : id_form == 1 ? fmt::format("\"id{}\"", i)
                                 : fmt::format("765611980000000{:02}", i);
      player.delay_ms = random_.between(50, 140);
      player.clock_ms = random_.between(0, 1e7);
      player.predicted = player.actual = {random_.between(-9, 9) * units_, random_.between(-9, 9) * units_};
    }
  }

  PlantedInputs write(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    begin(server_, folder, "server", "server", server_hz_);
    for (Player& player : players_) begin(player.log, folder, player.name, "client", client_hz_);
    std::int64_t server_tick = 0;
    for (std::int64_t tick = 0; time_of(tick, client_hz_) < plan_.seconds * 1000; ++tick) {
      for (; time_of(server_tick, server_hz_) <= time_of(tick, client_hz_); ++server_tick)
        run_server(server_tick);
      for (Player& player : players_) run_client(player, tick);
    }
    server_.close();
    for (Player& player : players_) player.log.close();
    return planted_;
  }

 private:
  struct State {
    double x = 0, y = 0, vx = 0, vy = 0, fuel = 0;
    bool operator==(const State&) const = default;
  };
  struct Command {
    std::int64_t count = 0;
    double ax = 0, ay = 0;
    bool marked = false;  ///< The fault is planted at this one.
    double due_ms = 0;
    State after{};
  };
  struct Snapshot {
    std::int64_t key = 0, count = 0;
    State state, earlier;
    double due_ms = 0;
  };
  struct Player {
    std::string name, id;
    double delay_ms = 0, clock_ms = 0;
    std::ofstream log;
    State predicted, actual, earlier;
    std::deque<Command> pending, up;
    std::deque<Snapshot> down;
    std::optional<Command> held_back;
    std::int64_t applied = -1, corrected = -1;
    bool fault_due = false;
  };
  using enum CorrectionCause;

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_.below(choices.size())];
  }
  static double time_of(std::int64_t tick, double hz) { return static_cast<double>(tick) * 1000 / hz; }
  std::int64_t seq_of(std::int64_t count) const {
    return plan_.wrap > 0 ? (first_seq_ + count) % plan_.wrap : first_seq_ + count * stride_;
  }
  bool is(CorrectionCause cause) const { return plan_.fault == cause; }
  void plant(const Player& player, std::int64_t count) { planted_.emplace(player.name, seq_of(count)); }

  void begin(std::ofstream& log, const std::filesystem::path& folder, const std::string& name,
             const char* role, double hz) {
    log.open(folder / (name + ".jsonl"));
    log << fmt::format(
               R"({{"type":"header","format":"tickscope","version":2,"tick_hz":{},"units_per_meter":{},"peer":{{"name":"{}","role":"{}"}}}})",
               hz, units_, name, role)
        << '\n';
    for (const Player& player : players_) {
      if (&log != &server_ && &log != &player.log) continue;
      add(log, "spawn", 0,
          fmt::format(R"("id":{},"name":"{}","kind":"dynamic","position":[{},{}],"shapes":[{{"circle":{}}}])",
                      player.id, player.name, player.actual.x, player.actual.y, 0.4 * units_));
    }
    add(log, "spawn", 0,
        fmt::format(R"("id":900,"name":"puck","kind":"kinematic","shapes":[{{"circle":{}}}])", 0.3 * units_));
    add(log, "fields", 0, fmt::format(R"("set":{{"boost":{}}})", is(rules) && &log == &server_ ? 3 : 2));
  }
  static void add(std::ofstream& log, const char* type, std::int64_t tick, const std::string& members) {
    log << fmt::format(R"({{"type":"{}","tick":{},{}}})", type, tick, members) << '\n';
  }
  std::string state_text(const State& s) const {
    return fmt::format(R"("state":{{"x":{:.5f},"y":{:.5f},"{}":{:.5f},"{}":{:.5f},"{}":{:.5f},"side":"{}"}})",
                       s.x, s.y, names_[0], s.vx, names_[1], s.vy, names_[2], s.fuel,
                       s.fuel > 0 ? "on" : "off");
  }

  State stepped(State s, const Command& input, double dt_ms, double boost) const {
    const double seconds = dt_ms / 1000;
    const double push = 20 * units_ * (input.marked && is(rules) ? boost : 1);
    s.vx += (input.ax * push - 2 * s.vx) * seconds;
    s.vy += (input.ay * push - 2 * s.vy) * seconds;
    s.x += s.vx * seconds;
    s.y += s.vy * seconds;
    s.fuel += 7 * seconds * (1 + input.ax * input.ax);
    return s;
  }
  void log_step(std::ofstream& log, std::int64_t tick, const Player& player,
                const std::optional<Command>& input, const State& state, double dt_ms,
                bool is_replay = false) const {
    add(log, "step", tick,
        fmt::format(R"("id":{},"seq":{},{}{}{}{})", player.id,
                    input ? std::to_string(seq_of(input->count)) : "null",
                    input ? fmt::format(R"("input":{{"move":[{:.3f},{:.3f}]}},)", input->ax, input->ay) : "",
                    logs_dt_ ? fmt::format(R"("dt_ms":{},)", dt_ms) : "", state_text(state),
                    is_replay ? R"(,"replay":true)" : ""));
  }

  void apply(Player& player, std::int64_t tick, Command input, std::string& contacts) {
    double dt_ms = 1000 / client_hz_;
    if (input.marked && is(input_differs)) input.ax = -input.ax;
    if (input.marked && is(step_length)) dt_ms *= 1.7;
    player.earlier = player.actual;
    player.actual = stepped(player.actual, input, dt_ms, 3);
    if (input.marked && is(contact)) {
      player.actual.vy += 3 * units_;
      contacts += fmt::format("{}[{},900,{},{},0,1]", contacts.empty() ? "" : ",", player.id, player.actual.x,
                              player.actual.y);
    }
    player.applied = std::max(player.applied, input.count);
    log_step(server_, tick, player, input, player.actual, dt_ms);
    if (input.marked && is(input_repeated)) {
      player.actual = stepped(player.actual, input, dt_ms, 3);
      log_step(server_, tick, player, variant_ == 0 ? std::optional(input) : std::nullopt, player.actual,
               dt_ms);
    } else if (input.marked && is(override)) {
      (variant_ == 0 ? player.actual.x : player.actual.vy) += 2 * units_;
      add(server_, "override", tick,
          fmt::format(R"("id":{},"why":"trap",{})", player.id,
                      variant_ == 0 ? fmt::format(R"("state":{{"x":{:.5f}}})", player.actual.x)
                                    : state_text(player.actual)));
    }
  }

  void run_server(std::int64_t tick) {
    const double now_ms = time_of(tick, server_hz_);
    std::string rows, contacts;
    for (Player& player : players_) {
      for (; !player.up.empty() && player.up.front().due_ms <= now_ms; player.up.pop_front()) {
        const Command& input = player.up.front();
        if (input.marked && is(input_lost)) continue;
        if (logs_messages_)
          add(server_, "receive", tick,
              fmt::format(R"("time_ms":{},"from":"{}","kind":"in","key":{})", input.due_ms, player.name,
                          input.count));
        if (input.marked && is(input_order)) {
          player.held_back = input;
          continue;
        }
        apply(player, tick, input, contacts);
        if (player.held_back) apply(player, tick, *std::exchange(player.held_back, std::nullopt), contacts);
      }
      rows += fmt::format("[{},{:.3f},{:.3f},0],", player.id, player.actual.x, player.actual.y);
      if (tick % 2 != 0 || player.applied < 1) continue;
      player.down.push_back({tick, player.applied, player.actual, player.earlier, now_ms + player.delay_ms});
      if (logs_messages_)
        add(server_, "send", tick, fmt::format(R"("to":"{}","kind":"snap","key":{})", player.name, tick));
    }
    add(server_, "frame", tick,
        fmt::format(R"("time_ms":{},"bodies":[{}[900,{},0,0]],"contacts":[{}])", now_ms, rows, puck_x(now_ms),
                    contacts));
  }
  double puck_x(double time_ms) const { return units_ * 5 * std::sin(time_ms / 700); }

  void correct(Player& player, std::int64_t tick, const Snapshot& snapshot) {
    std::optional<State> predicted;
    for (; !player.pending.empty() && player.pending.front().count <= snapshot.count;
         player.pending.pop_front())
      predicted = player.pending.front().after;
    const bool faulty = player.fault_due && snapshot.count > player.corrected && player.pending.size() >= 2;
    if (!faulty && !always_corrects_ && predicted == snapshot.state) return;
    player.corrected = snapshot.count;
    State state = snapshot.state;
    if (faulty) {
      player.fault_due = false;
      plant(player, is(replay) ? player.pending[variant_ % 2].count : snapshot.count);
      if (is(not_restored)) state.fuel = player.predicted.fuel;
      if (is(wrong_ack)) state = variant_ == 0 ? player.pending.front().after : snapshot.earlier;
      const double step = std::array{1.0, 0.25, units_ / 16}[variant_];
      for (double* value : {&state.x, &state.y, &state.vx, &state.vy}) {
        if (is(rounding))
          *value = step * (variant_ == 1 ? std::floor(*value / step) : std::round(*value / step));
      }
    }
    add(player.log, "correct", tick,
        fmt::format(R"("id":{},"seq":{},{})", player.id, seq_of(snapshot.count), state_text(state)));
    for (Command& input : player.pending) {
      const bool wrong = faulty && is(replay) && &input == &player.pending[variant_ % 2];
      for (std::size_t i = 0; i < (wrong ? std::array<std::size_t, 3>{2, 0, 1}[variant_] : 1); ++i) {
        state = stepped(state, input, 1000 / client_hz_, 2);
        if (wrong && variant_ == 2) state.vx += units_;
        log_step(player.log, tick, player, input, state, 1000 / client_hz_, true);
      }
      input.after = state;
    }
    player.predicted = state;
  }

  void run_client(Player& player, std::int64_t tick) {
    const double now_ms = time_of(tick, client_hz_);
    for (; !player.down.empty() && player.down.front().due_ms <= now_ms; player.down.pop_front()) {
      const Snapshot& snapshot = player.down.front();
      if (logs_messages_)
        add(player.log, "receive", tick,
            fmt::format(R"("time_ms":{},"from":"server","kind":"snap","key":{})",
                        snapshot.due_ms + player.clock_ms, snapshot.key));
      correct(player, tick, snapshot);
    }
    // A push that is never small, and whose sign changes with each input, so that every fault shows.
    const auto push = [&] {
      return (tick % 2 == 0 ? 1 : -0.7) * std::round(random_.between(500, 1000)) / 1000;
    };
    const auto period = static_cast<std::int64_t>(1.5 * client_hz_);
    Command input{tick, push(), push(),
                  plan_.fault && tick % period == period / 2 && now_ms < plan_.seconds * 1000 - 1200,
                  now_ms + player.delay_ms};
    if (input.marked && plan_.fault <= replay) {
      player.fault_due = true;
    } else if (input.marked) {
      plant(player, tick + (is(input_repeated) || is(override) ? 1 : 0));
    }
    input.after = player.predicted = stepped(player.predicted, input, 1000 / client_hz_, 2);
    log_step(player.log, tick, player, input, player.predicted, 1000 / client_hz_);
    player.pending.push_back(input);
    player.up.push_back(input);
    add(player.log, "frame", tick,
        fmt::format(R"("time_ms":{},"bodies":[[{},{:.3f},{:.3f},0],[900,{},0,0]])", now_ms + player.clock_ms,
                    player.id, player.predicted.x, player.predicted.y,
                    puck_x(now_ms - player.delay_ms - 100)));
    if (logs_messages_)
      add(player.log, "send", tick, fmt::format(R"("to":"server","kind":"in","key":{})", tick));
  }

  PredictionPlan plan_;
  Random random_;
  double units_ = 1, server_hz_ = 0, client_hz_ = 0;
  std::int64_t stride_ = 1, first_seq_ = 0;
  std::array<const char*, 3> names_{};
  std::size_t variant_ = 0;
  bool logs_dt_ = false, logs_messages_ = false, always_corrects_ = false;
  std::ofstream server_;
  std::deque<Player> players_;
  PlantedInputs planted_;
};

}  // namespace tickscope::test
