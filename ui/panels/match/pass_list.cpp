// One peer's passes over the tick at the playhead, and the values of the one that is chosen.
#include <fmt/core.h>

#include "engine/analysis/desync/desync_words.h"
#include "ui/panels/list_rows.h"
#include "ui/panels/match/sync_panels.h"
#include "ui/panels/match/value_table.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// What is listed beside a pass's title.
std::pair<std::string, ImU32> pass_result(const PassView& view) {
  const bool differs = view.values.any_differ();
  if (view.kind == PassView::Kind::restored) {
    if (!view.logged) return {"not logged", colors().muted};
    return differs ? std::pair("not as saved", colors().bad) : std::pair("as saved", colors().muted);
  }
  if (view.state == view.reference) return {"", 0};
  return {differs ? differing_text(view.values) : "same as final", colors().muted};
}

void draw_pass_rows(const Context& context, const std::vector<PassView>& passes) {
  PassViewer& viewer = context.workspace().passes;
  if (!ImGui::BeginTable("passes", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(10));
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  const auto selected = [&] {
    return viewer.viewed() != nullptr ? std::optional<int>(viewer.viewed() - passes.data()) : std::nullopt;
  };
  ListRows rows(context, "passes", static_cast<int>(passes.size()), {.selected = selected});
  for (std::size_t i = 0; i < passes.size(); ++i) {
    const PassView& view = passes[i];
    ImGui::TableNextColumn();
    rows.row(static_cast<int>(i), pass_title(view), &view == viewer.viewed(), pass_color(view));
    context.mark(fmt::format("pass {}", i));
    ImGui::TableNextColumn();
    const auto [words, color] = pass_result(view);
    fitted(words, color);
  }
  ImGui::EndTable();
  if (!rows.chosen()) return;
  const bool was_viewed = rows.chosen()->row == selected();
  viewer.stop_viewing();
  if (!was_viewed) viewer.view(passes[rows.chosen()->row].number);
}

void draw_pass_inputs(const PassView& view, const std::vector<PassView>& passes) {
  const auto last = std::ranges::find(passes, PassView::Kind::final, &PassView::kind);
  Facts facts("pass inputs");
  for (const PlayerInput& input : view.inputs) {
    const PlayerInput* real = last != passes.end() ? input_of(last->inputs, input.player) : nullptr;
    const bool wrong = real != nullptr && real->actions != input.actions;
    std::string words = (input.predicted ? "guessed " : "") + desync_words::brief(short_actions(input));
    if (wrong) words += "\nfinally " + desync_words::brief(short_actions(*real));
    facts.add(input.player.empty() ? "Input" : "Player " + input.player, words,
              wrong ? colors().warning : colors().text);
  }
}

void draw_viewed_pass(const Context& context, const PassView& view, const std::vector<PassView>& passes) {
  section(context, view.began ? fmt::format("This pass began by going back from {} to {}", view.began->from,
                                            view.began->tick)
                              : "The first pass");
  if (!view.logged) {
    return wrapped(
        "The restored state is not in the log, so the saved one is shown. To check it, log a frame and "
        "the fields straight after each rollback.",
        colors().muted);
  }
  if (!view.inputs.empty()) draw_pass_inputs(view, passes);
  const bool restored = view.kind == PassView::Kind::restored;
  TitledColumns columns{{restored ? "Restored" : "This pass", 0}};
  if (view.state != view.reference) columns.emplace_back(restored ? "Saved" : "Final", 1);
  draw_value_table("differing", columns, view.values, true);
  draw_value_table("equal", columns, view.values, false);
}

}  // namespace

std::string pass_title(const PassView& view) {
  return fmt::format("Pass {}, {}", view.number,
                     std::array{"rolled back", "final", "restored"}[raw(view.kind)]);
}

ImU32 pass_color(const PassView& view) {
  return std::array{colors().warning, colors().text, colors().accent}[raw(view.kind)];
}

void draw_pass_list(const Context& context) {
  const TickReport* at = report_to_show(context);
  if (at == nullptr) return;
  PassViewer& viewer = context.workspace().passes;
  const std::vector<ComparedPeer>& peers = at->sync->report->peers;
  int chosen = static_cast<int>(viewer.peer());
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (choice("##passes of", chosen, static_cast<int>(peers.size()), [&](int i) {
        const RollbackSummary& own = peers[i].rollbacks;
        return peers[i].name + ": " + desync_words::count(static_cast<std::int64_t>(own.count), "rollback") +
               (own.count > 0 ? ", up to " + desync_words::count(own.deepest, "tick") : "");
      }))
    viewer.choose_peer(chosen);
  context.mark("passes of");

  const TickReport::Peer& own = at->peers[viewer.peer()];
  heading(context, fmt::format("Passes over tick {}", at->tick), colors().muted);
  if (own.passes.empty()) return wrapped("This log has no frame here that can be read.", colors().muted);
  draw_pass_rows(context, own.passes);
  if (!own.confirmed) wrapped("The log ends before this tick is confirmed.", colors().warning);
  if (const PassView* view = viewer.viewed()) {
    draw_viewed_pass(context, *view, own.passes);
  } else {
    wrapped("Choose one to see it in the world, with its inputs and values.", colors().muted);
  }
}

}  // namespace tickscope::ui
