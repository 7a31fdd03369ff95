// Corrections in whole matches: the planted ones, the real ones, and seeded ones at other rates and units.
#include "engine/analysis/prediction/corrections.h"

#include <gtest/gtest.h>

#include "engine/analysis/prediction/input_table.h"
#include "engine/store/match/match_file.h"
#include "tests/support/joined.h"
#include "tests/support/match_cases.h"
#include "tests/support/prediction_match.h"

namespace tickscope::test {
namespace {

CorrectionReport corrections_in(const Match& match) {
  Progress progress;
  return find_corrections(match, {}, progress);
}

PlantedInputs inputs_with(const CorrectionReport& report, std::optional<CorrectionCause> cause) {
  PlantedInputs inputs;
  for (const Misprediction& each : report.mispredictions) {
    EXPECT_EQ(each.cause(), cause) << each.explanation;
    inputs.emplace(each.peer, each.seq);
  }
  return inputs;
}

/// The window's table must mark the very record that the row is about.
void expect_tables(const Match& match, const CorrectionReport& report) {
  for (const Misprediction& each : report.mispredictions) {
    const auto table = prediction::InputTable::of(match, each, {});
    ASSERT_FALSE(table.lines.empty()) << each.explanation;
    const auto& record = table.lines[table.first_difference].of(each.move);
    ASSERT_TRUE(record) << each.explanation;
    EXPECT_EQ(*prediction::find_value(record->state, each.difference.field), each.difference.client)
        << each.explanation;
    EXPECT_FALSE(table.server_path.empty());
  }
}

std::optional<std::filesystem::path> real_prediction_match(const std::string& name) {
  const std::vector<std::filesystem::path> all = real_matches();
  const auto found = std::ranges::find(all, name, [](const auto& path) { return path.filename().string(); });
  return found != all.end() ? std::optional(*found) : std::nullopt;
}

TEST(Corrections, EveryPlantedMatchGivesItsTruth) {
  int matches = 0;
  for (const std::filesystem::path& path : planted_matches()) {
    if (!path.filename().string().starts_with("prediction-")) continue;
    SCOPED_TRACE(path);
    ++matches;
    const JsonDocument truth = truth_of(path);
    PlantedInputs planted;
    for (const JsonValue event : truth.root().get("events").items())
      planted.emplace(event.get("peer").text(), event.get("seq").integer(0, INT64_MAX));
    const JsonValue cause = truth.root().get("cause");
    const Joined match(path);
    const CorrectionReport report = corrections_in(match);
    EXPECT_EQ(inputs_with(report, cause.is_null() ? std::nullopt : from_name<CorrectionCause>(cause.text())),
              planted);
    EXPECT_EQ(report.unchecked, std::vector<std::string>());
    expect_tables(match, report);
  }
  EXPECT_EQ(matches, 14);
}

TEST(Corrections, NengisRespawnsAreOverridesAndItsWallsAreReplays) {
  const auto path = real_prediction_match("nengi-a");
  if (!path) GTEST_SKIP() << "the real matches are not here";
  const Joined match(*path);
  const CorrectionReport report = corrections_in(match);
  std::map<std::pair<std::string, std::int64_t>, std::string> causes;
  for (const Misprediction& each : report.mispredictions)
    causes[{each.peer, each.seq}] = name_of(each.cause());
  const std::map<std::string, std::string> expected{
      {"respawn", "override"}, {"replay_without_obstacles", "replay"}, {"axis_not_reset", "not_restored"}};
  const JsonDocument truth = truth_of(*path);
  for (const JsonValue error : truth.root().get("prediction_errors").items()) {
    if (error.get("parted_seq").is_null()) continue;
    const std::pair input(error.get("peer").text(), error.get("parted_seq").integer(0, INT64_MAX));
    EXPECT_EQ(causes[input], expected.at(error.get("reason").text())) << input.first << " " << input.second;
  }
  for (const Misprediction& each : report.mispredictions)
    EXPECT_LT(each.cause(), CorrectionCause::contact) << each.explanation;
  expect_tables(match, report);
}

TEST(Corrections, ARoundThatStartsWithAnAcknowledgementOfZeroIsNoFault) {
  const auto path = real_prediction_match("tosios-a");
  if (!path) GTEST_SKIP() << "the real matches are not here";
  const Joined match(*path);
  const CorrectionReport report = corrections_in(match);
  // Of the six players' moves to a spawn point, only one came while a client had inputs under way.
  EXPECT_EQ(inputs_with(report, CorrectionCause::override), (PlantedInputs{{"bob", 1798222353022}}));
  expect_tables(match, report);
}

class SeededCorrections : public testing::TestWithParam<int> {};

TEST_P(SeededCorrections, GiveJustWhatWasPlanted) {
  const auto cause = static_cast<CorrectionCause>(GetParam());
  const std::optional<CorrectionCause> fault =
      cause != CorrectionCause::unexplained ? std::optional(cause) : std::nullopt;
  const char* more = std::getenv("CORRECTION_SEEDS");
  for (int seed = 1; seed <= (more != nullptr ? std::stoi(more) : 8); ++seed) {
    SCOPED_TRACE(seed);
    const Scratch folder;
    const PlantedInputs planted =
        PredictionMatch({fault, static_cast<std::uint64_t>(1000 * GetParam() + seed), 5, 1 + seed % 2,
                         seed % 4 == 0 ? 256 : 0})
            .write(folder.path());
    const Joined match(folder.path());
    const CorrectionReport report = corrections_in(match);
    EXPECT_EQ(planted.empty(), !fault);
    EXPECT_EQ(inputs_with(report, fault), planted);
    EXPECT_EQ(report.unchecked, std::vector<std::string>());
    expect_tables(match, report);
  }
}

INSTANTIATE_TEST_SUITE_P(EachCause, SeededCorrections,
                         testing::Range(0, raw(CorrectionCause::unexplained) + 1), [](const auto& each) {
                           const auto cause = static_cast<CorrectionCause>(each.param);
                           return cause != CorrectionCause::unexplained ? name_of(cause) : "clean";
                         });

TEST(Corrections, AMatchLongerThanWhatIsKeptOfItLosesNone) {
  for (const CorrectionCause fault :
       {CorrectionCause::wrong_ack, CorrectionCause::input_lost, CorrectionCause::rules}) {
    const Scratch folder;
    const PlantedInputs planted = PredictionMatch({fault, 3, 45, 1, 256}).write(folder.path());
    EXPECT_EQ(inputs_with(corrections_in(Joined(folder.path())), fault), planted);
  }
}

TEST(Corrections, AClipHasThoseOfItsTicksAndNoOthers) {
  for (const CorrectionCause fault :
       {CorrectionCause::not_restored, CorrectionCause::input_lost, CorrectionCause::override}) {
    const Scratch folder;
    const PlantedInputs planted = PredictionMatch({fault, 5}).write(folder / "logs");
    const Joined match(folder / "logs");
    MatchCopy clips;
    for (const MatchPeer& peer : match.peers)
      clips.push_back({.clip = TickRange{peer.tick_at(1500), peer.tick_at(4500)}});
    Progress progress;
    save_match(match, folder / "clip.tickrec", clips, progress);
    const PlantedInputs found = inputs_with(corrections_in(Joined(folder / "clip.tickrec")), fault);
    EXPECT_EQ(found.size(), 4U);
    EXPECT_TRUE(std::ranges::includes(planted, found));
  }
}

}  // namespace
}  // namespace tickscope::test
