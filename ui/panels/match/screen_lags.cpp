// How far, and how long, each peer's screen has the selected body behind the truth, and the body in one
// peer's log.
#include <fmt/core.h>

#include <ranges>

#include "ui/panels/field_list.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

namespace {

void draw_in_peers_log(const Context& context, const MatchPeer& peer, BodyId body) {
  constexpr std::size_t most_fields = 60;
  const Workspace& workspace = context.workspace();
  const bool open =
      ImGui::TreeNodeEx("peer's log", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s",
                        inert_label("As " + shortened_text(peer.name, em(10)) + " has it").c_str());
  context.mark("in the log of the peer");
  tooltip("Its state and fields in the log of " + peer.name + ". P chooses the next peer.");
  if (!open) return;
  const auto tick = peer.tick_with(workspace.current().match->main(), workspace.playhead.tick());
  const auto id = translate(body, workspace.current().recording().ids(), peer.recording.ids());
  const Frame frame = tick ? peer.recording.foreground(*tick) : Frame{};
  const BodyState* state = id ? frame.state_of(*id) : nullptr;
  if (state == nullptr) return wrapped("That log does not have it at this moment.", colors().muted);
  Facts facts("peer's log");
  facts.add("Its tick", fmt::format("{}", frame.tick));
  facts.add("Position", pair_text(state->pose.position));
  facts.add("Angle", number_text(state->pose.angle) + " rad");
  if (state->has_velocity()) facts.add("Velocity", pair_text(state->velocity));
  const FieldLog* log = workspace.peer_fields.of(peer.name);
  const std::vector<FieldLog::Held> fields =
      log != nullptr ? log->at(frame, id) : std::vector<FieldLog::Held>();
  for (const FieldLog::Held& field : fields | std::views::take(most_fields)) {
    const FieldValue* own =
        workspace.current().notes().game.fields.find(workspace.shown.frame(), body, field.name);
    const bool differs = own != nullptr && *own != *field.value;
    facts.add(field.name, field_label(*field.value), differs ? colors().warning : colors().text,
              differs ? "The default peer has " + field_label(*own) : "");
  }
}

}  // namespace

void draw_screen_lags(const Context& context) {
  const Workspace& workspace = context.workspace();
  const std::optional<BodyId> body = workspace.selection.body();
  const BodyDef* def = body ? workspace.shown.frame().def_of(*body) : nullptr;
  if (def == nullptr || def->is_static() || workspace.screens.lags().empty()) return;
  heading(context, workspace.names.of(*body) + " on each screen", colors().shooter_saw);
  {
    Facts facts("screens");
    for (const auto& [peer, lag] : workspace.screens.lags()) {
      facts.add(peer, lag ? lag_text(*lag, workspace.header()) : "not drawn",
                lag ? colors().text : colors().muted);
    }
  }
  if (const MatchPeer* peer = workspace.screens.chosen()) draw_in_peers_log(context, *peer, *body);
  ImGui::Separator();
}

}  // namespace tickscope::ui
