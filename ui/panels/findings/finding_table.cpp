#include "ui/panels/findings/finding_table.h"

#include <fmt/core.h>

#include "ui/model/changed.h"
#include "ui/panels/menus/user_commands.h"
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

void choose_subject(const Context& context, const FindingList& findings, const char* everyone,
                    FindingFilter& filter) {
  const std::vector<FindingList::Subject>& subjects = findings.subjects();
  const auto found = std::ranges::find_if(subjects, [&](const FindingList::Subject& subject) {
    return subject.id == filter.subject && subject.name == filter.subject_name;
  });
  int chosen = found != subjects.end() ? static_cast<int>(found - subjects.begin()) + 1 : 0;
  choice("##subject", chosen, static_cast<int>(subjects.size()) + 1, [&](int i) -> std::string {
    if (i == 0) return everyone;
    const BodyNames& names = context.workspace().names;
    const auto [id, name] = subjects[i - 1];
    return (name.empty() ? names.of(id) : names.of(id, name)) + (names.was_ever_you(id) ? " (you)" : "");
  });
  context.mark("subject");
  filter.subject = chosen > 0 ? std::optional(subjects[chosen - 1].id) : std::nullopt;
  filter.subject_name = chosen > 0 ? subjects[chosen - 1].name : "";
}

void choose_cause(const Context& context, std::span<const FindingKind::Cause> causes, FindingFilter& filter) {
  const auto found = std::ranges::find(causes, std::string_view(filter.cause), &FindingKind::Cause::name);
  int chosen = found != causes.end() ? static_cast<int>(found - causes.begin()) + 1 : 0;
  choice(
      "##cause", chosen, static_cast<int>(causes.size()) + 1,
      [&](int i) { return std::string(i == 0 ? "Any cause" : causes[i - 1].label); },
      [&](int i) { return i == 0 ? "" : causes[i - 1].meaning; });
  context.mark("cause");
  filter.cause = chosen > 0 ? causes[chosen - 1].name : "";
}

void draw_filters(const Context& context, const FindingView& view, const FindingList& findings,
                  FindingFilter& filter) {
  ImGui::PushItemWidth(std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2));
  if (!view.table.presets.empty()) {
    choose_preset(context, view.table, filter);
    ImGui::SameLine();
  }
  choose_subject(context, findings, view.table.all_subjects, filter);
  if (view.table.presets.empty()) ImGui::SameLine();
  choose_cause(context, view.kind->causes, filter);
  ImGui::PopItemWidth();
}

}  // namespace

void FindingTable::draw(const Context& context) {
  const FindingView::Table& table = view_->table;
  table.draw_head(context, *view_->kind);
  const FindingSource& source = context.workspace().current().source_of(*view_->kind);
  const FindingsRef findings = source.findings();
  if (!findings || findings->empty() || table.columns.empty()) return;
  FindingFilters& filters = context.workspace().filters;
  draw_filters(context, *view_, *findings, filters.by_kind[view_->kind]);
  list(findings, filters.of(*view_->kind));
  if (!table.presets.empty()) ImGui::SameLine();
  text(fmt::format("{} of {}", rows_.passing(), findings->size()), colors().muted);
  if (filters.narrows(*view_->kind)) {
    ImGui::SameLine();
    command_button(context, "clear filters", "Clear");
  }
  if (const std::string peer = filters.of(*view_->kind).peer; !peer.empty())
    wrapped(fmt::format("Only those of {}, as chosen under Findings.", peer), colors().accent);
  if (table.draw_under_filters != nullptr) table.draw_under_filters(context);
  if (rows_.all().empty()) {
    wrapped(fmt::format("No {} passes these filters.", noun_of(*view_->kind)), colors().muted);
  } else {
    draw_rows(context, source, *findings);
  }
}

