#include "engine/platform/tasks.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "engine/platform/cores.h"

namespace tickscope {
namespace {

// How many more threads may start. Tasks within tasks share one count, however deep in other code they begin.
thread_local std::atomic<std::size_t>* spare_threads = nullptr;

class TaskBatch {
 public:
  TaskBatch(std::size_t count, Progress& progress, const std::function<void(const Task&)>& work,
            const std::function<bool(std::size_t)>& take)
      : progress_(&progress), work_(&work), take_(&take), finished_(count), end_(count) {}

  void run() {
    serve(0);
    // No task is left to start, so no helper is added any more.
    for (std::thread& helper : helpers_) helper.join();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  void serve(std::size_t thread) {
    std::unique_lock lock(mutex_);
    while (next_ < end_) {
      const std::size_t index = next_++;
      try {
        if (next_ < end_) add_helper();
        perform(index, thread, lock);
      } catch (...) {
        end_at(index, std::current_exception());
      }
      running_.erase(index);
      take_finished();
    }
    // The last to leave hands its core back to the caller, which waits until then.
    if (--serving_ > 0) ++*spare_;
  }

  void add_helper() {
    std::size_t spare = *spare_;
    if (spare == 0 || helpers_.size() + 1 == most_task_threads ||
        !spare_->compare_exchange_strong(spare, spare - 1))
      return;
    try {
      helpers_.emplace_back([this, thread = helpers_.size() + 1] {
        spare_threads = spare_;
        serve(thread);
      });
      ++serving_;
    } catch (const std::system_error&) {
      ++*spare_;  // The system has no thread to give, and those that there are can do it all.
    }
  }

  /// Lets go of the lock meanwhile.
  void perform(std::size_t index, std::size_t thread, std::unique_lock<std::mutex>& lock) {
    Progress& part =
        running_.try_emplace(index, *progress_, 1 / static_cast<double>(finished_.size())).first->second;
    lock.unlock();
    try {
      part.throw_if_cancelled();
      (*work_)({index, thread, part});
      part.report(1, 1);
    } catch (...) {
      lock.lock();
      throw;
    }
    lock.lock();
    finished_[index] = true;
  }

  void take_finished() {
    for (; taken_ < end_ && finished_[taken_]; ++taken_) {
      try {
        if (!(*take_)(taken_)) end_at(taken_, nullptr);
      } catch (...) {
        end_at(taken_, std::current_exception());
      }
    }
  }

  /// Earlier tasks go on, since one of them may yet end the batch sooner.
  void end_at(std::size_t index, std::exception_ptr error) {
    if (index >= end_) return;
    end_ = index;
    error_ = std::move(error);
    for (auto later = running_.upper_bound(index); later != running_.end(); ++later) later->second.cancel();
  }

  Progress* progress_;
  const std::function<void(const Task&)>* work_;
  const std::function<bool(std::size_t)>* take_;
  std::atomic<std::size_t>* spare_ = spare_threads;

  std::mutex mutex_;  ///< Guards all that follows.
  std::vector<std::thread> helpers_;
  std::map<std::size_t, Progress> running_;
  std::vector<bool> finished_;
  std::size_t serving_ = 1;
  std::size_t next_ = 0;
  std::size_t taken_ = 0;
  std::size_t end_;
  std::exception_ptr error_;
};

}  // namespace

void run_tasks(std::size_t count, Progress& progress, const std::function<void(const Task&)>& work) {
  run_tasks(count, progress, work, [](std::size_t) { return true; });
}

void run_tasks(std::size_t count, Progress& progress, const std::function<void(const Task&)>& work,
               const std::function<bool(std::size_t)>& take) {
  progress.report(0, 1);
  std::optional<TaskThreads> threads;
  if (spare_threads == nullptr) threads.emplace(usable_cores());
  TaskBatch(count, progress, work, take).run();
}

TaskThreads::TaskThreads(std::size_t count)
    : spare_(std::clamp<std::size_t>(count, 1, most_task_threads) - 1),
      outer_(std::exchange(spare_threads, &spare_)) {}

TaskThreads::~TaskThreads() { spare_threads = outer_; }

}  // namespace tickscope
