#include "ui/model/pins.h"

#include <fmt/core.h>

#include "engine/platform/text.h"
#include "ui/model/labels.h"

namespace tickscope::ui {

template <class Owner, class Pin>
void Pins::toggle(Owner& owner, const Pin& pin, const std::string& title) {
  std::vector<Pin> after = owner.all_pinned();
  const bool pins = std::erase(after, pin) == 0;
  if (pins) after.push_back(pin);
  if (after.size() > Plots::most) after.erase(after.begin());
  history_->change((pins ? "pinning " : "unpinning ") + title, owner.all_pinned(), std::move(after),
                   [&owner](const std::vector<Pin>& all) { owner.set_pinned(all); });
}

void Pins::toggle(const Plotted& what) { toggle(*plots_, what, title_of(what)); }

void Pins::toggle(const LinkPin& link) {
  toggle(*links_, link, fmt::format("{} of {}", ascii_lower(name_of(link.second)), link.first));
}

std::string Pins::title_of(const Plotted& what) const {
  if (what.joint) return fmt::format("{} of {}", label_of(what.of_joint).text, names_->of(*what.joint));
  const std::string name = what.name.value_or(std::string(label_of(what.quantity).text));
  if (what.other)
    return fmt::format("{} between {} and {}", name, names_->of(what.body), names_->of(*what.other));
  return what.owner() ? fmt::format("{} of {}", name, names_->of(what.body)) : name;
}

}  // namespace tickscope::ui
