#include "engine/store/match/traffic.h"

namespace tickscope {

Flow Flow::of(const Route& route, std::span<const MatchPeer> peers, std::size_t from, std::size_t to) {
  Flow flow{from, to};
  flow.journeys.reserve(route.messages.size());
  std::vector<double> delays;
  for (PairedMessage message : route.messages) {
    if (!std::isnan(message.sent_ms)) message.sent_ms = peers[from].link.clock.to_match(message.sent_ms);
    if (!std::isnan(message.received_ms))
      message.received_ms = peers[to].link.clock.to_match(message.received_ms);
    const Journey& journey = flow.journeys.emplace_back(
        Journey{message, message.is_whole() ? Delivery::arrived : Delivery::unknown});
    if (message.is_whole()) delays.push_back(journey.delay_ms());
  }
  std::ranges::sort(flow.journeys, {}, [](const Journey& journey) {
    return std::pair(journey.time_ms(), journey.message.name);
  });
  if (delays.empty()) return flow;
  flow.longest_ms = std::max(0.0, std::ranges::max(delays));
  const double quickest_ms = std::ranges::min(delays);
  // One message that hung for seconds must not excuse all that were lost in the last seconds.
  const auto slow = delays.begin() + static_cast<std::ptrdiff_t>(delays.size() * 99 / 100);
  std::nth_element(delays.begin(), slow, delays.end());
  const double first_ms = peers[to].first_ms() - quickest_ms;
  const double last_ms = std::min(peers[from].last_ms(), peers[to].last_ms()) - *slow;
  const double slow_ms = *slow;
  // An arrival with no time of its own has its frame's.
  const double slack_ms = peers[to].recording.header().tick_ms();
  flow.median_ms = median_of(std::move(delays));
  for (Journey& journey : flow.journeys) {
    const double sent_ms = journey.message.sent_ms;
    journey.counts_for_loss =
        sent_ms >= first_ms && sent_ms <= last_ms && route.kinds_received.contains(journey.message.kind) &&
        !peers[to].has_gap(sent_ms + quickest_ms - slack_ms, sent_ms + slow_ms + slack_ms);
    if (journey.counts_for_loss && journey.delivery != Delivery::arrived) journey.delivery = Delivery::lost;
  }
  return flow;
}

std::span<const Journey> Flow::during(double from_ms, double to_ms) const {
  return {std::ranges::lower_bound(journeys, from_ms, {}, &Journey::time_ms),
          std::ranges::lower_bound(journeys, std::max(from_ms, to_ms), {}, &Journey::time_ms)};
}

LinkFigures LinkFigures::of(std::span<const Journey> out, std::span<const Journey> in) {
  LinkFigures figures{.rtt_ms = 0};
  double counted = 0;
  double lost = 0;
  for (const std::span<const Journey> journeys : {out, in}) {
    std::vector<double> delays;
    for (const Journey& journey : journeys) {
      if (journey.delivery == Delivery::arrived) delays.push_back(journey.delay_ms());
      if (journey.message.bytes > 0) figures.bytes = figures.bytes.value_or(0) + journey.message.bytes;
      counted += journey.counts_for_loss ? 1 : 0;
      lost += journey.delivery == Delivery::lost ? 1 : 0;
    }
    const auto median_ms = median_of(std::move(delays));
    figures.rtt_ms = median_ms && figures.rtt_ms ? std::optional(*figures.rtt_ms + *median_ms) : std::nullopt;
  }
  if (counted > 0) figures.loss = lost / counted;
  return figures;
}

Traffic Traffic::of(const Match& match, Progress& progress) {
  Routes routes = Routes::of(match.peers, progress);
  Traffic traffic{{}, std::move(routes.kinds), std::move(routes.missing)};
  for (auto& [ends, route] : routes.by_ends) {
    progress.report(1, 1);
    traffic.flows.push_back(Flow::of(std::exchange(route, {}), match.peers, ends.first, ends.second));
  }
  return traffic;
}

const Flow* Traffic::between(std::size_t from, std::size_t to) const {
  const auto ends_of = [](const Flow& flow) { return std::pair(flow.from, flow.to); };
  const auto found = std::ranges::lower_bound(flows, std::pair(from, to), {}, ends_of);
  return found != flows.end() && ends_of(*found) == std::pair(from, to) ? &*found : nullptr;
}

LinkFigures Traffic::figures(std::size_t a, std::size_t b, double from_ms, double to_ms) const {
  const auto during = [&](const Flow* flow) {
    return flow != nullptr ? flow->during(from_ms, to_ms) : std::span<const Journey>();
  };
  return LinkFigures::of(during(between(a, b)), during(between(b, a)));
}

std::optional<Message> record_of(const Match& match, const Flow& flow, const Journey& journey) {
  const bool sent = !std::isnan(journey.message.sent_ms);
  const MatchPeer& peer = match.peers[sent ? flow.from : flow.to];
  const std::size_t other = sent ? flow.to : flow.from;
  // A record's tick may lie some way from its own time.
  constexpr double around_ms = 2000;
  std::optional<Message> found;
  double least_ms = around_ms;
  const TickRange ticks{peer.tick_at(journey.time_ms() - around_ms),
                        peer.tick_at(journey.time_ms() + around_ms)};
  peer.recording.read_messages(ticks, [&](const Message& message) {
    if (message.sent != sent || message_name(message) != journey.message.name ||
        (other < match.peers.size() && message.peer != match.peers[other].name))
      return;
    const double own_ms = record_time_ms(peer.recording, message.tick, message.time_ms);
    if (const double apart_ms = std::abs(peer.link.clock.to_match(own_ms) - journey.time_ms());
        apart_ms < least_ms) {
      least_ms = apart_ms;
      found = message;
    }
  });
  return found;
}

}  // namespace tickscope
