#include "ui/panels/world/body_list.h"

#include <fmt/core.h>

#include "ui/model/changed.h"
#include "ui/panels/menus/user_commands.h"

namespace tickscope::ui {

void BodyList::list(const Workspace& workspace) {
  const Frame& frame = workspace.shown.frame();
  const Notes& notes = workspace.current().notes();
  const bool reads_fields = !workspace.body_filter.text.empty() && !notes.game.fields.all().empty();
  if (!changed(listed_for_, std::tuple(frame.layout, workspace.body_filter,
                                       reads_fields ? frame.tick : Tick{}, notes.chunks_read)))
    return;
  const BodyQuery query(workspace.body_filter);
  slots_.clear();
  longest_written_id_ = 0;
  for (std::size_t i = 0; i < frame.bodies().size(); ++i) {
    const BodyDef& body = *frame.bodies()[i].def;
    if (query.passes(body, frame, notes.game.fields)) slots_.push_back(i);
    if (!body.team.name.empty() && teams_.size() < 200) teams_.insert(body.team.name);
    longest_written_id_ = std::max(longest_written_id_, body.written_id.size());
  }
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

std::optional<int> BodyList::row_of(const Frame& frame, std::optional<BodyId> id) const {
  const auto slot = std::ranges::lower_bound(slots_, id ? frame.layout->body_slot(*id) : 0);
  return slot != slots_.end() && frame.bodies()[*slot].id == id ? std::optional<int>(slot - slots_.begin())
                                                                : std::nullopt;
}

void BodyList::choose(const Context& context, const ListRows::Choice& choice) {
  Selection& selection = context.workspace().selection;
  const Frame& frame = context.workspace().shown.frame();
  const BodyId id = frame.bodies()[slots_[choice.row]].id;
  if (choice.for_menu) {
    if (!selection.bodies().contains(id) || selection.finding() != nullptr) selection.select_body(id);
    context.issue(command::OpenMenu{});
  } else if (const std::optional<int> from = row_of(frame, cursor_); choice.extends && from) {
    std::set<BodyId> ids = selection.bodies();
    for (int i = std::min(*from, choice.row); i <= std::max(*from, choice.row); ++i)
      ids.insert(frame.bodies()[slots_[i]].id);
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
          ? digits_width(std::int64_t{raw(frame.bodies().back().id)} * 10 + 10)
          : std::min(em(0.75F * static_cast<float>(std::max<std::size_t>(longest_written_id_, 6))),
                     ImGui::GetContentRegionAvail().x * 0.4F);
  if (workspace.selection.body()) cursor_ = workspace.selection.body();
  const auto count = static_cast<int>(slots_.size());
  const auto selected = [&] {
    return workspace.selection.bodies().empty() ? std::nullopt : row_of(frame, cursor_);
  };
  ListRows rows(context, "bodies", count, {.selected = selected, .has_menu = true, .under_a_text_box = true});
  if (changed(revealed_, workspace.selection.body())) rows.reveal(row_of(frame, revealed_));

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
    const BodyDef& body = *frame.bodies()[slots_[i]].def;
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
    text(frame.states[slots_[i]].is_asleep() ? "asleep" : name_of(body.kind), colors().muted);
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
  const BodyId id = frame.bodies()[slots_[chosen->row]].id;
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
  const bool narrowed = part_ == Part::bodies && slots_.size() < frame.states.size();
  fitted(narrowed ? fmt::format("  {} of {}", slots_.size(), frame.states.size()) : "", colors().muted);
  draw_filters(context);
  list(workspace);
  if (part_ == Part::joints) return links_.draw_joints(context, slots_);
  if (part_ == Part::contacts) return links_.draw_contacts(context, slots_);
  if (slots_.empty()) {
    return wrapped(frame.states.empty() ? "No body exists at this tick. Scrub the timeline to another."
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
