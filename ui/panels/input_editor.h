// The actions of the present tick: to read, and in a replay to edit, move, insert and delete.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class InputEditor {
 public:
  void draw(const Context& context);

 private:
  void draw_action(const Context& context, Tick tick, std::size_t index, bool editable);
  void draw_form(const Context& context);
  void apply(const Context& context);

  bool open_ = false;
  Tick tick_{};                          ///< Of the action being written.
  std::optional<std::size_t> replaces_;  ///< Empty for a new one.
  std::int64_t move_to_ = 0;
  std::string json_;
  std::string problem_;
};

}  // namespace tickscope::ui
