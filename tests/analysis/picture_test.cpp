#include <regex>

#include "engine/analysis/picture/excerpt.h"
#include "engine/report/picture_section.h"
#include "tests/analysis/pictures.h"
#include "tests/support/match_cases.h"

namespace tickscope::test {
namespace {

const StutterPlan burst_of_loss{.jitter_ms = 0, .outage = StutterPlan::Outage::lost};

TEST(Picture, ABurstOfLossIsOneStallOnAllItsBodiesWithTheFigures) {
  StutterPlan plan = burst_of_loss;
  plan.motions.assign(5, StutterPlan::Motion::circle);
  plan.predicts = true;
  const PictureReport report = picture_report(stutter_match(plan));
  ASSERT_EQ(kinds_and_reasons(report), "stall lost");
  const PictureFault& stall = report.faults[0];
  EXPECT_EQ(stall.bodies.size(), 5);
  EXPECT_NEAR(static_cast<double>(raw(stall.server_ticks.first)), 61.5, 1);
  for (const char* part : {"On client0's screen", "and 4 other bodies stood still", "8 snapshots were lost",
                           "none came for 450 ms", "A buffer of 450 ms", "the client's is about 100 ms"})
    EXPECT_TRUE(has(stall.message, part));
}

TEST(Picture, AStallThatTheLogsCannotExplainSaysWhatToLog) {
  for (const auto& [sends, receives, advice] : {std::tuple{false, false, "Log a `send` and a `receive`"},
                                                {true, false, "Log a `receive`"},
                                                {false, true, "log each `send` on the server"}}) {
    StutterPlan plan = burst_of_loss;
    plan.logs_sends = sends;
    plan.logs_receives = receives;
    const PictureReport report = picture_report(stutter_match(plan));
    ASSERT_EQ(kinds_and_reasons(report), "stall unexplained") << advice;
    EXPECT_TRUE(has(report.faults[0].message, advice));
  }
}

TEST(Picture, AnOutageOfManySecondsIsStillOneStall) {
  StutterPlan plan = burst_of_loss;
  plan.seconds = 25;
  for (const double outage_ms : {3000, 15'000}) {
    plan.outage_ms = outage_ms;
    const PictureReport report = picture_report(stutter_match(plan));
    ASSERT_EQ(kinds_and_reasons(report), "stall lost") << outage_ms;
    EXPECT_EQ(report.faults[0].wait->lost, outage_ms / 50);
  }
}

TEST(Picture, AClientThatEasesOrExtrapolatesStallsInALongOutage) {
  for (const auto style : {StutterPlan::Style::ease, StutterPlan::Style::extrapolate}) {
    StutterPlan plan = burst_of_loss;
    plan.style = style;
    plan.outage_ms = 700;
    EXPECT_EQ(kinds_and_reasons(picture_report(stutter_match(plan))), "stall lost");
  }
}

TEST(Picture, AnOutageInASteadyStutterHasARowOfItsOwn) {
  StutterPlan plan = burst_of_loss;
  plan.style = StutterPlan::Style::newest;
  const PictureReport report = picture_report(stutter_match(plan));
  ASSERT_EQ(kinds_and_reasons(report), "stall short_buffer, stall lost");
  EXPECT_TRUE(has(report.faults[0].message, "no interpolation"));
}

TEST(Picture, ALossyLinkGivesABoundedListThatCountsEveryStall) {
  const PictureReport report = picture_report(stutter_match({.seconds = 240, .loss = 0.25, .buffer_ms = 70}));
  int count = 0;
  for (const PictureFault& fault : report.faults) {
    EXPECT_EQ(fault.reason, PictureReason::lost) << fault.message;
    count += fault.count;
  }
  EXPECT_LE(report.faults.size(), 40);
  EXPECT_GT(count, 300);
}

TEST(Picture, ABodyThatIsLeftOutIsNamedAsNotChecked) {
  const PictureReport report = picture_report(stutter_match({.leaves_out = true}));
  EXPECT_EQ(kinds_and_reasons(report), "");
  ASSERT_EQ(report.unchecked.size(), 1);
  EXPECT_TRUE(has(report.unchecked[0], "runner 1"));
}

TEST(Picture, TheWaitForTheBufferToFillIsNoStall) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const StutterPlan plan{.seed = seed, .jitter_ms = 150, .buffer_ms = 260, .draws_early = seed % 2 == 0};
    const PictureReport report = picture_report(stutter_match(plan));
    EXPECT_EQ(messages_of(report), "") << seed;
  }
  const PictureReport slow =
      picture_report(stutter_match({.ticks_per_snapshot = 4, .buffer_ms = 100, .draws_early = true}));
  ASSERT_EQ(kinds_and_reasons(slow), "stall short_buffer");
  EXPECT_NEAR(slow.faults[0].buffer_ms.value_or(0), 100, 15);
}

TEST(Picture, ASlowBodyAtWholePixelsIsNoStallThoughThePlayersOwnIsNotRounded) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const StutterPlan plan{.seed = seed,
                           .units_per_meter = 8,
                           .grain = 1,
                           .motions = {4, StutterPlan::Motion::sway},
                           .predicts = true};
    EXPECT_EQ(messages_of(picture_report(stutter_match(plan))), "") << seed;
  }
}

