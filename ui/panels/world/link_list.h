// The joints or the contacts of the present frame, as a list.
#pragma once

#include <span>

#include "ui/panels/context.h"

namespace tickscope::ui {

/// Each lists those that have an end among the bodies in `listed`, which are in order.
class LinkList {
 public:
  void draw_joints(const Context& context, std::span<const BodyId> listed);
  /// One row for each pair of bodies.
  void draw_contacts(const Context& context, std::span<const BodyId> listed);

 private:
  struct Row {
    Link link;
    BodyPair ends;
    float impulse = 0;
  };

  void draw_rows(const Context& context, const std::vector<Row>& all, const char* first_title);

  std::optional<Link> revealed_;
};

}  // namespace tickscope::ui
