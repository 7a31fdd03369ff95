#include <gtest/gtest.h>

#include <numeric>

#include "engine/format/printable.h"
#include "engine/format/text/text_reader.h"
#include "tests/format/tape.h"
#include "tests/support/files.h"

namespace tickscope {
namespace {

using namespace test;

constexpr const char* header = R"({"type":"header","format":"tickscope","version":1,"tick_hz":100})"
                               "\n";
constexpr const char* spawn = R"({"type":"spawn","tick":0,"id":1,"name":"Zoë 🎯","shapes":[{"circle":1}]})"
                              "\n";

std::string start() { return std::string(header) + spawn; }
std::string rewritten(const std::string& text) { return encode(from_jsonl(text), Encoding::jsonl); }

std::string with_line_ends(const std::string& text, const char* end) {
  std::string changed;
  for (const char c : text) changed += c == '\n' ? std::string(end) : std::string(1, c);
  return changed;
}

std::string utf16(std::u16string_view text, bool big) {
  std::string bytes;
  for (const char16_t unit : text)
    bytes += {static_cast<char>(big ? unit >> 8 : unit), static_cast<char>(big ? unit : unit >> 8)};
  return bytes;
}

TEST(Jsonl, TheRecordsOfATickMayComeInAnyOrder) {
  std::vector<std::string> lines{R"({"type":"despawn","tick":4,"id":1})",
                                 R"({"type":"frame","tick":4,"bodies":[[1,7,8,9]]})",
                                 R"({"type":"reshape","tick":4,"id":1,"shapes":[{"circle":3}]})",
                                 R"({"type":"spawn","tick":4,"id":1,"name":"again"})"};
  do {
    const Tape tape = from_jsonl(std::accumulate(lines.begin(), lines.end(), start(),
                                                 [](const auto& a, const auto& b) { return a + b + "\n"; }));
    const Frame& frame = tape.frames.at(1);
    ASSERT_EQ(frame.label_of(BodyId{1}), "again");
    ASSERT_EQ(frame.bodies()[0].reach, 3);
    ASSERT_EQ(frame.states[0].pose, (Pose{{7, 8}, 9}));
  } while (std::ranges::next_permutation(lines).found);
}

TEST(Jsonl, ABodyMayBeMovedAndReshapedInTheTickOfItsDespawn) {
  const Tape tape = from_jsonl(start() + R"({"type":"teleport","tick":1,"id":1}
{"type":"reshape","tick":1,"id":1,"shapes":[]}
{"type":"frame","tick":1,"bodies":[[1,0,0,0]]}
{"type":"despawn","tick":1,"id":1})");
  EXPECT_TRUE(tape.frames.at(1).states.empty());
}

TEST(Jsonl, EveryOrdinarySpellingReadsAlike) {
  const std::string expected = rewritten(start());
  EXPECT_EQ(rewritten("\xEF\xBB\xBF" + start()), expected);
  for (const char* end : {"\r\n", "\r", "\n\n \t\n", "\r\r\n", "\n  // a remark\n"})
    EXPECT_EQ(rewritten(with_line_ends(start(), end)), expected);
  EXPECT_EQ(rewritten(start().substr(0, start().size() - 1)), expected);
  const std::u16string wide =
      uR"({"tick_hz":1e2,"version":1.0,"format":"tickscope","type":"header"})"
      u"\r\n"
      uR"({"id":1.0,"tick":0.0,"name":"Zoë 🎯","shapes":[{"circle":1}],"type":"spawn"})";
  for (const bool big : {false, true}) {
    EXPECT_EQ(rewritten(utf16(wide, big)), expected);
    EXPECT_EQ(rewritten(utf16(u"\uFEFF" + wide, big)), expected);
  }
}

TEST(TextReader, WideLettersMayStraddleItsBlocksAndHalfOfOneIsReplaced) {
  for (const bool big : {false, true}) {
    const std::size_t before = (1 << 17) - 1;
    const std::u16string wide =
        std::u16string(before, u'a') + u"🎯\n一" + u'\xD83C' + u'"' + u'\xDFAF' + u"\n";
    TextReader reader(File::holding("text", utf16(wide, big)));
    EXPECT_FALSE(reader.is_utf8());
    EXPECT_TRUE(reader.next_line() == std::string(before, 'a') + "🎯");
    EXPECT_EQ(reader.next_line(), "一\uFFFD\"\uFFFD");
    EXPECT_EQ(reader.next_line(), std::nullopt);
  }
}

TEST(TextReader, GivesAGrowingFilesLineAsSoonAsItEndsWhereverItsBytesWereCut) {
  const std::string bytes = utf16(u"{}\n🎯\n", false);
  const auto file = File::holding("text", bytes.substr(0, 6));
  std::size_t written = 6;
  TextReader reader(file, {[&] {
                      file->append(bytes.substr(written++, 1));
                      return written <= bytes.size();
                    }});
  EXPECT_EQ(reader.next_line(), "{}");
  EXPECT_EQ(written, 6U);
  EXPECT_EQ(reader.next_line(), "🎯");
  EXPECT_EQ(written, bytes.size());
}

TEST(TextReader, LinesMayStraddleItsBlocks) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    for (const std::size_t first : {(1 << 18) - 3, (1 << 18) - 2, 5}) {
      const std::vector<std::string> lines{std::string(first, 'a'), "", std::string(3 << 19, 'b'), "c"};
      TextReader reader(File::holding("text", lines[0] + end + end + lines[2] + end + lines[3]));
      for (const std::string& line : lines) ASSERT_TRUE(reader.next_line() == line);
      EXPECT_EQ(reader.next_line(), std::nullopt);
      EXPECT_EQ(reader.line_number(), 4U);
    }
  }
  TextReader split_end(File::holding("text", std::string((1 << 18) - 1, 'a') + "\r\nb"));
  split_end.next_line();
  EXPECT_EQ(split_end.next_line(), "b");
  EXPECT_EQ(printable("a\x1b[0m\xC2\x9Bé"), "a\\x1b[0m\\x9bé");
  EXPECT_EQ(printable_json("[\n\"\xC2\x9Bé\x7F\"]"), "[\n\"\\u009bé\\u007f\"]");
  EXPECT_EQ(printable(std::string("a\xE2\x80") + "\xAE 12 cm…\xE2\x81" + "\xA7"), "a\\u202e 12 cm…\\u2067");
}