/// What is not checked once this much of the client's log has been replaced.
std::string unchecked_with(const char* pattern, const char* replacement) {
  const Scratch folder;
  StutterMatch({}).write(folder.path());
  folder.put("client0.jsonl",
             std::regex_replace(read_all(folder / "client0.jsonl"), std::regex(pattern), replacement));
  return fmt::format("{}", fmt::join(picture_report(Joined(folder.path())).unchecked, "\n"));
}

TEST(Picture, ABodyWithAnotherIdAndFramesWithoutTimesAreNamedAsNotChecked) {
  EXPECT_EQ(unchecked_with("nothing", ""), "");
  EXPECT_TRUE(has(unchecked_with(R"((\[|"id":)101,)", R"($1"101",)"),
                  R"(no body with the id of runner 1 (id "101"))"));
  EXPECT_TRUE(has(unchecked_with(R"((\[|"id":)101,)", "$01555,"), "runner 1 (id 555)"));
  EXPECT_TRUE(has(unchecked_with(R"("time_ms":[0-9.]+,"bodies")", R"("bodies")"), "give each a `time_ms`"));
}

TEST(Picture, EachThresholdSilencesItsKind) {
  const std::vector<std::pair<StutterPlan, const char*>> cases{
      {burst_of_loss, "stall_seconds=1"},
      {burst_of_loss, "stall_distance=10"},
      {{.outage = StutterPlan::Outage::hitch}, "hitch_seconds=1"},
      {{.jump = StutterPlan::Jump::teleport, .blends_jumps = true}, "smear_distance=20"},
      {{.predicts = true, .pull_back = 0.5}, "dither_distance=1"}};
  for (const auto& [plan, assignment] : cases) {
    const Joined match = stutter_match(plan);
    GlitchThresholds thresholds;
    thresholds.set(assignment);
    EXPECT_EQ(picture_report(match).faults.size(), 1) << assignment;
    EXPECT_EQ(picture_report(match, thresholds).faults.size(), 0) << assignment;
  }
}

TEST(Picture, AnExcerptHasBothPathsAndWhatBecameOfEachSnapshot) {
  const Joined match = stutter_match(burst_of_loss);
  const PictureFault stall = picture_report(match).faults.at(0);
  const PictureExcerpt excerpt = excerpt_of(match, stall, match.peers[1].match_ms(stall.ticks.first));
  EXPECT_EQ(std::ranges::count(excerpt.snapshots, Delivery::lost, &Journey::delivery), 8);
  EXPECT_GT(std::ranges::count(excerpt.drawn, widen(stall.point), &PictureExcerpt::Point::at), 15);
  EXPECT_EQ(std::ranges::count(excerpt.truth, widen(stall.point), &PictureExcerpt::Point::at), 1);
}

