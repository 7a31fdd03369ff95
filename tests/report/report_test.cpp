#include "engine/report/report.h"

#include <gtest/gtest.h>

#include "engine/analysis/shots/findings.h"
#include "engine/report/html.h"
#include "engine/report/rows.h"
#include "tests/analysis/capture.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

TEST(Csv, KeepsNamesAsTextAndNumbersAsNumbers) {
  const Verdict verdict{
      .shooter_name = " =SUM(1,\"2\")", .time_error_ms = -5, .hit_name = "@a\nb", .suspicions = {"A.", "B."}};
  EXPECT_EQ(
      csv_row(findings_of(std::vector{verdict}).at(0), "-f"),
      R"x("'-f",0,0,0,"' =SUM(1,""2"")",0,0,0,false,-5,,"'@a\x0ab",,,false,unknown,none,false,,"A. B.",,,,,"[]",,,0)x"
      "\n");
  EXPECT_EQ(std::ranges::count(csv_heading(shot_kind), ','), 27);
}

TEST(Report, EscapesNamesAndMarksAndEmbedsThePictures) {
  Capture capture = ten_shots([](double rtt_ms) { return rtt_ms / 2; });
  capture.spawn(0, 3, "<script>x</script>", 5, 3)
      .shot(R"("client":{"hit":3})")
      .add(3, "mark", R"("text":"<img src=x> & {}")");
  const Recording recording = capture.open();
  Progress progress;
  int painted = 0;
  const auto paint = [&](const Shot&, const std::shared_ptr<const Theory>&) {
    ++painted;
    return std::string("\x89PNG");
  };
  const std::string page = report_html(recording, Notes::of(recording), {}, paint, progress, 3);
  EXPECT_EQ(painted, 3);
  EXPECT_TRUE(has(page, "data:image/png;base64,iVBORw=="));
  EXPECT_TRUE(has(page, "&lt;script&gt;x"));
  EXPECT_TRUE(has(page, "&lt;img src=x&gt; &amp; {}"));
  EXPECT_TRUE(has(page, "half the round trip"));
  for (const char* banned : {"<script", "<img src=x", "http:", "https:"})
    EXPECT_FALSE(has(page, banned)) << banned;
  EXPECT_EQ(html::base64("abcde"), "YWJjZGU=");
}

TEST(Report, GivesEachCauseATurnAmongTheWorst) {
  const auto dispute = [](Cause cause, double displacement) {
    return Verdict{.outcome = Outcome::denied, .cause = cause, .displacement = displacement};
  };
  const std::vector<Verdict> verdicts{{},
                                      {.behind_cover = true},
                                      dispute(Cause::clamped, 2),
                                      dispute(Cause::clamped, 3),
                                      dispute(Cause::ray, 0)};
  EXPECT_EQ(worst_first(findings_of(verdicts), 9), (std::vector<std::size_t>{3, 4, 2, 1}));
}

}  // namespace
}  // namespace tickscope::test
