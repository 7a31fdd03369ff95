#include "ui/panels/context.h"

namespace tickscope::ui {

void CommandQueue::issue(PanelCommand command) { waiting_.push_back(std::move(command)); }

void Context::mark(const std::string& name) const {
  landmarks[name] = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

}  // namespace tickscope::ui
