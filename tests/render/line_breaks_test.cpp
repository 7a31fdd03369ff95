#include "ui/render/line_breaks.h"

#include <gtest/gtest.h>

namespace tickscope::ui {
namespace {

std::string wrap(const std::string& text, float width) {
  return break_at_spaces(text, width, [](std::string_view part) { return static_cast<float>(part.size()); });
}

TEST(LineBreaks, NeverFallInsideANumber) {
  EXPECT_EQ(wrap("missed by 11.4 units", 13), "missed by\n11.4 units");
  EXPECT_EQ(wrap("missed by 11.4 units", 14), "missed by 11.4\nunits");
}

TEST(LineBreaks, KeepTheTextsOwnAndLeaveALongWordWhole) {
  EXPECT_EQ(wrap("ab\ncd ef gh", 5), "ab\ncd ef\ngh");
  EXPECT_EQ(wrap("abcdefgh i", 5), "abcdefgh\ni");
}

}  // namespace
}  // namespace tickscope::ui
