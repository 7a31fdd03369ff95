#include "ui/panels/workbench/tab_bar.h"

#include "ui/panels/widgets.h"

namespace tickscope::ui {

void TabBar::add(std::string label, Key key, Draw draw, Offered offered) {
  tabs_.push_back({std::move(label), key, std::move(draw), std::move(offered)});
}

void TabBar::show(const Key& key) {
  if (const auto found = std::ranges::find(tabs_, key, &Entry::key); found != tabs_.end())
    chosen_ = found - tabs_.begin();
}

void TabBar::choose(const std::string& label) {
  if (const auto found = std::ranges::find(tabs_, label, &Entry::label); found != tabs_.end())
    chosen_ = found - tabs_.begin();
}

bool TabBar::has(const Key& key) const { return std::ranges::count(tabs_, key, &Entry::key) > 0; }

// ImGui's own tab bar keeps to one row, by cutting the labels short.
void TabBar::draw(const Context& context) {
  const auto is_offered = [](const Entry& tab) { return !tab.offered || tab.offered(); };
  const std::size_t shown =
      is_offered(tabs_[chosen_]) ? chosen_ : std::ranges::find_if(tabs_, is_offered) - tabs_.begin();
  const bool takes_keys = std::exchange(just_clicked_, false);
  ImGui::PushID(id_);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.35F), ImGui::GetStyle().FramePadding.y});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.2F), 1});
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(ImGuiCol_TabHovered));
  bool is_first = true;
  for (std::size_t i = 0; i < tabs_.size(); ++i) {
    if (!is_offered(tabs_[i])) continue;
    const std::string& label = tabs_[i].label;
    if (!std::exchange(is_first, false))
      same_line_if_fits(ImGui::CalcTextSize(label.c_str()).x + 2 * em(0.35F));
    ImGui::PushStyleColor(ImGuiCol_Button, i == shown ? ImGui::GetColorU32(ImGuiCol_TabHovered) : 0);
    if (ImGui::Button(label.c_str())) std::tie(chosen_, just_clicked_) = std::pair(i, true);
    ImGui::PopStyleColor();
    context.mark(label);
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  ImGui::Separator();
  ImGui::PushID(static_cast<int>(shown));
  context.view.list_focus.offered = takes_keys;
  if (ImGui::BeginChild("content") && shown < tabs_.size()) tabs_[shown].draw(context);
  context.view.list_focus.offered = false;
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::PopID();
}

}  // namespace tickscope::ui
