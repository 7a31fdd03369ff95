#include "ui/panels/workbench/tab_bar.h"

#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// Until the next PopStyleVar. A tab bar and each of its tabs must agree on it.
void narrow_tabs() {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.35F), ImGui::GetStyle().FramePadding.y});
}

}  // namespace

void TabBar::add(std::string label, Key key, Draw draw, Offered offered) {
  tabs_.push_back({std::move(label), key, std::move(draw), std::move(offered)});
}

void TabBar::show(const Key& key) {
  if (std::ranges::count(tabs_, key, &Entry::key) > 0) to_show_ = key;
}

void TabBar::draw(const Context& context) {
  narrow_tabs();
  const bool visible = ImGui::BeginTabBar(id_);
  ImGui::PopStyleVar();
  if (!visible) return;
  const std::optional<Key> wanted = std::exchange(to_show_, std::nullopt);
  for (const Entry& tab : tabs_) {
    if (tab.offered && !tab.offered()) continue;
    narrow_tabs();
    const bool open = ImGui::BeginTabItem(tab.label.c_str(), nullptr,
                                          wanted == tab.key ? ImGuiTabItemFlags_SetSelected : 0);
    ImGui::PopStyleVar();
    context.mark(tab.label);
    if (!open) continue;
    if (ImGui::BeginChild("content")) tab.draw(context);
    ImGui::EndChild();
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

}  // namespace tickscope::ui
