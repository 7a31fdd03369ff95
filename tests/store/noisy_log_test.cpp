// Following a log that holds more than records, and saving marks to it.
#include "engine/store/follow.h"
#include "engine/store/match/match_file.h"
#include "engine/store/save_marks.h"
#include "tests/store/logs.h"

namespace tickscope::test {
namespace {

std::string run_start(int x) {
  return R"({"type":"header","format":"tickscope","version":2,"tick_hz":50}
{"type":"spawn","tick":0,"id":"a","kind":"dynamic"}
{"type":"frame","tick":0,"bodies":[["a",)" +
         std::to_string(x) + R"(,0,0]]}
{"type":"frame","tick":1,"bodies":[]}
)";
}

std::string with_prefixes(const std::string& text) {
  std::string dressed;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) dressed += "[info] " + line + "\nother output\n";
  return dressed;
}

/// Of ASCII.
std::string as_utf16(const std::string& text) {
  std::string wide;
  for (const char c : text) wide += {c, '\0'};
  return wide;
}

/// Follows a file that holds `start`, and gets `rest` once its first frame has been shown.
struct FollowedLog {
  FollowedLog(const std::string& start, const std::string& rest) {
    const std::filesystem::path path = folder.put("game.log", start);
    const auto ready = [&](const File& /*file*/, Recording shown) {
      recording = std::move(shown);
      std::ofstream(path, std::ios::app | std::ios::binary) << rest;
    };
    Progress progress;
    error = error_of([&] { end = follow(path, {ready, [](const FileVersion&) {}}, warnings, progress); });
    if (recording) recording->refresh();
  }
  float last_x() const {
    return recording.value().frame(recording.value().ticks().last).states.at(0).pose.position.x;
  }