void FindingTable::list(const FindingsRef& findings, const FindingFilter& filter) {
  if (!changed(listed_, std::tie(findings, filter, order_))) return;
  FindingRows::Before in_order;
  if (order_.column) {
    in_order = [before = view_->table.columns[*order_.column].before, descending = order_.descending](
                   const Finding& a, const Finding& b) { return descending ? before(b, a) : before(a, b); };
  }
  rows_.list(findings, filter, in_order);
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

std::optional<int> FindingTable::selected_row(const Workspace& workspace, const FindingList& findings) {
  const Finding* selected = workspace.selection.finding_of(*view_->kind);
  const auto index = selected != nullptr ? findings.index_of(selected->id) : std::nullopt;
  const auto at = index ? rows_.reveal(*index) : std::nullopt;
  return at ? std::optional<int>(*at) : std::nullopt;
}

void FindingTable::draw_row(const Context& context, const FindingList& findings, ListRows& list,
                            int number) const {
  using Role = FindingRows::Role;
  const auto [index, role] = rows_.all()[number];
  const Finding& finding = findings[index];
  const bool is_bundle = role == Role::closed || role == Role::opened;
  std::vector<const Finding*> members;
  if (is_bundle) {
    for (const std::size_t member : rows_.bundle_of(index)) members.push_back(&findings[member]);
  }
  const Finding* selected = context.workspace().selection.finding_of(*view_->kind);
  const bool lit =
      selected != nullptr && role != Role::opened &&
      (selected->id == finding.id || std::ranges::count(members, selected->id, &Finding::id) > 0);
  for (const FindingView::Column& column : view_->table.columns) {
    ImGui::TableNextColumn();
    FindingView::Cell cell = is_bundle && column.bundle_cell != nullptr ? column.bundle_cell(finding, members)
                             : role == Role::member && column.member_cell != nullptr
                                 ? column.member_cell(finding)
                                 : column.cell(context, finding);
    if (&column != view_->table.columns.data()) {
      fitted(cell.text, cell.color);
    } else {
      if (is_bundle) cell.text.insert(0, role == Role::opened ? icons::opened : icons::closed);
      list.row(number, cell.text, lit, cell.color);
      context.mark(is_bundle ? fmt::format("bundle {}", members[0]->id)
                             : fmt::format("{} {}", noun_of(*view_->kind), finding.id));
    }
    tooltip(cell.help);
  }
}

void FindingTable::draw_rows(const Context& context, const FindingSource& source,
                             const FindingList& findings) {
  const FindingView::Table& table = view_->table;
  const std::string noun = noun_of(*view_->kind);
  Workspace& workspace = context.workspace();
  const auto selected = [&] { return selected_row(workspace, findings); };
  const std::optional<int> revealed = std::exchange(reveal_, false) ? selected() : std::nullopt;
  const auto count = static_cast<int>(rows_.all().size());
  const auto after_playhead = [&]() -> std::optional<int> {
    if (order_.descending || order_.column.value_or(0) != 0) return std::nullopt;
    const auto row = std::ranges::find_if(rows_.all(), [&](const FindingRows::Row& each) {
      return findings[each.finding].ticks.first >= workspace.playhead.tick();
    });
    return row != rows_.all().end() ? std::optional<int>(row - rows_.all().begin()) : std::nullopt;
  };
  ListRows list(context, noun, count, {.selected = selected, .next = after_playhead, .has_menu = true});
  list.reveal(revealed);
  if (!ImGui::BeginTable(noun.c_str(), static_cast<int>(table.columns.size()),
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX |
                             (table.columns[0].before != nullptr ? ImGuiTableFlags_Sortable : 0),
                         {0, std::max(ImGui::GetContentRegionAvail().y, em(table.least_height_em))}))
    return;
  set_up_columns(findings);
  if (table.follows_play && workspace.live.running() && !order_.descending)
    ImGui::SetScrollY(ImGui::GetScrollMaxY());
  list.for_each(0, count, [&](int i) { draw_row(context, findings, list, i); });
  ImGui::EndTable();
  if (!list.chosen()) return;

  using Role = FindingRows::Role;
  const ListRows::Choice choice = *list.chosen();
  FindingRows::Row row = rows_.all()[choice.row];
  if (choice.key_step != 0 && row.role == Role::opened)
    row = rows_.all()[choice.row == 0 ? 1 : choice.row + choice.key_step];
  const bool toggles =
      choice.key_step == 0 && !choice.for_menu && (row.role == Role::closed || row.role == Role::opened);
  if (toggles) rows_.toggle(row.finding);
  if (!toggles || row.role == Role::closed) workspace.selection.select(source, row.finding);
  if (choice.for_menu) context.issue(command::OpenMenu{});
}

}  // namespace tickscope::ui
