// What the mouse does on the timeline: scrubbing, zooming, picking and hover details.
#include <fmt/core.h>

#include "ui/panels/timeline/timeline.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

std::optional<Timeline::Picked> Timeline::pick_finding(const Workspace& workspace, Vec2d mouse) const {
  for (const FindingLane& lane : finding_lanes_) {
    const FindingSource& source = workspace.current().source_of(*lane.view().kind);
    const FindingsRef listed = workspace.filters.listed(source);
    if (const auto index = lane.pick(scale_, listed, mouse))
      return Picked{&lane.view(), &source, &(*listed)[*index]};
  }
  return std::nullopt;
}

void Timeline::open_menu(const Context& context, Vec2d mouse) const {
  Workspace& workspace = context.workspace();
  const auto picked = pick_finding(workspace, mouse);
  if (picked) workspace.selection.select(*picked->source, *picked->finding);
  if (picked || peers_.select_finding(context, mouse)) return context.issue(command::OpenMenu{});
  const TickRange all = workspace.document.ticks();
  context.issue(command::OpenMenu{std::clamp(scale_.tick_at(mouse.x), all.first, all.last)});
}

std::string Timeline::describe_lane_name(const Workspace& workspace, double y) const {
  for (const FindingLane& lane : finding_lanes_) {
    if (lane.place.holds(y) && workspace.filters.narrows(*lane.view().kind))
      return "Only those that pass the list's filter are shown.";
  }
  return "";
}

void Timeline::handle_mouse(const Context& context, Vec2d mouse) {
  Workspace& workspace = context.workspace();
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    scale_.axis.zoom((mouse.x - scale_.left) / scale_.width, std::pow(1.4, io.MouseWheel));
  if (ImGui::IsItemHovered() && io.MouseWheelH != 0) scale_.axis.pan(io.MouseWheelH * 0.05);
  if (ImGui::IsItemActive() && (io.MouseDown[1] || io.MouseDown[2]))
    scale_.axis.pan(io.MouseDelta.x / scale_.width);
  if (right_clicked()) return open_menu(context, mouse);

  if (ImGui::IsItemClicked() && !io.KeyShift &&
      (peers_.click(context, scale_, mouse) || rollbacks_.click(context, mouse))) {
    scrubbing_ = false;
    range_from_.reset();
  } else if (ImGui::IsItemClicked() && mouse.x < scale_.left - em(0.5F)) {
    for (std::size_t i = 0; i < link_plots_.size(); ++i) {
      if (!link_plots_[i].holds(mouse.y)) continue;
      workspace.pins.toggle(workspace.link_plots.all_pinned()[i]);
      link_plots_.pop_back();
      break;
    }
    const auto plot = std::ranges::find_if(plots_, [&](const Lane& lane) { return lane.holds(mouse.y); });
    if (plot != plots_.end()) {
      workspace.pins.toggle(workspace.plots.all_pinned()[plot - plots_.begin()]);
      plots_.pop_back();
    }
    scrubbing_ = false;
  } else if (ImGui::IsItemClicked()) {
    const auto picked = pick_finding(workspace, mouse);
    scrubbing_ = !picked;
    range_from_ = io.KeyShift
                      ? std::optional(std::clamp(scale_.tick_at(mouse.x), workspace.document.ticks().first,
                                                 workspace.document.ticks().last))
                      : std::nullopt;
    if (picked) workspace.selection.select(*picked->source, *picked->finding);
    if (marks_.holds(mouse.y)) context.issue(command::ShowTab{Tab::marks});
    if (inputs_.holds(mouse.y)) context.issue(command::ShowTab{Tab::inputs});
  }
  if (!ImGui::IsItemActive() || !io.MouseDown[0]) return;
  scrubbing_ = scrubbing_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  if (!scrubbing_) return;
  Tick tick = scale_.tick_at(std::clamp(mouse.x, scale_.left - 1, scale_.right() + 1));
  // A click in the inputs lane lands on the input that is drawn there, and not a tick or two beside it.
  const InputLog::Map& inputs = workspace.current().notes().inputs.by_tick();
  const auto near = inputs.lower_bound(scale_.tick_at(mouse.x - em(0.25F)));
  if (inputs_.holds(mouse.y) && !inputs.contains(tick) && near != inputs.end() &&
      std::abs(scale_.x_of(near->first) - mouse.x) <= em(0.25F))
    tick = near->first;
  workspace.playback.seek(tick);
  if (!range_from_) return;
  const Tick to = workspace.playhead.tick();
  workspace.playhead.range =
      to != range_from_ ? std::optional(TickRange{std::min(to, *range_from_), std::max(to, *range_from_)})
                        : std::nullopt;
}

void Timeline::describe_hover(const Context& context, Vec2d mouse) const {
  const OpenRecording& current = context.workspace().current();
  const Tick tick = scale_.tick_at(mouse.x);
  if (const std::string peer = ImGui::IsItemActive() ? "" : peers_.describe(context, scale_, mouse);
      !peer.empty())
    return tooltip(peer.substr(0, 1000));
  if (const std::string rollback = ImGui::IsItemActive() ? "" : rollbacks_.describe(mouse); !rollback.empty())
    return tooltip(rollback);
  if (mouse.x < scale_.left) return tooltip(describe_lane_name(context.workspace(), mouse.y));
  if (ImGui::IsItemActive() || !context.workspace().document.ticks().contains(tick)) return;
  std::string tip = fmt::format("Tick {}, {}", tick, clock_text(elapsed_ms(current.recording(), tick)));
  if (const auto picked = pick_finding(context.workspace(), mouse))
    tip = picked->view->timeline.describe(*picked->finding, tip);
  for (const auto& [lane, caption] : captions_) {
    if (lane.holds(mouse.y)) tip.append("\nAt the playhead, ").append(caption);
  }
  if (inputs_.holds(mouse.y)) {
    for (const Action& action : current.notes().inputs.at(tick))
      tip.append("\n").append(action_text(action).substr(0, 120));
  }
  const std::vector<Mark>& marks = current.marks.all();
  for (auto mark = std::ranges::lower_bound(marks, scale_.tick_at(mouse.x - em(0.4F)), {}, &Mark::tick);
       marks_.holds(mouse.y) && mark != marks.end() && scale_.x_of(mark->tick) < mouse.x + em(0.4F) &&
       tip.size() < 1000;
       ++mark)
    tip.append("\n").append(mark->text);
  tooltip(tip.substr(0, 1000));
}

}  // namespace tickscope::ui
