#include "ui/model/visibility.h"

#include <fmt/core.h>

namespace tickscope::ui {

std::string Visibility::named(const std::set<BodyId>& ids) const {
  return ids.size() == 1 ? names_->of(*ids.begin()) : fmt::format("{} bodies", ids.size());
}

void Visibility::change(std::string description, BodyMask after) {
  if (after != mask)
    history_->change(std::move(description), mask, std::move(after),
                     [this](const BodyMask& state) { mask = state; });
}

void Visibility::hide(const std::set<BodyId>& ids) {
  BodyMask after = mask;
  after.hidden.insert(ids.begin(), ids.end());
  change("hiding " + named(ids), std::move(after));
}

void Visibility::show(const std::set<BodyId>& ids) {
  BodyMask after = mask;
  std::erase_if(after.hidden, [&](BodyId id) { return ids.contains(id); });
  if (!after.isolated.empty()) after.isolated.insert(ids.begin(), ids.end());
  change("showing " + named(ids), std::move(after));
}

}  // namespace tickscope::ui