TEST(Jsonl, ALastLineTornAnywhereIsLeftOutWithAWarning) {
  const std::string last = R"({"type":"mark","tick":12,"text":"é🎯\n\ud83c\udfaf","a":[-1.5e+3,true,null]})";
  for (std::size_t size = 1; size < last.size(); ++size) {
    for (const std::string& tail : {std::string(), std::string("\r\n"), std::string(9, '\0')}) {
      const Tape tape = from_jsonl(start() + last.substr(0, size) + tail);
      ASSERT_EQ(tape.warnings, Warnings{"tape: line 3: the last line is cut short, and is left out"}) << size;
      ASSERT_FALSE(tape.ending.complete);
      ASSERT_EQ(tape.frames.size(), 1U);
    }
  }
  EXPECT_TRUE(from_jsonl(start() + last).ending.complete);
}

TEST(Jsonl, UnknownFieldsAndRecordsAreKeptThroughBothEncodings) {
  const Tape tape = from_jsonl(
      R"({"type":"header","format":"tickscope","version":1,"tick_hz":100,"scene":"dust","policy":{"k1":1}}
{"type":"spawn","tick":0,"id":1,"k2":76561198000000001,"shapes":[{"circle":1,"k3":{"a":[]}}]}
{"type":"frame","tick":0,"bodies":[],"hash":17,"lost":2,"contacts":[[1,2]]}
{"type":"weather","tick":3,"rain":true}
{"type":"teleport","tick":4,"id":1,"k4":null}
{"type":"end","tick":5,"k5":"x"})");
  const std::string text = encode(from_tickrec(encode(tape, Encoding::tickrec)), Encoding::jsonl);
  for (const char* kept :
       {R"("scene":"dust")", R"("k1":1)", R"("k2":76561198000000001)", R"("k3":{"a":[]})", R"("hash":17)",
        R"("lost":2)", R"("contacts":[[1,2]])", R"("rain":true)", R"("k4":null)", R"("k5":"x")"}) {
    EXPECT_NE(text.find(kept), std::string::npos) << kept;
  }
  EXPECT_EQ(rewritten(text), text);
}

