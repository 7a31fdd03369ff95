#include "ui/panels/world/body_list.h"

#include <fmt/core.h>

#include "ui/model/changed.h"
#include "ui/panels/menus/user_commands.h"

namespace tickscope::ui {

void BodyList::list(const Workspace& workspace) {
  const Frame& frame = workspace.shown.frame();
  const Notes& notes = workspace.current().notes();
  const bool reads_fields = !workspace.body_filter.text.empty() && !notes.game.fields.all().empty();
  const Layout& layout = *frame.layout;
  const Tick tick = reads_fields ? frame.tick : Tick{};
  if (!changed(listed_for_, std::tuple(frame.layout, workspace.body_filter, tick, notes.chunks_read))) return;
  const BodyQuery query(workspace.body_filter);
  const auto filter = [&](const std::vector<LayoutBody>& bodies, std::size_t& longest) {
    std::vector<BodyId> ids;
    for (const LayoutBody& each : bodies) {
      const BodyDef& body = *each.def;
      if (query.passes(body, frame, notes.game.fields)) ids.push_back(body.id);
      if (!body.team.name.empty() && teams_.size() < 200) teams_.insert(body.team.name);
      longest = std::max(longest, body.written_id.size());
    }
    return ids;
  };
  if (changed(scenery_listed_for_, std::tuple(layout.scenery, workspace.body_filter, tick,
                                              reads_fields ? notes.chunks_read : 0))) {
    longest_in_scenery_ = 0;
    scenery_ids_ =
        layout.scenery ? filter(layout.scenery->bodies(), longest_in_scenery_) : std::vector<BodyId>();
  }
  longest_written_id_ = longest_in_scenery_;
  const std::vector<BodyId> listed = filter(layout.bodies, longest_written_id_);
  std::vector<BodyId> left;
  if (!layout.taken.empty())
    std::ranges::set_difference(scenery_ids_, layout.taken, std::back_inserter(left));
  // The scenery's rows are copied a run at a time, since a bullet's spawn must not cost a pass over them.
  std::span<const BodyId> rest = layout.taken.empty() ? scenery_ids_ : left;
  ids_.clear();
  for (const BodyId id : listed) {
    const auto end = std::ranges::lower_bound(rest, id);
    ids_.insert(ids_.end(), rest.begin(), end);
    ids_.push_back(id);
    rest = {end, rest.end()};
  }
  ids_.insert(ids_.end(), rest.begin(), rest.end());
}

void BodyList::draw_filters(const Context& context) {
  BodyFilter& filter = context.workspace().body_filter;
  ImGui::SetNextItemWidth(-FLT_MIN);
  text_box("##filter", "A name, an id, or a field: health < 20", filter.text);
  context.mark("body filter");
  if (!ImGui::IsItemActive())
    tooltip(
        "Words are looked for in the id, name, kind, team and fields. A test of a field takes <, <=, >, >=, "
        "= or !=.");

  ImGui::PushItemWidth(std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2));
  int kind = filter.kind ? raw(*filter.kind) + 1 : 0;
  choice("##kind", kind, 4,
         [](int i) { return i == 0 ? "Any kind" : name_of(static_cast<BodyKind>(i - 1)); });
  context.mark("body kind");
  filter.kind = kind > 0 ? std::optional(static_cast<BodyKind>(kind - 1)) : std::nullopt;
  if (!filter.team.empty()) teams_.insert(filter.team);
  if (!teams_.empty()) {
    ImGui::SameLine();
    int team = filter.team.empty()
                   ? 0
                   : static_cast<int>(std::distance(teams_.begin(), teams_.find(filter.team))) + 1;
    const auto name = [&](int i) { return i == 0 ? "Any team" : *std::next(teams_.begin(), i - 1); };
    if (choice("##team", team, static_cast<int>(teams_.size()) + 1, name))
      filter.team = team > 0 ? name(team) : "";
    context.mark("body team");
  }
  ImGui::PopItemWidth();
}

std::optional<int> BodyList::row_of(std::optional<BodyId> id) const {
  const auto row = std::ranges::lower_bound(ids_, id.value_or(BodyId{}));
  return row != ids_.end() && *row == id ? std::optional<int>(row - ids_.begin()) : std::nullopt;
}

void BodyList::choose(const Context& context, const ListRows::Choice& choice) {
  Selection& selection = context.workspace().selection;
  const BodyId id = ids_[choice.row];
  if (choice.for_menu) {
    if (!selection.bodies().contains(id) || selection.finding() != nullptr) selection.select_body(id);
    context.issue(command::OpenMenu{});
  } else if (const std::optional<int> from = row_of(cursor_); choice.extends && from) {
    std::set<BodyId> ids = selection.bodies();
    for (int i = std::min(*from, choice.row); i <= std::max(*from, choice.row); ++i) ids.insert(ids_[i]);
    selection.select_bodies(std::move(ids));
  } else if (ImGui::GetIO().KeyCtrl) {
    selection.toggle_body(id);
  } else {
    selection.select_body(id);
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      context.issue(command::FrameView{Framing::selection});
  }
  cursor_ = id;
}

