// The verdict on a match, from the commands that give it.
#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

using VerdictCommand = Cli;

TEST_F(VerdictCommand, IsTheSameInTheListTheJsonAndTheReport) {
  const std::string match = R"("$DATA/matches/attack-melee-not-rewound-1")";
  const JsonDocument verdicts = json("shots " + match + " --verdict");
  const JsonValue fault = verdicts.root()[0].get("faults")[0];
  EXPECT_EQ(pick(verdicts.root()[0], {"clean", "headline"}), R"(false "8 of 19 shots are disputed.")");
  EXPECT_EQ(pick(fault, {"cause", "disputes", "inferred"}), R"("rewind_time" 8 false)");
  EXPECT_EQ(fault.get("agreement_after").number(), 1);
  EXPECT_TRUE(fault.get("what").text().starts_with("For knife"));

  EXPECT_TRUE(output("shots " + match).ends_with(output("shots " + match + " --verdict")));
  succeed("report " + match + " -o page.html --worst 0");
  for (const std::string& text : {output("shots " + match), read("page.html")}) {
    for (const char* key : {"what", "change"}) EXPECT_TRUE(contains(text, fault.get(key).text())) << key;
    EXPECT_TRUE(contains(text, verdicts.root()[0].get("patterns")[0].text()));
  }
  expect_refused("shots " + match + " --verdict --csv", "a verdict is no table");
}

TEST_F(VerdictCommand, KeepsAWeaponsNameAsText) {
  const Finished copied = shell(R"(mkdir m && for log in "$DATA"/matches/attack-melee-not-rewound-1/*; do
      gzip -dc "$log" | sed 's/knife/<i>\\u001b[2J/' > m/$(basename "$log" .gz) || exit; done)");
  ASSERT_EQ(copied.status, 0) << copied.err;
  const std::string text = output("shots m --verdict");
  EXPECT_TRUE(contains(text, "For <i>"));
  EXPECT_FALSE(contains(text, "\x1b"));
  succeed("report m -o page.html --worst 0");
  EXPECT_TRUE(contains(read("page.html"), "For &lt;i&gt;"));
  EXPECT_FALSE(contains(read("page.html"), "<i>"));
}

TEST_F(VerdictCommand, AClipKeepsWhatOnlyItsWholeMatchShows) {
  succeed(R"(convert "$DATA/field/history-one-frame-off.jsonl" clip.jsonl --shot 9)");
  succeed("convert clip.jsonl again.tickrec --from 100 --to 100");
  for (const char* clip : {"clip.jsonl", "again.tickrec"}) {
    const JsonDocument rows = json(std::string("shots ") + clip);
    ASSERT_EQ(rows.root().size(), 1U);
    EXPECT_EQ(rows.root()[0].get("cause").text(), "rewind_time");
    EXPECT_NEAR(rows.root()[0].get("used_ms").number() - rows.root()[0].get("tested_ms").number(), 16.67,
                0.01);
  }
  // A game's own member of that name is left alone.
  ASSERT_EQ(shell(R"(sed 's/"posed_time"/"mine"/' clip.jsonl > own.jsonl)").status, 0);
  EXPECT_EQ(json("shots own.jsonl").root()[0].get("cause").text(), "not_rewound");
}

TEST_F(VerdictCommand, TheArenaRanksPartsAsItsPolicySays) {
  for (const char* parts : {"head", "body"}) {
    succeed(std::string("record arena-clean --ticks 900 -o ") + parts + ".tickrec --parts " + parts);
    EXPECT_TRUE(json(std::string("shots --verdict ") + parts + ".tickrec").root()[0].get("clean").boolean());
  }
  EXPECT_TRUE(contains(output("shots head.tickrec --parts head"), "Agreement 100.0%"));
  EXPECT_FALSE(contains(output("shots head.tickrec --parts body"), "Agreement 100.0%"));
}

}  // namespace
}  // namespace tickscope::test
