#include "ui/panels/findings/finding_table.h"

#include <fmt/core.h>

#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void choose_preset(const Context& context, const FindingView::Table& table, FindingFilter& filter) {
  const auto with_preset = [&](const FindingView::Preset* preset) {
    FindingFilter whole = preset->filter;
    whole.cause = filter.cause;
    whole.subject = filter.subject;
    whole.subject_name = filter.subject_name;
    return whole;
  };
  std::vector<const FindingView::Preset*> offered;
  int chosen = 0;
  for (const FindingView::Preset& preset : table.presets) {
    if (preset.offered != nullptr && !preset.offered(context.workspace().current())) continue;
    if (with_preset(&preset) == filter) chosen = static_cast<int>(offered.size());
    offered.push_back(&preset);
  }
  choice("##show", chosen, static_cast<int>(offered.size()), [&](int i) { return offered[i]->label; });
  context.mark("show");
  filter = with_preset(offered[chosen]);
}

void choose_subject(const FindingList& findings, const char* everyone, FindingFilter& filter) {
  const std::vector<FindingList::Subject>& subjects = findings.subjects();
  const auto found = std::ranges::find_if(subjects, [&](const FindingList::Subject& subject) {
    return subject.id == filter.subject && subject.name == filter.subject_name;
  });
  int chosen = found != subjects.end() ? static_cast<int>(found - subjects.begin()) + 1 : 0;
  choice("##subject", chosen, static_cast<int>(subjects.size()) + 1,
         [&](int i) { return i == 0 ? everyone : std::string(subjects[i - 1].name); });
  filter.subject = chosen > 0 ? std::optional(subjects[chosen - 1].id) : std::nullopt;
  filter.subject_name = chosen > 0 ? subjects[chosen - 1].name : "";
}

void choose_cause(std::span<const FindingKind::Cause> causes, FindingFilter& filter) {
  const auto found = std::ranges::find(causes, std::string_view(filter.cause), &FindingKind::Cause::name);
  int chosen = found != causes.end() ? static_cast<int>(found - causes.begin()) + 1 : 0;
  choice("##cause", chosen, static_cast<int>(causes.size()) + 1,
         [&](int i) { return std::string(i == 0 ? "Any cause" : causes[i - 1].name); });
  filter.cause = chosen > 0 ? causes[chosen - 1].name : "";
}

void draw_filters(const Context& context, const FindingView& view, const FindingList& findings,
                  FindingFilter& filter) {
  ImGui::PushItemWidth(std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2));
  choose_preset(context, view.table, filter);
  ImGui::SameLine();
  choose_subject(findings, view.table.all_subjects, filter);
  choose_cause(view.kind->causes, filter);
  ImGui::PopItemWidth();
}

}  // namespace

void FindingTable::draw(const Context& context) {
  const FindingView::Table& table = view_->table;
  table.draw_head(context, *view_->kind);
  const FindingSource& source = context.workspace().current().source_of(*view_->kind);
  const FindingsRef findings = source.findings();
  if (!findings || findings->empty()) return;
  FindingFilter& filter = context.workspace().filters[view_->kind];
  if (!table.presets.empty()) draw_filters(context, *view_, *findings, filter);
  list(findings, filter);
  if (!table.presets.empty()) {
    ImGui::SameLine();
    text(fmt::format("{} of {}", rows_.size(), findings->size()), colors().muted);
  }
  if (table.draw_under_filters != nullptr) table.draw_under_filters(context);
  if (rows_.empty()) {
    wrapped(fmt::format("No {} passes these filters.", noun_of(*view_->kind)), colors().muted);
  } else {
    draw_rows(context, source, *findings);
  }
}

void FindingTable::list(const FindingsRef& findings, const FindingFilter& filter) {
  if (!changed(listed_, std::tie(findings, filter, order_))) return;
  rows_ = findings->passing(filter);
  if (!order_.column) return;
  const auto before = view_->table.columns[*order_.column].before;
  std::ranges::stable_sort(rows_, [&](std::size_t a, std::size_t b) {
    return order_.descending ? before((*findings)[b], (*findings)[a])
                             : before((*findings)[a], (*findings)[b]);
  });
}

void FindingTable::set_up_columns(const FindingList& findings) {
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const FindingView::Column& column : view_->table.columns) {
    const bool fixed = column.width != nullptr;
    ImGui::TableSetupColumn(column.title,
                            (fixed ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch) |
                                (column.sorted_at_first ? ImGuiTableColumnFlags_DefaultSort : 0),
                            fixed ? column.width(findings) : column.weight);
  }
  ImGui::TableHeadersRow();
  if (const ImGuiTableSortSpecs* sort = ImGui::TableGetSortSpecs(); sort != nullptr && sort->SpecsCount > 0)
    order_ = {sort->Specs[0].ColumnIndex, sort->Specs[0].SortDirection == ImGuiSortDirection_Descending};
}

void FindingTable::scroll(const Workspace& workspace, const FindingList& findings, float row_height) {
  const Finding* selected = workspace.selection.finding_of(*view_->kind);
  if (std::exchange(reveal_, false) && selected != nullptr) {
    const auto at = std::ranges::find(rows_, selected->id, [&](std::size_t i) { return findings[i].id; });
    const float y = static_cast<float>(at - rows_.begin()) * row_height;
    const float height = ImGui::GetWindowHeight();
    if (at != rows_.end() && (y < ImGui::GetScrollY() || y > ImGui::GetScrollY() + height - 2 * row_height))
      ImGui::SetScrollY(std::max(0.0F, y - height / 2));
  } else if (workspace.live.running() && !order_.descending) {
    ImGui::SetScrollY(ImGui::GetScrollMaxY());
  }
}

void FindingTable::draw_rows(const Context& context, const FindingSource& source,
                             const FindingList& findings) {
  const FindingView::Table& table = view_->table;
  const std::string noun = noun_of(*view_->kind);
  if (!ImGui::BeginTable(noun.c_str(), static_cast<int>(table.columns.size()),
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX |
                             (table.columns[0].before != nullptr ? ImGuiTableFlags_Sortable : 0),
                         {0, std::max(ImGui::GetContentRegionAvail().y, em(table.least_height_em))}))
    return;
  set_up_columns(findings);
  const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  if (table.scrolls_itself) scroll(context.workspace(), findings, row_height);

  Selection& selection = context.workspace().selection;
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows_.size()), row_height); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Finding& finding = findings[rows_[i]];
      const Finding* selected = selection.finding_of(*view_->kind);
      ImGui::TableNextColumn();
      const FindingView::Cell first = table.columns[0].cell(context, finding);
      if (row(i, first.text, selected != nullptr && selected->id == finding.id, first.color))
        selection.select(source, rows_[i]);
      context.mark(fmt::format("{} {}", noun, finding.id));
      for (const FindingView::Column& column : std::span(table.columns).subspan(1)) {
        ImGui::TableNextColumn();
        const FindingView::Cell cell = column.cell(context, finding);
        text(cell.text, cell.color);
      }
    }
  }
  ImGui::EndTable();
}

}  // namespace tickscope::ui
