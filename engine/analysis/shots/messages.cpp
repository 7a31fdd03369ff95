#include "engine/analysis/shots/messages.h"

#include "engine/analysis/shots/join.h"

namespace tickscope {
namespace {

using Trip = ShotMessages::Trip;

/// Two records of one moment may be stamped this far apart.
constexpr double stamp_slack_ms = 1;

Trip trip_of(const Flow& flow, const Journey& journey, const LogClock& clock) {
  const PairedMessage& message = journey.message;
  const double usual_ms = flow.median_ms.value_or(0);
  return {clock.to_own(std::isnan(message.sent_ms) ? message.received_ms - usual_ms : message.sent_ms),
          clock.to_own(std::isnan(message.received_ms) ? message.sent_ms + usual_ms : message.received_ms),
          journey.delivery, message.kind};
}

std::span<const Journey> sent_within(const Flow* flow, const LogClock& clock, TimeSpan span) {
  if (flow == nullptr) return {};
  return flow->during(clock.to_match(span.from_ms), clock.to_match(span.to_ms));
}

std::vector<Trip> trips_within(const Flow* flow, const LogClock& clock, TimeSpan span) {
  std::vector<Trip> trips;
  for (const Journey& journey : sent_within(flow, clock, span))
    trips.push_back(trip_of(*flow, journey, clock));
  return trips;
}

/// A log does not say which kind is the snapshot, but over a few seconds a server sends no other as often.
std::uint16_t snapshot_kind(const Flow* down, const LogClock& clock, TimeSpan window) {
  constexpr double margin_ms = 2000;
  std::map<std::uint16_t, std::size_t> counts;
  for (const Journey& journey :
       sent_within(down, clock, {window.from_ms - margin_ms, window.to_ms + margin_ms}))
    ++counts[journey.message.kind];
  return counts.empty()
             ? 0
             : std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

/// Of the snapshots that the shooter had, those on either side of its view time, or else the newest.
void mark_drawn(std::vector<Trip>& down, std::uint16_t snapshot, double fired_ms,
                std::optional<double> view_ms) {
  Trip* before = nullptr;
  Trip* after = nullptr;
  for (Trip& trip : down) {
    if (trip.kind != snapshot || trip.delivery != Delivery::arrived ||
        trip.received_ms > fired_ms + stamp_slack_ms)
      continue;
    if (!view_ms || trip.sent_ms <= *view_ms) {
      before = &trip;
    } else if (after == nullptr) {
      after = &trip;
    }
  }
  for (Trip* trip : {before, after}) {
    if (trip != nullptr) trip->drawn = true;
  }
}

void find_carrier(ShotMessages& journeys, const Traffic& traffic, const Flow& up, const LogClock& clock,
                  const Shot& shot, double arrival_ms) {
  // A game may log the send before the fire, within one frame of its own.
  constexpr double frame_ms = 20;
  const double fired_ms = *shot.join->fired_ms;
  const bool answered = shot.join->arrival == ShotJoin::Arrival::answered;
  std::optional<std::tuple<bool, bool, double, bool, double>> best;
  for (const Journey& journey :
       sent_within(&up, clock, {fired_ms - frame_ms, std::max(arrival_ms, fired_ms + 5 * frame_ms)})) {
    const Trip trip = trip_of(up, journey, clock);
    const bool has_key =
        shot.attack.key &&
        journey.message.name == message_name({.kind = traffic.kinds[trip.kind], .key = *shot.attack.key});
    if (!has_key && trip.sent_ms < fired_ms - stamp_slack_ms) continue;
    // Kinds number their messages apart, so several may have the key. And a shot that the server has did not
    // come in a message that was lost, but in a later one that repeats it.
    const bool lost = trip.delivery == Delivery::lost;
    const std::tuple rank{answered && lost, !has_key, std::round(std::abs(trip.sent_ms - fired_ms)),
                          !answered && !lost, std::abs(trip.received_ms - arrival_ms)};
    if (best && rank >= *best) continue;
    best = rank;
    journeys.carrier = trip;
    journeys.carrier_has_key = has_key;
  }
}

}  // namespace

ShotMessages ShotMessages::of(const Traffic& traffic, std::size_t server, std::size_t client,
                              const LogClock& clock, const Shot& shot, TimeSpan window) {
  if (!shot.join || !shot.join->fired_ms) return {};
  const Flow* up = traffic.between(client, server);
  const Flow* down = traffic.between(server, client);
  ShotMessages journeys{.down = trips_within(down, clock, window), .up = trips_within(up, clock, window)};
  mark_drawn(journeys.down, snapshot_kind(down, clock, window), *shot.join->fired_ms, shot.view_ms);
  if (up != nullptr) find_carrier(journeys, traffic, *up, clock, shot, window.to_ms);
  return journeys;
}

}  // namespace tickscope
