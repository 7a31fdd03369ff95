#include "engine/analysis/desync/coverage_text.h"

#include <fmt/core.h>

#include "engine/analysis/desync/desync_text.h"
#include "engine/analysis/desync/desync_words.h"

namespace tickscope {
namespace {

/// The one with the lowest `confirm`. Null if none has any.
const ComparedPeer* least_confirmed(const DesyncReport& report) {
  const ComparedPeer* least = nullptr;
  for (const ComparedPeer& peer : report.peers) {
    const std::optional<Tick>& confirmed = peer.rollbacks.confirmed;
    if (confirmed && (least == nullptr || confirmed < least->rollbacks.confirmed)) least = &peer;
  }
  return least;
}

std::string why_nothing_compared(const DesyncReport& report) {
  std::vector<std::string> ranges;
  std::optional<Tick> first_shared;
  for (const ComparedPeer& peer : report.peers) {
    ranges.push_back(fmt::format("{} has {} to {}", peer.name, peer.ticks.first, peer.ticks.last));
    for (const ComparedPeer& other : report.peers) {
      if (&other != &peer && other.ticks.contains(peer.ticks.first))
        first_shared = std::min(peer.ticks.first, first_shared.value_or(peer.ticks.first));
    }
  }
  if (!first_shared)
    return fmt::format("the logs share no tick ({}); peers must count the same ticks",
                       desync_words::list(ranges));
  if (const ComparedPeer* least = least_confirmed(report);
      least != nullptr && least->rollbacks.confirmed < first_shared) {
    return fmt::format("{} confirmed its inputs only up to tick {}, and the logs share none before tick {}",
                       least->name, *least->rollbacks.confirmed, *first_shared);
  }
  if (std::ranges::any_of(report.peers, [](const ComparedPeer& peer) { return peer.damaged.has_value(); }))
    return "the ticks that the logs share were left out or are damaged";
  return "the logs share no poses, fields or hashes at any tick; log the same ones on every peer";
}

void add_peer_remarks(const DesyncReport& report, std::size_t index, std::vector<std::string>& remarks) {
  const ComparedPeer& peer = report.peers[index];
  const TickRange all = *report.compared.ticks;
  if (!peer.compared) {
    if (!report.desync || peer.ticks.first <= all.last)
      remarks.push_back(fmt::format("Nothing in the log of {} could be compared.", peer.name));
    return;
  }
  if (peer.compared->first > all.first || peer.compared->last < all.last) {
    remarks.push_back(fmt::format("The log of {} was compared only from tick {} to {}.", peer.name,
                                  peer.compared->first, peer.compared->last));
  }
  if (peer.rollbacks.reached < peer.ticks.last && peer.rollbacks.reached <= all.last) {
    remarks.push_back(fmt::format("The log of {} ends at tick {}, before its last rollback has caught up.",
                                  peer.name, peer.rollbacks.reached));
  }
  if (peer.damaged) {
    remarks.push_back(
        fmt::format("The log of {} has lost ticks, so some from {} to {} were left out of the comparison. "
                    "Its fields count again once they are set again.",
                    peer.name, peer.damaged->first, peer.damaged->last));
  }
  if (peer.frames_left_out > 0) {
    remarks.push_back(fmt::format("The log of {} shows no frame at {}, where it was not compared.", peer.name,
                                  desync_words::count(peer.frames_left_out, "tick")));
  }
  if (peer.rollbacks.count > 0 && !peer.rollbacks.confirmed)
    remarks.push_back(
        fmt::format("The log of {} has no `confirm`, so its last guesses count as final.", peer.name));
}

void add_header_remarks(const Match& match, std::vector<std::string>& remarks) {
  const std::vector<const MatchPeer*> peers = lockstep_peers(match);
  const auto check = [&](double Header::* member, const char* name) {
    const auto of = [&](const MatchPeer* peer) { return peer->recording.header().*member; };
    const auto other = std::ranges::find_if(peers, [&](auto* peer) { return of(peer) != of(peers[0]); });
    if (other == peers.end()) return;
    remarks.push_back(fmt::format("The headers differ: `{}` is {} on {}, but {} on {}.", name, of(peers[0]),
                                  peers[0]->name, of(*other), (*other)->name));
  };
  check(&Header::tick_hz, "tick_hz");
  check(&Header::units_per_meter, "units_per_meter");
  std::vector<std::string> others;
  for (const MatchPeer& peer : match.peers) {
    if (peer.role != Role::peer) others.push_back(peer.name);
  }
  if (!others.empty())
    remarks.push_back(
        fmt::format("Not compared, for lack of the role `peer`: {}.", desync_words::list(others)));
  if (!match.missing.empty())
    remarks.push_back(fmt::format("There is no log of {}.", desync_words::list(match.missing)));
}

}  // namespace

std::string coverage_summary(const DesyncReport& report, const DesyncOptions& options) {
  using desync_words::count;
  const DesyncReport::Coverage& compared = report.compared;
  if (!compared.ticks) return fmt::format("Nothing could be compared: {}.", why_nothing_compared(report));
  std::vector<std::string> names, parts;
  for (const ComparedPeer& peer : report.peers) {
    if (peer.compared) names.push_back(peer.name);
  }
  const auto add = [&](std::size_t most, const char* noun, const char* before) {
    if (most > 0) parts.push_back(before + count(static_cast<std::int64_t>(most), noun));
  };
  add(compared.bodies, "body", "the poses of ");
  add(compared.fields, "field", "");
  if (compared.hashes > 0) {
    parts.push_back(compared.hashes == compared.frames ? "the hashes"
                                                       : "the hashes of " + count(compared.hashes, "frame"));
  }
  if (parts.empty()) parts.emplace_back("which bodies exist");
  std::string text = fmt::format("Compared {} in {}, from tick {} to {}, by {}", desync_words::list(names),
                                 count(compared.frames, "frame"), compared.ticks->first, compared.ticks->last,
                                 desync_words::list(parts));
  text += options.tolerance > 0 ? fmt::format(", within {}.", options.tolerance) : ".";
  const ComparedPeer* least = least_confirmed(report);
  const auto goes_on = [&](const ComparedPeer& peer) { return peer.ticks.last > compared.ticks->last; };
  if (report.desync || std::ranges::none_of(report.peers, goes_on)) return text;
  return text + (least != nullptr && least->rollbacks.confirmed <= compared.ticks->last
                     ? fmt::format(" Later ticks rest on inputs that {} never confirmed.", least->name)
                     : " No two logs share a later frame.");
}

std::vector<std::string> coverage_remarks(const DesyncReport& report, const Match& match) {
  std::vector<std::string> remarks;
  if (!report.compared.ticks) return remarks;
  if (report.later_difference) {
    remarks.push_back(
        fmt::format("The other peers differ at tick {}, after the last `confirm` of {}. To see why, run this "
                    "on a folder without that log.",
                    *report.later_difference, least_confirmed(report)->name));
  }
  if (!report.desync && report.inputs.latest) {
    remarks.push_back("Some final inputs differ, though the frames do not. " +
                      input_mismatch_text(report, *report.inputs.latest));
  }
  for (std::size_t i = 0; i < report.peers.size(); ++i) add_peer_remarks(report, i, remarks);
  std::vector<std::string> unshared;
  for (const auto& field : report.unshared_fields) {
    if (!report.desync ||
        std::ranges::count(report.desync->differences, field.first, &PeerDifference::field) == 0)
      unshared.push_back(fmt::format("{} (from tick {})", desync_words::brief(field.first), field.second));
  }
  if (!unshared.empty()) {
    remarks.push_back(fmt::format("A field is not compared with a peer that never logs it: {}.",
                                  desync_words::list(unshared)));
  }
  if (report.hashes_passed_over) {
    remarks.push_back(
        fmt::format("The hashes differ from tick {} on. That is passed over, since numbers differ "
                    "within the tolerance.",
                    *report.hashes_passed_over));
  }
  add_header_remarks(match, remarks);
  return remarks;
}

}  // namespace tickscope
