// The numbers that are pinned under the timeline, kept up to date with the current take.
#pragma once

#include "engine/analysis/watches/series.h"
#include "ui/model/take.h"

namespace tickscope::ui {

class Plots {
 public:
  static constexpr std::size_t most = 6;

  bool pinned(const Plotted& what) const { return std::ranges::count(series_, what, &Series::what) > 0; }
  /// Pins it, or unpins it. Beyond `most`, the oldest goes.
  void toggle(Plotted what) {
    job_.cancel();
    if (const auto found = std::ranges::find(series_, what, &Series::what); found != series_.end()) {
      series_.erase(found);
      return;
    }
    if (series_.size() == most) series_.erase(series_.begin());
    series_.emplace_back(std::move(what));
    read_to_.reset();
  }
  void clear() {
    job_.cancel();
    series_.clear();
  }

  void update(const std::shared_ptr<Take>& take) {
    if (read_for_.lock() != take) {
      job_.cancel();
      read_for_ = take;
      read_to_.reset();
      for (Series& series : series_) series = Series(series.what());
    }
    job_.poll();
    const Tick last = take->recording().ticks().last;
    if (series_.empty() || job_.running() || !take->ready() || std::exchange(read_to_, last) == last) return;
    job_.start(
        "Reading the plots",
        [this, all = series_, recording = take->recording()](Progress& progress) mutable -> Job::Finish {
          for (Series& series : all) series.catch_up(recording, progress);
          return [this, read = std::move(all)] { series_ = read; };
        });
  }

  const std::vector<Series>& series() const { return series_; }
  Job& job() { return job_; }

 private:
  std::vector<Series> series_;
  std::weak_ptr<Take> read_for_;
  std::optional<Tick> read_to_;
  Job job_;
};

}  // namespace tickscope::ui