/// In the planted matches with two clients, each draws the other only when a snapshot comes.
TEST(Picture, ThePlantedMatchesStallOnlyWhereTheyHaveNoInterpolation) {
  for (const std::filesystem::path& folder : planted_matches()) {
    const Joined match(folder);
    for (const MatchPeer* client : clients_of(match)) {
      Progress progress;
      const PictureReport report = find_picture_faults(match, *client, {}, progress);
      EXPECT_EQ(report.faults.empty(), match.peers.size() == 2) << folder << messages_of(report);
      for (const PictureFault& fault : report.faults) {
        EXPECT_EQ(fault.kind, PictureKind::stall) << folder;
        EXPECT_NE(fault.label, client->name) << folder;
      }
      EXPECT_EQ(find_glitches(client->recording, {}, progress).glitches.size(), 0) << folder;
    }
  }
}

TEST(Picture, RealGamesSmearTheirRespawnsAndDoNotStall) {
  if (real_matches().empty()) GTEST_SKIP() << "the real matches are not here";
  for (const std::filesystem::path& folder : real_matches()) {
    const Joined match(folder);
    for (const MatchPeer* client : clients_of(match)) {
      Progress progress;
      const std::string found = kinds_and_reasons(find_picture_faults(match, *client, {}, progress));
      EXPECT_TRUE(has(found, "smear teleport")) << folder;
      EXPECT_FALSE(has(found, "stall")) << folder;
    }
  }
}

/// A ball that goes through a thin wall between ticks 40 and 41. `record` is written in tick 41.
std::string through_a_wall(const char* role, bool steps, const std::string& record) {
  std::string log = fmt::format(
      R"({{"type":"header","format":"tickscope","version":2,"tick_hz":60,"peer":{{"name":"a","role":"{}"}}}}
{{"type":"spawn","tick":0,"id":1,"kind":"static","shapes":[{{"box":[0.1,9]}}]}}
{{"type":"spawn","tick":0,"id":2,"kind":"dynamic","shapes":[{{"circle":0.2}}]}}
)",
      role);
  for (int tick = 0; tick < 60; ++tick) {
    if (steps)
      log += fmt::format(R"({{"type":"step","tick":{0},"id":2,"seq":{0},"state":{{}}}})", tick) + "\n";
    if (tick == 41 && !record.empty())
      log += fmt::format(R"({{"type":"{}","tick":41,"id":2,"seq":30,"state":{{"x":1}}}})", record) + "\n";
    log +=
        fmt::format(R"({{"type":"frame","tick":{},"bodies":[[2,{},0]]}})", tick, tick <= 40 ? -1 : 1) + "\n";
  }
  return log;
}

TEST(Picture, ThePhysicsKindsAreOnlyForMovesThatTheLogsOwnerSimulated) {
  const auto tunnels = [](const char* role, bool steps, const std::string& record) {
    const Scratch folder;
    const Joined match(folder.put("a.jsonl", through_a_wall(role, steps, record)));
    Progress progress;
    return !find_glitches(match.main().recording, {}, progress).glitches.empty();
  };
  EXPECT_TRUE(tunnels("server", false, ""));
  EXPECT_TRUE(tunnels("peer", false, ""));
  EXPECT_TRUE(tunnels("client", true, ""));
  EXPECT_FALSE(tunnels("server", false, "override"));
  EXPECT_FALSE(tunnels("client", true, "correct"));
  EXPECT_FALSE(tunnels("client", false, ""));
}

TEST(PictureSection, ListsEachClientsFaultsWithItsTextEscaped) {
  StutterPlan plan = burst_of_loss;
  plan.clients = 2;
  plan.kind = "<b>";
  const Joined match = stutter_match(plan);
  Progress progress;
  const std::string all = picture_section(match, std::nullopt, progress);
  for (const char* part :
       {"<h2>What the players saw</h2>", "client0", "client1", ">Stall</span>", "&lt;b&gt;"})
    EXPECT_TRUE(has(all, part));
  EXPECT_FALSE(has(all, "<b>"));
  EXPECT_FALSE(has(picture_section(match, "client1", progress), "client0"));
  EXPECT_TRUE(has(picture_section(match, "server", progress), "client0"));
  EXPECT_TRUE(has(picture_section(stutter_match({}), std::nullopt, progress), "No stall, smear or dither"));
  EXPECT_EQ(picture_section(Match::of(match.main().recording), std::nullopt, progress), "");
}

}  // namespace
}  // namespace tickscope::test
