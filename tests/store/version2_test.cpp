// The records of format version 2, and ids as games write them.
#include "tests/store/logs.h"

namespace tickscope::test {
namespace {

std::string every_record() { return read_all(data_path("format2/every-record.jsonl")); }

/// Whether `whole` has all that `part` has. A writer may add fields that hold their defaults.
bool holds_all_of(JsonValue whole, JsonValue part) {
  if (part.is_object()) {
    return whole.is_object() && std::ranges::all_of(part.members(), [&](const auto& member) {
             const auto found = whole.find(member.first);
             return found && holds_all_of(*found, member.second);
           });
  }
  if (!part.is_array()) return whole.dump() == part.dump();
  return whole.is_array() && whole.size() == part.size() &&
         std::ranges::all_of(part.items(), [&](JsonValue item) {
           return std::ranges::any_of(whole.items(),
                                      [&](JsonValue other) { return holds_all_of(other, item); });
         });
}

std::map<std::string, float> x_by_name(const Recording& recording) {
  const Frame frame = recording.frame(Tick{});
  std::map<std::string, float> found;
  for (const LayoutBody& body : frame.bodies()) {
    const std::string id = JsonWriter().use_ids(&recording.ids()).value(body.id).text();
    found[body.def->name + " " + id] = frame.state_of(body.id)->pose.position.x;
  }
  return found;
}

TEST(Version2, EveryRecordComesBackFromBothEncodingsWithAllItsFields) {
  const std::string text = there_and_back(every_record());
  const std::vector<std::string> written = sorted_records(text);
  for (const std::string& record : sorted_records(every_record())) {
    const auto holds_it = [&](const std::string& line) {
      return holds_all_of(JsonDocument(line).root(), JsonDocument(record).root());
    };
    EXPECT_EQ(std::ranges::count_if(written, holds_it), 1) << record << "\n" << text;
  }
  EXPECT_EQ(converted(every_record(), Encoding::jsonl), text);
  EXPECT_EQ(sorted_records(there_and_back(text)).size(), written.size());
}

TEST(Version2, OpensWithNoWarningAndNoRecordButTheGamesOwnIsUnknown) {
  Warnings warnings;
  Progress progress;
  const Recording recording = open_recording(File::holding("run", every_record()), warnings, progress);
  EXPECT_EQ(warnings, Warnings{});
  EXPECT_EQ(notes_of_type<UnknownRecord>(recording).size(), 1U);
  EXPECT_EQ(recording.header().peer, (Peer{"red", Role::client, R"("build":7)"}));
}

TEST(Version2, StepsAndCorrectionsKeepTheirOrderWithinATick) {
  std::string types;
  for (const std::string& line : sorted_records(there_and_back(every_record()))) {
    if (const JsonDocument record(line); record.root().find("state"))
      types += record.root().get("type").text() + " ";
  }
  EXPECT_EQ(types, "step correct step step override ");
}

TEST(Version2, EachIdIsABodyOfItsOwnEvenIfTheSummaryOrTheEndIsLost) {
  const std::map<std::string, float> expected{{"number 7", 1},
                                              {R"(text "7")", 2},
                                              {"first alias 3221225472", 3},
                                              {"later alias 3221225475", 4},
                                              {"largest 18446744073709551615", 5},
                                              {"smallest -9223372036854775808", 6},
                                              {"last of 32 bits 4294967295", 7},
                                              {R"(quoted "é \"🎯\"")", 8}};
  const std::string binary = converted(every_record(), Encoding::tickrec);
  for (const std::string& bytes : {every_record(), binary, damaged(binary, tickrec::BlockType::summary, 0),
                                   binary.substr(0, binary.size() - 40)}) {
    const Recording recording = opened(bytes);
    EXPECT_EQ(x_by_name(recording), expected);
    EXPECT_EQ(recording.time_ms(Tick{1}), 1700000000020.25);
  }
}

TEST(Version2, DamagedMessagesAreAGapAndLeaveTheFrames) {
  const Recording recording =
      opened(damaged(converted(every_record(), Encoding::tickrec), tickrec::BlockType::messages, 0));
  EXPECT_EQ(recording.find_gaps(), (std::vector{TickRange{Tick{0}, Tick{5}}}));
  EXPECT_EQ(x_by_name(recording).size(), 8U);
  EXPECT_EQ(notes_of_type<Fire>(recording).size(), 5U);
}

TEST(Version2, ATickOfVeryManyRecordsKeepsThemAll) {
  std::string text = every_record();
  text.resize(text.find(R"({"type":"fire")"));
  for (int i = 0; i < 9000; ++i)
    text += R"({"type":"send","tick":1,"to":"b","kind":"k","key":)" + std::to_string(i) + "}\n";
  const std::string again = converted(text, Encoding::jsonl);
  EXPECT_EQ(std::ranges::count(again, '\n'), std::ranges::count(text, '\n') + 1);
  EXPECT_TRUE(has(again, R"({"type":"fields","tick":1,"id":"7","set":{"health":100},"own":1})"));
}

TEST(Version2, InVersion1ItsRecordsAreAGamesOwn) {
  std::string text = R"({"type":"header","format":"tickscope","version":1,"tick_hz":50,"peer":3})"
                     "\n";
  std::vector<std::string> own;
  for (const char* type : {"send", "receive", "fields", "draw", "fire", "hit", "step", "correct", "override",
                           "rollback", "confirm", "tickscope:pass"}) {
    own.push_back(R"({"key":[],"tick":4,"type":")" + std::string(type) + "\"}");
    text += own.back() + "\n";
  }
  const Recording recording = opened(there_and_back(text));
  EXPECT_EQ(recording.header().version, 1);
  EXPECT_EQ(recording.header().extra, R"("peer":3)");
  EXPECT_TRUE(std::ranges::equal(notes_of_type<UnknownRecord>(recording), own, {}, &UnknownRecord::json));
}

TEST(Version2, EachWrongRecordIsRefusedWithItsLineAndField) {
  const std::string ray = R"("shooter":1,"origin":[0,0],"direction":[1,0])";
  const std::string item = R"("draw","layer":"a","items":[)";
  for (const auto& [record, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("send","kind":"a","key":1)", R"("to" is missing)"},
           {R"("receive","to":"a","kind":"a","key":1)", R"("from" is missing)"},
           {R"("send","to":"","kind":"a","key":1)", "to: expected a peer's name"},
           {R"("send","to":"a","kind":3,"key":1)", "kind: expected text"},
           {R"("send","to":"a","kind":"a","key":0.5)", "key: expected a string or a 64-bit whole number"},
           {R"("send","to":"a","kind":"a","key":18446744073709551616)", "key: expected a string or a 64-bit"},
           {R"("send","to":"a","kind":"a","key":")" + std::string(1025, 'k') + '"',
            "key: longer than the limit of 1024"},
           {R"("send","to":"a","kind":"a","key":1,"bytes":-1)", "bytes: expected a whole number"},
           {R"("send","to":"a","kind":"a","key":1,"time_ms":"noon")", "time_ms: expected a number"},
           {R"("fields","id":1)", R"("set" is missing)"},
           {R"("fields","set":{"aim":[1,2]})", "set.aim: expected a number, text"},
           {R"("draw","items":[])", R"("layer" is missing)"},
           {item + R"(],"ticks":-1)", "ticks: expected a whole number"},
           {item + "{}]", "items[0]: an item needs exactly one of"},
           {item + R"({"line":[],"arrow":[]}])", "items[0]: an item needs exactly one of"},
           {item + R"({"circle":1}])", R"(items[0]: "at" is missing)"},
           {item + R"({"circle":-1,"at":[0,0]}])", "items[0].circle: expected a radius"},
           {item + R"({"line":[[0,0],[1,1]],"color":"red"}])", "items[0].color: expected a colour"},
           {R"("fire","range":1,)" + ray, R"("key" is missing)"},
           {R"("fire","key":1,)" + ray, R"("range" is missing)"},
           {R"("fire","key":1,"range":0,)" + ray, "range: expected more than 0"},
           {R"("fire","key":1,"range":1,"hit":"1",)" + ray, "was never spawned"},
           {R"("fire","key":1,"range":1,"hits":[9],)" + ray, "hits: body 9 was never spawned"},
           {R"("shot","shooter":1,"server":{"hit":null})", R"("origin" is missing)"},
           {R"("shot","shooter":1,"server":{"refused":true})", "server.refused: expected text"},
           {R"("shot","range":1,"server":{"used_tick":-1},)" + ray,
            "server.used_tick: expected a whole number"},
           {R"("hit","shooter":1,"key":1)", R"("hit" is missing)"},
           {R"("hit","shooter":1,"key":1,"hit":-1)", "write null for a miss"},
           {R"("step","id":1,"state":{})", R"("seq" is missing)"},
           {R"("step","id":1,"seq":1.5,"state":{})", "seq: expected a whole number"},
           {R"("correct","id":1,"seq":1,"state":{"at":{"x":1}})", "state.at: expected a number, text"},
           {R"("override","id":1,"why":"a")", R"("state" is missing)"},
           {R"("despawn","id":"1")", "there is no body"}}) {
    for (const char* role : {"client", "peer"}) {
      const std::string message = error_of([&] {
        opened(
            R"({"type":"header","format":"tickscope","version":2,"tick_hz":50,"peer":{"name":"a","role":")" +
            std::string(role) + R"("}}
{"type":"spawn","tick":0,"id":1}
{"tick":0,"type":)" +
            record + "}\n");
      });
      EXPECT_TRUE(message.starts_with("run: line 3: ") && has(message, cause)) << record << "\n" << message;
    }
  }
  EXPECT_TRUE(has(error_of([] { opened(edited(every_record(), "peer", "client", "host")); }),
                  "line 1: peer.role: expected one of"));
}

}  // namespace
}  // namespace tickscope::test
