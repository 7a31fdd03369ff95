// What is wrong with a recording: its findings of every kind, grouped by cause, the worst first.
#pragma once

#include "ui/model/findings/finding_source.h"

namespace tickscope::ui {

struct FindingGroup {
  const FindingSource* source = nullptr;
  FindingsRef findings;
  Severity severity = Severity::fault;
  std::string_view cause;            ///< Empty for those that are no faults.
  std::vector<std::size_t> members;  ///< Indexes into `findings`, the largest first.

  /// One sentence.
  std::string title() const;
};

/// By severity, then in the order of the sources, then by their number. But a cause that is ten times rarer
/// than some fault of the netcode goes after the common ones, unless it is a desync. It leaves out those that
/// are fine.
std::vector<FindingGroup> groups_of(std::span<const FindingSource* const> sources);

}  // namespace tickscope::ui