TEST(Jsonl, ABadRecordIsRefusedByItsLine) {
  const std::string shot = R"({"type":"shot","tick":1,"id":1,"origin":[0,0],"range":9,"interp_ms":0,)";
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{\"type\":\"fra", "not valid JSON"},
           {R"({"type":"mark",})", "no comma after the last one"},
           {R"({"type":"frame","bodies":[[1,0,0,0],]})", "no comma after the last one"},
           {"{'type':'mark'}", "double quotes"},
           {R"({"type":"spawn","tick":1,"id":5,"angle":0,5})", "decimal comma"},
           {"{\"type\":\"mark\",\"tick\":1,\"text\":\"\xE9\"}", "not UTF-8"},
           {R"({"type":"mark","tick":1,"text":"a)" + std::string(3, '\0') + R"(b"})", "not valid JSON"},
           {R"({"type":"mark","tick":1,"own":)" + std::string(100, '['), "nested more than 64"},
           {R"({"type":"mark","tick":1,"tick":2})", "tick: this key is given twice"},
           {R"({"type":"mark","text":""})", R"("tick" is missing)"},
           {R"({"type":"mark","tick":1.5,"text":""})", "tick: expected a whole number"},
           {R"({"type":"frame","tick":0,"bodies":[]})", "ticks must never go back"},
           {R"({"type":"header"})", R"("format" is missing; the header on line 5 starts run 2)"},
           {R"({"type":"spawn","tick":1,"id":1})", "body 1 exists already"},
           {R"({"type":"spawn","tick":1,"id":1.5})", "id: expected a string or a 64-bit whole number"},
           {R"({"type":"spawn","tick":1,"id":2,"shapes":[{"circle":0}]})", "shapes[0]: a circle needs"},
           {R"({"type":"despawn","tick":1,"id":2})", "there is no body 2"},
           {R"({"type":"frame","tick":1,"bodies":[[2,0,0,0]]})", "there is no body 2"},
           {R"({"type":"frame","tick":1,"bodies":[[1,0]]})", "bodies[0]: expected [id, x, y, angle]"},
           {R"({"type":"frame","tick":1,"bodies":[[1,0,0,0],[1,0,0,0]]})", "two rows"},
           {R"({"type":"frame","tick":2,"bodies":[],"time_ms":-4000})", "time must never go back"},
           {shot + R"("shooter":1,"direction":[0,0],"rtt_ms":1})", "direction: a direction cannot be zero"},
           {shot + R"("shooter":1,"direction":[1,0],"rtt_ms":-1})", "rtt_ms: expected 0 or more"},
           {shot + R"("shooter":1,"direction":[1,0],"rt_ms":1})", R"(is "rt_ms" a misspelling)"},
           {shot + R"("shooter":5,"direction":[1,0],"rtt_ms":1})", "shooter: body 5 was never spawned"}}) {
    const std::string text = start() +
                             R"({"type":"frame","tick":1,"bodies":[],"time_ms":5})"
                             "\n\n" +
                             line +
                             "\n"
                             R"({"type":"end","tick":9})";
    const std::string message = error_of([&] { from_jsonl(text); });
    EXPECT_TRUE(message.starts_with("tape: line 5") && message.find(cause) != std::string::npos)
        << message << "\nwanted: " << cause;
  }
}

