#include "ui/model/match/tick_report.h"

#include "engine/analysis/desync/input_check.h"

namespace tickscope::ui {
namespace {

/// A game that waits for an input may roll back to one tick thousands of times.
constexpr std::size_t most_pass_views = 200;

std::vector<PassView> pass_views(const TickPasses& at, bool reached, const IdTable& ids,
                                 const std::optional<Key>& selected) {
  std::vector<PassView> views;
  for (const Pass& pass : at.passes) {
    const bool last = &pass == &at.passes.back();
    if (last && !reached) break;
    views.push_back({.kind = last ? PassView::Kind::final : PassView::Kind::rolled_back,
                     .number = pass.number,
                     .began = pass.began,
                     .inputs = pass.inputs,
                     .state = pass.state,
                     .reference = reached ? at.passes.back().state : pass.state});
  }
  for (const Restore& restore : at.restores) {
    views.push_back({.kind = PassView::Kind::restored,
                     .number = restore.rollback.pass,
                     .began = restore.rollback,
                     .state = restore.restored ? restore.restored : restore.saved,
                     .logged = restore.restored != nullptr,
                     .reference = restore.saved});
  }
  std::ranges::stable_sort(views, {}, &PassView::number);
  if (views.size() > most_pass_views) views.erase(views.begin() + most_pass_views - 1, views.end() - 1);
  for (PassView& view : views) {
    const std::array columns{StateColumn{view.state.get(), &ids}, StateColumn{view.reference.get(), &ids}};
    view.values = ValueRows::of(columns, selected);
  }
  return views;
}

std::vector<TickReport::InputRow> input_rows(const std::vector<std::vector<TickPasses>>& by_peer, Tick tick) {
  std::map<std::pair<std::int64_t, std::string>, TickReport::InputRow> found;
  for (std::size_t peer = 0; peer < by_peer.size(); ++peer) {
    for (const TickPasses& at : by_peer[peer]) {
      for (std::size_t i = 0; at.tick < tick && i < at.inputs.size(); ++i) {
        const PlayerInput& input = at.inputs[i];
        TickReport::InputRow& row = found[{tick - at.tick, input.player}];
        if (row.inputs.empty()) row = {at.tick, input.player, {by_peer.size(), std::nullopt}};
        for (const std::optional<PlayerInput>& other : row.inputs)
          row.differs = row.differs || (other && !same_actions(&*other, &input));
        row.inputs[peer] = input;
      }
    }
  }
  std::vector<TickReport::InputRow> rows;
  rows.reserve(found.size());
  for (auto& [place, row] : found) rows.push_back(std::move(row));
  return rows;
}

void mark_cause(const InputMismatch& cause, std::vector<TickReport::InputRow>& rows) {
  const auto row = std::ranges::find_if(rows, [&](const TickReport::InputRow& listed) {
    return listed.tick == cause.tick && listed.player == cause.player;
  });
  (row != rows.end() ? *row : rows.emplace_back()) = {cause.tick, cause.player, cause.inputs, true};
}

}  // namespace

TickReport TickReport::of(const Snapshot<PeerSync>& sync, Tick tick, const std::optional<Key>& selected,
                          Progress& progress) {
  TickReport report{sync, tick, std::vector<Peer>(sync->peers.size())};
  std::vector<std::vector<TickPasses>> by_peer(sync->peers.size());
  std::vector<StateColumn> columns(sync->peers.size());
  for (std::size_t i = 0; i < sync->peers.size(); ++i) {
    progress.report(static_cast<double>(i), static_cast<double>(sync->peers.size()));
    const Recording& shared = sync->peers[i]->recording;
    const RollbackSummary& summary = sync->logs[i].summary();
    if (!shared.ticks().contains(tick)) continue;
    by_peer[i] = sync->logs[i].passes_over(Recording(shared), {tick - input_ticks, tick});
    if (by_peer[i].empty() || by_peer[i].back().final_state().frame.lost) continue;
    const TickPasses& at = by_peer[i].back();
    const bool reached = tick <= summary.reached;
    report.peers[i].confirmed = tick <= summary.last_final();
    if (at.tick == tick) report.peers[i].passes = pass_views(at, reached, shared.ids(), selected);
    const bool has_frame = at.tick == tick && at.final_state().has_frame;
    if (reached && (has_frame || !sync->report->peers[i].leaves_out_frames))
      columns[i] = {&at.final_state(), &shared.ids()};
  }
  DesyncReport::FieldTicks unshared = sync->report->unshared_fields;
  report.inputs = input_rows(by_peer, tick);
  if (const std::optional<Desync>& desync = sync->report->desync; desync && desync->tick == tick) {
    for (const PeerDifference& difference : desync->differences) unshared.erase(difference.field);
    if (desync->inputs.latest) mark_cause(*desync->inputs.latest, report.inputs);
  }
  report.values = ValueRows::of(columns, selected, unshared);
  return report;
}

}  // namespace tickscope::ui
