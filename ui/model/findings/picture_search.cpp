#include "ui/model/findings/picture_search.h"

#include "engine/analysis/picture/findings.h"

namespace tickscope::ui {

SelectedPictureFault::SelectedPictureFault(const OpenMatch& match, Finding finding)
    : match_(&match), finding_(std::move(finding)) {
  const MatchPeer& server = match->main();
  ticks_ = {server.tick_at(excerpt_at(finding_.ticks.first).from_ms),
            server.tick_at(excerpt_at(finding_.ticks.last).to_ms)};
}

const PictureExcerpt& SelectedPictureFault::excerpt_at(Tick tick) {
  tick = std::clamp(tick, finding_.ticks.first, finding_.ticks.last);
  const PictureFault& fault = picture_fault_of(finding_);
  // A followed match may have lost a log.
  if (std::exchange(excerpt_for_, tick) == tick || (*match_)->find(fault.peer) == nullptr) return excerpt_;
  const double time_ms = (*match_)->main().match_ms(tick);
  if (const auto [from_ms, to_ms] = excerpt_time(**match_, fault, time_ms);
      from_ms != excerpt_.from_ms || to_ms != excerpt_.to_ms)
    excerpt_ = excerpt_of(**match_, fault, time_ms);
  return excerpt_;
}

PictureSearch::PictureSearch(DerivedResults& results, const OpenMatch& match, const GlitchSearch& glitches)
    : match_(&match),
      glitches_(&glitches),
      found_(results, {.label = "Comparing the clients' pictures",
                       .inputs = [this] { return inputs(); },
                       .compute = search,
                       .if_inputs_change = IfInputsChange::finish_first,
                       .only_in_view = true}) {}

const FindingKind& PictureSearch::kind() const { return picture_kind; }

std::unique_ptr<FindingDetail> PictureSearch::detail_of(std::size_t index) const {
  return std::make_unique<SelectedPictureFault>(*match_, (*findings())[index]);
}

std::span<const std::string> PictureSearch::unchecked() const {
  return found_.latest() != nullptr ? std::span(found_.latest()->unchecked) : std::span<const std::string>();
}

std::optional<PictureSearch::Inputs> PictureSearch::inputs() const {
  if (!has_clients()) return std::nullopt;
  return Inputs{match_->snapshot(), glitches_->thresholds()};
}

PictureSearch::Found PictureSearch::search(const Inputs& inputs, Progress& progress) {
  const Match match = *inputs.match;  // NOLINT(performance-unnecessary-copy-initialization): for this thread.
  std::vector<PictureFault> faults;
  Found found;
  const std::vector<const MatchPeer*> clients = clients_of(match);
  std::vector<PictureReport> reports = find_picture_faults(match, clients, inputs.thresholds, progress);
  for (std::size_t i = 0; i < clients.size(); ++i) {
    std::ranges::move(reports[i].faults, std::back_inserter(faults));
    for (const std::string& gap : reports[i].unchecked)
      found.unchecked.push_back(clients[i]->name + ", " + gap);
  }
  std::ranges::stable_sort(faults, {}, [](const PictureFault& fault) { return fault.server_ticks.first; });
  found.faults = std::make_shared<const FindingList>(
      findings_of(std::move(faults), match.main().recording.shared_ids(), TicksOf::server));
  return found;
}

}  // namespace tickscope::ui
