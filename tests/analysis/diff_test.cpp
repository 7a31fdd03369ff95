#include "engine/analysis/diff/diff.h"

#include <fmt/core.h>

#include "tests/support/runs.h"

namespace tickscope::test {
namespace {

/// Two bodies from tick `first` on, and then these records.
Recording capture(const std::string& records, int first = 0) {
  return opened(fmt::format(R"({{"type":"header","format":"tickscope","version":1,"tick_hz":60}}
{{"type":"spawn","tick":{0},"id":1,"name":"red","shapes":[{{"circle":1}}]}}
{{"type":"spawn","tick":{0},"id":2,"name":"blue"}}
{1})",
                            first, records));
}

std::string frame(std::int64_t tick, const std::string& rows) {
  return fmt::format(R"({{"type":"frame","tick":{},"bodies":[{}]}})", tick, rows) + "\n";
}

Comparison compared(const Recording& a, const Recording& b, double tolerance = 0) {
  Progress progress;
  return compare(a, b, tolerance, progress);
}

/// "tick body field a b", or "same".
std::string summary(const Recording& a, const Recording& b, double tolerance = 0) {
  const auto found = compared(a, b, tolerance).difference;
  if (!found) return "same";
  return fmt::format("{} {} {} {} {}", found->tick, found->body ? std::to_string(raw(*found->body)) : "-",
                     found->field, found->a, found->b);
}

TEST(Diff, FindsNothingBetweenTheTwoEncodingsOfOneRun) {
  const Comparison result = compared(opened(record(small_scene(), small_inputs(), 60)),
                                     opened(record(small_scene(), small_inputs(), 60, {Encoding::jsonl})));
  EXPECT_TRUE(result.same());
  EXPECT_EQ(result.message, "The bodies agree from tick 0 to 60.");
}

TEST(Diff, NamesTheFirstTickBodyAndFieldWithBothValues) {
  const Recording a = capture(frame(9, "[2,1,2,3,4,5,6]"));
  EXPECT_EQ(summary(a, capture(frame(9, "[2,1,2.5,0,4,5,6]"))), "9 2 position [1,2] [1,2.5]");
  EXPECT_EQ(summary(a, capture(frame(9, "[2,1,2,null,4,5,6]"))), "9 2 angle 3 null");
  EXPECT_EQ(summary(a, capture(frame(9, "[2,1,2,3,0,5,6]"))), "9 2 velocity [4,5] [0,5]");
  EXPECT_EQ(summary(a, capture(frame(9, "[2,1,2,3,4,5,7]"))), "9 2 spin 6 7");
  EXPECT_EQ(summary(a, capture(frame(4, "[1,1,0,0]") + frame(9, ""))), "4 1 position [0,0] [1,0]");
  const Recording without_red = capture(R"({"type":"despawn","tick":3,"id":1})");
  EXPECT_EQ(summary(a, without_red), "3 1 exists true false");
  EXPECT_EQ(compared(without_red, a).message,
            "At tick 3 the existence of red (body 1) is false in A and true in B.");
}

TEST(Diff, PassesWhatIsWithinTheToleranceOrKnownToOnlyOneSide) {
  const Recording a = capture(frame(9, "[2,1,2,null,4,5,6]"));
  EXPECT_EQ(summary(a, capture(frame(9, "[2,1,2,null]"))), "same");
  EXPECT_EQ(summary(a, capture(frame(9, "[2,1.25,2,null]")), 0.25), "same");
  EXPECT_EQ(summary(a, capture(frame(9, "[2,1.25,2,null]")), 0.2), "9 2 position [1,2] [1.25,2]");
}

TEST(Diff, ComparesTheCommonTicksBeforeTheRanges) {
  const Recording a = capture(frame(9'000'000'000, ""));
  EXPECT_EQ(summary(a, capture(frame(20, ""))), "21 - ticks 9000000000 20");
  EXPECT_EQ(summary(a, capture(frame(20, ""), 10)), "0 - first_tick 0 10");
  EXPECT_EQ(summary(a, capture(frame(20, "[1,0,0,1]"), 10)), "20 1 angle 0 1");
  EXPECT_EQ(compared(capture(""), capture("", 10)).message,
            "There is no tick to compare, but A runs from 0 to 0 and B from 10 to 10.");
}

TEST(Diff, ReportsShapesAndDamageWhenTheMotionAgrees) {
  EXPECT_EQ(summary(capture(frame(5, "")),
                    capture(R"({"type":"reshape","tick":5,"id":1,"shapes":[{"circle":2}]})")),
            "5 1 shapes[0].circle 1 2");
  const std::string whole = record(small_scene(), {}, 100);
  EXPECT_EQ(summary(opened(whole), opened(damaged(whole, tickrec::BlockType::states, 1))),
            "32 - lost false true");
  const Recording broken = opened(damaged(whole, tickrec::BlockType::states, 1));
  Progress progress;
  EXPECT_TRUE(compare(broken, broken, 0, progress)
                  .message.ends_with("Both have lost tick 32, and lost ticks were not compared."));
}

TEST(Diff, TellsWhenTheInputsOrTheScenesDifferedFirst) {
  const Recording a = opened(record(small_scene(), small_inputs(), 60));
  InputLog inputs = small_inputs();
  inputs.add(Tick{40}, push(3, {0, 5}));
  const Comparison by_input = compared(a, opened(record(small_scene(), inputs, 60)));
  EXPECT_EQ(by_input.difference.value().tick, Tick{41});
  EXPECT_EQ(by_input.difference->body, BodyId{3});
  EXPECT_EQ(by_input.input_difference, Tick{40});
  EXPECT_TRUE(by_input.message.ends_with("The inputs differ first, at tick 40."));

  Scene scene = small_scene();
  scene.bodies[1].shapes[0].density = 2;
  const Comparison by_scene = compared(a, opened(record(scene, small_inputs(), 60)));
  EXPECT_EQ(by_scene.difference.value().tick, Tick{6});
  EXPECT_EQ(by_scene.scene_difference, "bodies[1].shapes[0].density is left out in A and 2 in B");
  EXPECT_FALSE(by_scene.input_difference);
}

TEST(PositionError, KeepsSpikesAndHoldsAnErrorOverTicksThatAreLeftOut) {
  const Recording b = capture(frame(13, "[1,3,4,0]") + frame(14, "[1,0,0,0]") + frame(50, "[2,0,1,0]") +
                              frame(80, "[2,0,0,0]") + frame(200, ""));
  Progress progress;
  const std::vector<ErrorSample> samples = position_error(capture(frame(99, "")), b, 10, progress);
  std::vector<double> errors(samples.size());
  std::ranges::transform(samples, errors.begin(), &ErrorSample::error);
  ASSERT_EQ(errors, (std::vector<double>{0, 5, 0, 0, 0, 1, 1, 1, 0, 0}));
  EXPECT_EQ(samples[1].body, BodyId{1});
  EXPECT_EQ(samples[6].body, BodyId{2});
  EXPECT_EQ(samples[9].ticks, (TickRange{Tick{90}, Tick{99}}));
}

}  // namespace
}  // namespace tickscope::test
