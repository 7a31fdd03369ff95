#include "engine/store/match/match.h"

#include <fmt/core.h>

#include "tickscope/model/error.h"

namespace tickscope {

MatchPeer MatchPeer::of(Recording recording) {
  const std::string file = std::filesystem::path(recording.name()).filename().string();
  const Peer peer = recording.header().peer.value_or(Peer{file.substr(0, file.find('.', 1))});
  return {peer.name, peer.role, std::move(recording)};
}

bool MatchPeer::has_gap(double from_ms, double to_ms) const {
  // A record may be stamped at any time between the frames on either side of its own.
  const std::vector<TickRange>& gaps = recording.marked_gaps();
  const auto gap = std::ranges::partition_point(
      gaps, [&](const TickRange& each) { return match_ms(each.last + 1) < from_ms; });
  return gap != gaps.end() && match_ms(gap->first - 1) <= to_ms;
}

Tick MatchPeer::tick_at(double match_time_ms) const {
  // There and back again may round below a frame's own time.
  return recording.tick_at(link.clock.to_own(match_time_ms) + 2 * time_slack_ms(match_time_ms));
}

std::optional<Tick> MatchPeer::tick_with(const MatchPeer& other, Tick tick) const {
  if (name == other.name || (role == Role::peer && other.role == Role::peer))
    return recording.ticks().contains(tick) ? std::optional(tick) : std::nullopt;
  const double time_ms = other.match_ms(tick);
  const double tick_ms = recording.header().tick_ms();
  if (time_ms < first_ms() - tick_ms || time_ms > last_ms() + 2 * tick_ms) return std::nullopt;
  // Two frames of one moment may come out a hair apart, either way.
  return tick_at(time_ms + std::min(0.5, tick_ms / 4));
}

std::string MatchPeer::clock_text() const {
  const double error_ms = std::ceil(link.error_ms.value_or(0));
  switch (link.basis) {
    case ClockBasis::reference: return "The match keeps this log's time.";
    case ClockBasis::messages:
      return fmt::format(
          "Within {:g} ms, from its messages, if the quickest journeys each way are equally long.{}",
          error_ms, link.steady ? "" : " Its clock jumped or changed its rate, which is allowed for.");
    case ClockBasis::records:
      return fmt::format("Within {:g} ms, from records that both logs have. Log messages both ways for more.",
                         error_ms);
    case ClockBasis::ticks:
      return fmt::format(
          "Within about {:g} ms, if the peers reach each tick together. Log messages both ways "
          "for more.",
          error_ms);
    case ClockBasis::one_way:
      return "Unknown. The log is lined up as if there were no delay. Log messages both ways to find it.";
    case ClockBasis::none: break;
  }
  return "Unknown. The logs share nothing that has a time, so they are shown from their starts. Log messages "
         "both ways to find it.";
}

Match Match::of(Recording recording) {
  std::string name = recording.name();
  return {.name = std::move(name), .peers = {MatchPeer::of(std::move(recording))}, .lone = true};
}

const MatchPeer* Match::find(std::string_view peer) const {
  const auto found = std::ranges::find(peers, peer, &MatchPeer::name);
  return found != peers.end() ? &*found : nullptr;
}

const MatchPeer& Match::peer(const std::optional<std::string>& wanted) const {
  if (const MatchPeer* found = wanted ? find(*wanted) : &main()) return *found;
  std::string names;
  for (const MatchPeer& other : peers) names.append(names.empty() ? "" : ", ").append(other.name);
  throw InputError(fmt::format(R"({}: there is no log of a peer "{}"; it has {})", name, *wanted, names));
}

std::string Match::summary() const {
  if (peers.size() == 1) return "1 peer";
  double worst_ms = 0;
  std::size_t unknown = 0;
  for (const MatchPeer& other : peers) {
    worst_ms = std::max(worst_ms, other.link.error_ms.value_or(0));
    unknown += other.link.offset_ms ? 0 : 1;
  }
  if (unknown > 0)
    return fmt::format("{} peers, {} {} unknown", peers.size(), unknown, unknown == 1 ? "clock" : "clocks");
  return fmt::format("{} peers, clocks within {:g} ms", peers.size(), std::max(1.0, std::ceil(worst_ms)));
}

}  // namespace tickscope
