// The selected shot in the inspector: its verdict and its fan, above its times and its numbers.
#include <fmt/core.h>

#include "engine/analysis/shots/clip.h"
#include "engine/analysis/shots/join.h"
#include "ui/model/labels.h"
#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// Returns the pellet that is picked.
std::optional<ShotId> draw_fan(const Context& context, const ShotFocus& focus) {
  section(context, "Pellets");
  const auto tally = [&](bool Pellet::* hit) {
    return fmt::format("{} of {}", std::ranges::count(focus.fan, true, hit), focus.fan.size());
  };
  if (focus.shot.client)
    wrapped(tally(&Pellet::client_hit) + " hit on the shooter's screen", colors().shooter_saw);
  if (focus.verdict.tested) {
    wrapped(tally(&Pellet::server_hit) + (focus.trial_ms ? " hit with this rewind" : " hit on the server"),
            colors().server_tested);
  }
  std::optional<ShotId> picked;
  for (const Pellet& pellet : focus.fan) {
    const Verdict& verdict = pellet.verdict;
    const std::string number = std::to_string(*pellet.shot.attack.pellet);
    if (&pellet != focus.fan.data())
      same_line_if_fits(ImGui::CalcTextSize(number.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x);
    ImGui::PushID(static_cast<int>(&pellet - focus.fan.data()));
    ImGui::PushStyleColor(ImGuiCol_Text, verdict.disputed()  ? color_of(verdict)
                                         : pellet.server_hit ? colors().text
                                                             : colors().muted);
    if (button(context, number, verdict.id == focus.shot.id, "pellet " + number)) picked = verdict.id;
    ImGui::PopStyleColor();
    tooltip(fmt::format("Pellet {}: {}\n{}", number, verdict.result_text(), verdict.explanation));
    ImGui::PopID();
  }
  return picked;
}

void select_pellet(Workspace& workspace, ShotId id) {
  const FindingSource& shots = workspace.current().shots;
  if (const auto index = shots.findings()->index_of(raw(id))) workspace.selection.select(shots, *index);
}

/// True if its button is pressed.
bool offers_shooters_screen(const Context& context, const Shot& shot) {
  if (!shot.join || !shot.join->fired_ms || context.workspace().screens.chosen() == nullptr) return false;
  const bool pressed =
      button(context, fmt::format("{} Replay on both screens", icons::eye), false, "both screens");
  tooltip("Go to the moment at which it was fired, with the shooter's screen beside the server's world");
  return pressed;
}

/// It deselects the shot, and leaves the time around it as the range, to loop or to clip.
void show_shooters_screen(const Context& context) {
  Workspace& workspace = context.workspace();
  const ShotJoin join = *selected_shot(context)->focus().shot.join;
  const std::optional<BodyId> target = selected_shot(context)->focus().verdict.target;
  const Recording& recording = workspace.current().recording();
  const Tick tick = recording.tick_at(*join.fired_ms);
  const double span_ms = recording.time_ms(tick + 1) - recording.time_ms(tick);
  // A little late, so that rounding cannot give the shooter's frame before.
  const double share = span_ms > 0 ? (*join.fired_ms + 0.01 - recording.time_ms(tick)) / span_ms : 0;
  context.issue(command::FrameView{Framing::region, selected_shot(context)->focus().whole_bounds()});
  workspace.playhead.range = ticks_around(recording, selected_shot(context)->focus().shot);
  workspace.screens.choose(join.peer);
  workspace.screens.mode = Screens::Mode::side_by_side;
  workspace.selection.select_body(target);
  workspace.playback.seek(TickPlace{tick, std::clamp(share, 0.0, 0.999)});
}

}  // namespace

void draw_shot_inspector(const Context& context, const Finding& /*finding*/) {
  SelectedShot& selected = *selected_shot(context);
  const ShotFocus& focus = selected.focus();
  const Verdict& verdict = focus.verdict;
  const bool deselected = selection_heading(
      context, focus.title(), verdict.outcome == Outcome::unknown ? colors().text : color_of(verdict));
  if (focus.policy) wrapped("Judged anew: " + policy_text(*focus.policy), colors().accent);
  wrapped(verdict.explanation);
  for (const std::string& suspicion : verdict.suspicions)
    wrapped(fmt::format("{}  {}", icons::warning, suspicion), colors().warning);

  command_button(context, "impact", fmt::format("{} Impact", icons::crosshairs));
  same_line_if_fits(em(6));
  command_button(context, "side by side", "Side by side");
  if (focus.has_history()) {
    same_line_if_fits(em(4));
    command_button(context, "history", "History");
  }
  const bool to_screen = offers_shooters_screen(context, focus.shot);
  const std::optional<ShotId> picked = focus.fan.empty() ? std::nullopt : draw_fan(context, focus);
  draw_shot_times(context, selected);
  draw_shot_numbers(context, focus);
  if (picked) select_pellet(context.workspace(), *picked);
  if (to_screen) show_shooters_screen(context);
  if (deselected) context.workspace().selection.select_body(std::nullopt);
}

}  // namespace tickscope::ui
