// The memory that commands take does not grow with the file.
#include <sys/resource.h>

#include "tests/app/cli.h"
#include "tests/support/loads.h"

namespace tickscope::test {
namespace {

class Memory : public Cli {
 protected:
  /// Of any program that this process has run. CTest gives each test a process of its own.
  static long peak_mb() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss / 1024;
  }
  void expect_streamed(const std::function<std::string(int, int)>& record, int a_tick = 200) {
    write_load(folder / "load.jsonl", record, a_tick);
    succeed("convert load.jsonl load.tickrec");
    succeed("convert load.tickrec back.jsonl");
    EXPECT_LT(peak_mb(), 100);
    EXPECT_EQ(shell("grep -vc '\"frame\"\\|\"end\"' back.jsonl").out,
              shell("grep -vc '\"frame\"' load.jsonl").out);
  }
};

TEST_F(Memory, ConvertStreamsValues) { expect_streamed(value_record); }

TEST_F(Memory, ConvertStreamsOneEndlessTick) { expect_streamed(value_record, 1'000'000); }

TEST_F(Memory, ConvertStreamsMarks) {
  expect_streamed([](int tick, int count) {
    return fmt::format(R"({{"type":"mark","tick":{},"text":"{}"}})", tick, count);
  });
}

TEST_F(Memory, ConvertStreamsTheGamesOwnRecords) {
  expect_streamed([](int tick, int count) {
    return fmt::format(R"({{"type":"chat","tick":{},"said":{}}})", tick, count);
  });
}

TEST_F(Memory, ConvertStreamsInputs) {
  expect_streamed([](int tick, int count) {
    return fmt::format(R"({{"type":"input","tick":{},"actions":[{{"do":"move","way":{}}}]}})", tick, count);
  });
}

TEST_F(Memory, ConvertStreamsShots) {
  expect_streamed([](int tick, int count) {
    return fmt::format(R"({{"type":"shot","tick":{},"id":{},"shooter":1,"origin":[0,0],"direction":[1,0],)"
                       R"("range":9,"rtt_ms":1,"interp_ms":1}})",
                       tick, count);
  });
}

TEST_F(Memory, ALargeListOfRecordsIsRefusedWithoutBeingHeld) {
  write_load(folder / "load.jsonl", value_record);
  shell("(echo '['; sed '$!s/$/,/' load.jsonl; echo ']') > lines.json; tr -d '\\n' < lines.json > flat.json");
  for (const std::string name : {"lines.json", "flat.json"})
    expect_refused("info " + name,
                   name + ": a recording must have one record a line, with no list around them");
  EXPECT_LT(peak_mb(), 50);
}

}  // namespace
}  // namespace tickscope::test
