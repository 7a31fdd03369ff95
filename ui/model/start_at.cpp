#include "ui/model/start_at.h"

#include <fmt/core.h>

#include "engine/analysis/desync/findings.h"
#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/picture/findings.h"
#include "engine/analysis/prediction/findings.h"
#include "engine/analysis/shots/findings.h"
#include "ui/model/findings/overview.h"
#include "ui/model/workspace.h"

namespace tickscope::ui {
namespace {

bool reach_finding(const WantedFinding& wanted, Workspace& workspace, Services& services) {
  const FindingSource& source = workspace.current().source_of(*wanted.kind);
  const FindingsRef list = source.findings();
  if (wanted.largest && !source.complete()) return false;
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; list && i < list->size() && (wanted.largest || !chosen); ++i) {
    if (wanted.fits((*list)[i], workspace.game.players) &&
        (!chosen || (*list)[i].size > (*list)[*chosen].size))
      chosen = i;
  }
  if (chosen) {
    workspace.selection.select(source, *chosen);
    return true;
  }
  if (!source.complete()) return false;
  if (wanted.id) {
    services.say(Message::Level::warning,
                 fmt::format("There is no {} {} in this recording.", noun_of(*wanted.kind), *wanted.id));
  }
  return true;
}

/// A match or a clip opens on what is most wrong with it.
bool reach_worst(Workspace& workspace) {
  const OpenRecording& recording = workspace.current();
  if (recording.frames.growing || !workspace.selection.empty() || workspace.playhead.playing()) return true;
  for (const FindingSource* source : recording.finding_sources) {
    if (!source->complete()) return false;
    if (&source->kind() == &desync_kind && source->count() > 0) break;  // Nothing outranks it.
  }
  const std::vector<FindingGroup> groups = groups_of(recording.finding_sources);
  if (!groups.empty() && groups[0].severity == Severity::fault)
    workspace.selection.select(*groups[0].source, groups[0].members[0]);
  return true;
}

bool reach_subject(const Subject& subject, std::optional<Tick> tick, Workspace& workspace) {
  if (!workspace.selection.empty() || workspace.playhead.playing()) return true;
  const OpenRecording& recording = workspace.current();
  // Not through the playback, which would take it for the user's own choice.
  workspace.playhead.seek(tick.value_or(subject.tick), recording.frames.planned());
  for (const FindingSource* source : recording.finding_sources) {
    if (source->kind().title != subject.kind) continue;
    if (!source->complete()) return false;
    const FindingsRef list = source->findings();
    const auto index =
        list ? subject.find_among(list->all(), std::llround(recording.header().tick_hz)) : std::nullopt;
    if (index) workspace.selection.select(*source, *index);
    if (tick) workspace.playback.seek(*tick);
  }
  return !subject.kind.empty() || reach_worst(workspace);
}

bool reach_tick(Tick tick, Workspace& workspace, Services& services) {
  const OpenRecording& recording = workspace.current();
  const TickRange all = workspace.document.ticks();
  const bool more_may_come = recording.frames.filling() || !recording.index.settled();
  if (more_may_come && (!recording.frames.ready() || tick > all.last)) return false;
  if (!all.contains(tick)) {
    services.say(
        Message::Level::warning,
        fmt::format("There is no tick {}; the recording runs from {} to {}.", tick, all.first, all.last));
  }
  workspace.playback.seek(tick);
  return true;
}

}  // namespace

bool WantedFinding::fits(const Finding& finding, std::span<const BodyId> players) const {
  if ((id && finding.id_text() != id) || !filter.passes(finding)) return false;
  return !done_to_a_player || players.empty() ||
         (finding.bodies.size() > 1 && std::ranges::count(players, finding.bodies[1]) > 0);
}

WantedFinding WantedFinding::shot(std::string id) { return {.kind = &shot_kind, .id = std::move(id)}; }

WantedFinding WantedFinding::first_dispute() {
  return {.kind = &shot_kind, .filter = {.least = Severity::fault}, .done_to_a_player = true};
}

WantedFinding WantedFinding::first_glitch(GlitchKind kind) {
  return {.kind = &glitch_kind, .filter = {.cause = name_of(kind)}};
}

StartAt StartAt::of_demo(const BundledScene& demo) {
  if (demo.glitch) return {.finding = WantedFinding::first_glitch(*demo.glitch)};
  // The first of a cause may be too slight to see.
  const auto largest = [&](const FindingKind& kind) {
    return StartAt{.finding = WantedFinding{.kind = &kind, .filter = {.cause = demo.cause}, .largest = true}};
  };
  switch (demo.complaint) {
    case Complaint::hit: return {.finding = WantedFinding::first_dispute()};
    case Complaint::pulled_back: return largest(correction_kind);
    case Complaint::desynced: return largest(desync_kind);
    case Complaint::stutter: return largest(picture_kind);
    default: return {};
  }
}

bool StartAt::try_to_reach(Workspace& workspace, Services& services) const {
  // Only a tick can be found in a part of a file.
  if (workspace.current().loading() &&
      (finding || subject || !tick || !workspace.document.ticks().contains(*tick)))
    return false;
  if (finding) return reach_finding(*finding, workspace, services);
  if (subject) return reach_subject(*subject, tick, workspace);
  if (tick) return reach_tick(*tick, workspace, services);
  return peer || !workspace.current().match || reach_worst(workspace);
}

}  // namespace tickscope::ui
