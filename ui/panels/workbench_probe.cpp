// The state that tests of the real window read.
#include <ranges>

#include "engine/format/json/writer.h"
#include "ui/panels/workbench.h"
#include "ui/render/drawn_text.h"

namespace tickscope::ui {

std::string Workbench::describe() {
  Session& session = *session_;
  JsonWriter json;
  json.begin_object()
      .field("open", session.document() != nullptr)
      .field("busy", !session.running_jobs().empty());
  json.field("frames", frames_)
      .field("idle", activity() == Activity::none)
      .field("light", view_.settings.light);
  json.field("mouse_x", ImGui::GetIO().MousePos.x).field("mouse_y", ImGui::GetIO().MousePos.y);
  json.field("message", session.services().messages.empty() ? "" : session.services().messages.back().text);
  if (session.document() != nullptr) {
    const Take& take = session.take();
    const ShotFocus* focus = session.focus();
    json.field("name", take.name)
        .field("saved", take.saved.has_value())
        .field("takes", session.document()->takes().size());
    json.field("tick", session.playhead.tick())
        .field("last", session.ticks().last)
        .field("playing", session.playhead.direction());
    json.field("live", session.live() != nullptr)
        .field("shots", take.notes().shots.size())
        .field("body", session.selected_body());
    json.field("shot", focus != nullptr ? std::optional(focus->shot.id) : std::nullopt);
    json.field("glitch", session.glitch() ? std::optional(session.glitch()->kind) : std::nullopt)
        .field("marks_unsaved", !take.marks().unsaved().empty());
    json.field("share", session.playhead.share()).field("set_aside", session.document()->set_aside().size());
    std::optional<ShotId> last_dispute;
    for (const Verdict& verdict : take.judged().verdicts)
      last_dispute = verdict.disputed() ? verdict.id : last_dispute;
    json.field("last_dispute", last_dispute)
        .field("outcome", focus != nullptr ? std::optional(focus->verdict.outcome) : std::nullopt);
    json.key("marks").begin_array();
    for (const Mark& mark : take.marks().all() | std::views::take(20))
      json.begin_array().value(mark.tick).value(mark.text).end_array();
    json.end_array().key("legend").begin_array();
    for (const std::string& entry : view_.legend) json.value(entry);
    json.end_array();
    json.field("verified", take.verification ? std::optional(take.verification->ok()) : std::nullopt);
    json.field("tailing", session.tailing())
        .field("measured", view_.measured)
        .field("centre", view_.seen.center());
    json.field("explanation", focus != nullptr ? focus->verdict.explanation : "")
        .field("plots", session.plots.series().size());
    json.field("bodies", session.frame().states.size()).field("players_view", session.shows_a_players_view());
  }
  json.field("text", drawn_text(*ImGui::GetDrawData(), *ImGui::GetIO().Fonts));
  json.key("widgets").begin_object();
  for (const auto& [name, box] : landmarks_)
    json.key(name)
        .begin_array()
        .value(box.first.x)
        .value(box.first.y)
        .value(box.second.x)
        .value(box.second.y)
        .end_array();
  return json.end_object().end_object().text();
}

}  // namespace tickscope::ui
