// Compares the current recording with another: where the two first differ, and how far apart they are.
#pragma once

#include "engine/analysis/diff/diff.h"
#include "ui/model/live_runner.h"

namespace tickscope::ui {

class Comparer {
 public:
  Comparer(Services& services, const Document& document, const LiveRunner& live);

  /// Null, or the current recording itself, ends the comparison.
  void compare_with(RecordingRef other);
  void compare_with_file(const std::filesystem::path& path);
  void update();
  void list_jobs(JobList& jobs);

  /// Null unless there is a comparison.
  const RecordingRef& other() const { return other_; }
  /// Null until it is known. It is worked out again whenever either recording has settled at a new length.
  const Comparison* result() const {
    return compared_.current() != nullptr ? &compared_.current()->comparison : nullptr;
  }
  std::span<const ErrorSample> errors() const;

 private:
  using Pair = std::pair<RecordingSnapshot, RecordingSnapshot>;
  struct Compared {
    Comparison comparison;
    std::vector<ErrorSample> errors;
  };

  std::optional<Pair> inputs() const;
  static Compared compare_pair(const Pair& pair, Progress& progress);
  /// Whether `other_` is a file of its own, and not one of the document's recordings.
  bool owns_other() const { return other_ && !document_->lists(other_); }

  Services* services_;
  const Document* document_;
  const LiveRunner* live_;
  RecordingRef other_;
  Job opening_;
  DerivedResults results_;
  Derived<Pair, Compared> compared_;
};

}  // namespace tickscope::ui
