// Coming back to a file in the real window, and handing a part of it over.
#include "tests/support/duel.h"
#include "tests/support/match_cases.h"
#include "tests/support/text.h"
#include "tests/support/yard.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(ComingBack, AFileOpensAsItWasLeft) {
  Desktop desktop;
  desktop.folder.put("yard.jsonl", yard_log());
  desktop.launch({"yard.jsonl"});
  desktop.wait_idle();
  desktop.click("eye 4");
  desktop.right_click("body 3");
  desktop.click("menu plot selected");
  desktop.right_click("body 3");
  desktop.click("menu watch selected");
  desktop.click("body filter");
  desktop.xdotool({"type", "crate"});
  desktop.key("Return");
  go_to_tick(desktop, 70);
  desktop.point_at("viewport", 0.3, 0.6);
  desktop.xdotool({"click", "--repeat", "3", "4"});
  desktop.point_at("ruler");
  const Seen left = desktop.wait("a rest", holds("idle"));
  ASSERT_EQ(desktop.quit(), 0);

  desktop.launch({"yard.jsonl"});
  const Seen again =
      desktop.wait("its tick", [](const Seen& now) { return now.number("tick") == 70 && now.is("idle"); });
  for (const auto& [key, value] : {std::pair{"body", 3}, {"hidden", 1}, {"plots", 1}, {"watches", 1}})
    EXPECT_EQ(again.number(key), value) << key;
  EXPECT_LT(length(pair_at(again, "centre") - pair_at(left, "centre")), 1e-4);
  EXPECT_LT(length(pair_at(again, "seen") - pair_at(left, "seen")), 1e-3);
  EXPECT_TRUE(again.shows("body 2") && !again.shows("body 5"));
  ASSERT_EQ(desktop.quit(), 0);

  desktop.launch({"yard.jsonl", "--tick", "5"});
  EXPECT_EQ(desktop.wait("the tick that was asked for", equals("tick", 5)).number("plots"), 1);
}

TEST(ComingBack, AMatchKeepsItsShotAndAReportLeadsWithIt) {
  Desktop desktop;
  duel::write_logs(desktop.folder);
  desktop.launch({"duel"});
  desktop.wait("the dispute", includes("outcome", "denied"));
  desktop.xdotool({"key", "comma", "comma"});
  desktop.wait("two ticks before it", equals("tick", 100));
  ASSERT_EQ(desktop.quit(), 0);
  desktop.launch({"duel"});
  desktop.wait("the dispute again", includes("outcome", "denied"));
  EXPECT_EQ(desktop.wait_idle().number("tick"), 100);

  export_as(desktop, "report", "report.html");
  const std::string page = read_all(desktop.folder / "report.html");
  EXPECT_EQ(page.find("<h2>"), page.find("<h2>The selected shot"));
}

void expect_a_clip_of_the_worst_fault(const std::filesystem::path& match) {
  Desktop desktop;
  desktop.launch({match});
  const Seen worst = desktop.wait("its worst fault", reaches("finding", 0));
  desktop.wait_idle();
  export_as(desktop, "clip", desktop.folder / "clip.tickrec");
  ASSERT_EQ(desktop.quit(), 0);
  desktop.launch({"clip.tickrec"});
  const Seen clip = desktop.wait("the clip's subject", reaches("finding", 0));
  EXPECT_EQ(clip.text("cause"), worst.text("cause")) << match;
  EXPECT_EQ(clip.number("tick"), worst.number("tick")) << match;
}

TEST(ComingBack, AClipOfEachKindOfFaultOpensOnIt) {
  for (const char* name : {"attack-half-rtt-thin-1", "prediction-input-lost-1", "rollback-rules-1"})
    expect_a_clip_of_the_worst_fault(data_path("matches") / name);
}

TEST(ComingBack, AClipOfARealMatchOpensOnItsWorstFault) {
  if (real_matches().empty()) GTEST_SKIP() << "the real matches are not here";
  for (const std::filesystem::path& match : real_matches()) {
    if (match.filename() != "pong-clean") expect_a_clip_of_the_worst_fault(match);
  }
}

}  // namespace
}  // namespace tickscope::test
