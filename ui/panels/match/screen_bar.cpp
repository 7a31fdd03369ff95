// Chooses whose screens the viewport shows, and how.
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

void draw_screen_bar(const Context& context) {
  Screens& screens = context.workspace().screens;
  if (screens.chosen() == nullptr) return;
  const std::vector<MatchPeer>& peers = context.workspace().current().match->peers;
  const int everyone = static_cast<int>(peers.size()) - 1;
  const bool offers_all = everyone > 1 && screens.mode != Screens::Mode::alone;
  int index = screens.all && offers_all ? everyone : static_cast<int>(screens.chosen() - peers.data()) - 1;
  ImGui::AlignTextToFramePadding();
  text(icons::eye, colors().muted);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x - em(16), em(5), em(12)));
  const auto label = [&](int i) { return i == everyone ? "Every screen" : peers[i + 1].name + "'s screen"; };
  if (choice("##screen", index, everyone + (offers_all ? 1 : 0), label)) {
    if (index < everyone) screens.choose(peers[index + 1].name);
    screens.all = index == everyone;
    if (screens.mode == Screens::Mode::hidden) screens.mode = Screens::Mode::ghost;
  }
  context.mark("screen");
  for (const auto& [id, name] :
       {std::pair{"screen ghost", "Ghost"}, {"screen beside", "Side by side"}, {"screen alone", "Alone"}}) {
    ImGui::SameLine();
    command_button(context, id, name);
  }
}

}  // namespace tickscope::ui
