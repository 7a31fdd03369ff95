#include "engine/store/match/shared_records.h"

namespace tickscope {
namespace {

/// A body and an input's number or an attack's key, which both logs name alike.
using Event = std::pair<Key, Key>;

/// The first time of each. An event that comes twice, as a key that wraps around does, gets NaN.
struct EventTimes {
  std::map<Event, double> steps, corrections, attacks;
  std::map<Event, double> round_trips;
  std::optional<double> latest_view_ms;  ///< The most that a `view_ms` is ahead of its log's clock.

  EventTimes(const Recording& log, Progress& progress) {
    const auto add = [&](std::map<Event, double>& times, BodyId body, const Key& key, double time_ms) {
      constexpr std::size_t most_events = 200'000;
      constexpr double same_event_ms = 2000;
      if (times.size() >= most_events) return;
      const auto place = times.try_emplace({log.ids().written(raw(body)), key}, time_ms).first;
      if (time_ms - place->second > same_event_ms) place->second = NAN;
    };
    const auto take = [&](const Note& note) {
      const double time_ms = log.time_ms(tick_of(note));
      if (const auto* step = std::get_if<InputStep>(&note); step != nullptr && step->seq && !step->replay)
        add(steps, step->id, Key::of(*step->seq), time_ms);
      if (const auto* correction = std::get_if<Correction>(&note); correction != nullptr && correction->seq)
        add(corrections, correction->id, Key::of(*correction->seq), time_ms);
      if (const auto* shot = std::get_if<Shot>(&note); shot != nullptr && shot->attack.key) {
        add(attacks, shot->shooter, *shot->attack.key, shot->now_ms.value_or(time_ms));
        if (!shot->unlogged.rtt_ms) add(round_trips, shot->shooter, *shot->attack.key, shot->rtt_ms);
      }
      if (const auto* fire = std::get_if<Fire>(&note)) {
        const double fired_ms = fire->time_ms.value_or(time_ms);
        add(attacks, fire->shooter, *fire->attack.key, fired_ms);
        if (fire->view_ms)
          latest_view_ms = std::max(latest_view_ms, std::optional(*fire->view_ms - fired_ms));
      }
    };
    log.read_notes(take, 0, &progress);
  }
};

/// Calls `take` with both values of each event that both have.
template <class Take>
void for_each_shared(const std::map<Event, double>& own, const std::map<Event, double>& other, Take&& take) {
  for (const auto& [event, value] : own) {
    const auto found = other.find(event);
    if (found != other.end() && !std::isnan(value + found->second)) take(value, found->second);
  }
}

}  // namespace

PeerLink link_from_records(const MatchPeer& own, const MatchPeer& other, std::span<const ClockSample> out,
                           std::span<const ClockSample> in, std::optional<double> drawn_shift_ms,
                           Progress& progress) {
  // Nothing arrives before it has left, and a client draws what has already happened.
  std::optional<double> low;
  std::optional<double> high;
  const auto at_most = [&](double offset_ms) { high = std::min(high.value_or(offset_ms), offset_ms); };
  const auto at_least = [&](double offset_ms) { low = std::max(low.value_or(offset_ms), offset_ms); };
  for (const ClockSample& sample : out) at_most(sample.difference_ms);
  for (const ClockSample& sample : in) at_least(sample.difference_ms);
  std::vector<double> round_trips;
  if (other.role == Role::server) {
    const EventTimes client(own.recording, progress);
    const EventTimes server(other.recording, progress);
    const auto went_up = [&](double own_ms, double server_ms) { at_most(server_ms - own_ms); };
    for_each_shared(client.steps, server.steps, went_up);
    for_each_shared(client.attacks, server.attacks, went_up);
    for_each_shared(client.corrections, server.steps,
                    [&](double own_ms, double server_ms) { at_least(server_ms - own_ms); });
    for_each_shared(client.attacks, server.round_trips,
                    [&](double, double ms) { round_trips.push_back(ms); });
    if (client.latest_view_ms) at_least(*client.latest_view_ms);
  }
  PeerLink link{
      .basis = ClockBasis::records, .partner = other.name, .rtt_ms = median_of(std::move(round_trips))};
  if (high && link.rtt_ms) at_least(*high - *link.rtt_ms);
  // A client that extrapolates draws ahead of what it knows, so this is the last resort.
  if (!low && drawn_shift_ms && (other.role == Role::server || !high)) low = drawn_shift_ms;

  const double ticks_ms = own.recording.header().tick_ms() + other.recording.header().tick_ms();
  if (low && high && *low <= *high + ticks_ms && other.link.offset_ms) {
    link.offset_ms = *low / 2 + *high / 2;
    link.error_ms = std::abs(*high - *low) / 2 + ticks_ms / 2 + other.link.error_ms.value_or(0);
    link.clock = LogClock::shifted_by(*link.offset_ms);
    return link;
  }
  link.offset_ms = link.error_ms = std::nullopt;
  link.basis = low || high ? ClockBasis::one_way : ClockBasis::none;
  link.clock = LogClock::shifted_by(high.value_or(low.value_or(other.first_ms() - own.first_ms())));
  return link;
}

std::optional<PeerLink> link_from_ticks(const MatchPeer& own, const MatchPeer& other) {
  const Tick first = std::max(own.recording.ticks().first, other.recording.ticks().first);
  const Tick last = std::min(own.recording.ticks().last, other.recording.ticks().last);
  if (first > last) return std::nullopt;
  constexpr std::int64_t most_knots = 16;
  constexpr std::int64_t samples = 31;
  const std::int64_t count = std::clamp<std::int64_t>((last - first) / 600, 1, most_knots);
  const std::int64_t span = (last - first) / count;
  std::vector<LogClock::Knot> knots;
  std::vector<double> scatter;
  for (std::int64_t i = 0; i < count; ++i) {
    std::vector<double> offsets;
    for (std::int64_t k = 0; k <= samples; ++k) {
      const Tick tick = first + i * span + span * k / samples;
      offsets.push_back(other.match_ms(tick) - own.recording.time_ms(tick));
    }
    knots.push_back({own.recording.time_ms(first + i * span + span / 2), median_of(offsets).value_or(0)});
    for (const double offset_ms : offsets) scatter.push_back(std::abs(offset_ms - knots.back().offset_ms));
  }
  PeerLink link{.clock = LogClock(knots), .basis = ClockBasis::ticks, .partner = other.name};
  const double first_ms = own.recording.time_ms(own.recording.ticks().first);
  link.offset_ms = link.clock.to_match(first_ms) - first_ms;
  // Rollback netcode keeps its peers within a few ticks of each other.
  link.error_ms = 3 * own.recording.header().tick_ms() + 2 * median_of(std::move(scatter)).value_or(0);
  return link;
}

}  // namespace tickscope
