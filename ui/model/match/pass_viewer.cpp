#include "ui/model/match/pass_viewer.h"

#include "engine/analysis/desync/findings.h"

namespace tickscope::ui {

PassViewer::PassViewer(const Document& document, const Playhead& playhead, const Selection& selection)
    : document_(&document),
      playhead_(&playhead),
      selection_(&selection),
      report_(results_, {.label = "Reading the passes",
                         .inputs = [this] { return inputs(); },
                         .compute =
                             [](const Inputs& wanted, Progress& progress) {
                               return TickReport::of(wanted.sync, wanted.tick, wanted.selected, progress);
                             },
                         .if_inputs_change = IfInputsChange::finish_first}) {}

std::optional<PassViewer::Inputs> PassViewer::inputs() const {
  const OpenRecording& recording = *document_->current();
  Snapshot<PeerSync> sync = recording.desyncs.result();
  if (!sync || playhead_->playing()) return std::nullopt;
  // The default peer's log, and so the timeline, may lack the tick at which the others part.
  const Finding* desync = selection_->finding_of(desync_kind);
  const Tick tick = desync != nullptr && start_of(*desync) == playhead_->tick()
                        ? desync_report_of(*desync).desync->tick
                        : sync->from_timeline(playhead_->tick());
  const std::optional<BodyId> body = selection_->body();
  return Inputs{std::move(sync), tick,
                body ? std::optional(recording.recording().ids().written(raw(*body))) : std::nullopt};
}

std::size_t PassViewer::peer() const {
  if (report() == nullptr) return 0;
  const std::optional<Desync>& desync = report()->sync->report->desync;
  const std::size_t first = desync ? desync->suspect().value_or(0) : 0;
  return std::min(peer_.value_or(first), report()->peers.size() - 1);
}

void PassViewer::choose_peer(std::size_t peer) {
  peer_ = peer;
  pass_.reset();
}

const PassView* PassViewer::viewed() const {
  if (report() == nullptr || !pass_ || playhead_->playing()) return nullptr;
  const std::vector<PassView>& passes = report()->peers[peer()].passes;
  const auto found = std::ranges::find(passes, *pass_, &PassView::number);
  return found != passes.end() ? &*found : nullptr;
}

}  // namespace tickscope::ui
