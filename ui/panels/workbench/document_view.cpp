#include "ui/panels/workbench/document_view.h"

#include "ui/panels/match/sync_panels.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"
#include "ui/panels/workbench/regions.h"
#include "ui/render/imgui_version.h"

namespace tickscope::ui {
namespace {

template <class Panel>
TabBar::Draw drawing(Panel& panel) {
  return [&panel](const Context& context) { panel.draw(context); };
}

/// For a panel that would otherwise say that there is nothing, of records that are not yet listed.
TabBar::Draw once_loaded(TabBar::Draw draw) {
  return [draw = std::move(draw)](const Context& context) {
    const OpenRecording& current = context.workspace().current();
    current.loading() ? wrapped(current.still_loading_text(), colors().muted) : draw(context);
  };
}

}  // namespace

DocumentView::DocumentView(Workspace& workspace, ViewState& view, Bookmarks& bookmarks)
    : workspace_(&workspace), view_(&view), bookmarks_(&bookmarks) {
  add_tabs();
  presented_findings_ = static_cast<bool>(workspace.current().match);
  left_.show(presented_findings_ ? Tab::overview : Tab::bodies);
  const bool plays_a_player = workspace.document.live_play() != nullptr && !workspace.game.players.empty();
  right_.show(plays_a_player ? Tab::world : Tab::inspector);
  workspace.document.on_branch_added = [this] { left_.show(Tab::branches); };
  workspace.selection.on_finding_selected = [this](const Finding& finding) { present(finding); };
  // A watch that fires selects its body, and must not take its own panel away.
  workspace.selection.on_another_part_selected = [this] {
    if (right_.chosen() != "Watch") right_.show(Tab::inspector);
  };
  restore_bookmark();
}

void DocumentView::restore_bookmark() {
  const Bookmarks::Restored restored = bookmarks_->restore(*workspace_);
  presented_value_ = restored.found;
  if (!restored.panels) return;
  resuming_ = presented_findings_ = true;
  viewport_.restore(*restored.panels);
  left_.choose(restored.panels->left_tab);
  right_.choose(restored.panels->right_tab);
}

void DocumentView::keep_bookmark() const {
  std::optional<PanelState> state = viewport_.camera_state();
  if (!state) return;
  state->left_tab = left_.chosen();
  state->right_tab = right_.chosen();
  bookmarks_->keep(*workspace_, *state);
}

void DocumentView::unfold(bool Settings::* folded) {
  view_->settings.*folded = false;
  view_->modes.world_only = false;
}

DocumentView::~DocumentView() {
  workspace_->document.on_branch_added = nullptr;
  workspace_->selection.on_finding_selected = nullptr;
  workspace_->selection.on_another_part_selected = nullptr;
}

void DocumentView::add_tabs() {
  // A branch of a match is a lone recording, so this may change while the document is open.
  const auto of_match = [this] { return static_cast<bool>(workspace_->current().match); };
  left_.add("Findings", Tab::overview, drawing(overview_), of_match);
  left_.add("Bodies", Tab::bodies, drawing(bodies_));
  left_.add("Peers", Tab::peers, draw_peer_list, of_match);
  for (const FindingView& view : finding_views()) {
    FindingTable& table = finding_tables_.try_emplace(view.kind, view).first->second;
    const auto applies = [this, &view] { return workspace_->current().source_of(*view.kind).applies(); };
    left_.add(std::string(view.kind->plural), view.kind, drawing(table), applies);
    if (view.summary.title != nullptr)
      left_.add(view.summary.title, {}, once_loaded(view.summary.draw), applies);
  }
  left_.add("Passes", Tab::passes, draw_pass_list,
            [this] { return workspace_->current().desyncs.applies(); });
  left_.add("Branches", Tab::branches, drawing(branches_), [this, of_match] {
    const Document& document = workspace_->document;
    return !of_match() || document.recordings().size() > 1 || !document.set_aside().empty();
  });

  right_.add("Inspector", Tab::inspector, draw_inspector);
  right_.add("Inputs", Tab::inputs, once_loaded(drawing(inputs_)));
  right_.add("World", Tab::world, drawing(world_));
  right_.add("Watch", Tab::watches, draw_watch_list);
  right_.add("Marks", Tab::marks, once_loaded(drawing(marks_)));
}

void DocumentView::run(const command::ShowTab& show) {
  left_.show(show.tab);
  right_.show(show.tab);
  unfold(left_.has(show.tab) ? &Settings::left_folded : &Settings::right_folded);
}

void DocumentView::run(const command::ShowFindings& show) {
  if (show.filter) workspace_->filters.by_kind[show.kind] = *show.filter;
  unfold(&Settings::left_folded);
  left_.show(show.kind);
}

void DocumentView::present(const Finding& selected) {
  overview_.reveal_selected();
  finding_tables_.at(selected.kind).reveal_selected();
  if (resuming_) return;
  // Left until later, it would bring another table in front of this one's.
  present_first_results();
  const FindingView::Table& table = view_of(*selected.kind).table;
  if (workspace_->current().match ? table.shown_in_a_match : table.shown_when_selected)
    left_.show(selected.kind);
  // A finding is drawn on the default peer's world.
  workspace_->passes.stop_viewing();
  Screens& screens = workspace_->screens;
  if (screens.mode == Screens::Mode::alone) screens.mode = Screens::Mode::ghost;
  if (!selected.peer.empty() && !screens.all) screens.choose(std::string(selected.peer));
  viewport_.frame(Framing::selection);
  right_.show(Tab::inspector);
}

void DocumentView::present_first_results() {
  const OpenRecording& recording = workspace_->current();
  for (const FindingView& view : finding_views()) {
    if (presented_findings_ || !view.table.shown_when_first_found ||
        recording.source_of(*view.kind).count() == 0)
      continue;
    presented_findings_ = true;
    left_.show(view.kind);
  }
  if (const auto& names = recording.notes().value_names;
      !names.empty() && !std::exchange(presented_value_, true) && workspace_->plots.series().empty())
    workspace_->plots.set_pinned({{.name = *names.begin()}});
}

void DocumentView::draw(const Context& context) {
  resuming_ = resuming_ && workspace_->start();
  present_first_results();
  menu_.draw(context);
  if (context.view.modes.world_only)
    return region("viewport", ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail(), false,
                  [&] { viewport_.draw(context); });

  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImGui::GetContentRegionAvail();
  const float bar = std::max(em(0.2F), 2.0F);
  Settings& settings = context.view.settings;
  // A size is cut down for good only while it is being dragged.
  const auto limited = [](float& extent_em, float least_em, float most) {
    const float allowed_em = std::max(least_em, std::min(extent_em, most / em()));
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) extent_em = allowed_em;
    return em(allowed_em);
  };
  // A small window squeezes the side panels for now, and they get their width back with the window's.
  // A player needs the room more than the lists.
  // A match has more tabs, and the list of shots has more columns.
  const OpenRecording& current = workspace_->current();
  const float wider = current.match                                                    ? em(4.5F)
                      : current.shots.count() > 0 || !workspace_->game.players.empty() ? em(3.5F)
                                                                                       : 0;
  const float left =
      context.input_goes_to_game() || settings.left_folded
          ? 0
          : std::min(limited(settings.left_em, 10, em(60)) + wider, std::floor(size.x * 0.33F));
  const float right = settings.right_folded
                          ? 0
                          : std::min(limited(settings.right_em, 10, em(60)), std::floor(size.x * 0.33F));
  const float one_row = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
  const float bottom =
      settings.bottom_folded
          ? one_row
          : std::min(limited(settings.bottom_em, 9, size.y * 0.6F) + Timeline::extra_height(*workspace_),
                     std::floor(size.y * 0.7F));
  const float top = std::max(size.y - bottom - bar, 2 * bar);

