// Whether the peers are in sync, and their final values and inputs at the playhead.
#include <fmt/core.h>

#include "engine/analysis/desync/desync_words.h"
#include "ui/panels/match/sync_panels.h"
#include "ui/panels/match/value_table.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// As many as fit. The odd ones out are always among them.
TitledColumns peer_columns(const DesyncReport& report) {
  const auto most =
      static_cast<std::size_t>(std::clamp(ImGui::GetContentRegionAvail().x / em(4) - 1, 2.0F, 32.0F));
  std::set<std::size_t> chosen;
  for (std::size_t i = 0; report.desync && i < std::min(report.desync->odd_ones.size(), most - 1); ++i)
    chosen.insert(report.desync->odd_ones[i]);
  for (std::size_t i = 0; i < report.peers.size() && chosen.size() < most; ++i) chosen.insert(i);
  TitledColumns columns;
  for (const std::size_t i : chosen) columns.emplace_back(report.peers[i].name, i);
  return columns;
}

void draw_sync_verdict(const Context& context, const DesyncSearch& search) {
  const DesyncReport& report = *search.result()->report;
  if (!report.desync) {
    heading(context, report.same() ? fmt::format("{}  In sync", icons::check) : "Not compared",
            report.same() ? colors().good : colors().warning);
    wrapped(report.summary);
    for (const std::string& remark : report.remarks) wrapped(remark, colors().warning);
    return;
  }
  if (button(context, fmt::format("Go to the desync, tick {}", report.desync->tick), false, "go to desync"))
    context.workspace().selection.select(search, 0);
  tooltip("The first frame that differs. The Inspector says why.");
}

void draw_tick_caveats(const TickReport& at, std::size_t columns) {
  const DesyncReport& report = *at.sync->report;
  std::vector<std::size_t> guessing;
  for (std::size_t i = 0; i < at.peers.size(); ++i) {
    if (!at.peers[i].confirmed && !at.peers[i].passes.empty()) guessing.push_back(i);
  }
  if (!guessing.empty()) {
    wrapped(fmt::format("This tick is not final on {}, so a difference here need be no desync.",
                        desync_words::peers(report, guessing)),
            colors().warning);
  }
  if (columns < at.peers.size())
    wrapped(fmt::format("{} of {} peers are shown. Widen the panel for more.", columns, at.peers.size()),
            colors().muted);
}

}  // namespace

const TickReport* report_to_show(const Context& context) {
  const Workspace& workspace = context.workspace();
  const TickReport* report = workspace.playhead.playing() ? nullptr : workspace.passes.report();
  if (report == nullptr)
    wrapped(workspace.playhead.playing() ? "Pause to see a tick's values." : "Reading...", colors().muted);
  return report;
}

void draw_peer_values(const Context& context) {
  const DesyncSearch& search = context.workspace().current().desyncs;
  if (!search.result()) return wrapped("Comparing the peers...", colors().muted);
  draw_sync_verdict(context, search);
  const TickReport* at = report_to_show(context);
  if (at == nullptr) return;
  const TitledColumns columns = peer_columns(*at->sync->report);

  heading(context, fmt::format("Tick {}: {}", at->tick, differing_text(at->values)),
          at->values.any_differ() ? colors().bad : colors().muted);
  draw_tick_caveats(*at, columns.size());
  draw_value_table("differing", columns, at->values, true);
  if (ImGui::TreeNodeEx("Values that agree", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
    draw_value_table("equal", columns, at->values, false);
    wrapped("Those of the world, of the bodies above, and of the selected body.", colors().muted);
  }
  section(context, "The inputs that led here");
  tooltip(
      "By tick and player, as each peer finally applied them. A ? marks a guess that was never replaced.");
  at->inputs.empty() ? wrapped("None is logged in the ticks before this one.", colors().muted)
                     : draw_input_table(columns, at->inputs);
}

}  // namespace tickscope::ui
