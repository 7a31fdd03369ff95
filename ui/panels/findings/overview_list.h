// What is wrong with a match: one line for each cause, with its count, which opens to list its findings.
#pragma once

#include "ui/model/findings/overview.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

class OverviewList {
 public:
  void draw(const Context& context);

 private:
  void draw_filter(const Context& context);
  void regroup(const OpenRecording& recording);
  void draw_group(const Context& context, const FindingGroup& group, int number);

  std::vector<FindingGroup> groups_;
  std::pair<std::vector<FindingsRef>, std::string> grouped_;
  std::string peer_;  ///< Empty for all.
  /// The titles of the groups that the user has opened or closed. Otherwise only the first is open.
  std::map<std::string, bool> opened_;
};

}  // namespace tickscope::ui
