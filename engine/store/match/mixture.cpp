#include "engine/store/match/mixture.h"

#include <fmt/core.h>

namespace tickscope {
namespace {

bool has_sent(const PairedMessage& message) { return !std::isnan(message.sent_ms); }
bool has_come(const PairedMessage& message) { return !std::isnan(message.received_ms); }

std::optional<Mismatch> mismatch_of_peers(const MatchPeer& a, const MatchPeer& b, bool paired) {
  const TickRange of_a = a.recording.ticks();
  const TickRange of_b = b.recording.ticks();
  if (a.recording.header().tick_hz != b.recording.header().tick_hz)
    return Mismatch{"peers count the same ticks, and these have different rates"};
  // One frame alone is what a clip has of a peer that was not there.
  if ((of_a.first > of_b.last || of_b.first > of_a.last) && of_a.first != of_a.last &&
      of_b.first != of_b.last)
    return Mismatch{"they have no tick in common", !paired};
  // Peers that have desynced have their bodies in other places, but they do have the same bodies.
  if (const SharedBodies bodies = SharedBodies::of(a, b); !bodies.any && bodies.both_have_actors)
    return Mismatch{"they have no body in common"};
  return std::nullopt;
}

std::optional<Mismatch> mismatch_of_poses(const MatchPeer& own, const MatchPeer& other,
                                          MessageEvidence messages, const PoseAgreement& poses) {
  // Two clients may each draw only what is near them, so their poses rule nothing out.
  const bool against_truth = own.role != Role::client || other.role != Role::client;
  if (poses.tried == 0) {
    const SharedBodies bodies = SharedBodies::of(own, other);
    const bool same_units =
        own.recording.header().units_per_meter == other.recording.header().units_per_meter;
    if (!against_truth || !bodies.both_have_actors ||
        own.recording.ticks().last - own.recording.ticks().first < 2 ||
        (bodies.any && same_units && messages != MessageEvidence::unnamed))
      return std::nullopt;
    return Mismatch{"they have no moving body in common, unless the two logs use other ids",
                    messages != MessageEvidence::paired || bodies.both_have_scenery || !same_units};
  }
  if (!poses.is_doubtful()) return std::nullopt;
  const bool ruled_out = poses.rules_out();
  return Mismatch{
      fmt::format("only {} of {} poses that {} drew are near those of {}, unless the two logs use "
                  "other ids or units",
                  ruled_out ? poses.found : poses.found_in_motion,
                  ruled_out ? poses.tried : poses.tried_in_motion, own.name, other.name),
      against_truth && (ruled_out || messages == MessageEvidence::unnamed)};
}

}  // namespace

MessageEvidence evidence_without_link(const Routes& routes, std::size_t own, std::size_t other) {
  constexpr std::ptrdiff_t enough = 10;
  const Route& out = routes.between(own, other);
  const Route& in = routes.between(other, own);
  bool unpaired = false;
  for (const Route* route : {&out, &in}) {
    if (std::ranges::any_of(route->messages, &PairedMessage::is_whole)) return MessageEvidence::none;
    unpaired = unpaired || (!route->kinds_received.empty() &&
                            std::ranges::count_if(route->messages, has_sent) >= enough &&
                            std::ranges::count_if(route->messages, has_come) >= enough);
  }
  if (unpaired) return MessageEvidence::unpaired;
  const bool is_named =
      std::ranges::any_of(out.messages, has_come) || std::ranges::any_of(in.messages, has_sent);
  const bool names_others = std::ranges::any_of(routes.by_ends, [&](const auto& entry) {
    return entry.first.first == other && std::ranges::any_of(entry.second.messages, has_sent);
  });
  return !in.messages.empty() && !is_named && names_others ? MessageEvidence::unnamed : MessageEvidence::none;
}

std::optional<Mismatch> mismatch_of(const MatchPeer& own, const MatchPeer& other, MessageEvidence messages,
                                    const PoseAgreement& poses) {
  if (messages == MessageEvidence::impossible || messages == MessageEvidence::unpaired) {
    // If the poses agree, it is the messages that are logged wrongly.
    return Mismatch{messages == MessageEvidence::impossible
                        ? "on any clock their messages arrive before they leave, unless the two sides number "
                          "them differently"
                        : "no message that one sent is among those that the other received, unless the two "
                          "sides give them other kinds or keys",
                    !poses.confirms()};
  }
  if (own.role == Role::peer && other.role == Role::peer) {
    if (auto mismatch = mismatch_of_peers(own, other, messages == MessageEvidence::paired)) return mismatch;
    if (messages != MessageEvidence::unnamed || !poses.rules_out()) return std::nullopt;
    return Mismatch{fmt::format("{} has no message to or from {}, and their bodies are in other places",
                                other.name, own.name)};
  }
  return mismatch_of_poses(own, other, messages, poses);
}

}  // namespace tickscope