  Scratch folder;
  std::optional<Recording> recording;
  std::optional<FollowEnd> end;
  Warnings warnings;
  std::string error;
};

const std::string run_end = R"({"type":"frame","tick":2,"bodies":[["a",9,0,0]]}
{"type":"end","tick":2}
)";

TEST(FollowingANoisyLog, PassesOverOtherOutputInEitherEncoding) {
  const std::string start = "> game\n" + with_prefixes(run_start(1));
  for (const bool wide : {false, true}) {
    const FollowedLog log(wide ? as_utf16(start) : start,
                          wide ? as_utf16(with_prefixes(run_end)) : with_prefixes(run_end));
    ASSERT_EQ(log.end, FollowEnd::finished) << log.error;
    EXPECT_EQ(log.last_x(), 9);
    ASSERT_EQ(log.warnings.size(), 1U);
    EXPECT_TRUE(has(log.warnings[0],
                    "passed over 7 lines that hold no record (the first is line 1), and the text around 6"));
  }
}

TEST(FollowingANoisyLog, TakesTheLastRunAndEndsAtTheNext) {
  const FollowedLog log(run_start(1) + run_start(2),
                        R"({"type":"frame","tick":2,"bod)" + run_start(3) + run_end);
  ASSERT_EQ(log.end, FollowEnd::replaced) << log.error;
  EXPECT_EQ(log.last_x(), 2);
  EXPECT_FALSE(log.recording.value().ending().complete);
}

TEST(FollowingANoisyLog, KeepsALateShotsMoment) {
  const FollowedLog log(run_start(1), R"({"type":"shot","tick":0,"shooter":"a","server":{"refused":"no"}})"
                                      "\n" +
                                          run_end);
  ASSERT_EQ(log.end, FollowEnd::finished) << log.error;
  EXPECT_EQ(notes_of_type<Shot>(log.recording.value()).at(0).now_ms, 0);
}

TEST(FollowingANoisyLog, ShowsOnlyWhatNoRollbackCanUndo) {
  const std::string text = read_all(data_path("format2/rollback.jsonl"));
  const std::size_t cut = text.find(R"({"type":"rollback","tick":3)");
  const FollowedLog log(text.substr(0, cut), text.substr(cut));
  ASSERT_EQ(log.end, FollowEnd::finished) << log.error;
  EXPECT_EQ(log.recording.value().frame(Tick{4}).states.at(0).pose.position.x, 24);
  EXPECT_TRUE(has(FollowedLog(text.substr(0, cut), R"({"type":"rollback","tick":1})"
                                                   "\n")
                      .error,
                  "line 24: a rollback to tick 1 after tick 4 is too far back to be followed"));
}

TEST(FollowingANoisyLog, StopsAtAWrongRecordAndRefusesStandardInput) {
  EXPECT_TRUE(has(FollowedLog(with_prefixes(run_start(1)), R"([info] {"type":"frame","tick":2})"
                                                           "\n")
                      .error,
                  R"(line 9: "bodies" is missing)"));
  Warnings warnings;
  Progress progress;
  EXPECT_TRUE(
      has(error_of([&] { follow("-", {}, warnings, progress); }), "standard input cannot be followed"));
}

TEST(MarksOfANoisyLog, GoBesideItAndLeaveEveryByte) {
  const std::string whole = run_start(1) + run_end;
  const MarkEdits edits{.added = {Mark{Tick{1}, "here"}}};
  Warnings warnings;
  Progress progress;
  for (const std::string& bytes :
       {with_prefixes(whole), whole + "Server stopped\n", run_start(2) + whole, whole + std::string(9, '\0'),
        std::string(9, '\0') + whole, whole + R"({"type":"mark","tick":0,"text":"late"})",
        as_utf16(with_prefixes(whole)), read_all(data_path("format2/rollback.jsonl")),
        read_all(data_path("format2/small.jsonl.gz"))}) {
    SCOPED_TRACE(bytes);
    const Scratch folder;
    const std::filesystem::path path = folder.put("game.log", bytes);
    SavedFile saved{path, FileVersion::of(*File::open(path))};
    const MarksOutcome outcome = save_marks(opened(bytes), edits, saved, progress);
    EXPECT_TRUE(outcome == MarksOutcome::not_plain || outcome == MarksOutcome::not_utf8) << int{raw(outcome)};
    EXPECT_EQ(read_all(path), bytes);
    EXPECT_EQ(marks_beside(path, *File::open(path), warnings).edits.added, edits.added);
  }
}

TEST(MarksOfAMatchFile, GoIntoItUnlessItIsDamaged) {
  const Recording log = opened(run_start(1) + run_end);
  Progress progress;
  const auto file = File::temporary("match");
  write_match_file({"match", {{"server", Role::server, log}, {"red", Role::client, log}}}, *file, {},
                   progress);
  const std::string whole = bytes_of(*file);
  const std::string cut = whole.substr(0, whole.rfind(tickrec::signature) + 20);
  const Scratch folder;
  for (const auto& [bytes, expected] :
       {std::pair{whole, MarksOutcome::in_file}, {cut, MarksOutcome::damaged}}) {
    const std::filesystem::path path = folder.put("match.tickrec", bytes);
    SavedFile saved{path, FileVersion::of(*File::open(path))};
    EXPECT_EQ(save_marks(log, {.added = {Mark{Tick{1}, "here"}}}, saved, progress), expected);
    EXPECT_EQ(read_all(path) == bytes, expected == MarksOutcome::damaged);
  }
}

TEST(MarksOfAPlainVersion2Log, GoIntoIt) {
  const Scratch folder;
  const std::filesystem::path path = folder.put("game.log", run_start(1) + run_end);
  SavedFile saved{path, FileVersion::of(*File::open(path))};
  Progress progress;
  EXPECT_EQ(save_marks(opened(read_all(path)), {.added = {Mark{Tick{1}, "here"}}}, saved, progress),
            MarksOutcome::in_file);
  EXPECT_EQ(read_all(path), run_start(1) +
                                R"({"type":"mark","tick":1,"text":"here"})"
                                "\n" +
                                run_end);
}

}  // namespace
}  // namespace tickscope::test
