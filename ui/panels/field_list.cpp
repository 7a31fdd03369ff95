#include "ui/panels/field_list.h"

#include <fmt/core.h>

#include "engine/platform/text.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// A value may be a whole saved game, which would take long to lay out in every frame.
std::string cut_short(std::string_view words, std::size_t most_bytes) {
  return cut_text(words, most_bytes, "\u2026");
}

void draw_last_change(const Context& context, const FieldLog::Held& field, const std::string& landmark) {
  std::string words = fmt::format("since tick {}", field.since);
  if (field.previous != nullptr) words += ", was " + cut_short(field_label(*field.previous), 60);
  Workspace& workspace = context.workspace();
  // On one line, or the rows under it would jump during playback.
  text(words.substr(0, words.find('\n')),
       field.since == workspace.shown.frame().tick ? colors().accent : colors().muted);
  context.mark("changed " + landmark);
  tooltip(words + "\nClick to go to that tick");
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemClicked()) workspace.playback.seek(field.since);
}

void draw_field_row(const Context& context, FieldLog::Owner owner, const FieldLog::Held& field) {
  Workspace& workspace = context.workspace();
  const std::string name(field.name);
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  fitted(name, colors().muted, em(7.2F));
  ImGui::SameLine(em(7.5F));
  const std::string value = field_label(*field.value);
  const std::string shown = shortened_text(value, ImGui::GetContentRegionAvail().x);
  text(shown);
  tooltip(shown == value ? "Click to copy" : value + "\nClick to copy");
  if (ImGui::IsItemClicked()) {
    const auto* words = std::get_if<std::string>(field.value);
    context.issue(command::Copy{words != nullptr ? *words : field_text(*field.value)});
  }
  draw_last_change(context, field, name);

  ImGui::TableNextColumn();
  // The name is the user's, so it is only the buttons' landmark, and never part of their label.
  const Plotted plotted = Plotted::field(owner, name);
  if (button(context, "Plot", workspace.plots.pinned(plotted), "plot field")) workspace.pins.toggle(plotted);
  context.mark("plot field " + name);
  if (button(context, "Watch", false, "watch field")) {
    workspace.watches.add({.kind = Watch::Kind::field, .body = owner, .field = {name}, .only_world = !owner});
    context.issue(command::ShowTab{Tab::watches});
  }
  context.mark("watch field " + name);
}

}  // namespace

std::string field_label(const FieldValue& value) {
  constexpr std::size_t most_label_bytes = 200;
  const auto* words = std::get_if<std::string>(&value);
  if (words == nullptr) return field_text(value);
  return fmt::format(R"("{}")", cut_short(*words, most_label_bytes));
}

void draw_field_list(const Context& context, FieldLog::Owner owner) {
  constexpr std::size_t most_fields_listed = 200;
  const Workspace& workspace = context.workspace();
  const std::vector<FieldLog::Held> fields =
      workspace.current().notes().game.fields.at(workspace.shown.frame(), owner);
  if (fields.empty()) return;
  section(context, fmt::format("Fields ({})", fields.size()));
  if (!ImGui::BeginTable("fields", 2, ImGuiTableFlags_BordersInnerH)) return;
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("buttons", ImGuiTableColumnFlags_WidthFixed);
  for (std::size_t i = 0; i < std::min(fields.size(), most_fields_listed); ++i) {
    ImGui::PushID(static_cast<int>(i));
    draw_field_row(context, owner, fields[i]);
    ImGui::PopID();
  }
  ImGui::EndTable();
  if (fields.size() > most_fields_listed) wrapped("`tickscope state` lists the rest.", colors().muted);
}

}  // namespace tickscope::ui
