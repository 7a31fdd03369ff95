#include "ui/panels/list_rows.h"

#include <algorithm>

#include "ui/render/imgui_version.h"

namespace tickscope::ui {

ListRows::ListRows(const Context& context, std::string name, int count, const Options& options)
    : context_(&context), name_(std::move(name)), has_menu_(options.has_menu) {
  ListFocus& focus = context.view.list_focus;
  if (std::exchange(focus.offered, false) || focus.owner.empty()) focus.owner = name_;
  focus.owner_drawn = focus.owner_drawn || focus.owner == name_;
  const bool game_runs = context.has_document() && context.workspace().live.running();
  const bool has_keys = options.in_a_dialog || (focus.owner == name_ && !game_runs &&
                                                !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
  if (!has_keys || count == 0 || (ImGui::GetIO().WantTextInput && !options.under_a_text_box)) return;
  for (const auto& [key, step] : {std::pair{"Down", 1}, {"Up", -1}, {"Shift+Down", 1}, {"Shift+Up", -1}}) {
    if (!context.keys.has(key)) continue;
    const std::optional<int> from = options.selected();
    const std::optional<int> next = !from && options.next ? options.next() : std::nullopt;
    const int to = from ? *from + step : step > 0 ? next.value_or(0) : next.value_or(count) - 1;
    if (to < 0 || to >= count) continue;
    chosen_ = {.row = to, .key_step = step, .extends = key[0] == 'S'};
    revealed_ = to;
  }
}

void ListRows::for_each(int first, int count, const std::function<void(int)>& draw) const {
  ImGuiListClipper clipper;
  clipper.Begin(count);
  if (revealed_ && *revealed_ >= first && *revealed_ < first + count)
    compat::always_list(clipper, *revealed_ - first);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw(first + i);
  }
}

void ListRows::row(int index, std::string_view label, bool lit, ImU32 color) {
  bool for_menu = false;
  if (ui::row(index, label, lit, color, has_menu_ ? &for_menu : nullptr) || for_menu) {
    chosen_ = {.row = index, .for_menu = for_menu, .extends = ImGui::GetIO().KeyShift};
    take_keys();
    context_->view.list_focus.owner_drawn = true;
  }
  if (index != revealed_) return;
  const float top = ImGui::GetItemRectMin().y - ImGui::GetWindowPos().y;
  if (top < em(1.2F) || top > ImGui::GetWindowHeight() - em(1.2F))
    ImGui::SetScrollHereY(top < em(1.2F) ? 0.15F : 0.85F);
}

}  // namespace tickscope::ui
