// Records among a logger's prefixes, its wrapping and a game's other output.
#include <gtest/gtest.h>

#include "engine/model/limits.h"
#include "tests/format/tape.h"
#include "tests/support/files.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

using Lines = std::vector<std::string>;
using Dress = std::function<std::string(const std::string&)>;

const Lines log_records{
    R"({"type":"header","format":"tickscope","version":2,"tick_hz":100})",
    R"({"type":"spawn","tick":0,"id":1,"name":"a \"}\" {","kind":"dynamic","shapes":[{"circle":1}]})",
    R"({"type":"frame","tick":0,"bodies":[[1,0,0,0]]})",
    R"({"type":"send","tick":0,"to":"red","kind":"snapshot","key":1})",
    R"({"type":"weather","tick":1,"rain":true})",
    R"({"type":"frame","tick":1,"bodies":[[1,2,3,4]]})"};

std::string as_is(const std::string& line) { return line; }
std::string in_quotes(const std::string& text) { return JsonWriter().value(text).text(); }
std::string with_time(const std::string& line) { return "2026-01-01T10:00:00Z INFO " + line; }
std::string by_docker(const std::string& line) {
  return R"({"log":)" + in_quotes(line + "\n") + R"(,"stream":"stdout"})";
}

std::string log_of(const Lines& lines, const Dress& dress = as_is) {
  std::string text;
  for (const std::string& line : lines) text += dress(line) + "\n";
  return text;
}

/// The line becomes the fourth.
Lines with_line(const std::string& line) {
  Lines lines = log_records;
  lines.insert(lines.begin() + 3, line);
  return lines;
}

std::string records_in(Tape tape) {
  tape.ending.complete = true;
  return encode(tape, Encoding::jsonl);
}

void expect_clean_records(const std::string& text, const Warnings& warnings) {
  SCOPED_TRACE(text.substr(0, 2000));
  Tape tape;
  ASSERT_EQ(error_of([&] { tape = from_jsonl(text); }), "no error");
  EXPECT_EQ(records_in(tape), records_in(from_jsonl(log_of(log_records))));
  EXPECT_EQ(tape.warnings, warnings);
}

std::vector<Dress> logger_dresses() {
  const auto around = [](const char* before, const char* after) {
    return [=](const std::string& line) { return before + line + after; };
  };
  return {with_time,
          by_docker,
          around("[10:00:00] [info] ", ""),
          around("Jan 01 10:00:00 host game[812]: ", ""),
          around("game-1  | ", ""),
          around("2026-01-01T10:00:00Z stdout F ", ""),
          around("\x1b[32mINFO\x1b[0m \x1b[2m", "\x1b[0m"),
          around("", " +2ms"),
          around("INFO ", R"( {"pid":7})"),
          around("{main} {room=4} ", " (server.js:12)"),
          around(R"({"pid":7} "room 4 )", ""),
          around(":-{ ", ""),
          around("10%\r50%\r", ""),
          around("Zo\xEB: ", ""),
          around(R"({"level":30,"record":)", "}"),
          [](const std::string& line) { return "\x1b[1;39m{\x1b[0m\x1b[34m" + line.substr(1) + "\x1b[0m"; },
          [](const std::string& line) { return in_quotes(line); },
          [](const std::string& line) { return "level=info msg=" + in_quotes("tick " + line) + " pid=7"; },
          [](const std::string& line) {
            return R"({"_PID":"812","MESSAGE":)" + in_quotes(with_time(line)) + "}";
          },
          [](const std::string& line) { return by_docker(R"({"level":30,"msg":)" + in_quotes(line) + "}"); }};
}

TEST(LogLines, RecordsReadAlikeHoweverALoggerDressesThem) {
  for (const Dress& dress : logger_dresses())
    expect_clean_records(log_of(log_records, dress), {"tape: passed over the text around 6 records"});
}

TEST(LogLines, AWrongRecordIsAnErrorHoweverALoggerDressesIt) {
  for (const Dress& dress : logger_dresses()) {
    for (const char* line :
         {R"({"type":"frame","tick":0,"bodies":[[1,0]]})", R"({"type":"despawn","tick":0,"id":1,})",
          R"({"type":"frame","tick":0,"bodies":[[1,0)"}) {
      const std::string message = error_of([&] { from_jsonl(log_of(with_line(line), dress)); });
      EXPECT_TRUE(message.starts_with("tape: line 4")) << dress(line) << "\n" << message;
    }
  }
}

