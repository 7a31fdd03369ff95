#include "engine/store/match/routes.h"

#include <xxhash.h>

#include "engine/model/limits.h"

namespace tickscope {
namespace {

struct MessageEnd {
  std::uint64_t name;
  double time_ms;
  std::uint32_t bytes;
  std::uint16_t kind;
};
using MessageEnds = std::span<const MessageEnd>;

/// Calls `take` with the sends and the receives of each name. Both lists are sorted by name.
template <class Take>
void for_each_name(MessageEnds sends, MessageEnds receives, Take&& take) {
  while (!sends.empty() || !receives.empty()) {
    const std::uint64_t name = std::min(sends.empty() ? UINT64_MAX : sends[0].name,
                                        receives.empty() ? UINT64_MAX : receives[0].name);
    const auto group_of = [&](MessageEnds& rest) {
      std::size_t count = 0;
      while (count < rest.size() && rest[count].name == name) ++count;
      return std::exchange(rest, rest.subspan(count)).first(count);
    };
    take(group_of(sends), group_of(receives));
  }
}

/// For keys that wrap around, so that each arrival fits many sends. Every fit votes. A difference that is one
/// whole wrap off fits too, but not at one end of the log, so the votes come from the ends.
double voted_difference_ms(MessageEnds sends, std::vector<MessageEnd> receives) {
  constexpr std::size_t voters = 200;
  constexpr std::size_t most_fits = 1000;
  constexpr double alike_ms = 250;
  std::ranges::sort(receives, {}, &MessageEnd::time_ms);
  if (receives.size() > 2 * voters) receives.erase(receives.begin() + voters, receives.end() - voters);
  std::vector<double> votes;
  for (std::size_t i = 0; i < receives.size(); ++i) {
    MessageEnds fits = std::ranges::equal_range(sends, receives[i].name, {}, &MessageEnd::name);
    if (fits.size() > most_fits) fits = i < voters ? fits.first(most_fits) : fits.last(most_fits);
    for (const MessageEnd& send : fits) votes.push_back(receives[i].time_ms - send.time_ms);
  }
  std::ranges::sort(votes);
  std::pair<std::size_t, double> best{0, 0};
  for (std::size_t low = 0, high = 0; high < votes.size(); ++high) {
    while (votes[high] - votes[low] > alike_ms) ++low;
    if (high - low + 1 > best.first) best = {high - low + 1, votes[(low + high) / 2]};
  }
  return best.second;
}

/// An arrival's time less its send's, for a usual message. Empty if no key is sent twice, so that it is not
/// needed.
std::optional<double> usual_difference_ms(MessageEnds sends, MessageEnds receives) {
  std::vector<double> of_single;
  std::size_t repeated = 0;
  for_each_name(sends, receives, [&](MessageEnds sent, MessageEnds received) {
    if (sent.size() > 1) repeated += sent.size();
    if (sent.size() == 1 && !received.empty()) of_single.push_back(received[0].time_ms - sent[0].time_ms);
  });
  if (repeated == 0) return std::nullopt;
  if (of_single.size() * 4 >= repeated) return median_of(std::move(of_single));
  return voted_difference_ms(sends, {receives.begin(), receives.end()});
}

Route pair_up(std::vector<MessageEnd> sends, std::vector<MessageEnd> receives) {
  for (std::vector<MessageEnd>* ends : {&sends, &receives})
    std::ranges::sort(*ends, {}, [](const MessageEnd& end) { return std::pair(end.name, end.time_ms); });
  const std::optional<double> usual_ms = usual_difference_ms(sends, receives);
  Route route;
  route.messages.reserve(std::max(sends.size(), receives.size()));
  for_each_name(sends, receives, [&](MessageEnds sent, MessageEnds received) {
    const std::size_t first = route.messages.size();
    for (const MessageEnd& send : sent)
      route.messages.push_back({send.time_ms, NAN, send.name, send.bytes, send.kind, sent.size() == 1});
    std::size_t best = 0;
    for (const MessageEnd& arrival : received) {
      route.kinds_received.insert(arrival.kind);
      const auto misfit_ms = [&](std::size_t i) {
        return usual_ms ? std::abs(arrival.time_ms - sent[i].time_ms - *usual_ms) : 0;
      };
      while (best + 1 < sent.size() && misfit_ms(best + 1) <= misfit_ms(best)) ++best;
      constexpr double most_misfit_ms = 2000;
      if (sent.empty() || misfit_ms(best) > most_misfit_ms) {
        route.messages.push_back({NAN, arrival.time_ms, arrival.name, arrival.bytes, arrival.kind});
        continue;
      }
      if (route.messages[first + best].is_whole() && best + 1 < sent.size() &&
          misfit_ms(best + 1) < misfit_ms(best) + 200)
        ++best;
      PairedMessage& message = route.messages[first + best];
      if (message.is_whole()) continue;  // The network has doubled it.
      message.received_ms = arrival.time_ms;
      if (message.bytes == 0) message.bytes = arrival.bytes;
    }
  });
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
  std::map<std::pair<std::size_t, std::size_t>, std::array<std::vector<MessageEnd>, 2>> waiting;
  for (std::size_t own = 0; own < peers.size(); ++own) {
    const Recording& log = peers[own].recording;
    log.read_messages({Tick{}, Tick{limits::tick}}, [&](const Message& message) {
      const auto other = index_in(peer_indexes, routes.missing, message.peer, limits::peers);
      if (!other || other == own) return;
      const std::size_t kind = index_in(kind_indexes, routes.kinds, message.kind, UINT16_MAX).value_or(0);
      waiting[message.sent ? std::pair(own, *other) : std::pair(*other, own)][message.sent ? 0 : 1].push_back(
          {message_name(message), message.time_ms ? *message.time_ms : log.time_ms(message.tick),
           message.bytes.value_or(0), static_cast<std::uint16_t>(kind)});
    });
    for (auto route = waiting.begin(); route != waiting.end();) {
      progress.report(static_cast<double>(own), static_cast<double>(peers.size()));
      if (const std::size_t later = std::max(route->first.first, route->first.second);
          later > own && later < peers.size()) {
        ++route;
        continue;
      }
      routes.by_ends[route->first] = pair_up(std::move(route->second[0]), std::move(route->second[1]));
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
