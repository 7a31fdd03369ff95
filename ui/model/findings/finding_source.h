// What the window asks of an analysis that yields findings.
#pragma once

#include "ui/model/findings/finding_list.h"

namespace tickscope::ui {

/// More than a finding itself holds, worked out when it is selected and kept for as long as it is.
class FindingDetail {
 public:
  FindingDetail() = default;
  FindingDetail(const FindingDetail&) = delete;
  FindingDetail& operator=(const FindingDetail&) = delete;
  virtual ~FindingDetail() = default;

  /// Called in every frame, to follow its analysis's settings.
  virtual void update() = 0;
  /// All the ticks in which it is worth looking at.
  virtual TickRange ticks() const = 0;
};

class FindingSource {
 public:
  FindingSource() = default;
  FindingSource(const FindingSource&) = delete;
  FindingSource& operator=(const FindingSource&) = delete;
  virtual ~FindingSource() = default;

  virtual const FindingKind& kind() const = 0;
  /// False if the recording is not of the sort that has such findings. Their tab and lane are then left out.
  /// It is asked in every frame, and may change as more is read.
  virtual bool applies() const { return true; }
  /// Null until there is a first result.
  virtual FindingsRef findings() const = 0;
  /// Whether it is of no use to wait for a finding that is not there yet.
  virtual bool complete() const { return findings() != nullptr; }
  /// Whether stepping from event to event stops at each of those that share a tick, and not at just one.
  virtual bool visits_each() const { return false; }
  /// Without one, selecting a finding selects its first body.
  virtual std::unique_ptr<FindingDetail> detail_of(std::size_t /*index*/) const { return nullptr; }

  std::size_t count() const {
    const FindingsRef list = findings();
    return list ? list->size() : 0;
  }
};

}  // namespace tickscope::ui