TEST(LogLines, OtherOutputIsPassedOverWhereverItStands) {
  for (const char* line :
       {"Player connected: red",
        "[1]",
        "42",
        "{}",
        "}",
        "{ not JSON }",
        "caf\xE9 {",
        R"("just text")",
        R"({"level":30,"msg":"joined"})",
        R"({"level":30,"tick":5,"bodies":12,"msg":"stats"})",
        R"({"tick":5,"ms":3})",
        R"({"tick":5,"state":"lobby"})",
        R"({"type":"chat","text":"hi"})",
        R"({"type":"input","keys":{"up":true}})",
        R"({"type":"ping","tick":1.5})",
        R"({"type":3,"tick":9})",
        R"({"type":"header","format":"csv","version":1})",
        R"({"msg":"recording","format":"tickscope"})",
        R"(# {"type":"frame","tick":0,"bodies":[[1,9,9,9]]})",
        "recv { type: 'input', seq: 3, tick: 5 }",
        R"(recv {"type":"move","tick":5,"path":[1,2,...)",
        R"(warning: "type" and "tick" are reserved)",
        R"(    log({"type": "frame", "tick": tick, "bodies": rows}))",
        "  write({ type: 'frame', tick, bodies: world.bodies.map(row) });",
        R"(  log({"type": "header", "format": "tickscope", "version": 2, "tick_hz": 60}))"}) {
    for (const std::size_t place : {0, 3, 6}) {
      Lines lines = log_records;
      lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(place), line);
      lines.emplace_back("Server stopped");
      const std::string first = std::to_string(place + 1);
      const std::string passed =
          "tape: passed over 2 lines that hold no record (the first is line " + first + ")";
      expect_clean_records(log_of(lines), {passed});
      expect_clean_records(log_of(lines, by_docker), {passed + ", and the text around 6 records"});
    }
  }
}

TEST(LogLines, AGamesOwnMessagesDoNotMoveTheTick) {
  for (const char* line :
       {R"(sending {"type":"snapshot","tick":5000})", R"(got {"type":"input","tick":5000,"keys":1})",
        R"(got {"type":"spawn","id":3})", R"({"msg":"got","packet":{"type":"input","tick":9,"keys":1}})"})
    expect_clean_records(log_of(with_line(line)), {"tape: passed over 1 line that holds no record (line 4)"});
  const std::string own = R"({"type":"stats","tick":3})";
  expect_clean_records(own + "\n" + log_of(log_records) + R"({"type":"end","tick":1})" + "\n" + own,
                       {"tape: passed over 2 lines that hold no record (the first is line 1)"});
}

TEST(LogLines, ALineThatIsOursButWrongIsAnErrorWithItsPlace) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"type":"despawn","id":1,"time_ms":5})", R"("tick" is missing)"},
           {R"({"type":"spawn","id":2,"kind":"static"})", R"("tick" is missing)"},
           {R"({"type":"value","name":"a","value":1})", R"("tick" is missing)"},
           {R"({"type":"step","id":1,"seq":1,"state":{}})", R"("tick" is missing)"},
           {R"({"type":"joint","joint":{}})", R"("tick" is missing)"},
           {R"({"type":"frame","hash":"a"})", R"("tick" is missing)"},
           {R"({"type":"confirm","tik":0})", R"("tick" is missing)"},
           {R"({"type":"end"})", R"("tick" is missing)"},
           {R"({"tick":0,"id":1})", R"("type" is missing)"},
           {R"({"tpye":"despawn","tick":0,"id":1})", R"("type" is missing)"},
           {R"({"TYPE":"despawn","TICK":0,"ID":1})", R"("type" is missing)"},
           {R"({"kind":"frame","tick":0,"bodies":[]})", R"("type" is missing)"},
           {R"({"type":2,"tick":0,"bodies":[]})", "type: expected text"},
           {R"({"type":"frame","tick":"0","bodies":[]})", "tick: expected a whole number"},
           {R"({"type":"frame","tick":undefined,"bodies":[]})", "not valid JSON"},
           {R"({"bodies":[[1,0,0,0],[2,)", "whole on one line"},
           {R"("type":"frame","tick":0,"bodies":[]})", "whole on one line"},
           {R"(type":"frame","tick":0,"bodies":[]})", "whole on one line"},
           {R"({"log":"{\"type\":\"frame\",\"tick\":0,\"bod)", "not valid JSON"},
           {R"(me","tick":0,"bodies":[[1,0,0,0]]})", "whole on one line"},
           {R"({"typeick":0,"bodies":[[1,0,0,0]]})", R"("type" is missing)"},
           {"{ type: 'frame', tick: 0, bodies: [] }", "not valid JSON"},
           {log_records[2] + log_records[2], "a second value"},
           {log_records[2].substr(0, 30) + log_records[2], "not valid JSON"},
           {log_records[1].substr(0, 60) + log_records[2], "not valid JSON"}}) {
    for (const Dress& dress : {Dress(as_is), Dress(with_time), Dress(by_docker)}) {
      const std::string message = error_of([&] { from_jsonl(log_of(with_line(line), dress)); });
      EXPECT_TRUE(message.starts_with("tape: line 4") && has(message, cause)) << dress(line) << "\n"
                                                                              << message;
    }
  }
}

TEST(LogLines, CommentsAreNotCountedAsOtherText) {
  for (const Dress& dress :
       std::vector<Dress>{[](const std::string& line) { return "/* a */ " + line + " /* b */ /* c */"; },
                          [](const std::string& line) { return line + " // " + log_records[5]; }})
    expect_clean_records(log_of(log_records, dress), {});
}

