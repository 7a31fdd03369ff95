#include "ui/model/match/peer_drawings.h"

namespace tickscope::ui {

PeerDrawings::PeerDrawings(const Document& document)
    : document_(&document),
      logs_(results_, {.label = "Reading the peers' drawings",
                       .inputs =
                           [this] {
                             const Snapshot<Match>& match = document_->current()->match.snapshot();
                             return match ? std::optional(match) : std::nullopt;
                           },
                       .compute = read,
                       .if_inputs_change = IfInputsChange::finish_first}) {}

PeerDrawings::Logs PeerDrawings::read(const Snapshot<Match>& match, Progress& progress) {
  Logs logs;
  for (const MatchPeer& peer : std::span(match->peers).subspan(1))
    logs[peer.name] = DrawLog::of(Recording(peer.recording), peer.recording.ticks().last, &progress);
  return logs;
}

const DrawLog* PeerDrawings::of(const std::string& peer) const {
  if (logs_.latest() == nullptr) return nullptr;
  const auto found = logs_.latest()->find(peer);
  return found != logs_.latest()->end() ? &found->second : nullptr;
}

LayerNames PeerDrawings::layers() const {
  LayerNames all = document_->current()->notes().game.drawings.layers();
  if (logs_.latest() == nullptr) return all;
  for (const auto& [peer, log] : *logs_.latest()) all.insert(log.layers().begin(), log.layers().end());
  return all;
}

}  // namespace tickscope::ui
