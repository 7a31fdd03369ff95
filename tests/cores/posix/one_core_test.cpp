// Tasks under `taskset`.
#include <gtest/gtest.h>
#include <sched.h>

#include <thread>

#include "engine/platform/cores.h"
#include "engine/platform/tasks.h"

namespace tickscope::test {
namespace {

TEST(Tasks, StayOnTheCallersThreadIfItMayUseOneCore) {
  std::thread([] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(usable_cores(), 1U);
    Progress progress;
    std::vector<std::thread::id> ran_on(50);
    run_tasks(50, progress, [&](const Task& task) { ran_on[task.index] = std::this_thread::get_id(); });
    EXPECT_EQ(ran_on, std::vector(50, std::this_thread::get_id()));
  }).join();
}

}  // namespace
}  // namespace tickscope::test
