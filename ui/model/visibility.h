// Hides and isolates bodies, in steps that can be undone.
#pragma once

#include <set>

#include "engine/model/body_mask.h"
#include "ui/model/body_names.h"
#include "ui/model/history.h"

namespace tickscope::ui {

class Visibility {
 public:
  Visibility(History& history, const BodyNames& names) : history_(&history), names_(&names) {}

  void hide(const std::set<BodyId>& ids);
  void show(const std::set<BodyId>& ids);
  /// Shows only these.
  void isolate(const std::set<BodyId>& ids) { change("isolating " + named(ids), {.isolated = ids}); }
  void show_all() { change("showing all bodies", {}); }

  BodyMask mask;

 private:
  std::string named(const std::set<BodyId>& ids) const;
  void change(std::string description, BodyMask after);

  History* history_;
  const BodyNames* names_;
};

}  // namespace tickscope::ui
