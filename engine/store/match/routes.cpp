#include "engine/store/match/routes.h"

#include <xxhash.h>

#include <numeric>

#include "engine/model/limits.h"
#include "engine/platform/tasks.h"
#include "engine/store/match/pairing.h"

namespace tickscope {
namespace {

/// What one log has of a route.
struct RouteEnd {
  std::vector<MessageEnd> messages;
  std::size_t untimed = 0;
};

/// Whether nearly all that it received came at the time of a frame.
bool is_polled(const Recording& log, std::span<const MessageEnd> receives) {
  constexpr std::size_t samples = 64;
  const double near_ms = std::min(1.0, log.header().tick_ms() / 8);
  std::size_t tried = 0;
  std::size_t on_tick = 0;
  for (std::size_t i = 0; i < receives.size(); i += 1 + receives.size() / samples, ++tried) {
    const double time_ms = receives[i].time_ms;
    on_tick += std::abs(time_ms - log.time_ms(log.tick_at(time_ms + near_ms))) <= near_ms ? 1 : 0;
  }
  return on_tick * 5 > tried * 4;
}

/// The sends and the receives of each route, by the indexes of its sender and its receiver.
using RouteEnds = std::map<std::pair<std::size_t, std::size_t>, std::array<RouteEnd, 2>>;

/// A route's two ends, with all that pairing them needs to know of the logs.
struct UnpairedRoute {
  UnpairedRoute(const MatchPeer* from, const MatchPeer* to, RouteEnd sent, RouteEnd received)
      : sends(std::move(sent.messages)), receives(std::move(received.messages)) {
    if (to == nullptr) return;
    // A game sends in its tick, but messages come at any time.
    if (received.untimed > 0) untimed_ms = to->recording.header().tick_ms();
    if (is_polled(to->recording, receives)) polled_ms = to->recording.header().tick_ms();
    if (from != nullptr && !receives.empty() &&
        std::max(from->link.basis, to->link.basis) == ClockBasis::messages) {
      const double time_ms = receives[0].time_ms;
      const double delay_ms = std::max(from->link.rtt_ms, to->link.rtt_ms).value_or(0) / 2;
      hint_ms = time_ms - from->link.clock.to_own(to->link.clock.to_match(time_ms) - delay_ms);
    }
  }

  Route paired() && {
    Route route = pair_up(std::move(sends), std::move(receives), hint_ms);
    route.polled_ms = polled_ms;
    route.untimed_ms = untimed_ms;
    return route;
  }

  std::vector<MessageEnd> sends;
  std::vector<MessageEnd> receives;
  std::optional<double> hint_ms;
  double polled_ms = 0;
  double untimed_ms = 0;
};

/// Numbers names in the order in which they come, while there is room.
class NameNumbers {
 public:
  explicit NameNumbers(std::size_t most) : most_(most) {}

  /// For one that takes up no room, and is left out of `names`. These come first.
  void add_known(const std::string& name) { numbers_.emplace(name, numbers_.size()); }
  std::optional<std::size_t> number_of(const std::string& name) {
    if (const auto found = numbers_.find(name); found != numbers_.end()) return found->second;
    if (names_.size() >= most_) return std::nullopt;
    names_.push_back(name);
    return numbers_.emplace(name, numbers_.size()).first->second;
  }
  const std::vector<std::string>& names() const { return names_; }

  bool has_room_for(const NameNumbers& other) const { return names_.size() + other.names_.size() < most_; }
  /// Gives the number here for each of the other's, which must know the same names and have room here.
  std::vector<std::size_t> add_all(const NameNumbers& other) {
    std::vector<std::size_t> numbers(other.numbers_.size() - other.names_.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    for (const std::string& name : other.names_) numbers.push_back(*number_of(name));
    return numbers;
  }

 private:
  std::size_t most_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::string> names_;
};

/// The messages of some of a match's logs, until they are paired.
struct LoggedMessages {
  explicit LoggedMessages(std::span<const MatchPeer> all) {
    for (const MatchPeer& peer : all) peers.add_known(peer.name);
  }

  void read(const Recording& log, std::size_t own, Progress& progress) {
    const auto take = [&](const Message& message) {
      const auto other = peers.number_of(message.peer);
      if (!other || other == own) return;
      const std::size_t kind = kinds.number_of(message.kind).value_or(0);
      RouteEnd& end = message.sent ? ends[{own, *other}][0] : ends[{*other, own}][1];
      const double time_ms = record_time_ms(log, message.tick, message.time_ms);
      end.untimed += message.time_ms == time_ms ? 0 : 1;
      end.messages.push_back(
          {message_name(message), time_ms, message.bytes.value_or(0), static_cast<std::uint16_t>(kind)});
    };
    log.read_messages({Tick{}, Tick{limits::tick}}, take, &progress);
  }

