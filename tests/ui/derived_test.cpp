#include "ui/model/background/derived.h"

#include <gtest/gtest.h>

#include <thread>

#include "ui/model/background/snapshot.h"

namespace tickscope::ui {
namespace {

/// Doubles a number, once it is let through.
class DerivedResult : public testing::Test {
 protected:
  struct Gate {
    std::atomic<bool> open = true;
    std::atomic<int> runs = 0;
  };
  struct Inputs {
    int number;
    Unwatched<Gate*> gate;
    bool operator==(const Inputs&) const = default;
  };
  using Doubled = Derived<Inputs, int>;

  static int twice(const Inputs& inputs, Progress& progress) {
    ++inputs.gate.value->runs;
    while (!inputs.gate.value->open) {
      progress.report(0, 1);
      std::this_thread::yield();
    }
    if (inputs.number < 0) throw std::runtime_error("negative");
    return 2 * inputs.number;
  }
  Doubled::Declaration declaration() {
    return {.label = "Doubling",
            .inputs = [this] { return number ? std::optional(Inputs{*number, {&gate}}) : std::nullopt; },
            .compute = twice};
  }
  JobList running() {
    JobList jobs;
    results.list_jobs(jobs);
    std::erase_if(jobs, [](const Job* job) { return !job->running(); });
    return jobs;
  }
  void settle(bool in_view = true) {
    do {
      std::this_thread::yield();
      results.update(in_view);
    } while (!running().empty());
  }

  Gate gate;
  std::optional<int> number = 1;
  DerivedResults results;
};

TEST_F(DerivedResult, IsComputedOnceForEachChangeOfItsInputs) {
  Doubled doubled(results, declaration());
  EXPECT_EQ(doubled.latest(), nullptr);
  settle();
  settle();
  EXPECT_EQ(*doubled.current(), 2);
  EXPECT_TRUE(doubled.settled());
  number = 4;
  EXPECT_FALSE(doubled.settled());
  settle();
  EXPECT_EQ(*doubled.current(), 8);
  EXPECT_EQ(gate.runs, 2);
}

TEST_F(DerivedResult, ShowsAsAJobAndKeepsTheStaleResultMeanwhile) {
  Doubled doubled(results, declaration());
  settle();
  gate.open = false;
  number = 2;
  results.update();
  ASSERT_EQ(running().size(), 1U);
  EXPECT_EQ(running()[0]->label(), "Doubling");
  EXPECT_EQ(*doubled.latest(), 2);
  EXPECT_EQ(doubled.current(), nullptr);
}

TEST_F(DerivedResult, WaitsWhileItsInputsAreNotToBeHad) {
  Doubled doubled(results, declaration());
  settle();
  number.reset();
  settle();
  EXPECT_EQ(*doubled.current(), 2);
  EXPECT_EQ(gate.runs, 1);
}

TEST_F(DerivedResult, DropsOrFinishesWorkOnOldInputsAsDeclared) {
  std::vector<int> restarted, finished;
  Doubled::Declaration declared = declaration();
  declared.merge = [&](int& result) { restarted.push_back(result); };
  Doubled first(results, declared);
  declared.merge = [&](int& result) { finished.push_back(result); };
  declared.if_inputs_change = IfInputsChange::finish_first;
  Doubled second(results, declared);
  gate.open = false;
  for (const int next : {1, 2, 3}) {
    number = next;
    results.update();
  }
  gate.open = true;
  settle();
  EXPECT_EQ(restarted, std::vector{6});
  EXPECT_EQ(finished, (std::vector{2, 6}));
}

TEST_F(DerivedResult, StaysCancelledUntilItIsInvalidated) {
  Doubled doubled(results, declaration());
  gate.open = false;
  results.update();
  running().at(0)->request_stop();
  settle();
  EXPECT_EQ(doubled.latest(), nullptr);
  gate.open = true;
  doubled.invalidate();
  settle();
  EXPECT_EQ(*doubled.current(), 2);
  doubled.clear();
  EXPECT_EQ(doubled.latest(), nullptr);
}

TEST_F(DerivedResult, ThrowsAFailureOnceAndTriesAgainOnlyWithOtherInputs) {
  Doubled doubled(results, declaration());
  number = -1;
  EXPECT_THROW(settle(), std::runtime_error);
  settle();
  EXPECT_EQ(gate.runs, 1);
  EXPECT_TRUE(doubled.settled());
  EXPECT_EQ(doubled.current(), nullptr);
  number = 3;
  settle();
  EXPECT_EQ(*doubled.current(), 6);
}

TEST_F(DerivedResult, ThatIsCostlyStartsOnlyInView) {
  Doubled::Declaration declared = declaration();
  declared.only_in_view = true;
  Doubled doubled(results, declared);
  settle(false);
  EXPECT_EQ(gate.runs, 0);
  results.update(true);
  settle(false);
  EXPECT_EQ(*doubled.current(), 2);
}

TEST_F(DerivedResult, MayBeTheInputOfALaterOne) {
  Doubled doubled(results, declaration());
  Doubled::Declaration declared = declaration();
  declared.inputs = [&]() -> std::optional<Inputs> {
    if (doubled.current() == nullptr) return std::nullopt;
    return Inputs{*doubled.current(), {&gate}};
  };
  Doubled again(results, declared);
  settle();
  number = 5;
  settle();
  EXPECT_EQ(*again.current(), 20);
}

TEST(SnapshotCache, GivesOneUnchangingCopyForEachChange) {
  std::vector value{1};
  SnapshotCache<std::vector<int>> cache;
  const Snapshot<std::vector<int>> first = cache.of(value);
  EXPECT_EQ(cache.of(value), first);
  value.push_back(2);
  cache.invalidate();
  EXPECT_EQ(*cache.of(value), (std::vector{1, 2}));
  EXPECT_EQ(*first, std::vector{1});
}

}  // namespace

}  // namespace tickscope::ui
