// What is wrong with a match: one line for each cause, with its count, which opens to list its findings.
#pragma once

#include "ui/model/findings/overview.h"
#include "ui/panels/context.h"
#include "ui/panels/list_rows.h"

namespace tickscope::ui {

class OverviewList {
 public:
  void draw(const Context& context);
  /// The next time that it is drawn, it opens the selected finding's line and scrolls to it.
  void reveal_selected() { reveal_ = true; }

 private:
  void draw_filter(const Context& context);
  void regroup(const OpenRecording& recording, const std::string& only_peer);
  void draw_groups(const Context& context);
  void draw_group(const Context& context, const FindingGroup& group, int number, ListRows& rows, int first);

  std::vector<FindingGroup> groups_;
  std::pair<std::vector<FindingsRef>, std::string> grouped_;
  bool reveal_ = false;
  /// The titles of the groups that the user has opened or closed. Otherwise only the first is open.
  std::map<std::string, bool> opened_;
};

}  // namespace tickscope::ui