TEST(Jsonl, NonFiniteNumbersAsPythonAndPrintfWriteThemAreReadAsNull) {
  const auto capture = [](const std::string& word) {
    return start() + R"({"type":"frame","tick":1,"note":"NaN \" inf","bodies":[[1,)" + word + ",0," + word +
           "]]}\n";
  };
  for (const char* word : {"NaN", "nan", "-nan", "Infinity", "-Infinity", "inf", "-inf"}) {
    const std::string text = capture(word);
    EXPECT_EQ(rewritten(text), rewritten(capture("null"))) << word;
    EXPECT_EQ(from_jsonl(text).warnings.at(0),
              "tape: line 3: JSON has no NaN or infinity, so each is read as null");
    for (std::size_t size = start().size() + 1; size < text.size() - 1; ++size)
      ASSERT_FALSE(from_jsonl(text.substr(0, size)).ending.complete) << text.substr(0, size);
  }
}

TEST(Jsonl, ANameThatWasCutInTheMiddleOfAnEmojiOpens) {
  const Tape tape = from_jsonl(
      header +
      std::string(R"({"type":"spawn","tick":0,"id":1,"name":"\ude00 \ud83d\ude00 \\ud83d \ud83d"})"));
  EXPECT_EQ(tape.frames.at(0).label_of(BodyId{1}), "\uFFFD \U0001F600 \\ud83d \uFFFD");
}

TEST(Jsonl, AMaskMayBeNegativeAsJavaScriptsBitwiseOperatorsMakeIt) {
  const Tape tape = from_jsonl(
      header +
      std::string(
          R"({"type":"spawn","tick":0,"id":1,"shapes":[{"circle":1,"filter":{"category":-2147483648,"mask":-3}}]}
{"type":"shot","tick":0,"id":1,"shooter":1,"origin":[0,0],"direction":[1,0],"range":9,"rtt_ms":0,"interp_ms":0,"mask":-1})"));
  EXPECT_EQ(tape.frames.at(0).def_of(BodyId{1})->shapes.at(0).filter, (Filter{0x80000000, ~2U}));
  EXPECT_EQ(std::get<Shot>(tape.notes.at(0)).mask, UINT32_MAX);
}

TEST(Jsonl, AGamesOwnFieldGivesWayToOursInTheSameFrame) {
  const std::string text =
      rewritten(start() + R"({"type":"frame","tick":0,"bodies":[],"hash":1,"lost":2,"contacts":3,"own":4}
{"type":"frame","tick":0,"bodies":[],"hash":"00000000000000ff","lost":true,"contacts":[[1,1,0,0,0,1]]})");
  const Frame frame = from_jsonl(text).frames.at(0);
  EXPECT_EQ(frame.hash, 255U);
  EXPECT_EQ(frame.extra, R"("own":4)");
}

TEST(Jsonl, NoLineIsWrittenThatIsTooLongToRead) {
  Tape tape = from_jsonl(start());
  tape.notes.emplace_back(Mark{.text = std::string(limits::line_bytes, 'a')});
  EXPECT_TRUE(error_of([&] { encode(tape, Encoding::jsonl); }).ends_with("write a .tickrec"));
}

TEST(Jsonl, ABadHeaderIsRefused) {
  const auto refusal = [](const std::string& fields) {
    return error_of([&] { from_jsonl(R"({"type":"header","format":"tickscope",)" + fields + "}"); });
  };
  EXPECT_TRUE(refusal(R"("version":3)").starts_with("tape: line 1: this recording is version 3"));
  EXPECT_TRUE(
      refusal(R"("version":1,"tick_hz":0)").starts_with("tape: line 1: tick_hz: expected a tick rate"));
  EXPECT_TRUE(
      error_of([] { from_jsonl(spawn); }).starts_with("tape: line 1: a recording must start with a header"));
}

TEST(Jsonl, InputsNeedNoHeader) {
  Warnings warnings;
  const auto inputs = read_input_lines(
      File::holding(
          "inputs",
          std::string(spawn) +
              R"({"type":"input","tick":3,"actions":[{"do":"force","body":2,"value":[10000000000000000,5]}]})"),
      warnings);
  ASSERT_EQ(inputs.size(), 1U);
  EXPECT_EQ(inputs[0].line, 2U);
  EXPECT_EQ(inputs[0].input.actions.at(0).params.vec2("value"), (Vec2{1e16F, 5}));
}

TEST(Jsonl, InputsThatAreNoneGetAWarning) {
  Warnings warnings;
  EXPECT_TRUE(
      read_input_lines(File::holding("inputs", R"({"type":"","tick":3,"actions":[]})"), warnings).empty());
  EXPECT_EQ(warnings, (Warnings{R"(inputs: line 1: records of type "" have no effect; is the type misspelt?)",
                                "inputs: it holds no input record"}));
}

TEST(Jsonl, ALineMayBeACommentOfEitherKind) {
  EXPECT_EQ(rewritten("/* a */\n" + start() + "// b\n /**/ \n"), rewritten(start()));
  EXPECT_EQ(from_jsonl(start() + R"(/* a */ {"type":"mark","tick":0,"text":"m"} /* b */)").notes.size(), 1U);
}

}  // namespace
}  // namespace tickscope
