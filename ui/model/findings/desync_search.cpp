#include "ui/model/findings/desync_search.h"

#include "engine/analysis/desync/findings.h"

namespace tickscope::ui {

namespace {

/// It keeps the first body from being selected with the desync. A selected body is held against the default
/// peer's as if that were the truth, and among peers none is.
class SelectedDesync final : public FindingDetail {
 public:
  explicit SelectedDesync(TickRange ticks) : ticks_(ticks) {}
  void update() override {}
  TickRange ticks() const override { return ticks_; }

 private:
  TickRange ticks_;
};

}  // namespace

Tick PeerSync::on_timeline(Tick peers_tick) const {
  const MatchPeer& main = match->main();
  if (main.role != Role::peer) return main.tick_at(peers[0]->match_ms(peers_tick));
  return std::clamp(peers_tick, main.recording.ticks().first, main.recording.ticks().last);
}

Tick PeerSync::from_timeline(Tick tick) const {
  const MatchPeer& main = match->main();
  return main.role == Role::peer ? tick : peers[0]->tick_at(main.match_ms(tick));
}

DesyncSearch::DesyncSearch(DerivedResults& results, const OpenMatch& match)
    : match_(&match),
      found_(results,
             {.label = "Comparing the peers",
              .inputs = [this] { return applies() ? std::optional(match_->snapshot()) : std::nullopt; },
              .compute = search,
              .if_inputs_change = IfInputsChange::finish_first}) {}

const FindingKind& DesyncSearch::kind() const { return desync_kind; }

std::unique_ptr<FindingDetail> DesyncSearch::detail_of(std::size_t index) const {
  return std::make_unique<SelectedDesync>((*findings())[index].ticks);
}

Snapshot<PeerSync> DesyncSearch::search(const Snapshot<Match>& match, Progress& progress) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): one Match serves one thread.
  const Match own = *match;
  PeerSync sync{.match = match,
                .peers = lockstep_peers(*match),
                .report = std::make_shared<const DesyncReport>(find_desync(own, {}, progress))};
  for (const MatchPeer* peer : lockstep_peers(own)) sync.logs.emplace_back(peer->recording, progress);
  std::vector<Finding> found = findings_of(sync.report, own.main().recording.shared_ids());
  for (Finding& finding : found)
    finding.ticks.last = finding.ticks.first = sync.on_timeline(finding.ticks.first);
  sync.findings = std::make_shared<const FindingList>(std::move(found));
  return std::make_shared<const PeerSync>(std::move(sync));
}

}  // namespace tickscope::ui
