// Selects in the viewport: a body, a joint or a contact by a click, and several bodies by a box.
#pragma once

#include <optional>

#include "ui/panels/context.h"
#include "ui/panels/viewport/view_mouse.h"

namespace tickscope::ui {

class WorldPicker {
 public:
  /// What the cursor is over.
  struct Place {
    const Frame* world = nullptr;  ///< Null if nothing can be picked.
    Vec2d point;
    double slack = 0;
    bool has_links = false;  ///< Its joints and contacts are the default peer's.
    bool has_contacts = false;
    bool under_a_finding = false;  ///< A stray click is not to deselect that.
    bool may_start_a_box = true;
  };

  /// Call both just after the viewport's widget.
  void hover(const Context& context, const Place& place);
  void select(const Context& context, const Place& place);
  void paint(Canvas& canvas) const { box_.paint(canvas); }

  std::optional<BodyId> body() const { return body_; }
  const std::optional<Link>& link() const { return link_; }

 private:
  std::optional<BodyId> body_;
  std::optional<Link> link_;
  SelectionBox box_;
};

}  // namespace tickscope::ui
