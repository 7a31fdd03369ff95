// A second recording beside the first: drawn as ghosts, with where and how far the two part.
#pragma once

#include "engine/analysis/diff/diff.h"
#include "ui/model/take.h"

namespace tickscope::ui {

class Ghost {
 public:
  explicit Ghost(std::shared_ptr<Take> take) : take_(std::move(take)) {}

  /// Compares again whenever either take has settled at a new length.
  void update(const std::shared_ptr<Take>& against, bool live) {
    job_.poll();
    if (live || against->filling() || take_->filling() || !against->ready() || !take_->ready()) return;
    const std::pair lengths(against->recording().ticks().last, take_->recording().ticks().last);
    if (compared_.lock() == against && lengths == lengths_) return;
    compared_ = against;
    lengths_ = lengths;
    result_.reset();
    errors_.clear();
    job_.start("Comparing",
               [this, a = against->recording(), b = take_->recording()](Progress& progress) -> Job::Finish {
                 constexpr std::size_t samples = 20'000;
                 return [this, result = compare(a, b, 0, progress),
                         errors = position_error(a, b, samples, progress)] {
                   result_ = result;
                   errors_ = errors;
                 };
               });
  }

  const std::shared_ptr<Take>& take() const { return take_; }
  const std::optional<Comparison>& result() const { return result_; }
  const std::vector<ErrorSample>& errors() const { return errors_; }
  Job& job() { return job_; }

 private:
  std::shared_ptr<Take> take_;
  std::weak_ptr<Take> compared_;
  std::pair<Tick, Tick> lengths_;
  std::optional<Comparison> result_;
  std::vector<ErrorSample> errors_;
  Job job_;
};

}  // namespace tickscope::ui
