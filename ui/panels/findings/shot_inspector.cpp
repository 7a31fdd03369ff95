// The selected shot in the inspector: its verdict, its moments and its numbers.
#include <fmt/core.h>

#include <ranges>

#include "engine/analysis/shots/clip.h"
#include "engine/analysis/shots/join.h"
#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

std::string hit_text(const ShotFocus& focus, std::optional<BodyId> body, const std::string& part) {
  if (!body) return "nothing";
  std::string name = "body " + focus.verdict.ids->text(*body);
  for (const Moment* moment : {&focus.views.present, &focus.views.client, &focus.views.server}) {
    if (const Target* target = moment->find(*body); target != nullptr && !target->def->name.empty())
      name = target->def->name;
  }
  return part.empty() ? name : name + ", " + part;
}

void draw_trial(const Context& context, SelectedShot& selected) {
  const ShotFocus& focus = selected.focus();
  const auto ago = [&](double time_ms) { return focus.verdict.now_ms - time_ms; };
  if (!focus.trial_ms) {
    std::string spans;
    for (const TimeSpan& span : focus.spans | std::views::reverse)
      spans +=
          fmt::format("{}{:.0f} to {:.0f} ms", spans.empty() ? "" : ", ", ago(span.to_ms), ago(span.from_ms));
    const std::string name = hit_text(focus, focus.verdict.target, "");
    if (focus.verdict.target)
      wrapped(spans.empty() ? fmt::format("No rewind shown here hits {}.", name)
                            : fmt::format("A rewind of {} hits {}.", spans, name),
              colors().muted);
    return;
  }
  const std::optional<Hit>& hit = focus.views.server_hit;
  wrapped(fmt::format("A rewind of {:.0f} ms hits {}.", ago(*focus.trial_ms),
                      hit ? hit_text(focus, hit->body, hit->shape->part) : "nothing"),
          colors().server_tested);
  if (button(context, "Back to the server's time")) selected.try_rewind(std::nullopt);
}

void draw_numbers(const Context& context, const ShotFocus& focus) {
  const Verdict& verdict = focus.verdict;
  const Shot& shot = focus.shot;
  const Header& header = context.workspace().header();
  const auto ago = [&](double time_ms) { return fmt::format("{:.1f} ms ago", verdict.now_ms - time_ms); };
  Facts facts("shot");
  facts.add("Shooter saw", shot.client ? hit_text(focus, shot.client->hit, shot.client->part) : "not logged",
            colors().shooter_saw);
  facts.add("Server hit", hit_text(focus, verdict.hit, verdict.part), colors().server_tested);
  if (verdict.distance) facts.add("At a range of", length_text(*verdict.distance, header));
  if (verdict.disputed()) facts.add("Cause", name_of(verdict.cause));
  facts.add("Tick", fmt::format("{}", shot.tick));
  if (!verdict.peer.empty()) facts.add("Fired by", verdict.peer);
  if (shot.attack.key) facts.add("Key", shot.attack.key->text);
  if (!shot.attack.weapon.empty()) facts.add("Weapon", shot.attack.weapon);
  const auto is_inferred = [&](const char* field) { return std::ranges::count(verdict.inferred, field) > 0; };
  const auto span_text = [&](double ms, bool unlogged, const char* field) {
    return is_inferred(field) ? fmt::format("{:.1f} ms, inferred", ms)
           : unlogged         ? "not logged"
                              : fmt::format("{:.1f} ms", ms);
  };
  facts.add("Round trip", span_text(shot.rtt_ms, shot.unlogged.rtt_ms, "rtt_ms"));
  if (!is_judged_by_ray(shot)) return;
  facts.add("Interpolation", span_text(shot.interp_ms, shot.unlogged.interp_ms, "interp_ms"));
  facts.add(shot.view_ms ? "Shooter's view" : "View, estimated",
            ago(verdict.client_ms) + (is_inferred("view_ms") ? ", inferred" : ""));
  facts.add("Policy asked", ago(verdict.rewind.requested_ms));
  facts.add("Server used", ago(verdict.rewind.used_ms) + (verdict.rewind.clamped() ? ", clamped" : ""));
  if (verdict.time_error_ms) facts.add("Time error", fmt::format("{:+.1f} ms", *verdict.time_error_ms));
  facts.add("History", fmt::format("{:.0f}% from tick {} to {}", 100 * focus.views.share,
                                   focus.views.from.tick, focus.views.to.tick));
  facts.add("Origin", pair_text(shot.origin));
  facts.add("Direction", pair_text(shot.direction));
  if (shot.width > 0) facts.add("Width", length_text(shot.width, header));
}

void draw_moments(const Context& context, SelectedShot& selected) {
  section(context, "Time");
  command_button(context, "shooter saw", "Shooter saw", is_at(context, ShotMoment::shooter_saw));
  same_line_if_fits(em(6.5F));
  command_button(context, "server tested", "Server tested", is_at(context, ShotMoment::server_tested));
  same_line_if_fits(em(3.6F));
  command_button(context, "arrival", "Arrival", is_at(context, ShotMoment::arrival));
  draw_time_diagram(context, selected);
  if (!selected.focus().verdict.rtt_known)
    wrapped("The round trip is not known, so the journeys are drawn as if they took no time.",
            colors().muted);
  draw_trial(context, selected);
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
  const bool deselected = button(context, icons::close, false, "deselect");
  tooltip("Deselect the shot   (Escape)");
  ImGui::SameLine();
  heading(context, focus.title(),
          verdict.outcome == Outcome::unknown ? colors().text : color_of(verdict.outcome));
  if (focus.policy) wrapped("Judged anew with " + policy_flags(*focus.policy), colors().accent);
  wrapped(verdict.explanation);
  for (const std::string& suspicion : verdict.suspicions)
    wrapped(fmt::format("{}  {}", icons::warning, suspicion), colors().warning);

  command_button(context, "impact", fmt::format("{} Impact", icons::crosshairs));
  same_line_if_fits(em(6));
  command_button(context, "side by side", "Side by side");
  same_line_if_fits(em(4));
  command_button(context, "history", "History");
  const bool to_screen = offers_shooters_screen(context, focus.shot);
  if (is_judged_by_ray(focus.shot)) draw_moments(context, selected);
  section(context, "Numbers");
  draw_numbers(context, focus);
  if (to_screen) show_shooters_screen(context);
  if (deselected) context.workspace().selection.select_body(std::nullopt);
}

}  // namespace tickscope::ui
