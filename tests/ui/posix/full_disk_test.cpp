// Live play on a disk that fills.
#include <sys/resource.h>

#include <csignal>

#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

using FullDisk = SessionFixture;

TEST_F(FullDisk, StopsTheRecordingWithAMessageAndLeavesItReadable) {
  session.play(*bundled_scene("tumbler"), "tumbler");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{400'000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  run_to(5000);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(workspace().document.live_play(), nullptr);
  EXPECT_TRUE(last_message().starts_with("The recording stopped at tick")) << last_message();
  const Tick last = workspace().document.ticks().last;
  EXPECT_GT(last, Tick{20});
  workspace().save(scratch / "rescued.tickrec");
  settle();
  session.open(scratch / "rescued.tickrec");
  settle();
  EXPECT_EQ(workspace().document.ticks().last, last);
  EXPECT_TRUE(current().integrity.verification()->ok());
}

}  // namespace
}  // namespace tickscope::ui
