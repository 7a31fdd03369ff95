// The demos of prediction and of stutter, each judged by the analysis that it is there to teach.
#include <gtest/gtest.h>

#include "engine/analysis/picture/picture_fault.h"
#include "engine/analysis/prediction/corrections.h"
#include "engine/analysis/prediction/input_table.h"
#include "tests/games/arena_logs.h"

namespace tickscope {
namespace {

using Counts = std::map<std::string, int>;

BundledScene demo_named(const std::string& name) {
  const std::vector<BundledScene> all = bundled_scenes();
  return *std::ranges::find(all, name, &BundledScene::name);
}

std::vector<std::string> faulty_demos(Complaint complaint) {
  std::vector<std::string> names;
  for (const BundledScene& each : bundled_scenes()) {
    if (each.complaint == complaint && !each.cause.empty()) names.push_back(each.name);
  }
  return names;
}

/// As long as the start screen plays it.
ArenaLogs logs_of_demo(const std::string& name, std::uint64_t seed) {
  Scene scene = *bundled_scene(name);
  scene.seed = seed;
  return {scene, static_cast<int>(demo_named(name).seconds * scene.tick_hz), Encoding::tickrec, {}, true};
}

Counts correction_causes(ArenaLogs& logs) {
  Counts counts;
  for (const Misprediction& each : find_corrections(logs.joined, {}, logs.progress).mispredictions)
    ++counts[name_of(each.cause())];
  return counts;
}

std::vector<PictureFault> faults_on_every_screen(ArenaLogs& logs) {
  std::vector<PictureFault> all;
  for (const MatchPeer* client : clients_of(logs.joined))
    std::ranges::move(find_picture_faults(logs.joined, *client, {}, logs.progress).faults,
                      std::back_inserter(all));
  return all;
}

void expect_commonest(Counts counts, const std::string& wanted) {
  EXPECT_GE(counts[wanted], 6) << testing::PrintToString(counts);
  for (const auto& [other, count] : counts)
    EXPECT_TRUE(other == wanted || count < counts[wanted]) << testing::PrintToString(counts);
}

std::string demo_test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

class PredictionDemos : public testing::TestWithParam<std::string> {};
class StutterDemos : public testing::TestWithParam<std::string> {};

TEST_P(PredictionDemos, HaveTheirCauseAsTheCommonest) {
  for (const std::uint64_t seed : {1, 2}) {
    ArenaLogs logs = logs_of_demo(GetParam(), seed);
    expect_commonest(correction_causes(logs), demo_named(GetParam()).cause);
  }
}

TEST(ReplayDemo, TheReplayThatIsDrawnIsTheOneThatMadeTheSnap) {
  ArenaLogs logs = logs_of_demo("fault-replay-walls", 1);
  int made_later = 0;
  for (const Misprediction& each : find_corrections(logs.joined, {}, logs.progress).mispredictions) {
    if (each.cause() != CorrectionCause::replay || !each.snap) continue;
    const auto table = prediction::InputTable::of(logs.joined, each, {});
    if (table.lines[table.first_difference].replay->tick == each.client_tick) continue;
    ++made_later;
    EXPECT_EQ(table.replayed_path.back(), each.snap->to) << each.explanation;
  }
  EXPECT_GT(made_later, 0);
}

TEST_P(StutterDemos, HaveTheirKindAsTheCommonestAndForTheirReason) {
  const std::map<std::string, PictureReason> reasons{{"fault-stall-loss", PictureReason::lost},
                                                     {"fault-short-buffer", PictureReason::short_buffer},
                                                     {"fault-smear", PictureReason::respawn},
                                                     {"fault-dither", PictureReason::out_of_order}};
  for (const std::uint64_t seed : {1, 2}) {
    ArenaLogs logs = logs_of_demo(GetParam(), seed);
    Counts by_kind;
    Counts by_reason;
    for (const PictureFault& fault : faults_on_every_screen(logs)) {
      ++by_kind[name_of(fault.kind)];
      ++by_reason[name_of(fault.reason)];
    }
    expect_commonest(by_kind, demo_named(GetParam()).cause);
    expect_commonest(by_reason, name_of(reasons.at(GetParam())));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, PredictionDemos, testing::ValuesIn(faulty_demos(Complaint::pulled_back)),
                         demo_test_name);
INSTANTIATE_TEST_SUITE_P(Each, StutterDemos, testing::ValuesIn(faulty_demos(Complaint::stutter)),
                         demo_test_name);

TEST(CleanPredictionDemo, HasOnlyContactsAndOverridesAndNoStutter) {
  for (const std::uint64_t seed : {1, 2}) {
    ArenaLogs logs = logs_of_demo("arena-prediction", seed);
    const Counts counts = correction_causes(logs);
    EXPECT_TRUE(counts.size() == 2 && counts.contains("contact") && counts.contains("override"))
        << testing::PrintToString(counts);
    for (const PictureFault& fault : faults_on_every_screen(logs)) ADD_FAILURE() << fault.message;
  }
}

}  // namespace
}  // namespace tickscope
