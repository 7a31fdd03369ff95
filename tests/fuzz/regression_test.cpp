#include <gtest/gtest.h>

#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace tickscope::fuzz {
namespace {

// A file's name starts with its target, and ends in "-refused" if that is the right answer.
TEST(Fuzz, EveryKeptInputIsRunOrRefused) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test::data_path("fuzz"))) {
    const std::string name = entry.path().stem();
    SCOPED_TRACE(name);
    const std::string refusal = exercise(name.substr(0, name.find('-')), test::read_all(entry.path()));
    EXPECT_EQ(!refusal.empty(), name.ends_with("-refused")) << refusal;
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace tickscope::fuzz
