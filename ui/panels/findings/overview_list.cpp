#include "ui/panels/findings/overview_list.h"

#include <fmt/core.h>

#include "engine/report/peers.h"
#include "ui/model/changed.h"
#include "ui/model/findings/scope.h"
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// `first` is the number of its first row, among those of all groups.
void draw_members(const Context& context, const FindingGroup& group, int number, std::size_t later_groups,
                  ListRows& rows, int first) {
  const Workspace& workspace = context.workspace();
  // A long list scrolls within itself, so that the other causes stay in view.
  const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  const float room =
      ImGui::GetWindowHeight() - ImGui::GetCursorPosY() - em(4 + 2.7F * static_cast<float>(later_groups));
  const float most_rows = std::max(6.0F, std::floor(room / row_height));
  const bool scrolls = static_cast<float>(group.members.size()) > most_rows;
  if (!ImGui::BeginTable(
          "members", 3,
          ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | (scrolls ? ImGuiTableFlags_ScrollY : 0),
          {0, scrolls ? row_height * (most_rows - 0.5F) : 0}))
    return;
  ImGui::TableSetupColumn("Time", ImGuiTableColumnFlags_WidthFixed, em(3.6F));
  ImGui::TableSetupColumn("Who", ImGuiTableColumnFlags_WidthStretch, 2);
  ImGui::TableSetupColumn("What", ImGuiTableColumnFlags_WidthStretch, 3);
  const FindingView& view = view_of(group.source->kind());
  rows.for_each(first, static_cast<int>(group.members.size()), [&](int i) {
    const Finding& finding = (*group.findings)[group.members[i - first]];
    const Finding* selected = workspace.selection.finding_of(*finding.kind);
    ImGui::TableNextColumn();
    rows.row(i, time_cell(context, finding).text, selected != nullptr && selected->id == finding.id,
             colors().muted);
    context.mark(fmt::format("finding {} of group {}", i - first, number));
    const FindingView::Brief brief = view.brief(context, finding);
    ImGui::TableNextColumn();
    fitted(brief.who);
    ImGui::TableNextColumn();
    fitted(brief.what.text, brief.what.color);
    tooltip(brief.what.help);
  });
  ImGui::EndTable();
}

}  // namespace

void OverviewList::regroup(const OpenRecording& recording, const std::string& only_peer) {
  std::vector<FindingsRef> lists;
  lists.reserve(recording.finding_sources.size());
  for (const FindingSource* source : recording.finding_sources) lists.push_back(source->findings());
  if (!changed(grouped_, std::pair(lists, only_peer))) return;
  groups_ = groups_of(recording.finding_sources);
  if (only_peer.empty()) return;
  const std::string& main = recording.match->main().name;
  for (FindingGroup& group : groups_) {
    std::erase_if(group.members, [&](std::size_t i) {
      const std::string_view peer = (*group.findings)[i].peer;
      return (peer.empty() ? main : peer) != only_peer;
    });
  }
  std::erase_if(groups_, [](const FindingGroup& group) { return group.members.empty(); });
}

void OverviewList::draw_filter(const Context& context) {
  const std::vector<MatchPeer>& peers = context.workspace().current().match->peers;
  std::string& only_peer = context.workspace().filters.peer;
  const auto found = std::ranges::find(peers, only_peer, &MatchPeer::name);
  int index = found != peers.end() ? static_cast<int>(found - peers.begin()) + 1 : 0;
  ImGui::SetNextItemWidth(-FLT_MIN);
  choice("##peer", index, static_cast<int>(peers.size()) + 1,
         [&](int i) { return i == 0 ? "All peers" : peers[i - 1].name; });
  context.mark("findings of");
  only_peer = index > 0 ? peers[index - 1].name : "";
}

void OverviewList::draw_group(const Context& context, const FindingGroup& group, int number, ListRows& rows,
                              int first) {
  const std::string title = group.title();
  const auto chosen = opened_.find(title);
  const bool open = chosen != opened_.end() ? chosen->second : number == 0;
  const float indent =
      em(1.1F) + std::max(digits_width(static_cast<std::int64_t>(group.members.size())), em(1.2F)) + em(1);
  const float height =
      ImGui::CalcTextSize(title.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x - indent - 2).y;
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::PushID(number);
  if (ImGui::Selectable("##group", false, 0, {0, height})) opened_[title] = !open;
  context.mark(fmt::format("group {}", number));
  ImGui::SetCursorPos(start);
  text(open ? icons::opened : icons::closed, colors().muted);
  ImGui::SetCursorPos({start.x + em(1.1F), start.y});
  ImGui::PushFont(context.fonts.bold);
  text(fmt::format("{}\u00d7", group.members.size()),
       group.severity == Severity::fault ? colors().bad : colors().warning);
  ImGui::PopFont();
  ImGui::SetCursorPos({start.x + indent, start.y});
  wrapped(title);
  if (open) draw_members(context, group, number, groups_.size() - 1 - number, rows, first);
  ImGui::PopID();
  ImGui::Dummy({0, em(0.1F)});
}

void OverviewList::draw_groups(const Context& context) {
  Selection& selection = context.workspace().selection;
  // The rows are numbered through all the groups, so that the keys go on into one that is closed.
  std::vector<int> firsts{0};
  for (const FindingGroup& group : groups_)
    firsts.push_back(firsts.back() + static_cast<int>(group.members.size()));
  const auto group_of = [&](int row) { return std::ranges::upper_bound(firsts, row) - firsts.begin() - 1; };
  const auto selected = [&]() -> std::optional<int> {
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      const FindingGroup& group = groups_[i];
      const Finding* finding = selection.finding_of(group.source->kind());
      const auto index = finding != nullptr ? group.findings->index_of(finding->id) : std::nullopt;
      if (const auto at = std::ranges::find(group.members, index); at != group.members.end())
        return firsts[i] + static_cast<int>(at - group.members.begin());
    }
    return std::nullopt;
  };
  ListRows rows(context, "findings", firsts.back(), {.selected = selected, .has_menu = true});
  const std::optional<int> revealed = rows.chosen()                   ? rows.chosen()->row
                                      : std::exchange(reveal_, false) ? selected()
                                                                      : std::nullopt;
  if (revealed) opened_[groups_[group_of(*revealed)].title()] = true;
  rows.reveal(revealed);
  for (std::size_t i = 0; i < groups_.size(); ++i)
    draw_group(context, groups_[i], static_cast<int>(i), rows, firsts[i]);
  if (!rows.chosen()) return;
  const auto group = group_of(rows.chosen()->row);
  selection.select(*groups_[group].source, groups_[group].members[rows.chosen()->row - firsts[group]]);
  if (rows.chosen()->for_menu) context.issue(command::OpenMenu{});
}

void OverviewList::draw(const Context& context) {
  const OpenRecording& recording = context.workspace().current();
  draw_filter(context);
  const std::string& only_peer = context.workspace().filters.peer;
  regroup(recording, only_peer);
  draw_groups(context);
  if (!std::ranges::all_of(recording.finding_sources, &FindingSource::complete) &&
      !recording.frames.growing) {
    wrapped("Looking...", colors().muted);
  } else {
    if (groups_.empty())
      wrapped(only_peer.empty() ? "Nothing was found." : "Nothing was found that concerns this peer.");
    for (const std::string& paragraph : scope_of(recording)) wrapped(paragraph, colors().muted);
  }
  for (const std::string& remark : peer_remarks(*recording.match))
    wrapped(fmt::format("{}  {}", icons::warning, remark), colors().warning);
}

}  // namespace tickscope::ui
