// The commands shots, tune and report.
#include <algorithm>

#include "tests/support/expected_shots.h"
#include "tests/support/program.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

const std::string agreed = data_path("shots/round-trip.jsonl");
const std::string denied = data_path("shots/past-the-limit.jsonl");
const std::string unknown = data_path("shots/wide-ray.jsonl");

TEST(ShotsCommand, MatchesEveryExpectedCase) {
  check_expected_shots([](const std::string& path, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"shots", path, "--json"});
    const Finished run = run_tickscope(flags);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out;
  });
}

TEST(ShotsCommand, PrintsATableTheReasonsAndASummary) {
  const Finished run = run_tickscope({"shots", denied});
  for (const char* words : {"outcome", "the maximum rewind is 500 ms", "0 agreed, 1 denied"})
    EXPECT_TRUE(has(run.out, words)) << run.out;
}

TEST(ShotsCommand, FiltersTheShotsOfManyFiles) {
  const auto files = [](const std::string& flag, const std::string& value) {
    const JsonDocument rows(run_tickscope({"shots", agreed, denied, unknown, "--json", flag, value}).out);
    std::vector<std::string> found;
    for (const JsonValue row : rows.root().items()) found.push_back(row.get("file").text());
    return found;
  };
  EXPECT_EQ(files("--shooter", "1"), (std::vector{agreed, denied, unknown}));
  EXPECT_EQ(files("--shooter", "body 1").size(), 3U);
  EXPECT_EQ(files("--shooter", "2").size(), 0U);
  EXPECT_EQ(files("--outcome", "agreed"), std::vector{agreed});
  EXPECT_EQ(files("--cause", "clamped"), std::vector{denied});

  const std::string csv = run_tickscope({"shots", agreed, denied, "--csv"}).out;
  EXPECT_TRUE(csv.starts_with("file,id,tick,shooter,"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 3);
}

TEST(ShotsCommand, FailsWhenAnyFileIsBelowTheMinimumAgreement) {
  EXPECT_EQ(run_tickscope({"shots", agreed, "--min-agreement", "1"}).status, 0);
  const Finished run =
      run_tickscope({"shots", agreed, denied, "--min-agreement", "0.5", "--outcome", "agreed"});
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(has(run.err, "past-the-limit.jsonl: 0 of 1 shots agree")) << run.err;
  EXPECT_EQ(run_tickscope({"shots", unknown, "--min-agreement", "0.5"}).status, 1);
}

TEST(ShotsCommand, RefusesBadUsageAndPrintsNoRows) {
  for (const std::vector<std::string>& words : {std::vector<std::string>{"shots", agreed, "--cause", "lag"},
                                                {"shots", agreed, "--csv", "--json"},
                                                {"shots", agreed, "--min-agreement", "95"},
                                                {"shots", agreed, "no-such-file.jsonl", "--json"}}) {
    const Finished run = run_tickscope(words);
    EXPECT_EQ(run.status, 2) << words[2];
    EXPECT_EQ(run.out, "");
  }
}

TEST(TuneCommand, RecommendsAPolicyThatShotsConfirms) {
  const JsonDocument trials(run_tickscope({"tune", denied, "--json"}).out);
  EXPECT_EQ(trials.root()[0].get("agreement").number(), 1);
  EXPECT_EQ(trials.root()[0].get("behind_cover").number(), 0);
  const JsonValue policy = trials.root()[0].get("policy");
  EXPECT_EQ(run_tickscope({"shots", denied, "--min-agreement", "1", "--time", policy.get("time").text(),
                           "--max-rewind-ms", policy.get("max_rewind_ms").dump()})
                .status,
            0);
  const std::string text = run_tickscope({"tune", denied}).out;
  for (const char* words : {"Use --time view --max-rewind-ms 750", "|####", "judged alone"})
    EXPECT_TRUE(has(text, words)) << text;
  EXPECT_EQ(JsonDocument(run_tickscope({"tune", unknown, "--json"}).out).root().size(), 0U);
}

TEST(ReportCommand, WritesOnePageAndKeepsTheOldOneOnFailure) {
  const Scratch scratch;
  const std::string page = scratch.put("report.html", "old");
  EXPECT_EQ(run_tickscope({"report", scratch.put("bad.jsonl", "nonsense"), "-o", page}).status, 2);
  EXPECT_EQ(read_all(page), "old");
  EXPECT_EQ(run_tickscope({"report", denied, "-o", scratch / "match.tickrec"}).status, 2);
  EXPECT_EQ(run_tickscope({"report", denied, "-o", page}).status, 0);
  EXPECT_TRUE(has(read_all(page), "data:image/png;base64,iVBORw0KGgo"));
  EXPECT_TRUE(has(read_all(page), "the maximum rewind is 500 ms"));
}

}  // namespace
}  // namespace tickscope::test
