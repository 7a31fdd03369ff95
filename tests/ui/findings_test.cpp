#include "engine/analysis/glitches/findings.h"

#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

using Findings = SessionFixture;
using Indexes = std::vector<std::size_t>;

TEST(FindingList, FindsThoseUnderWayHoweverLongAgoTheyStarted) {
  const FindingList list({{.id = 1, .ticks = {Tick{0}, Tick{90}}},
                          {.id = 2, .ticks = {Tick{10}, Tick{20}}},
                          {.id = 3, .ticks = {Tick{50}, Tick{50}}}});
  EXPECT_EQ(list.under_way({Tick{50}, Tick{60}}, 9), (Indexes{2, 0}));
  EXPECT_EQ(list.under_way({Tick{15}, Tick{15}}, 1), Indexes{1});
  EXPECT_TRUE(list.under_way({Tick{91}, Tick{99}}, 9).empty());
}

TEST(FindingList, PutsThemInOrderOfTheirFirstTicks) {
  const FindingList list({{.id = 1, .ticks = {Tick{10}, Tick{20}}},
                          {.id = 2, .ticks = {Tick{10}, Tick{15}}},
                          {.id = 3, .ticks = {Tick{0}, Tick{90}}}});
  EXPECT_EQ((Indexes{list[0].id, list[1].id, list[2].id}), (Indexes{3, 1, 2}));
  EXPECT_EQ(list.first_from(Tick{5}), 1U);
}

TEST_F(Findings, AGlitchIsReachedAtTheStartAndByStepping) {
  session.run_scene(*bundled_scene("glitch-tunnelling"), "", Tick{120},
                    {.finding = WantedFinding::first_glitch(GlitchKind::tunnelling)});
  settle();
  Selection& selection = workspace().selection;
  ASSERT_NE(selection.finding_of(glitch_kind), nullptr);
  const Finding glitch = *selection.finding();
  EXPECT_EQ(workspace().playhead.tick(), start_of(glitch));
  EXPECT_EQ(selection.body(), glitch.bodies.at(0));

  selection.select_body(std::nullopt);
  workspace().playback.seek(Tick{0});
  go_to_event(1);
  ASSERT_NE(selection.finding(), nullptr);
  EXPECT_EQ(selection.finding()->id, glitch.id);
}

TEST_F(Findings, SteppingThroughAFilterVisitsJustThoseThatPassIt) {
  watch("fault-half-rtt", 900);
  const FindingFilter faults{.least = Severity::fault};
  const FindingsRef shots = current().shots.findings();
  Indexes visited;
  while (go_to_next_finding(current().shots, faults, workspace().playhead.tick(), workspace().selection, 1))
    visited.push_back(shots->index_of(workspace().selection.finding()->id).value());
  ASSERT_FALSE(visited.empty());
  EXPECT_EQ(visited, shots->passing(faults));
}

TEST_F(Findings, AShotThatIsNotThereIsSaidToBeMissing) {
  session.open(test::data_path("shots/round-trip.jsonl"), {.finding = WantedFinding::shot(ShotId{999})});
  settle();
  EXPECT_EQ(last_message(), "There is no shot 999 in this recording.");
}

}  // namespace

}  // namespace tickscope::ui
