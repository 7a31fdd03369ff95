// Every shot with its outcome and cause, to sort and filter.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class ShotList {
 public:
  void draw(const Context& context);

 private:
  void draw_rows(const Context& context);

  std::vector<std::size_t> rows_;
  std::tuple<std::shared_ptr<Take>, int, ShotFilter> listed_;
  int revealed_ = 0;
};

}  // namespace tickscope::ui
