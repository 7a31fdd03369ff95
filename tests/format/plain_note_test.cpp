#include <gtest/gtest.h>

#include "engine/format/json/record_json.h"
#include "engine/format/jsonl/line_parser.h"

namespace tickscope {
namespace {

bool reads_plainly(std::string_view line, int version, Note& note) {
  JsonLineParser parser;
  return parser.load(line) && parser.plain_note(version, note);
}

TEST(PlainNote, IsWhatTheGeneralWayGives) {
  Note note;
  for (
      const char* line :
      {R"({"type":"value","tick":3,"name":"hp","value":1.5})",
       R"({"value": -2, "name": "", "tick": 0, "type": "value"})",
       R"({"bytes": 24, "from": "a", "key": 7, "kind": "input", "tick": 3, "time_ms": 50, "type": "receive"})",
       R"({"type":"send","tick":3,"to":"b","kind":"","key":"7"})"}) {
    const JsonDocument record(line);
    ASSERT_TRUE(reads_plainly(line, 2, note)) << line;
    EXPECT_EQ(note_json(note), note_json(read_note(record.root(), {.version = 2})));
  }
}

TEST(PlainNote, LeavesAnythingUnusualToTheGeneralWay) {
  Note note;
  for (const char* line : {R"({"type":"value","tick":3,"name":"hp","value":"high"})",
                           R"({"type":"value","tick":3,"name":"hp","unit":1})",
                           R"({"type":"value","tick":3,"name":"hp","value":1,"value":2})",
                           R"({"type":"value","tick":-3,"name":"hp","value":1})",
                           R"({"type":"value","tick":3,"name\u0000":"hp","value":1})",
                           R"({"type":"send","tick":3,"from":"b","kind":"k","key":7})",
                           R"({"type":"send","tick":3,"to":"","kind":"k","key":7})",
                           R"({"type":"send","tick":3,"to":"b","kind":"k","bytes":7})",
                           R"({"type":"send","tick":3,"to":"b","kind":"k","key":7,"channel":1})"})
    EXPECT_FALSE(reads_plainly(line, 2, note)) << line;
  EXPECT_FALSE(reads_plainly(R"({"type":"send","tick":3,"to":"b","kind":"k","key":7})", 1, note));
}

}  // namespace
}  // namespace tickscope