  const float middle = size.x - left - right - 2 * bar;
  const float screen_bar = workspace_->screens.chosen() != nullptr ? one_row : 0;
  if (screen_bar > 0)
    region("screens", {origin.x + left + bar, origin.y}, {middle, screen_bar}, true,
           [&] { draw_screen_bar(context); });
  region("viewport", {origin.x + left + bar, origin.y + screen_bar}, {middle, top - screen_bar}, false,
         [&] { viewport_.draw(context); });
  if (left > 0) region("left", origin, {left, top}, true, [&] { left_.draw(context); });
  if (right > 0)
    region("right", {origin.x + size.x - right, origin.y}, {right, top}, true, [&] { right_.draw(context); });
  region("bottom", {origin.x, origin.y + top + bar}, {size.x, bottom}, true, [&] {
    transport_.draw(context);
    if (!settings.bottom_folded) timeline_.draw(context);
  });
  ImGui::SetCursorScreenPos({origin.x + left, origin.y});
  splitter("left splitter", {bar, top}, 1, settings.left_em, settings.left_folded);
  context.mark("left splitter");
  ImGui::SetCursorScreenPos({origin.x + size.x - right - bar, origin.y});
  splitter("right splitter", {bar, top}, -1, settings.right_em, settings.right_folded);
  ImGui::SetCursorScreenPos({origin.x, origin.y + top});
  splitter("bottom splitter", {std::max(size.x, 2 * bar), bar}, -1, settings.bottom_em,
           settings.bottom_folded);
}

}  // namespace tickscope::ui
