#include "ui/panels/menus/context_menu.h"

#include <fmt/core.h>

#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void offer_all(const Context& context, std::initializer_list<const char*> ids) {
  ImGui::Separator();
  for (const char* id : ids) offer_command(context, id);
}

void offer_for_tick(const Context& context, Tick tick) {
  Workspace& workspace = context.workspace();
  const auto item = [&](const char* label) {
    const bool chosen = ImGui::MenuItem(label);
    context.mark(fmt::format("menu {}", label));
    return chosen;
  };
  text(fmt::format("Tick {}", tick), colors().muted);
  ImGui::Separator();
  if (item("Go here")) workspace.playback.seek(tick);
  for (const char* id : {"mark", "range start", "range end", "range around", "record", "scene of tick"})
    offer_command(context, id, [&] { workspace.playback.seek(tick); });
  ImGui::Separator();
  if (workspace.playhead.range && item("Zoom to the range"))
    context.issue(command::ZoomTimeline{workspace.playhead.range});
  if (workspace.playhead.range && item("Clear the range")) workspace.playhead.range.reset();
  if (item("Show the whole timeline")) context.issue(command::ZoomTimeline{});
  offer_all(context, {"loop", "clip", "animation", "clear filters"});
}

void offer_for_selection(const Context& context) {
  const Workspace& workspace = context.workspace();
  const Selection& selection = workspace.selection;
  const auto title = [](const std::string& words) { fitted(words, colors().muted, em(20)); };
  if (const Finding* finding = selection.finding()) {
    title(fmt::format("{} {}", finding->kind->title, finding->id_text()));
    offer_all(context, {"frame", "impact", "isolate", "select involved", "show all"});
    offer_all(context, {"only cause", "only subject", "clear filters"});
    offer_all(context, {"range of finding", "mark", "shrink", "cure", "clip", "report", "copy selected"});
  } else if (const auto& link = selection.link()) {
    title(std::holds_alternative<JointId>(*link) ? workspace.names.of(std::get<JointId>(*link)) : "Contact");
    offer_all(context, {"frame", "isolate", "select involved", "plot selected", "show all"});
  } else if (!selection.bodies().empty()) {
    title(selection.body() ? workspace.names.of(*selection.body())
                           : fmt::format("{} bodies", selection.bodies().size()));
    offer_all(context,
              {"frame", "follow body", "hide", "unhide", "isolate", "show all", "select neighbours"});
    offer_all(context,
              {"plot selected", "watch selected", "its shots", "this is me", "copy selected", "delete"});
  } else {
    title("The world");
    offer_all(context, {"frame all", "select all", "show all", "measure", "world only", "scene of tick"});
  }
}

}  // namespace

void ContextMenu::draw(const Context& context) {
  if (std::exchange(to_open_, false)) ImGui::OpenPopup("context menu");
  if (!ImGui::BeginPopup("context menu")) return;
  tick_ ? offer_for_tick(context, *tick_) : offer_for_selection(context);
  ImGui::EndPopup();
}

}  // namespace tickscope::ui
