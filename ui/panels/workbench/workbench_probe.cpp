// The state that tests of the real window read.
#include <ranges>

#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/shots/findings.h"
#include "engine/format/json/writer.h"
#include "ui/model/findings/selected_shot.h"
#include "ui/panels/workbench/document_view.h"
#include "ui/panels/workbench/workbench.h"
#include "ui/render/drawn_text.h"

namespace tickscope::ui {
namespace {

void describe_document(JsonWriter& json, const Workspace& workspace, const Viewport& viewport) {
  const OpenRecording& current = workspace.current();
  const SelectedShot* selected = workspace.selection.detail<SelectedShot>();
  const ShotFocus* focus = selected != nullptr ? &selected->focus() : nullptr;
  const Finding* glitch = workspace.selection.finding_of(glitch_kind);
  const Verification* verification = current.integrity.verification();
  json.field("name", current.name)
      .field("saved", current.storage.saved.has_value())
      .field("takes", workspace.document.recordings().size());
  json.field("tick", workspace.playhead.tick())
      .field("last", workspace.document.ticks().last)
      .field("playing", workspace.playhead.direction());
  json.field("live", workspace.document.live_play() != nullptr)
      .field("shots", current.notes().shots.size())
      .field("body", workspace.selection.body());
  json.field("shot", focus != nullptr ? std::optional(focus->shot.id) : std::nullopt);
  json.field("glitch", glitch != nullptr ? std::optional(glitch_of(*glitch).kind) : std::nullopt)
      .field("marks_unsaved", !current.marks.unsaved().empty());
  json.field("share", workspace.playhead.share()).field("set_aside", workspace.document.set_aside().size());
  std::optional<ShotId> last_dispute;
  for (const Finding& shot : current.shots.judged().findings->all())
    last_dispute = verdict_of(shot).disputed() ? verdict_of(shot).id : last_dispute;
  json.field("last_dispute", last_dispute)
      .field("outcome", focus != nullptr ? std::optional(focus->verdict.outcome) : std::nullopt);
  json.key("marks").begin_array();
  for (const Mark& mark : current.marks.all() | std::views::take(20))
    json.begin_array().value(mark.tick).value(mark.text).end_array();
  json.end_array().key("legend").begin_array();
  for (const LegendEntry& entry : viewport.legend()) json.value(entry.text);
  json.end_array();
  json.field("verified", verification != nullptr ? std::optional(verification->ok()) : std::nullopt);
  json.field("tailing", workspace.playback.tailing())
      .field("measured", viewport.measured())
      .field("centre", viewport.seen().center());
  json.field("explanation", focus != nullptr ? focus->verdict.explanation : "")
      .field("plots", workspace.plots.series().size());
  json.field("peers", current.match ? current.match->peers.size() : 0)
      .field("screens", workspace.screens.shown().size());
  const BodyMask& mask = workspace.visibility.mask;
  json.field("selected", workspace.selection.bodies().size())
      .field("hidden", mask.hidden.size())
      .field("isolated", mask.isolated.size());
  const Finding* finding = workspace.selection.finding();
  json.field("finding", finding != nullptr ? std::optional(finding->id) : std::nullopt)
      .field("cause", finding != nullptr ? finding->cause : "");
  json.field("watches", workspace.watches.all.size()).field("seen", viewport.seen().size());
  json.field("bodies", body_count(*workspace.shown.frame().layout))
      .field("players_view", workspace.shown.is_a_players_view());
}

}  // namespace

std::string Workbench::describe() {
  const std::vector<Message>& messages = session_->services().messages;
  JsonWriter json;
  json.begin_object()
      .field("open", session_->workspace() != nullptr)
      .field("busy", !session_->running_jobs().empty() || !commands_.empty());
  json.field("frames", frames_)
      .field("idle", activity() == Activity::none)
      .field("light", view_.settings.light);
  json.field("mouse_x", ImGui::GetIO().MousePos.x).field("mouse_y", ImGui::GetIO().MousePos.y);
  json.field("message", messages.empty() ? "" : messages.back().text);
  if (session_->workspace() != nullptr)
    describe_document(json, *session_->workspace(), document_view_->viewport());
  if (const SceneDraft* draft = session_->draft())
    json.field("scene_bodies", draft->scene().bodies.size())
        .field("scene_joints", draft->scene().joints.size());
  json.field("font_height", fonts_.height);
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
