#include "engine/platform/tasks.h"

#include <gtest/gtest.h>

#include <array>
#include <latch>
#include <thread>

#include "tests/support/files.h"

namespace tickscope::test {
namespace {

[[noreturn]] void wait_for_cancel(const Progress& progress) {
  for (;; std::this_thread::yield()) progress.throw_if_cancelled();
}

TEST(Tasks, RunAtOnceOnThreadsWithNumbersOfTheirOwn) {
  const TaskThreads threads(3);
  Progress progress;
  std::latch all_running(3);
  std::array<int, 3> uses{};
  run_tasks(3, progress, [&](const Task& task) {
    all_running.arrive_and_wait();
    ++uses.at(task.thread);
  });
  EXPECT_EQ(uses, (std::array{1, 1, 1}));
  EXPECT_NEAR(progress.share(), 1, 1e-9);
}

TEST(Tasks, AreTakenInOrderAndThoseAfterTheLastAreCancelled) {
  const TaskThreads threads(2);
  Progress progress;
  std::latch third_begun(1);
  const auto work = [&](const Task& task) {
    if (task.index == 0) third_begun.wait();
    if (task.index == 2) third_begun.count_down();
    if (task.index >= 2) wait_for_cancel(task.progress);
    return task.index + 10;
  };
  std::vector<std::size_t> taken;
  take_in_order(100, progress, work, [&](std::size_t index, std::size_t result) {
    taken.push_back(result);
    return index < 1;
  });
  EXPECT_EQ(taken, (std::vector<std::size_t>{10, 11}));
}

TEST(Tasks, GiveTheEarliestTasksErrorEvenIfItComesLast) {
  const TaskThreads threads(3);
  Progress progress;
  std::latch third_begun(1);
  std::latch third_cancelled(1);
  const auto work = [&](const Task& task) {
    if (task.index < 2) {
      (task.index == 0 ? third_cancelled : third_begun).wait();
    } else {
      third_begun.count_down();
      EXPECT_THROW(wait_for_cancel(task.progress), Cancelled);
      third_cancelled.count_down();
    }
    throw std::runtime_error(std::to_string(task.index));
  };
  EXPECT_EQ(error_of([&] { run_tasks(3, progress, work); }), "0");
}

TEST(Tasks, GiveAnErrorInTaking) {
  const TaskThreads threads(2);
  Progress progress;
  const auto take = [](std::size_t index) -> bool { throw std::runtime_error(std::to_string(index)); };
  EXPECT_EQ(error_of([&] { run_tasks(5, progress, [](const Task&) {}, take); }), "0");
}

TEST(Tasks, AreCancelledWithTheWholeAtAnyDepth) {
  const TaskThreads threads(4);
  Progress progress;
  const auto inner = [&](const Task& task) {
    progress.cancel();
    wait_for_cancel(task.progress);
  };
  EXPECT_THROW(run_tasks(9, progress, [&](const Task& task) { run_tasks(9, task.progress, inner); }),
               Cancelled);
}

TEST(Tasks, WithinTasksShareOneAllowanceAndGiveItBack) {
  const TaskThreads threads(3);
  Progress progress;
  std::atomic<int> running = 0;
  const auto inner = [&](const Task&) {
    EXPECT_LE(++running, 3);
    std::this_thread::yield();
    --running;
  };
  run_tasks(20, progress, [&](const Task& task) { run_tasks(20, task.progress, inner); });
  std::latch all_running(3);
  run_tasks(1, progress, [&](const Task& task) {
    run_tasks(3, task.progress, [&](const Task&) { all_running.arrive_and_wait(); });
  });
  EXPECT_NEAR(progress.share(), 1, 1e-9);
}

}  // namespace
}  // namespace tickscope::test
