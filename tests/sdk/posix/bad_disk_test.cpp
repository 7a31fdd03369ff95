// The recorder on a disk that fills or stalls.
#include <sys/resource.h>
#include <sys/stat.h>

#include <thread>

#include "tests/sdk/recorder_fixture.h"

namespace tickscope::test {
namespace {

TEST_F(RecorderTest, AFullDiskEndsTheRecordingAndLeavesItReadable) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{4000, limit.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  Recorder recorder(folder / "run.tickrec", options);
  run(recorder, 0, 3000);
  const bool closed = recorder.close();
  setrlimit(RLIMIT_FSIZE, &limit);
  EXPECT_FALSE(closed);
  EXPECT_TRUE(recorder.error().starts_with("the recording has stopped")) << recorder.error();
  const Recording capture = open(folder / "run.tickrec");
  EXPECT_FALSE(capture.ending().complete);
  EXPECT_EQ(x_at(capture, 20), 20);
}

TEST_F(RecorderTest, ADiskThatStallsCostsTicksAndNeverHoldsTheGameUp) {
  ASSERT_EQ(mkfifo((folder / "pipe.jsonl").c_str(), 0600), 0);
  options.most_queued_bytes = 20'000;
  Recorder recorder(folder / "pipe.jsonl", options);
  // Nobody reads the pipe, so the writer stands still once it is full.
  run(recorder, 0, 100'000);
  std::string text;
  std::jthread reader([&] { text = read_all(folder / "pipe.jsonl"); });
  EXPECT_TRUE(recorder.close());
  reader.join();

  const Recording capture = open(folder.put("run.jsonl", text));
  ASSERT_FALSE(capture.find_gaps().empty());
  EXPECT_EQ(x_at(capture, 100'000), 100'000);
  for (auto tick = capture.next_stored({}); tick; tick = capture.next_stored(*tick)) {
    const Frame frame = capture.frame(*tick);
    ASSERT_TRUE(frame.lost || frame.states[0].pose.position.x == raw(*tick));
  }
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_NE(problems[0].find("cannot keep up"), std::string::npos);
}

}  // namespace
}  // namespace tickscope::test
