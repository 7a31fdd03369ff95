// The bodies of the present frame, with a filter.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class BodyList {
 public:
  void draw(const Context& context);

 private:
  std::string filter_;
  std::string listed_filter_;
  std::size_t longest_written_id_ = 0;
  LayoutRef listed_layout_;
  std::vector<std::size_t> slots_;
};

}  // namespace tickscope::ui
