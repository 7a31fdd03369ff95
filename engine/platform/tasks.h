// Runs independent tasks on several cores, with the outcome that running them in turn would have.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "engine/model/progress.h"

namespace tickscope {

/// Each thread holds a simulation or a cache of frames, so this also bounds the memory.
inline constexpr std::size_t most_task_threads = 8;

struct Task {
  std::size_t index;
  /// Below `most_task_threads`. Tasks with the same number never run at once, so they may share a cache.
  std::size_t thread;
  Progress& progress;  ///< Its own part. It is also cancelled once the task's result is not needed.
};

/// Calls `work` for each index below `count`, on this thread and on others, and returns when all have ended.
/// If tasks throw, it throws the error of the one with the lowest index. A task may run tasks of its own,
/// which get the cores that are idle.
void run_tasks(std::size_t count, Progress& progress, const std::function<void(const Task&)>& work);

/// Also calls `take` for each finished task: in order, one at a time, on any thread. No task starts
/// meanwhile, so it should be brief. Once it returns false, later tasks are dropped, with their errors.
void run_tasks(std::size_t count, Progress& progress, const std::function<void(const Task&)>& work,
               const std::function<bool(std::size_t index)>& take);

/// The same, where `take` gets the index and what `work` returned.
template <class Work, class Take>
void take_in_order(std::size_t count, Progress& progress, const Work& work, const Take& take) {
  std::vector<std::optional<std::invoke_result_t<Work, const Task&>>> results(count);
  run_tasks(
      count, progress, [&](const Task& task) { results[task.index] = work(task); },
      [&](std::size_t index) { return take(index, std::move(*results[index])); });
}

/// While it lives, the tasks that this thread starts run on so many threads, whatever the number of cores.
class TaskThreads {
 public:
  explicit TaskThreads(std::size_t count);
  TaskThreads(const TaskThreads&) = delete;
  TaskThreads& operator=(const TaskThreads&) = delete;
  ~TaskThreads();

 private:
  std::atomic<std::size_t> spare_;
  std::atomic<std::size_t>* outer_;
};

}  // namespace tickscope
