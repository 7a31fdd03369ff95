// The corrections command, and its part of the report.
#include <sys/resource.h>

#include "tests/app/cli.h"
#include "tests/support/prediction_match.h"

namespace tickscope::test {
namespace {

class CorrectionsCommand : public Cli {
 protected:
  static std::string on(const std::string& name) {
    return "corrections $DATA/matches/prediction-" + name + "-1";
  }
};

TEST_F(CorrectionsCommand, ARowHasTheValuesAndTheCause) {
  EXPECT_EQ(pick(json(on("input-differs")).root()[0],
                 {"peer", "seq", "field", "predicted", "actual", "cause", "seen_in"}),
            R"("zed" 46 "x" 3.366 3.438 "input_differs" "first_pass")");
  const std::string table = output(on("input-differs"));
  EXPECT_TRUE(contains(table, "zed was pulled back 0.8 units at input 46.")) << table;
  EXPECT_TRUE(contains(table, "1 input_differs")) << table;
  EXPECT_TRUE(contains(output(on("input-differs") + " --csv"), ",3.366,3.438,"));
}

TEST_F(CorrectionsCommand, IdsAreAsTheyWereWrittenAndOneFileGivesTheSame) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const std::string name = fmt::format("logs{}", seed);
    PredictionMatch({CorrectionCause::contact, seed, 3, 1}).write(folder / name);
    const std::string rows = output("corrections --json " + name);
    EXPECT_TRUE(contains(read(name + "/p0.jsonl"),
                         R"("id":)" + JsonDocument(rows).root()[0].get("body").dump() + ",\"seq\""));
    succeed("convert " + name + " match.tickrec");
    EXPECT_EQ(output("corrections --json match.tickrec"), rows);
  }
}

TEST_F(CorrectionsCommand, FailsOnlyWhenAskedAndOnlyOnWhatIsKept) {
  succeed(on("override"));
  output(on("override") + " --fail", 1);
  succeed(on("override") + " --fail --ignore override");
  succeed(on("override") + " --fail --cause rules");
  succeed(on("override") + " --fail --min-distance 30");
  output(on("override") + " --fail --min-distance 20", 1);
  succeed(on("override") + " --fail --tolerance 1000");
  succeed(on("override") + " --max-per-minute 100");
  EXPECT_TRUE(contains(run(on("override") + " --max-per-minute 1").err, "kit was corrected"));
  output(on("override") + " --max-per-minute 1", 1);
  EXPECT_EQ(json(on("clean") + " --fail").root().size(), 0U);
}

TEST_F(CorrectionsCommand, ACheckThatComparedNothingDoesNotPass) {
  const Finished finished = run("corrections $DATA/matches/attack-clean-1 --fail");
  EXPECT_EQ(finished.status, 2);
  EXPECT_TRUE(contains(finished.err, "has no `step` record")) << finished.err;
}

TEST_F(CorrectionsCommand, SumsUpEachPlayerOrOne) {
  const JsonDocument players = json(on("input-lost") + " --summary");
  EXPECT_EQ(pick(players.root()[0], {"peer", "corrections", "causes", "worst_distance"}),
            R"("blue" 0 {} null)");
  EXPECT_EQ(pick(players.root()[1], {"peer", "corrections", "causes"}), R"("p2" 2 {"input_lost":2})");
  EXPECT_EQ(json(on("input-lost") + " --peer blue").root().size(), 0U);
  EXPECT_EQ(json(on("input-lost") + " --peer p2").root().size(), 2U);
}

TEST_F(CorrectionsCommand, RefusesWhatHasNoServerAndClient) {
  expect_refused("corrections $DATA/matches/rollback-clean-1", "use `tickscope desync`");
  expect_refused("corrections $DATA/matches/prediction-rules-1/ana.jsonl*", "there is no server's log here");
  expect_refused(on("rules") + " --ignore respawn", "--ignore: there is no cause \"respawn\"");
  expect_refused(on("rules") + " --peer nobody", "nobody");
}

TEST_F(CorrectionsCommand, TheReportHasThemAndKeepsTextAsText) {
  PredictionMatch({CorrectionCause::override, 1, 3, 1}).write(folder / "logs");
  shell("sed -i 's/trap/<b>trap/' logs/server.jsonl");
  succeed("report logs -o page.html");
  const std::string page = read("page.html");
  EXPECT_TRUE(contains(page, R"(<nav><a href="#s1">Corrections</a><a href="#s2">)"));
  EXPECT_TRUE(contains(page, R"(<a id="s1"></a><h2>Corrections</h2>)"));
  EXPECT_TRUE(contains(page, "The predicted path and the server's"));
  EXPECT_TRUE(contains(page, "&lt;b&gt;trap"));
  EXPECT_FALSE(contains(page, "<b>trap"));
}

TEST_F(CorrectionsCommand, MemoryDoesNotGrowWithTheMatch) {
  const auto peak_mb_after = [&](double seconds) {
    PredictionMatch({{}, 2, seconds, 1}).write(folder / "logs");
    // Joining holds every message, so only one in a hundred is kept.
    shell(R"(sed -i '/"key":/{/00}$/!d}' logs/*)");
    succeed("corrections logs --fail");
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss / 1024;
  };
  // The caches of frames are full by the shorter one's end.
  const long short_mb = peak_mb_after(300);
  EXPECT_LT(peak_mb_after(1200), short_mb + 10);
}

}  // namespace
}  // namespace tickscope::test
