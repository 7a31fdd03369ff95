#include "engine/analysis/picture/snapshots.h"

#include "engine/store/match/pairing.h"

namespace tickscope::picture {
namespace {

/// Enough on each side to show what is usual, and for a late message to arrive in.
constexpr double margin_ms = 2500;
constexpr double read_ahead_ms = 5000;
constexpr double longest_read_ms = 60'000;
/// Rarer messages are no snapshots.
constexpr double longest_interval_ms = 600;
/// No client goes on for longer than this without snapshots, by its buffer and by extrapolation.
constexpr double longest_coast_ms = 1200;

std::vector<MessageEnd> ends_in(const MatchPeer& peer, const MatchPeer& other, bool sent, double from_ms,
                                double to_ms, std::vector<std::string>& kinds) {
  constexpr std::size_t most_kinds = 256;
  std::vector<MessageEnd> ends;
  peer.recording.read_messages({peer.tick_at(from_ms), peer.tick_at(to_ms) + 1}, [&](const Message& message) {
    if (message.sent != sent || message.peer != other.name) return;
    const std::size_t kind = std::ranges::find(kinds, message.kind) - kinds.begin();
    if (kind == most_kinds) return;
    if (kind == kinds.size()) kinds.push_back(message.kind);
    const double own_ms = record_time_ms(peer.recording, message.tick, message.time_ms);
    ends.push_back({message_name(message), peer.link.clock.to_match(own_ms), message.bytes.value_or(0),
                    static_cast<std::uint16_t>(kind)});
  });
  return ends;
}

void measure(Stream& stream) {
  std::vector<Journey>& journeys = stream.journeys;
  const auto is_sent = [](const Journey& journey) { return !std::isnan(journey.message.sent_ms); };
  const auto came = [](const Journey& journey) { return !std::isnan(journey.message.received_ms); };
  std::vector<double> delays;
  for (const Journey& journey : journeys) {
    if (journey.message.is_whole()) delays.push_back(journey.delay_ms());
  }
  stream.logged = !delays.empty()                       ? MessagesLogged::both
                  : std::ranges::any_of(journeys, came) ? MessagesLogged::receives
                                                        : MessagesLogged::sends;
  stream.delay_ms = median_of(std::move(delays)).value_or(0);
  std::erase_if(journeys, [&](const Journey& journey) {
    return is_sent(journey) == (stream.logged == MessagesLogged::receives);
  });
  std::ranges::sort(journeys, {}, [](const Journey& journey) {
    return std::pair(journey.time_ms(),
                     std::isnan(journey.message.received_ms) ? 0 : journey.message.received_ms);
  });

  // A snapshot may go out as several messages at once.
  constexpr double together_ms = 1;
  std::vector<double> intervals;
  for (std::size_t i = 1; i < journeys.size(); ++i) {
    if (const double apart_ms = journeys[i].time_ms() - journeys[i - 1].time_ms(); apart_ms > together_ms)
      intervals.push_back(apart_ms);
  }
  stream.interval_ms = median_of(intervals).value_or(std::numeric_limits<double>::infinity());
  const auto usual =
      std::ranges::count_if(intervals, [&](double ms) { return ms < 2.2 * stream.interval_ms; });
  stream.regular = intervals.size() >= 4 && stream.interval_ms <= longest_interval_ms &&
                   usual * 4 >= std::ssize(intervals) * 3;

  double earliest_ms = std::numeric_limits<double>::infinity();
  for (std::size_t i = journeys.size(); i-- > 0;) {
    if (!came(journeys[i])) continue;
    if (const double came_ms = journeys[i].message.received_ms; came_ms > earliest_ms) {
      stream.overtaken_ms.push_back(came_ms);
    } else {
      earliest_ms = came_ms;
      stream.newest.push_back(i);
    }
  }
  std::ranges::reverse(stream.newest);
}

SnapshotWait wait_between(const Stream& stream, std::size_t before, std::size_t after) {
  const PairedMessage& last = stream.journeys[before].message;
  const PairedMessage& next = stream.journeys[after].message;
  SnapshotWait wait{stream.kind, stream.interval_ms, next.received_ms - last.received_ms};
  wait.needed_ms = wait.wait_ms;
  if (stream.logged != MessagesLogged::both) return wait;
  wait.needed_ms = next.received_ms - last.sent_ms - stream.delay_ms;
  for (std::size_t i = before + 1; i <= after; ++i) {
    const PairedMessage& message = stream.journeys[i].message;
    wait.unsent_ms = std::max(wait.unsent_ms, message.sent_ms - stream.journeys[i - 1].message.sent_ms);
    if (message.is_whole()) {
      const double due_ms = message.sent_ms + stream.delay_ms;
      wait.late_ms = std::max(wait.late_ms, std::min(message.received_ms, next.received_ms) - due_ms);
    } else {
      ++wait.lost;
    }
  }
  return wait;
}

/// The index among the `newest` of the arrival that ended the longest wait that fits.
std::optional<std::size_t> longest_wait(const Stream& stream, const Standstill& still) {
  const auto arrival_ms = [&](std::size_t i) { return stream.journeys[i].message.received_ms; };
  const double stood_ms = still.until_ms - still.from_ms;
  // An arrival with no time of its own has that of the frame before or after it.
  const double slack_ms = still.frame_ms + 1;
  // A client may wait for its picture's time to reach the snapshot, or for a second one.
  const double earliest_ms = still.until_ms - std::max(slack_ms, std::min(stood_ms, 400.0));
  std::optional<std::size_t> found;
  double longest_ms = 0.6 * stood_ms;
  for (auto at = std::ranges::lower_bound(stream.newest, earliest_ms, {}, arrival_ms);
       at != stream.newest.end() && arrival_ms(*at) <= still.resumed_ms + slack_ms; ++at) {
    if (at == stream.newest.begin() || arrival_ms(*(at - 1)) > still.until_ms) continue;
    const double waited_ms = arrival_ms(*at) - arrival_ms(*(at - 1));
    if (waited_ms <= longest_ms || waited_ms > stood_ms + longest_coast_ms) continue;
    longest_ms = waited_ms;
    found = at - stream.newest.begin();
  }
  return found;
}

}  // namespace

void SnapshotLog::read(double from_ms, double to_ms) {
  covered_ms_ = {from_ms, to_ms};
  std::vector<std::string> kinds;
  std::vector<MessageEnd> sends =
      ends_in(*server_, *client_, true, from_ms - margin_ms, to_ms + margin_ms, kinds);
  std::vector<MessageEnd> receives =
      ends_in(*client_, *server_, false, from_ms - margin_ms, to_ms + margin_ms, kinds);
  const Route route = pair_up(std::move(sends), std::move(receives), client_->link.rtt_ms.value_or(0) / 2);
  streams_.clear();
  for (std::string& kind : kinds) streams_.push_back({.kind = std::move(kind)});
  for (const PairedMessage& message : route.messages)
    streams_[message.kind].journeys.push_back(
        {message, message.is_whole() ? Delivery::arrived : Delivery::unknown});
  for (Stream& stream : streams_) measure(stream);
  std::ranges::stable_sort(streams_, std::greater(),
                           [](const Stream& stream) { return stream.journeys.size(); });
}

std::span<const Stream> SnapshotLog::streams(double from_ms, double to_ms) {
  from_ms = std::max(from_ms, to_ms - longest_read_ms);
  if (!covered_ms_ || from_ms < covered_ms_->first || to_ms > covered_ms_->second)
    read(from_ms - margin_ms / 2, to_ms + read_ahead_ms);
  return streams_;
}

SnapshotLog::Explanation SnapshotLog::explain(const Standstill& still) {
  Explanation best;
  double least_misfit_ms = std::numeric_limits<double>::infinity();
  for (const Stream& stream : streams(still.from_ms, still.resumed_ms)) {
    if (!stream.regular) continue;
    if (!best.wait) best.logged = std::max(best.logged, stream.logged);
    const std::optional<std::size_t> found = longest_wait(stream, still);
    if (!found) continue;
    // Of several kinds that paused, the snapshots are those that came back as the picture did. Between
    // equals, the more frequent wins.
    const double came_ms = stream.journeys[stream.newest[*found]].message.received_ms;
    const double misfit_ms = std::max({still.until_ms - came_ms, came_ms - still.resumed_ms, 0.0}) +
                             (stream.logged == MessagesLogged::both ? 0 : longest_coast_ms);
    if (misfit_ms >= least_misfit_ms - 1) continue;
    least_misfit_ms = misfit_ms;
    const std::size_t before = stream.newest[*found - 1];
    best = {stream.logged, wait_between(stream, before, stream.newest[*found]), stream.delay_ms,
            stream.journeys[before].message.received_ms};
  }
  return best;
}

bool SnapshotLog::reordered(double from_ms, double to_ms) {
  return std::ranges::any_of(streams(from_ms, to_ms), [&](const Stream& stream) {
    return stream.regular &&
           std::ranges::any_of(stream.overtaken_ms, [&](double ms) { return from_ms <= ms && ms <= to_ms; });
  });
}

}  // namespace tickscope::picture
