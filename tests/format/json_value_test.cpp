// Both ways of reading JSON, held against nlohmann_json's own document.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "engine/format/json/value.h"
#include "engine/format/json/writer.h"
#include "engine/format/jsonl/line_parser.h"
#include "tests/format/tape.h"
#include "tests/support/files.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

void expect_same_as_nlohmann(const std::string& text) {
  const nlohmann::json theirs = nlohmann::json::parse(text, nullptr, false);
  JsonLineParser parser;
  const auto ours = parser.parse(text);
  if (theirs.is_discarded()) {
    EXPECT_FALSE(ours) << text;
    return;
  }
  EXPECT_EQ(JsonDocument(text).root().dump(), theirs.dump()) << text;
  EXPECT_EQ(ours ? ours->dump() : theirs.dump(), theirs.dump()) << text;
}

TEST(JsonValue, NumbersAtTheEdgesAreReadAndWrittenAsNlohmannDoes) {
  for (const char* text : {"0",
                           "-0",
                           "-0.0",
                           "5.0",
                           "1e2",
                           "1E+2",
                           "1e-2",
                           "01",
                           "1.",
                           ".5",
                           "-",
                           "+1",
                           "1e",
                           "1e+",
                           "9007199254740993",
                           "9007199254740993.0",
                           "18446744073709551615",
                           "18446744073709551616",
                           "-9223372036854775808",
                           "-9223372036854775809",
                           "0.000000000000000001",
                           "0.0000000000000000001",
                           "1.7976931348623157e308",
                           "1e309",
                           "5e-324"})
    expect_same_as_nlohmann(text);
  EXPECT_EQ(JsonDocument("1e-999").root().number(), 0);
}

TEST(JsonValue, DecimalsOfAnyLengthAreRoundedCorrectly) {
  Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    const std::uint64_t whole = random.next() >> (1 + i % 63);
    const std::string decimals = std::to_string(random.next() | 1U << 30).substr(0, 1 + random.next() % 18);
    expect_same_as_nlohmann(fmt::format("-{}.{}", whole, decimals));
  }
}

TEST(JsonValue, ADamagedTextIsTakenOnlyIfNlohmannTakesIt) {
  const std::string whole =
      R"({"type": "a\"\\\/\b\f\n\r\t\u0001\u001f", "longer than eight": [1, -2.5e3, true, false, null, {}, []],)"
      R"( "longer than eighteen": {"é": "€😀\u00e9\u20ac\ud83d\ude00", "": 10.25}})";
  expect_same_as_nlohmann(whole);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    expect_same_as_nlohmann(whole.substr(0, at));
    expect_same_as_nlohmann(std::string(whole).erase(at, 1));
    for (const char c : std::string_view("\"\\,:]} \t0-.dc\x01\x7F\x80\xA0\xBF\xC0\xE0\xED\xF0\xF4\xF5"))
      expect_same_as_nlohmann(std::string(whole).replace(at, 1, 1, c));
  }
}

TEST(JsonValue, MembersAreFoundAndListedInOrderHoweverManyThereAre) {
  for (const int count : {3, 16, 17, 200}) {
    std::string members;
    for (int i = count; i > 0; --i) members += fmt::format(R"("same start {}":{},)", i, i);
    const std::string text = "{" + members + R"("z":0})";
    expect_same_as_nlohmann(text);
    const JsonDocument document(text);
    for (int i = count; i > 0; --i)
      EXPECT_EQ(document.root().get(fmt::format("same start {}", i)).number(), i);
    EXPECT_FALSE(document.root().find("same start 0"));
    EXPECT_EQ(test::error_of([&] { return JsonDocument("{" + members + R"("same start 2":0})"); }),
              "same start 2: this key is given twice");
  }
}

TEST(JsonValue, APathNamesEachLevel) {
  const JsonDocument document(R"({"b":[[], [1, {"x": 2}]], /* comment */ "a":{"c":[3]}})");
  EXPECT_EQ(document.root().get("b")[1][1].get("x").path(), "b[1][1].x");
  EXPECT_EQ(document.root().get("a").get("c")[0].path(), "a.c[0]");
  const std::string twice = R"({"b":[[], [1, {"x": 2, "x": 3}]]})";
  EXPECT_EQ(test::error_of([&] { return JsonDocument(twice); }), "b[1][1].x: this key is given twice");
  EXPECT_FALSE(JsonLineParser().parse(twice));
}

TEST(JsonValue, AParserKeepsNothingOfTheLineBefore) {
  JsonLineParser parser;
  ASSERT_TRUE(parser.parse(R"({"name":"a text of more than sixteen bytes","list":[1,2,3]})"));
  EXPECT_FALSE(parser.parse(R"({"name":"a text)"));
  EXPECT_EQ(parser.parse(R"({"name":"b","list":[]})").value().dump(), R"({"list":[],"name":"b"})");
}

TEST(JsonValue, AnUnknownKeyThatEveryRecordHasIsWarnedOfOnceAndKeptEachTime) {
  std::string log = R"({"type":"header","format":"tickscope","version":2,"tick_hz":100})"
                    "\n";
  for (int tick = 0; tick < 3; ++tick) {
    log += fmt::format(R"({{"type":"frame","tick":{0},"bodies":[],"timeMs":{0}.0,"byte":1}})"
                       "\n"
                       R"({{"byte": 7, "key": {0}, "kind": "k", "tick": {0}, "to": "b", "type": "send"}})"
                       "\n",
                       tick);
  }
  const test::Tape tape = test::from_jsonl(log);
  const Warnings& warnings = tape.warnings;
  ASSERT_EQ(warnings.size(), 2U) << testing::PrintToString(warnings);
  EXPECT_NE(warnings[0].find("line 2: timeMs: unknown key"), std::string::npos) << warnings[0];
  EXPECT_NE(warnings[1].find("line 3: byte: unknown key"), std::string::npos) << warnings[1];
  EXPECT_EQ(tape.frames.back().extra, R"("byte":1,"timeMs":2.0)");
}

}  // namespace
}  // namespace tickscope
