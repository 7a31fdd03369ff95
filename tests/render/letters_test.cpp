#include "ui/render/letters.h"

#include <gtest/gtest.h>

namespace tickscope::ui {
namespace {

std::string drawn(std::string_view text) { return text_of(in_drawing_order(letters_of(text))); }

TEST(Letters, LeftToRightScriptsStayAsWritten) {
  for (const char* text : {"", "Zoë Ёж 12 cm", "狙撃手 저격수 มือปืน", "two\nlines"})
    EXPECT_EQ(drawn(text), text);
}

TEST(Letters, BytesThatAreNotUtf8BecomeTheReplacementLetter) {
  EXPECT_EQ(letters_of("a\xFF"), U"a\uFFFD");
  EXPECT_EQ(letters_of("a\xE7\x90"), U"a\uFFFD");
}

TEST(Letters, AHebrewNameTurnsRoundAndLeavesItsSentenceInPlace) {
  EXPECT_EQ(drawn("\u05D0\u05D1 \u05D2 12 cm, then \u05D3\u05D4."),
            "\u05D2 \u05D1\u05D0 12 cm, then \u05D4\u05D3.");
}

TEST(Letters, ArabicLettersTakeTheirJoinedForms) {
  // Seen, then lam and alef as one ligature, then a meem that stands alone.
  EXPECT_EQ(drawn("\u0633\u0644\u0627\u0645"), "\uFEE1\uFEFC\uFEB3");
}

TEST(Letters, AnOverrideInANameTurnsNothingRound) {
  const std::u32string text = std::u32string(U"a") + char32_t{0x202E} + U"bc missed by 12 cm";
  EXPECT_EQ(in_drawing_order(text), text);
}

}  // namespace
}  // namespace tickscope::ui
