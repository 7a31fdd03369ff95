#include "engine/store/match/routes.h"

#include <xxhash.h>

#include "engine/model/limits.h"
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

Route route_of(const MatchPeer* from, const MatchPeer* to, RouteEnd sent, RouteEnd received) {
  // A game sends in its tick, but messages come at any time.
  const bool untimed = to != nullptr && received.untimed > 0;
  const bool polled = to != nullptr && is_polled(to->recording, received.messages);
  std::optional<double> hint_ms;
  if (from != nullptr && to != nullptr && !received.messages.empty() &&
      std::max(from->link.basis, to->link.basis) == ClockBasis::messages) {
    const double time_ms = received.messages[0].time_ms;
    const double delay_ms = std::max(from->link.rtt_ms, to->link.rtt_ms).value_or(0) / 2;
    hint_ms = time_ms - from->link.clock.to_own(to->link.clock.to_match(time_ms) - delay_ms);
  }
  Route route = pair_up(std::move(sent.messages), std::move(received.messages), hint_ms);
  route.polled_ms = polled ? to->recording.header().tick_ms() : 0;
  route.untimed_ms = untimed ? to->recording.header().tick_ms() : 0;
  return route;
}

/// The name's index in `names`, to which it is added while there is room.
std::optional<std::size_t> index_in(std::map<std::string, std::size_t>& indexes,
                                    std::vector<std::string>& names, const std::string& name,
                                    std::size_t most) {
  if (const auto found = indexes.find(name); found != indexes.end()) return found->second;
  if (names.size() >= most) return std::nullopt;
  names.push_back(name);
  return indexes.emplace(name, indexes.size()).first->second;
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
  Routes routes;
  std::map<std::string, std::size_t> peer_indexes, kind_indexes;
  for (const MatchPeer& peer : peers) peer_indexes.emplace(peer.name, peer_indexes.size());
  // The sends and the receives of the routes that wait for their second log.
  std::map<std::pair<std::size_t, std::size_t>, std::array<RouteEnd, 2>> waiting;
  const auto peer_at = [&](std::size_t index) { return index < peers.size() ? &peers[index] : nullptr; };
  for (std::size_t own = 0; own < peers.size(); ++own) {
    const Recording& log = peers[own].recording;
    log.read_messages({Tick{}, Tick{limits::tick}}, [&](const Message& message) {
      const auto other = index_in(peer_indexes, routes.missing, message.peer, limits::peers);
      if (!other || other == own) return;
      const std::size_t kind = index_in(kind_indexes, routes.kinds, message.kind, UINT16_MAX).value_or(0);
      RouteEnd& end = message.sent ? waiting[{own, *other}][0] : waiting[{*other, own}][1];
      const double time_ms = record_time_ms(log, message.tick, message.time_ms);
      end.untimed += message.time_ms == time_ms ? 0 : 1;
      end.messages.push_back(
          {message_name(message), time_ms, message.bytes.value_or(0), static_cast<std::uint16_t>(kind)});
    });
    for (auto route = waiting.begin(); route != waiting.end();) {
      progress.report(static_cast<double>(own), static_cast<double>(peers.size()));
      if (const std::size_t later = std::max(route->first.first, route->first.second);
          later > own && later < peers.size()) {
        ++route;
        continue;
      }
      routes.by_ends[route->first] = route_of(peer_at(route->first.first), peer_at(route->first.second),
                                              std::move(route->second[0]), std::move(route->second[1]));
      route = waiting.erase(route);
    }
  }
  return routes;
}

const Route& Routes::between(std::size_t from, std::size_t to) const {
  static const Route none;
  const auto found = by_ends.find({from, to});
  return found != by_ends.end() ? found->second : none;
}

}  // namespace tickscope
