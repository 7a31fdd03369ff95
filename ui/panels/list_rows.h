// The rows of one list in one frame. A click chooses a row, and so do Up and Down.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/panels/widgets.h"

namespace tickscope::ui {

/// The keys go to the list that was last clicked or brought to the front, and otherwise to the first that is
/// drawn.
class ListRows {
 public:
  struct Options {
    /// The row that the keys step from. It is asked only when one is pressed.
    std::function<std::optional<int>()> selected;
    /// With none selected, Down goes to this row and Up to the one before. By default they go to the ends.
    std::function<std::optional<int>()> next{};
    bool has_menu = false;
    bool under_a_text_box = false;  ///< The keys work while the user types.
    bool in_a_dialog = false;
  };
  struct Choice {
    int row = 0;
    int key_step = 0;  ///< 1 or -1 if a key chose it.
    bool for_menu = false;
    bool extends = false;  ///< Shift was down.
  };

  ListRows(const Context& context, std::string name, int count, const Options& options);

  /// Scrolls to this row if it is out of view. Call it before the rows are drawn.
  void reveal(std::optional<int> row) { revealed_ = revealed_ ? revealed_ : row; }
  /// Calls `draw` for each of these rows that is in view, or is to be scrolled to.
  void for_each(int first, int count, const std::function<void(int)>& draw) const;
  /// The first cell of a row.
  void row(int index, std::string_view label, bool lit, ImU32 color = colors().text);
  /// For a row that is some other widget, and has been clicked.
  void take_keys() const { context_->view.list_focus.owner = name_; }

  const std::optional<Choice>& chosen() const { return chosen_; }

 private:
  const Context* context_;
  std::string name_;
  bool has_menu_;
  std::optional<Choice> chosen_;
  std::optional<int> revealed_;
};

}  // namespace tickscope::ui
