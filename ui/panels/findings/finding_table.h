// The findings of one kind as a table, to filter, sort and select from.
#pragma once

#include "ui/panels/findings/finding_view.h"
#include "ui/panels/list_rows.h"

namespace tickscope::ui {

class FindingTable {
 public:
  explicit FindingTable(const FindingView& view) : view_(&view), rows_(view.table.bundling) {}

  void draw(const Context& context);
  /// The next time that it is drawn, it scrolls to the selected finding.
  void reveal_selected() { reveal_ = true; }

 private:
  struct Order {
    std::optional<std::size_t> column;  ///< Empty for the order of ticks.
    bool descending = false;
    bool operator==(const Order&) const = default;
  };

  void list(const FindingsRef& findings, const FindingFilter& filter);
  void set_up_columns(const FindingList& findings);
  /// It opens the bundle that hides it.
  std::optional<int> selected_row(const Workspace& workspace, const FindingList& findings);
  void draw_row(const Context& context, const FindingList& findings, ListRows& list, int number) const;
  void draw_rows(const Context& context, const FindingSource& source, const FindingList& findings);

  const FindingView* view_;
  Order order_;
  FindingRows rows_;
  std::tuple<FindingsRef, FindingFilter, Order> listed_;  ///< All that the rows depend on.
  bool reveal_ = false;
};

}  // namespace tickscope::ui