  /// Takes those of one log that was read apart, as if `read` had been called here. False, with nothing
  /// taken, if its names may not all fit: which are then left out depends on those that are here.
  bool take_from(LoggedMessages& log) {
    if (!peers.has_room_for(log.peers) || !kinds.has_room_for(log.kinds)) return false;
    const std::vector<std::size_t> peer_numbers = peers.add_all(log.peers);
    const std::vector<std::size_t> kind_numbers = kinds.add_all(log.kinds);
    for (auto& [route, both] : log.ends) {
      const std::size_t side = both[0].messages.empty() ? 1 : 0;
      for (MessageEnd& end : both[side].messages)
        end.kind = static_cast<std::uint16_t>(kind_numbers[end.kind]);
      ends[{peer_numbers[route.first], peer_numbers[route.second]}][side] = std::move(both[side]);
    }
    return true;
  }

  NameNumbers peers{limits::peers};
  NameNumbers kinds{UINT16_MAX};
  RouteEnds ends;
};

void read_logs(std::span<const MatchPeer> peers, std::size_t first, std::size_t end, LoggedMessages& messages,
               Progress& progress) {
  std::vector<LoggedMessages> logs(end - first, LoggedMessages(peers));
  run_tasks(logs.size(), progress, [&](const Task& task) {
    logs[task.index].read(peers[first + task.index].recording, first + task.index, task.progress);
  });
  for (std::size_t own = first; own < end; ++own) {
    LoggedMessages log = std::move(logs[own - first]);
    if (messages.take_from(log)) continue;
    log.ends.clear();
    messages.read(peers[own].recording, own, progress);
  }
}

/// Pairs the routes that wait for no log, now that so many are read.
void pair_routes(std::span<const MatchPeer> peers, std::size_t logs_read, RouteEnds& waiting, Routes& routes,
                 Progress& progress) {
  const auto peer_at = [&](std::size_t index) { return index < peers.size() ? &peers[index] : nullptr; };
  std::vector<std::pair<Route*, UnpairedRoute>> ready;
  for (auto route = waiting.begin(); route != waiting.end();) {
    const auto [from, to] = route->first;
    if (const std::size_t later = std::max(from, to); later >= logs_read && later < peers.size()) {
      ++route;
      continue;
    }
    ready.emplace_back(
        &routes.by_ends[route->first],
        UnpairedRoute(peer_at(from), peer_at(to), std::move(route->second[0]), std::move(route->second[1])));
    route = waiting.erase(route);
  }
  run_tasks(ready.size(), progress, [&](const Task& task) {
    auto& [route, unpaired] = ready[task.index];
    *route = std::move(unpaired).paired();
  });
}

}  // namespace

double record_time_ms(const Recording& log, Tick tick, std::optional<double> time_ms) {
  const double frame_ms = log.time_ms(tick);
  return time_ms && std::abs(*time_ms - frame_ms) < 600'000 ? *time_ms : frame_ms;
}

std::uint64_t message_name(const Message& message) {
  const std::uint64_t kind = XXH3_64bits(message.kind.data(), message.kind.size());
  return XXH3_64bits_withSeed(message.key.text.data(), message.key.text.size(),
                              kind + (message.key.is_string ? 1 : 0));
}

Routes Routes::of(std::span<const MatchPeer> peers, Progress& progress) {
  // A message takes more memory before it is paired, so only a few logs are read ahead.
  constexpr std::size_t logs_at_once = 4;
  Routes routes;
  LoggedMessages messages(peers);
  Progress unshown(progress, 0);
  for (std::size_t first = 0; first < peers.size(); first += logs_at_once) {
    progress.report(static_cast<double>(first), static_cast<double>(peers.size()));
    const std::size_t end = std::min(first + logs_at_once, peers.size());
    read_logs(peers, first, end, messages, unshown);
    pair_routes(peers, end, messages.ends, routes, unshown);
  }
  routes.kinds = messages.kinds.names();
  routes.missing = messages.peers.names();
  return routes;
}

const Route& Routes::between(std::size_t from, std::size_t to) const {
  static const Route none;
  const auto found = by_ends.find({from, to});
  return found != by_ends.end() ? found->second : none;
}

}  // namespace tickscope
