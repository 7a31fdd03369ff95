// How far, and how long, each peer's screen has the selected body behind the truth.
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

void draw_screen_lags(const Context& context) {
  const Workspace& workspace = context.workspace();
  const std::optional<BodyId> body = workspace.selection.body();
  const BodyDef* def = body ? workspace.shown.frame().def_of(*body) : nullptr;
  if (def == nullptr || def->is_static() || workspace.screens.lags().empty()) return;
  heading(context, def->label() + " on each screen", colors().shooter_saw);
  {
    Facts facts("screens");
    for (const auto& [peer, lag] : workspace.screens.lags()) {
      facts.add(shortened_text(peer, em(6)), lag ? lag_text(*lag, workspace.header()) : "not drawn",
                lag ? colors().text : colors().muted);
    }
  }
  ImGui::Separator();
}

}  // namespace tickscope::ui
