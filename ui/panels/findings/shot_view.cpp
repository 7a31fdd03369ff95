// How shots are listed, drawn and framed.
#include <fmt/core.h>

#include <ranges>

#include "engine/analysis/shots/findings.h"
#include "ui/model/labels.h"
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/widgets.h"
#include "ui/render/drawing_painter.h"

namespace tickscope::ui {
namespace {

template <auto field>
bool by_verdict(const Finding& a, const Finding& b) {
  return verdict_of(a).*field < verdict_of(b).*field;
}

FindingView::Cell shooter_cell(const Context& context, const Finding& shot) {
  return body_cell(context, shot, shot.bodies[0], shot.subject_name);
}

FindingView::Cell target_cell(const Context& context, const Finding& shot) {
  const Verdict& verdict = verdict_of(shot);
  if (!verdict.target) return {"", 0};
  FindingView::Cell cell = body_cell(context, shot, *verdict.target, verdict.target_name);
  if (verdict.disputed() || verdict.hit == verdict.target) return cell;
  return {cell.text, colors().muted, "It was not hit. The shot came nearest to it."};
}

FindingView::Cell shot_result_cell(const Context& /*context*/, const Finding& shot) {
  const Verdict& verdict = verdict_of(shot);
  // The column is narrow.
  if (!verdict.claimed_part.empty())
    return {"part", color_of(verdict), "Both sides hit the same body, on different parts."};
  constexpr std::array help{"No log says what the shooter saw.", "The shooter and the server agree.",
                            "The shooter saw a hit that the server did not give.",
                            "The server gave a hit that the shooter did not see."};
  return {verdict.result_text(), color_of(verdict), help[raw(verdict.outcome)]};
}

FindingView::Cell shot_cause_cell(const Context& /*context*/, const Finding& shot) {
  FindingView::Cell cell = shot.cause.empty() && verdict_of(shot).behind_cover
                               ? FindingView::Cell{"Behind cover", colors().muted,
                                                   "The target was hit after it had reached cover."}
                               : cause_cell(shot, colors().muted);
  const auto flag = [&](const char* icon, const std::string& help) {
    cell.text.insert(0, std::string(icon) + " ");
    cell.help += (cell.help.empty() ? "" : "\n") + help;
  };
  if (!shot.warnings.empty()) flag(icons::warning, shot.warnings[0]);
  if (std::ranges::count(shot.remarks, flipped_remark) > 0)
    flag(icons::flip, "It hits something else under the what-if policy.");
  return cell;
}

std::string fan_name(const Finding& shot) {
  const Verdict& verdict = verdict_of(shot);
  if (!verdict.attack.pellet) return "";
  const Key key = verdict.attack.key.value_or(Key{});
  return fmt::format("{} {} {}", raw(verdict.shooter), key.is_string, key.text);
}

int pellet_rank(const Finding& pellet) {
  const Verdict& verdict = verdict_of(pellet);
  const bool struck = verdict.hit && verdict.hit == verdict.target;
  return 4 * static_cast<int>(pellet.severity) + (verdict.outcome == Outcome::denied ? 2 : 0) +
         (struck ? 1 : 0);
}

/// How many pellets came out as the worst did.
FindingView::Cell fan_tally_cell(const Finding& worst, std::span<const Finding* const> pellets) {
  if (worst.cause.empty()) return {fmt::format("{} pellets", pellets.size()), colors().muted};
  FindingView::Cell cell = cause_cell(worst, colors().muted);
  cell.text = fmt::format("{}/{} {}", std::ranges::count(pellets, worst.outcome, &Finding::outcome),
                          pellets.size(), cell.text);
  return cell;
}

FindingView::Cell pellet_number_cell(const Finding& pellet) {
  return {fmt::format("  no. {}", *verdict_of(pellet).attack.pellet), colors().muted};
}

float shooter_width(const FindingList& shots) {
  float widest = em(3.3F);
  for (const FindingList::Subject& shooter : shots.subjects() | std::views::take(64))
    widest = std::max(widest, ImGui::CalcTextSize(std::string(shooter.name).c_str()).x);
  return std::min(widest, em(5.4F));
}

std::vector<FindingView::Column> shot_columns() {
  return {
      {.title = "Time",
       .width =
           [](const FindingList& shots) {
             return em(std::ranges::any_of(
                           shots.all() | std::views::take(200),
                           [](const Finding& shot) { return verdict_of(shot).attack.pellet.has_value(); })
                           ? 3.5F
                           : 2.8F);
           },
       .cell = time_cell,
       .before = by_verdict<&Verdict::tick>,
       .sorted_at_first = true,
       .member_cell = pellet_number_cell},
      {.title = "By",
       .width = shooter_width,
       .cell = shooter_cell,
       .before = by_verdict<&Verdict::shooter_name>},
      {.title = "Target", .weight = 3.3F, .cell = target_cell, .before = by_verdict<&Verdict::target_name>},
      {.title = "Result",
       .width = [](const FindingList&) { return em(3.5F); },
       .cell = shot_result_cell,
       .before = by_verdict<&Verdict::outcome>},
      {.title = "Cause",
       .weight = 4.9F,
       .cell = shot_cause_cell,
       .before = by_verdict<&Verdict::cause>,
       .bundle_cell = fan_tally_cell}};
}

std::vector<FindingView::Preset> shot_presets() {
  return {{"All shots", {}},
          {"Disputed", {.least = Severity::fault}},
          {"Denied", {.outcome = name_of(Outcome::denied)}},
          {"Gifted", {.outcome = name_of(Outcome::gifted)}},
          {"Agreed", {.outcome = name_of(Outcome::agreed)}},
          {"Behind cover", {.remark = std::string(shot_remarks::behind_cover)}},
          {"Suspicious", {.remark = std::string(shot_remarks::suspicious)}},
          {"Flipped", {.remark = std::string(flipped_remark)}, [](const OpenRecording& recording) {
             return recording.shots.what_if().has_value();
           }}};
}

void explain_lack_of_shots(const Context& context, const FindingKind& /*kind*/) {
  const Workspace& workspace = context.workspace();
  if (workspace.current().shots.count() > 0) return;
  wrapped(!workspace.current().shots.complete() ? "Looking for shots..."
          : workspace.document.live_play() != nullptr && !workspace.game.players.empty()
              ? "No shot has been fired yet. Click in the arena to fire."
              : "This recording has no shots. Play the arena from the File menu, or log shot records from "
                "your own game.",
          colors().muted);
}

void name_what_if(const Context& context) {
  if (const auto& policy = context.workspace().current().shots.what_if())
    wrapped("What if: " + policy_text(*policy), colors().accent);
}

/// Disputes are taller as well as coloured, and go on top.
BarStyle shot_bar(const Finding& shot) {
  const Outcome outcome = verdict_of(shot).outcome;
  if (!verdict_of(shot).disputed())
    return {faded(color_of(outcome), 0.75F), 0.4, 0, outcome == Outcome::agreed ? 1 : 0};
  return {color_of(outcome), 0.85, 1, outcome == Outcome::denied ? 3 : 2};
}

std::string describe_shot(const Finding& shot, const std::string& /*place*/) {
  return fmt::format("Shot {} by {} at tick {}\n{}", shot.id_text(), shot.subject_name, start_of(shot),
                     shot.sentence);
}

FindingView::Brief brief_of_shot(const Context& context, const Finding& shot) {
  const Verdict& verdict = verdict_of(shot);
  FindingView::Cell what = shot_result_cell(context, shot);
  if (!verdict.claimed_part.empty()) what.text = verdict.result_text();
  if (verdict.disputed() && verdict.displacement > 0)
    what.text += ", " + length_text(*verdict.displacement, context.workspace().header()) + " apart";
  return {shot.peer.empty() ? shooter_cell(context, shot).text : std::string(shot.peer), what};
}

/// Shades the stretch from what the shooter saw to the arrival.
void paint_shot_stretch(const Context& context, Canvas& canvas, const TimeScale& scale) {
  const auto x_at = [&](ShotMoment moment) {
    const TickPlace place = selected_shot(context)->place_of(moment);
    return scale.x_of(place.tick, place.share);
  };
  const double saw = x_at(ShotMoment::shooter_saw);
  const double tested = x_at(ShotMoment::server_tested);
  const double arrival = x_at(ShotMoment::arrival);
  // In a long recording the stretch is less than a pixel, and must still be seen.
  const double from = std::clamp(std::min({saw, tested, arrival - em(0.4F)}), scale.left, scale.right());
  const double to = std::clamp(arrival + 1, from, scale.right());
  const auto [top, bottom] = scale.all_lanes;
  canvas.screen_box({from, top}, {to, bottom}, {.fill = faded(colors().shooter_saw, 0.22F)});
  for (const auto& [x, pen] : {std::pair{arrival, Pen{colors().present}},
                               {tested, Pen{colors().server_tested}},
                               {saw, Pen{colors().shooter_saw, 0, 1, true}}}) {
    if (scale.shows(x)) canvas.screen_line({x, top}, {x, bottom}, pen);
  }
  context.landmarks["shot stretch"] = {scale.on_screen({from, top}), scale.on_screen({to, bottom})};
}

std::optional<FindingView::Fit> fit_shot(const Context& context, const Finding& /*shot*/, Framing framing) {
  if (framing == Framing::everything) return std::nullopt;
  const ShotFocus& focus = selected_shot(context)->focus();
  return framing == Framing::impact ? FindingView::Fit{focus.impact_bounds(), 0.5}
                                    : FindingView::Fit{focus.whole_bounds(), 0.72};
}

PlayheadOffset offset_from(const ShotFocus& focus, const Workspace& workspace) {
  const Playhead& playhead = workspace.playhead;
  const double ticks = static_cast<double>(playhead.tick() - focus.shot.tick) +
                       playhead.share() * static_cast<double>(playhead.next() - playhead.tick());
  return {workspace.playback.time_ms() - focus.verdict.now_ms, ticks};
}

/// Over the world at the playhead. The panes are what the shooter saw, what the server tested, and the
/// present.
std::vector<LegendEntry> paint_selected_shot(const Context& context, Canvas& canvas,
                                             std::optional<int> pane) {
  const Workspace& workspace = context.workspace();
  const ShotFocus& focus = selected_shot(context)->focus();
  const ShotLayers layers =
      pane ? ShotLayers{pane == 0, pane == 1, pane == 2, context.view.layers.history} : context.view.layers;
  const PlayheadOffset offset = offset_from(focus, workspace);
  const bool moved = offset.ticks != 0 || workspace.shown.is_a_players_view();
  paint_shot(canvas, focus, workspace.header(), layers, moved ? &workspace.shown.picture().frame : nullptr);
  if (layers.present && !workspace.shown.is_a_players_view()) {
    paint_drawings(canvas, workspace.current().recording(), workspace.current().notes().game.drawings,
                   workspace.shown.frame().tick, workspace.hidden_layers);
  }
  std::vector<LegendEntry> legend = shot_legend(focus, layers, offset);
  if (layers.present && workspace.shown.is_a_players_view()) legend.back().text += ", on a player's screen";
  if (!pane) return legend;
  return {layers.present ? legend.back() : legend.front()};
}

}  // namespace

FindingView shot_view() {
  return {.kind = &shot_kind,
          .table = {.columns = shot_columns(),
                    .presets = shot_presets(),
                    .all_subjects = "All players",
                    .bundling = {fan_name, pellet_rank},
                    .draw_head = explain_lack_of_shots,
                    .draw_under_filters = name_what_if,
                    .follows_play = true,
                    .shown_when_first_found = true},
          .summary = {"Match", draw_match},
          .timeline = {.bar_of = shot_bar, .describe = describe_shot, .paint_selected = paint_shot_stretch},
          .viewport = {.fit = fit_shot,
                       .paint_alone = paint_selected_shot,
                       .panes = 3,
                       .pane_bounds =
                           [](const Context& context, int pane) {
                             return selected_shot(context)->focus().impact_bounds(
                                 pane == 2 ? std::nullopt
                                           : std::optional(pane == 0 ? Side::client : Side::server));
                           },
                       .hint_when_away = "A shot is selected. 3 goes back to it, and Esc deselects it."},
          .inspect = draw_shot_inspector,
          .brief = brief_of_shot};
}

}  // namespace tickscope::ui