void BodyList::draw_rows(const Context& context) {
  Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.frame();
  const float id_width =
      longest_written_id_ == 0
          ? digits_width(std::int64_t{raw(ids_.back())} * 10 + 10)
          : std::min(em(0.75F * static_cast<float>(std::max<std::size_t>(longest_written_id_, 6))),
                     ImGui::GetContentRegionAvail().x * 0.4F);
  if (workspace.selection.body()) cursor_ = workspace.selection.body();
  const auto count = static_cast<int>(ids_.size());
  const auto selected = [&] { return workspace.selection.bodies().empty() ? std::nullopt : row_of(cursor_); };
  ListRows rows(context, "bodies", count, {.selected = selected, .has_menu = true, .under_a_text_box = true});
  if (changed(revealed_, workspace.selection.body())) rows.reveal(row_of(revealed_));

  if (!ImGui::BeginTable("bodies", 4,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Id", ImGuiTableColumnFlags_WidthFixed, id_width);
  ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("Kind", ImGuiTableColumnFlags_WidthFixed, em(4.2F));
  ImGui::TableSetupColumn("##shown", ImGuiTableColumnFlags_WidthFixed, em(1));
  ImGui::TableHeadersRow();
  bool on_the_eyes = false;
  rows.for_each(0, count, [&](int i) {
    const BodyDef& body = *frame.def_of(ids_[i]);
    const bool shown = workspace.visibility.mask.shows(body.id);
    ImGui::TableNextColumn();
    rows.row(i, body.id_text(), workspace.selection.bodies().contains(body.id), colors().muted);
    context.mark("body " + body.id_text());
    ImGui::TableNextColumn();
    // A written id may be long, and would say the same twice.
    fitted((body.written_id.empty() ? body.label() : body.name) +
               (workspace.names.was_ever_you(body.id) ? " (you)" : ""),
           faded(body.team.name.empty() ? colors().text : color_of(body), shown ? 1 : 0.45F));
    ImGui::TableNextColumn();
    text(frame.state_of(body.id)->is_asleep() ? "asleep" : name_of(body.kind), colors().muted);
    ImGui::TableNextColumn();
    text(shown ? icons::eye : icons::hidden, shown ? faded(colors().muted, 0.5F) : colors().warning);
    context.mark("eye " + body.id_text());
    on_the_eyes = ImGui::GetIO().MousePos.x >= ImGui::GetItemRectMin().x - em(0.3F);
    tooltip(shown ? "Hide it" : "Show it");
  });
  ImGui::EndTable();

  const auto& chosen = rows.chosen();
  if (!chosen) return;
  if (!on_the_eyes || chosen->key_step != 0 || chosen->for_menu) return choose(context, *chosen);
  const BodyId id = ids_[chosen->row];
  workspace.visibility.mask.shows(id) ? workspace.visibility.hide({id}) : workspace.visibility.show({id});
}

void BodyList::draw(const Context& context) {
  const Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.frame();
  for (const auto& [part, name] :
       {std::pair{Part::bodies, "Bodies"}, {Part::joints, "Joints"}, {Part::contacts, "Contacts"}}) {
    if (button(context, name, part_ == part, fmt::format("list {}", name))) part_ = part;
    ImGui::SameLine(0, em(0.2F));
  }
  list(workspace);
  const bool narrowed = part_ == Part::bodies && ids_.size() < body_count(*frame.layout);
  fitted(narrowed ? fmt::format("  {} of {}", ids_.size(), body_count(*frame.layout)) : "", colors().muted);
  draw_filters(context);
  list(workspace);
  if (part_ == Part::joints) return links_.draw_joints(context, ids_);
  if (part_ == Part::contacts) return links_.draw_contacts(context, ids_);
  if (ids_.empty()) {
    return wrapped(body_count(*frame.layout) == 0
                       ? "No body exists at this tick. Scrub the timeline to another."
                       : "No body matches. Clear the filter to see them all.",
                   colors().muted);
  }
  for (const auto& [id, name] : {std::pair{"select all", "Select all"},
                                 {"hide", "Hide"},
                                 {"isolate", "Isolate"},
                                 {"show all", "Show all"}}) {
    if (std::string_view(id) != "select all") same_line_if_fits(ImGui::CalcTextSize(name).x + em(1));
    command_button(context, id, name);
  }
  draw_rows(context);
}

}  // namespace tickscope::ui
