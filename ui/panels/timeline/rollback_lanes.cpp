#include "ui/panels/timeline/rollback_lanes.h"

#include <fmt/core.h>

#include "engine/analysis/desync/desync_words.h"
#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

std::vector<std::size_t> peers_that_roll_back(const PeerSync& sync) {
  std::vector<std::size_t> peers;
  for (std::size_t i = 0; i < sync.logs.size(); ++i) {
    if (sync.logs[i].summary().count > 0) peers.push_back(i);
  }
  return peers;
}

}  // namespace

float RollbackLanes::wanted_height(const Workspace& workspace) {
  const Snapshot<PeerSync> sync = workspace.current().desyncs.result();
  return sync ? em(std::min(1.2F * static_cast<float>(peers_that_roll_back(*sync).size()), 5.0F)) : 0;
}

void RollbackLanes::place_bars(const TimeScale& scale) {
  rows_.clear();
  const std::vector<std::size_t> peers = peers_that_roll_back(*sync_);
  const double height = (place.bottom - place.top) / static_cast<double>(peers.size());
  for (const std::size_t peer : peers) {
    const double top = place.top + height * static_cast<double>(rows_.size());
    Row& row = rows_.emplace_back(Row{peer, {std::floor(top), std::floor(top + height)}});
    const std::vector<Rollback>& all = sync_->logs[peer].rollbacks();
    const TickRange shown{sync_->from_timeline(scale.ticks().first),
                          sync_->from_timeline(scale.ticks().last)};
    for (auto it = std::ranges::lower_bound(all, shown.first, {}, &Rollback::tick);
         it != all.end() && it->tick <= shown.last; ++it) {
      const double x = scale.x_of(sync_->on_timeline(it->tick));
      if (!scale.shows(x)) continue;
      if (row.bars.empty() || row.bars.back().x != x) row.bars.push_back({x, &*it});
      if (depth_of(*it) > depth_of(*row.bars.back().rollback)) row.bars.back().rollback = &*it;
    }
  }
}

void RollbackLanes::paint(const Context& context, Canvas& canvas, const TimeScale& scale) {
  sync_ = context.workspace().current().desyncs.result();
  if (!sync_) return rows_.clear();
  const std::array view{
      scale.axis.place_of(Tick{}), scale.axis.span(), scale.left, scale.width, place.top, place.bottom};
  if (changed(placed_for_, std::pair(sync_, view))) place_bars(scale);
  std::int64_t deepest = 1;
  for (const PassIndex& log : sync_->logs) deepest = std::max(deepest, log.summary().deepest);
  const double half_width = std::clamp(0.3 * scale.width / scale.axis.span(), 0.5, em(0.2F) * 1.0);
  for (const Row& row : rows_) {
    const auto [top, bottom] = row.lane;
    canvas.screen_box({scale.left, top + 1}, {scale.right() + 1, bottom}, {.fill = colors().backdrop});
    if (bottom - top >= em(0.85F)) {
      const std::string name =
          shortened_text(sync_->peers[row.peer]->name, static_cast<float>(scale.left) - em(1.5F));
      canvas.screen_text({0, (top + bottom - em()) / 2}, fmt::format("{} {}", icons::play_backward, name),
                         colors().muted);
    }
    for (const Bar& bar : row.bars) {
      const double share = static_cast<double>(depth_of(*bar.rollback)) / static_cast<double>(deepest);
      canvas.screen_box(
          {bar.x + 0.5 - half_width, bottom - std::max(1.0, std::round(share * (bottom - top - 2)))},
          {bar.x + 0.5 + half_width, bottom}, {.fill = faded(colors().warning, 0.8F)});
    }
    if (row.bars.empty()) continue;
    const ImVec2 on_it = scale.on_screen({row.bars[row.bars.size() / 2].x, (top + bottom) / 2});
    context.landmarks[fmt::format("a rollback of peer {}", row.peer)] = {on_it, on_it};
  }
}

std::pair<const RollbackLanes::Row*, const RollbackLanes::Bar*> RollbackLanes::bar_at(Vec2d mouse) const {
  const auto row = std::ranges::find_if(rows_, [&](const Row& own) { return own.lane.holds(mouse.y); });
  if (row == rows_.end()) return {};
  const auto gap_to = [&](const Bar& bar) { return std::abs(bar.x - mouse.x); };
  const auto bar = std::ranges::min_element(row->bars, {}, gap_to);
  return {&*row, bar != row->bars.end() && gap_to(*bar) <= em(0.35F) ? &*bar : nullptr};
}

bool RollbackLanes::click(const Context& context, Vec2d mouse) const {
  const auto [row, bar] = bar_at(mouse);
  if (bar == nullptr) return false;
  Workspace& workspace = context.workspace();
  workspace.playback.seek(sync_->on_timeline(bar->rollback->tick));
  workspace.passes.choose_peer(row->peer);
  workspace.passes.view(bar->rollback->pass);
  context.issue(command::ShowTab{Tab::passes});
  return true;
}

std::string RollbackLanes::describe(Vec2d mouse) const {
  const auto [row, bar] = bar_at(mouse);
  if (row == nullptr) return "";
  const std::string& name = sync_->peers[row->peer]->name;
  if (bar == nullptr) {
    return fmt::format("The rollbacks of {}. A bar's height is its depth, which is at most {}.", name,
                       desync_words::count(sync_->logs[row->peer].summary().deepest, "tick"));
  }
  return fmt::format("{} rolled back {}, from {} to {}", name,
                     desync_words::count(depth_of(*bar->rollback), "tick"), bar->rollback->from,
                     bar->rollback->tick);
}

}  // namespace tickscope::ui
