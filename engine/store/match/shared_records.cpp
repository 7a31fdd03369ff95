#include "engine/store/match/shared_records.h"

#include "engine/store/match/clock_line.h"

namespace tickscope {

/// The first time of each. An event that comes twice, as a key that wraps around does, gets NaN.
struct EventTimes {
  /// A body and an input's number or an attack's key, which both logs name alike.
  using Event = std::pair<Key, Key>;

  std::map<Event, double> steps, corrections, attacks;
  std::map<Event, double> round_trips;
  std::vector<ClockSample> views;  ///< How far each `view_ms` is ahead of its log's clock.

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
        add(attacks, shot->shooter, *shot->attack.key, record_time_ms(log, shot->tick, shot->now_ms));
        if (!shot->unlogged.rtt_ms) add(round_trips, shot->shooter, *shot->attack.key, shot->rtt_ms);
      }
      if (const auto* fire = std::get_if<Fire>(&note)) {
        const double fired_ms = record_time_ms(log, fire->tick, fire->time_ms);
        add(attacks, fire->shooter, *fire->attack.key, fired_ms);
        if (fire->view_ms) views.push_back({fired_ms, *fire->view_ms - fired_ms});
      }
    };
    log.read_notes(take, 0, &progress);
  }
};

namespace {

/// Calls `take` with both values of each event that both have.
template <class Take>
void for_each_shared(const std::map<EventTimes::Event, double>& own,
                     const std::map<EventTimes::Event, double>& other, Take&& take) {
  for (const auto& [event, value] : own) {
    const auto found = other.find(event);
    if (found != other.end() && !std::isnan(value + found->second)) take(value, found->second);
  }
}

/// The offsets that a log's first frame may have, given these bounds and any drift that they leave possible.
struct OffsetRange {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double slope = 0;  ///< 0 if that is possible, and else the middle of those that are.

  /// The bounds' times count from the first frame. Each may be wrong by half of `slack_ms`.
  OffsetRange(TwoWaySamples bounds, double slack_ms) {
    constexpr int steps = 125;
    std::vector<double> slopes;
    for (int step = -steps; step <= steps; ++step) {
      const Corridor corridor(bounds, unseen_drift * step / steps);
      if (!(corridor.width() >= -slack_ms)) continue;
      slopes.push_back(unseen_drift * step / steps);
      low = std::min({low, corridor.low, corridor.high});
      high = std::max({high, corridor.low, corridor.high});
    }
    if (!slopes.empty() && slopes.front() * slopes.back() > 0) slope = slopes[slopes.size() / 2];
  }
  bool is_known() const { return low <= high && std::isfinite(high - low); }
};

}  // namespace

PeerLink link_from_records(const MatchPeer& own, const MatchPeer& other, std::span<const ClockSample> out,
                           std::span<const ClockSample> in, std::optional<double> drawn_shift_ms,
                           Progress& progress, std::shared_ptr<const EventTimes>* server_events) {
  // Nothing arrives before it has left, and a client draws what has already happened.
  std::vector<ClockSample> at_most(out.begin(), out.end());
  std::vector<ClockSample> at_least(in.begin(), in.end());
  std::vector<double> round_trips;
  if (other.role == Role::server) {
    const EventTimes client(own.recording, progress);
    auto server = server_events != nullptr ? *server_events : nullptr;
    if (!server) server = std::make_shared<const EventTimes>(other.recording, progress);
    if (server_events != nullptr) *server_events = server;
    const auto went_up = [&](double own_ms, double server_ms) {
      at_most.push_back({own_ms, server_ms - own_ms});
    };
    for_each_shared(client.steps, server->steps, went_up);
    for_each_shared(client.attacks, server->attacks, went_up);
    for_each_shared(client.corrections, server->steps, [&](double own_ms, double server_ms) {
      at_least.push_back({own_ms, server_ms - own_ms});
    });
    for_each_shared(client.attacks, server->round_trips,
                    [&](double, double ms) { round_trips.push_back(ms); });
    at_least.insert(at_least.end(), client.views.begin(), client.views.end());
  }
  const double first_ms = own.first_ms();
  const double span_ms = own.last_ms() - first_ms;
  for (std::vector<ClockSample>* bounds : {&at_most, &at_least}) {
    for (ClockSample& bound : *bounds) bound.own_ms -= first_ms;
  }
  PeerLink link{
      .basis = ClockBasis::records, .partner = other.name, .rtt_ms = median_of(std::move(round_trips))};
  const double ticks_ms = own.recording.header().tick_ms() + other.recording.header().tick_ms();
  if (!at_most.empty()) {
    const ClockSample quickest = std::ranges::min(at_most, {}, &ClockSample::difference_ms);
    if (link.rtt_ms > 0) at_least.push_back({quickest.own_ms, quickest.difference_ms - *link.rtt_ms});
    // A client that predicts draws a moment that the server has yet to reach, as late as its inputs get
    // there. So its poses are the last resort, and count only if they are clearly older than that.
    if (at_least.empty() && drawn_shift_ms && other.role == Role::server &&
        *drawn_shift_ms < quickest.difference_ms - 2 * ticks_ms)
      at_least.push_back({span_ms / 2, *drawn_shift_ms});
  }

  if (const OffsetRange range({at_most, at_least}, ticks_ms); range.is_known() && other.link.offset_ms) {
    const double offset_ms = Corridor({at_most, at_least}, range.slope).middle();
    link.offset_ms = offset_ms;
    link.error_ms =
        std::max(range.high - offset_ms, offset_ms - range.low) + ticks_ms + other.link.error_ms.value_or(0);
    link.clock = LogClock(std::vector<LogClock::Knot>{
        {first_ms, offset_ms}, {first_ms + span_ms, offset_ms + range.slope * span_ms}});
    return link;
  }
  const Corridor corridor({at_most, at_least}, 0);
  const std::optional<double> shift_ms = !at_most.empty()    ? corridor.high
                                         : !at_least.empty() ? corridor.low
                                                             : drawn_shift_ms;
  link.offset_ms = link.error_ms = std::nullopt;
  link.basis = shift_ms ? ClockBasis::one_way : ClockBasis::none;
  link.clock = LogClock::shifted_by(shift_ms.value_or(other.first_ms() - first_ms));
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
  // Rollback netcode lets a peer run about eight ticks ahead. The first knot is some way into the log.
  link.error_ms = std::max(8 * own.recording.header().tick_ms(), 150.0) +
                  2 * median_of(std::move(scatter)).value_or(0) +
                  std::abs(other.match_ms(first) - link.clock.to_match(own.recording.time_ms(first))) +
                  other.link.error_ms.value_or(0);
  if (!other.link.offset_ms) {
    link.offset_ms = link.error_ms = std::nullopt;
    link.basis = other.link.basis;
  }
  return link;
}

}  // namespace tickscope
