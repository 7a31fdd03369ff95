#include "ui/model/background/derived.h"

namespace tickscope::ui {

DerivedResults::Member::Member(DerivedResults& group, bool essential, bool only_in_view)
    : job_(essential), only_in_view_(only_in_view) {
  group.members_.push_back(this);
}

void DerivedResults::update(bool in_view) {
  for (Member* member : members_) {
    member->job_.poll();
    if (in_view || !member->only_in_view_) member->start_if_stale();
  }
}

void DerivedResults::list_jobs(JobList& jobs) {
  for (Member* member : members_) jobs.push_back(&member->job_);
}

}  // namespace tickscope::ui