TEST(LogLines, ACrashsLastWordsLeaveTheRecordsBeforeThem) {
  const std::string next = R"({"type":"frame","tick":2,"bodies":[[1,5,6,7]]})";
  const std::string torn = "tape: line 7: the last line is cut short, and is left out";
  for (std::size_t size = 8; size < next.size(); ++size) {
    const std::string start = log_of(log_records) + next.substr(0, size);
    expect_clean_records(start + "Segmentation fault (core dumped)\n", {torn});
    expect_clean_records(start + std::string(5000, '\0'), {torn});
    expect_clean_records(start + "\nError: boom {\n    at step (game.js:1:2)\n}\n",
                         {torn, "tape: passed over 3 lines that hold no record (the first is line 8)"});
    EXPECT_FALSE(from_jsonl(start + "Killed").ending.complete);
  }
  expect_clean_records(log_of(log_records) + std::string(limits::line_bytes + (1 << 20), '\0'), {torn});
  const std::string words = log_of(log_records) + "{\n  \"code\": 7\n}\n";
  expect_clean_records(words, {"tape: passed over 3 lines that hold no record (the first is line 7)"});
  EXPECT_TRUE(from_jsonl(words).ending.complete);
}

TEST(LogLines, TheLastRunOpensWhereverTheOneBeforeItBrokeOff) {
  std::string crowded = R"({"type":"spawn","tick":0,"id":2,"shapes":[)";
  for (int i = 0; i < 40; ++i) crowded += R"({"circle":1},)";
  const std::string first = log_of({log_records[0], log_records[1], crowded + R"({"circle":1}]})"});
  for (std::size_t size = log_records[0].size() + 1; size <= first.size(); size += size < 200 ? 1 : 7) {
    Tape tape;
    ASSERT_EQ(error_of([&] { tape = from_jsonl(first.substr(0, size) + log_of(log_records)); }), "no error")
        << size;
    ASSERT_EQ(records_in(tape), records_in(from_jsonl(log_of(log_records)))) << size;
    ASSERT_TRUE(tape.warnings.at(0).starts_with("tape: the game started again, so there are 2 runs")) << size;
  }
}

TEST(LogLines, ARunThatIsWrongOrHasLostItsStartDoesNotHideTheNext) {
  const Warnings restarted{
      "tape: the game started again, so there are 2 runs; this is the last, from line 4, and --run picks "
      "another"};
  expect_clean_records(log_of({log_records[0], log_records[2], log_records[5]}) + log_of(log_records),
                       restarted);
  expect_clean_records(log_of({log_records[3], log_records[4], log_records[5]}) + log_of(log_records),
                       restarted);
  // With no frame, it is rather this run's own spawn in the wrong place.
  EXPECT_TRUE(error_of([] {
                from_jsonl(log_records[1] + "\n" + log_of(log_records));
              }).starts_with("tape: line 1: a recording must start with a header"));
  EXPECT_EQ(error_of([] { from_jsonl(log_of(with_line(log_records[0]))); }),
            "tape: line 7: there is no body 1 at tick 1; the header on line 4 starts run 2, and --run picks "
            "another");
}

TEST(LogLines, ALateRecordIsPutInItsPlaceUpToTheLimit) {
  const auto late = [](std::int64_t ticks, const std::string& line) {
    std::string text = log_of(log_records);
    for (const std::int64_t tick : {ticks, ticks + 1})
      text += R"({"type":"frame","bodies":[],"tick":)" + std::to_string(tick) + "}\n";
    return text + line;
  };
  const std::string mark = R"({"type":"mark","tick":1,"text":"late"})";
  const Tape tape = from_jsonl(late(limits::reorder_ticks, mark));
  EXPECT_EQ(tape.notes.back(), Note(Mark{Tick{1}, "late"}));
  EXPECT_EQ(tape.warnings,
            Warnings{"tape: line 9: this record of tick 1 comes after tick 1001, and is put in its place"});
  EXPECT_TRUE(has(error_of([&] { from_jsonl(late(limits::reorder_ticks + 1, mark)); }),
                  "line 9: a record of tick 1 after tick 1002 is too far back; the limit is 1000 ticks"));
  for (const char* line :
       {R"({"type":"step","tick":1,"id":1,"seq":1,"state":{}})", R"({"type":"despawn","tick":1,"id":1})"})
    EXPECT_EQ(error_of([&] { from_jsonl(late(5, line)); }),
              "tape: line 9: tick 1 comes after tick 6; ticks must never go back");
}

TEST(LogLines, ALineOfManyBracesIsJudgedInOnePass) {
  for (const char* piece : {"{", "{}", "{\"a\":", "\x1b["}) {
    std::string line = "x ";
    for (int i = 0; i < 100'000; ++i) line += piece;
    const std::string message = error_of([&] { from_jsonl(log_of(with_line(line))); });
    EXPECT_EQ(message, "no error") << piece;
  }
  std::string crowded;
  for (int i = 0; i < 100; ++i) crowded += "{} ";
  EXPECT_EQ(error_of([&] { from_jsonl(log_of(with_line(crowded + log_records[2]))); }),
            "tape: line 4: too many braces stand in front of the record");
}

}  // namespace
}  // namespace tickscope::test
