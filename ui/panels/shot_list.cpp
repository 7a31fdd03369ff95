#include "ui/panels/shot_list.h"

#include <fmt/core.h>

#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

constexpr std::array show_names{"All shots", "Disputed",     "Denied",     "Gifted",
                                "Agreed",    "Behind cover", "Suspicious", "Flipped"};

void draw_filters(const Context& context) {
  ShotFilter& filter = context.view.shot_filter;
  const Take& take = context.session.take();
  const std::vector<MatchSummary::Player>& players = take.judged().summary.players;
  const float width = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);

  if (!take.what_if() && filter.show == ShotFilter::Show::flipped) filter.show = ShotFilter::Show::all;
  int show = raw(filter.show);
  ImGui::SetNextItemWidth(width);
  choice("##show", show, static_cast<int>(show_names.size()) - (take.what_if() ? 0 : 1),
         [](int i) { return show_names[i]; });
  context.mark("show");
  filter.show = static_cast<ShotFilter::Show>(show);

  ImGui::SameLine();
  const auto found = std::ranges::find_if(players, [&](const MatchSummary::Player& player) {
    return player.id == filter.shooter && player.name == filter.shooter_name;
  });
  int player = found != players.end() ? static_cast<int>(found - players.begin()) + 1 : 0;
  ImGui::SetNextItemWidth(width);
  choice("##player", player, static_cast<int>(players.size()) + 1,
         [&](int i) { return i == 0 ? "All players" : players[i - 1].name; });
  filter.shooter = player > 0 ? std::optional(players[player - 1].id) : std::nullopt;
  filter.shooter_name = player > 0 ? players[player - 1].name : "";

  int cause = filter.cause ? raw(*filter.cause) : 0;
  ImGui::SetNextItemWidth(width);
  choice("##cause", cause, names_of(Cause{}).size(),
         [](int i) { return i == 0 ? "Any cause" : name_of(static_cast<Cause>(i)); });
  filter.cause = cause > 0 ? std::optional(static_cast<Cause>(cause)) : std::nullopt;
}

}  // namespace

void ShotList::draw(const Context& context) {
  Session& session = context.session;
  const Take& take = session.take();
  if (take.judged().verdicts.empty()) {
    wrapped(!take.indexed() || take.filling() ? "Looking for shots..."
            : session.live() != nullptr && !session.players().empty()
                ? "No shot has been fired yet. Click in the arena to fire."
                : "This recording has no shots. Play the arena from the File menu, or log shot records from "
                  "your own game.",
            colors().muted);
    return;
  }
  draw_filters(context);
  if (const std::tuple now{session.document()->current(), take.revision(), context.view.shot_filter};
      now != listed_) {
    listed_ = now;
    rows_ = context.view.shot_filter.apply(take);
  }
  ImGui::SameLine();
  text(fmt::format("{} of {}", rows_.size(), take.judged().verdicts.size()), colors().muted);
  if (take.what_if()) wrapped("What if: " + policy_flags(*take.what_if()), colors().accent);
  if (rows_.empty()) {
    wrapped("No shot passes these filters.", colors().muted);
  } else {
    draw_rows(context);
  }
}

void ShotList::draw_rows(const Context& context) {
  Session& session = context.session;
  const Take& take = session.take();
  const std::vector<Verdict>& verdicts = take.judged().verdicts;
  if (!ImGui::BeginTable("shots", 5,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Sortable |
                             ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn(
      "#", ImGuiTableColumnFlags_WidthFixed,
      ImGui::CalcTextSize(fmt::format("{}", std::max(raw(verdicts.back().id), 100U)).c_str()).x + em(0.2F));
  ImGui::TableSetupColumn("Time", ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_DefaultSort,
                          em(3.1F));
  ImGui::TableSetupColumn("By", ImGuiTableColumnFlags_WidthStretch, 3);
  ImGui::TableSetupColumn("Result", ImGuiTableColumnFlags_WidthFixed, em(3.5F));
  ImGui::TableSetupColumn("Cause", ImGuiTableColumnFlags_WidthStretch, 5.5F);
  ImGui::TableHeadersRow();
  if (const ImGuiTableSortSpecs* sort = ImGui::TableGetSortSpecs(); sort != nullptr && sort->SpecsCount > 0) {
    context.view.shot_filter.order = static_cast<ShotFilter::Column>(sort->Specs[0].ColumnIndex);
    context.view.shot_filter.descending = sort->Specs[0].SortDirection == ImGuiSortDirection_Descending;
  }
  const auto selected = session.focus() != nullptr ? std::optional(session.focus()->shot.id) : std::nullopt;
  const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  if (changed(revealed_, session.focus_generation())) {
    const auto at = std::ranges::find(rows_, selected, [&](std::size_t i) { return verdicts[i].id; });
    const float y = static_cast<float>(at - rows_.begin()) * row_height;
    const float height = ImGui::GetWindowHeight();
    if (at != rows_.end() && (y < ImGui::GetScrollY() || y > ImGui::GetScrollY() + height - 2 * row_height))
      ImGui::SetScrollY(std::max(0.0F, y - height / 2));
  } else if (session.running_live() && !context.view.shot_filter.descending) {
    ImGui::SetScrollY(ImGui::GetScrollMaxY());
  }

  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows_.size()), row_height); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Verdict& verdict = verdicts[rows_[i]];
      ImGui::TableNextColumn();
      if (row(i, fmt::format("{}", verdict.id), verdict.id == selected, colors().muted))
        session.select_shot(rows_[i]);
      context.mark(fmt::format("shot {}", verdict.id));
      ImGui::TableNextColumn();
      const double seconds = elapsed_ms(take.recording(), verdict.tick) / 1000;
      text(fmt::format("{:.{}f} s", seconds, seconds < 100 ? 1 : 0), colors().muted);
      ImGui::TableNextColumn();
      text(shortened_text(verdict.shooter_name, ImGui::GetContentRegionAvail().x + em(0.3F)));
      ImGui::TableNextColumn();
      text(verdict.outcome != Outcome::unknown ? name_of(verdict.outcome)
           : verdict.hit                       ? "hit"
                                               : "miss",
           color_of(verdict.outcome));
      ImGui::TableNextColumn();
      std::string remarks = ShotFilter::flips(take, rows_[i]) ? std::string(icons::flip) + " " : "";
      if (!verdict.suspicions.empty()) remarks.append(icons::warning).append(" ");
      text(remarks + (verdict.disputed()     ? name_of(verdict.cause)
                      : verdict.behind_cover ? "behind cover"
                                             : ""),
           colors().muted);
    }
  }
  ImGui::EndTable();
}

}  // namespace tickscope::ui
