// Pins plots under the timeline and takes them away, in steps that can be undone.
#pragma once

#include "ui/model/body_names.h"
#include "ui/model/history.h"
#include "ui/model/match/link_plots.h"
#include "ui/model/plots.h"

namespace tickscope::ui {

class Pins {
 public:
  Pins(Plots& plots, LinkPlots& links, const BodyNames& names, History& history)
      : plots_(&plots), links_(&links), names_(&names), history_(&history) {}

  /// Beyond `Plots::most` of either sort, the oldest goes.
  void toggle(const Plotted& what);
  void toggle(const LinkPin& link);
  /// Such as "speed of crate".
  std::string title_of(const Plotted& what) const;

 private:
  template <class Owner, class Pin>
  void toggle(Owner& owner, const Pin& pin, const std::string& title);

  Plots* plots_;
  LinkPlots* links_;
  const BodyNames* names_;
  History* history_;
};

}  // namespace tickscope::ui
