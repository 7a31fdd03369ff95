#include "engine/analysis/shots/findings.h"
#include "engine/store/match/open_match.h"
#include "tests/support/duel.h"
#include "tests/ui/session_fixture.h"
#include "ui/model/findings/overview.h"

namespace tickscope::ui {
namespace {

class MatchSession : public SessionFixture {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder); }
  void open_duel() {
    test::duel::write_logs(scratch);
    open(folder);
    session.update(0);
  }
  BodyId bat() const { return BodyId{current().recording().ids().find(Key::of("bat")).value()}; }
  static Match match_at(const std::filesystem::path& path) {
    Warnings warnings;
    Progress progress;
    return open_match(path, warnings, progress);
  }

  const std::filesystem::path folder = scratch / "duel";
};

TEST_F(MatchSession, OpensOnItsWorstFinding) {
  open_duel();
  EXPECT_EQ(current().name, "duel/");
  EXPECT_EQ(current().match->summary(), "3 peers, clocks within 11 ms");
  const std::vector<FindingGroup> groups = groups_of(current().finding_sources);
  ASSERT_EQ(groups.size(), 1);
  EXPECT_EQ(groups[0].cause, "rewind_time");
  ASSERT_NE(selected_shot(), nullptr);
  EXPECT_EQ(selected_shot()->focus().verdict.peer, "red");
  EXPECT_EQ(workspace().playhead.tick(), Tick{102});
}

TEST_F(MatchSession, SeveralFilesOpenTogetherAndTheRestOfTheFolderIsLeftOut) {
  test::duel::write_logs(scratch);
  session.open_together({folder / "red.jsonl", folder / "server.jsonl"});
  settle();
  ASSERT_EQ(current().match->peers.size(), 2);
  EXPECT_EQ(current().match->main().name, "server");
  EXPECT_TRUE(said(R"(messages name "blue")"));
}

TEST_F(MatchSession, AFolderThatIsRefusedLeavesWhatWasOpen) {
  open_duel();
  scratch.put("duel/copy.jsonl", test::duel::client_log("red"));
  open(folder);
  EXPECT_TRUE(said(R"(both have the peer name "red")"));
  EXPECT_EQ(current().match->peers.size(), 3);
}

TEST_F(MatchSession, ScreensShowWhatEachClientDrewAndHowFarBehindThatIs) {
  open_duel();
  Screens& screens = workspace().screens;
  workspace().selection.select_body(bat());
  workspace().playback.seek(Tick{150});
  screens.choose("red");
  session.update(0);
  ASSERT_EQ(screens.shown().size(), 1);
  EXPECT_EQ(screens.shown()[0].title, "red's screen, tick 300");
  EXPECT_FLOAT_EQ(screens.shown()[0].frame->state_of(bat())->pose.position.y, 5);
  for (const char* client : {"red", "blue"}) {
    ASSERT_NE(screens.lag_on(client), nullptr);
    EXPECT_EQ(lag_text(*screens.lag_on(client), workspace().header()), "75 cm and 150 ms behind");
  }

  // The client has a frame half way between two of the server's.
  workspace().playback.seek(TickPlace{Tick{150}, 0.6});
  screens.all = true;
  session.update(0);
  ASSERT_EQ(screens.shown().size(), 2);
  EXPECT_EQ(screens.shown()[1].tick, Tick{301});
  screens.mode = Screens::Mode::hidden;
  session.update(0);
  EXPECT_TRUE(screens.shown().empty());
}

TEST_F(MatchSession, PlotsALinksRoundTripLossAndBytes) {
  open_duel();
  for (const LinkFigure figure : {LinkFigure::round_trip, LinkFigure::loss, LinkFigure::bytes})
    workspace().pins.toggle(LinkPin{"red", figure});
  session.update(0);
  const std::vector<LinkPlot>& plots = workspace().link_plots.all();
  EXPECT_NEAR(plots.at(0).at(2000), 80, 0.01);
  EXPECT_NEAR(plots.at(1).at(2000), 0.05, 0.002);
  EXPECT_NEAR(plots.at(2).at(2000), 10'000, 200);
  EXPECT_TRUE(std::isnan(plots.at(0).at(9000)));
}

TEST_F(MatchSession, SavesMarksToTheServersLogAndAllOfItAsOneFile) {
  open_duel();
  put_mark(session, 30, "first");
  workspace().save(current().storage.path());
  settle();
  EXPECT_NE(test::read_all(folder / "server.jsonl").find(R"("text":"first")"), std::string::npos);

  workspace().save(scratch / "one.jsonl");
  EXPECT_TRUE(said("a match is saved as one .tickrec"));
  workspace().save(scratch / "one.tickrec");
  settle();
  open(scratch / "one.tickrec");
  put_mark(session, 40, "second");
  workspace().save(scratch / "one.tickrec");
  settle();
  const Match saved = match_at(scratch / "one.tickrec");
  EXPECT_EQ(saved.peers.size(), 3);
  EXPECT_EQ(Notes::of(saved.main().recording).marks, (MarkList{{Tick{30}, "first"}, {Tick{40}, "second"}}));
  EXPECT_TRUE(unsaved().empty());
}

TEST_F(MatchSession, MarksThatWereNotSavedAreKeptWithEveryPeer) {
  open_duel();
  put_mark(session, 30, "kept");
  session.close();
  ASSERT_EQ(unsaved().size(), 1);
  open(unsaved()[0]);
  EXPECT_EQ(current().match->peers.size(), 3);
  EXPECT_EQ(marks(), (MarkList{{Tick{30}, "kept"}}));
}

TEST_F(MatchSession, FollowsAFolderPicksUpNewPeersAndKeepsARunThatIsWrittenOver) {
  const auto until = [&](const std::function<bool()>& reached) {
    run_until(session, [&] { return session.workspace() != nullptr && reached(); }, 0.02);
  };
  session.follow(folder);
  scratch.put("duel/red.jsonl", test::duel::client_log("red"));
  until([&] { return current().match->main().name == "red"; });

  std::ofstream server(folder / "server.jsonl");
  server << test::duel::start("server", "server", 50) << test::duel::server_ticks(0, 60) << std::flush;
  until([&] {
    return current().match->main().name == "server" && workspace().document.ticks().last >= Tick{59};
  });
  EXPECT_TRUE(current().frames.growing);

  scratch.put("duel/blue.jsonl", test::duel::client_log("blue"));
  server << test::duel::server_ticks(61, test::duel::last_tick) << test::duel::end(test::duel::last_tick);
  server.close();
  until([&] {
    return current().match->peers.size() == 3 && !current().frames.growing && current().index.settled();
  });
  EXPECT_TRUE(said("blue has joined."));
  ASSERT_EQ(current().shots.count(), 1);
  EXPECT_EQ(verdict_of((*current().shots.findings())[0]).outcome, Outcome::denied);
  EXPECT_TRUE(unsaved().empty());

  scratch.put("duel/server.jsonl",
              test::duel::start("server", "server", 50) + test::duel::server_ticks(0, 10));
  until([&] { return workspace().document.ticks().last <= Tick{10}; });
  ASSERT_EQ(unsaved().size(), 1);
  EXPECT_EQ(match_at(unsaved()[0]).main().recording.ticks().last, Tick{test::duel::last_tick});
}

}  // namespace
}  // namespace tickscope::ui
