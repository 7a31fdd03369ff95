#include "engine/report/peers.h"

#include <fmt/core.h>

#include "engine/analysis/shots/summary.h"
#include "engine/store/match/slips.h"

namespace tickscope {
namespace {

/// Such as "+1.3 ms" or "-3.700 s".
std::string offset_text(double offset_ms) {
  const double size_ms = std::abs(offset_ms);
  const char* sign = size_ms < 0.05 ? "" : offset_ms < 0 ? "-" : "+";
  if (size_ms < 1000) return fmt::format("{}{:.1f} ms", sign, size_ms);
  return fmt::format("{}{:.3f} s", sign, size_ms / 1000);
}

}  // namespace

void write_peers(JsonWriter& json, const Match& match) {
  json.begin_array();
  for (const MatchPeer& peer : match.peers) {
    const PeerLink& link = peer.link;
    json.begin_object().field("name", peer.name).field("role", peer.role).field("offset_ms", link.offset_ms);
    json.field("rtt_ms", link.rtt_ms).field("loss", link.loss).field("offset_error_ms", link.error_ms);
    json.field("offset_from", link.basis).field("drift_ppm", link.drift_ppm).key("link_to");
    link.partner.empty() ? json.null() : json.value(link.partner);
    json.field("tick_hz", peer.recording.header().tick_hz).field("first_tick", peer.recording.ticks().first);
    json.field("ticks", peer.recording.ticks().last).field("complete", peer.recording.ending().complete);
    json.end_object();
  }
  json.end_array();
}

PeerTexts::PeerTexts(const MatchPeer& peer)
    : ticks(fmt::format("{} to {} at {:g} Hz", peer.recording.ticks().first, peer.recording.ticks().last,
                        peer.recording.header().tick_hz)),
      rtt(peer.link.rtt_ms ? duration_text(*peer.link.rtt_ms) : "-"),
      loss(percent_text(peer.link.loss)),
      offset(peer.link.offset_ms ? offset_text(*peer.link.offset_ms) : "-"),
      sureness(peer.link.basis == ClockBasis::reference ? "the match's clock"
               : peer.link.error_ms ? fmt::format("within {:g} ms", std::ceil(*peer.link.error_ms))
                                    : "unknown") {}

std::vector<std::vector<std::string>> peer_rows(const Match& match) {
  std::vector<std::vector<std::string>> rows{
      {"Peer", "Role", "Ticks", "Round trip", "Loss", "Clock offset", "How sure"}};
  for (const MatchPeer& peer : match.peers) {
    const PeerTexts texts(peer);
    rows.push_back(
        {peer.name, name_of(peer.role), texts.ticks, texts.rtt, texts.loss, texts.offset, texts.sureness});
  }
  return rows;
}

std::vector<std::string> peer_remarks(const Match& match) {
  std::vector<std::string> remarks;
  remarks.reserve(match.missing.size());
  for (const std::string& name : match.missing)
    remarks.push_back(fmt::format(R"(Messages name a peer "{}"{}, whose log is missing.)", name,
                                  misspelling_hint(match, name)));
  for (const MatchPeer& peer : match.peers) {
    if (!peer.recording.ending().complete && peer.recording.finished()) {
      remarks.push_back(
          fmt::format("The log of {} stops short at {:.1f} s, as after a crash or in a copy of a log that "
                      "was still open.",
                      peer.name, (peer.last_ms() - match.main().first_ms()) / 1000));
    }
    if (peer.link.basis > ClockBasis::messages || !peer.link.steady)
      remarks.push_back(fmt::format("The clock of {}: {}", peer.name, peer.clock_text()));
  }
  return remarks;
}

}  // namespace tickscope
