#include "ui/panels/viewport/pass_layers.h"

#include <fmt/core.h>

#include "ui/panels/match/sync_panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

std::vector<LegendEntry> paint_viewed_pass(const Context& context, Canvas& canvas, const PassView& view) {
  const PassViewer& viewer = context.workspace().passes;
  const MatchPeer& peer = *viewer.report()->sync->peers[viewer.peer()];
  const Frame& frame = view.state->frame;
  Overlays overlays = context.view.overlays;
  overlays.contacts = false;
  paint_frame(canvas, frame, overlays);

  std::vector<LegendEntry> legend;
  if (view.state != view.reference) {
    const bool restored = view.kind == PassView::Kind::restored;
    const Pen marked{restored ? colors().bad : colors().warning, 0, 2};
    std::set<Key> differing;
    for (const ValueRow& row : view.values.rows) {
      const auto number = row.differs && row.body && differing.insert(*row.body).second
                              ? peer.recording.ids().find(*row.body)
                              : std::nullopt;
      if (const BodyDef* def = number ? frame.def_of(BodyId{*number}) : nullptr)
        paint_outline(canvas, *def, frame.state_of(BodyId{*number})->pose, marked);
    }
    if (!differing.empty())
      legend.push_back({restored ? "Not as saved" : "Differs from the final pass", marked});
    legend.push_back({restored ? "As saved" : "The final pass", {colors().text, 0, 1.5F, true}});
    paint_ghosts(canvas, view.reference->frame, frame, legend.back().pen);
  }
  const std::string title = fmt::format("{}, tick {}. {}{}. Esc goes back.", shortened_text(peer.name, em(8)),
                                        frame.tick, pass_title(view), view.logged ? "" : " (not logged)");
  paint_pane_title(canvas, title, pass_color(view));
  return legend;
}

}  // namespace tickscope::ui
