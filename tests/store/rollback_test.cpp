// Logs of games that go back and pass over their ticks again.
#include <fmt/core.h>

#include <random>

#include "engine/model/limits.h"
#include "tests/store/logs.h"

namespace tickscope::test {
namespace {

std::string rollback_log() { return read_all(data_path("format2/rollback.jsonl")); }

/// What happened at each tick, as text.
std::vector<std::string> story_of(const Recording& recording) {
  std::map<Tick, std::set<std::string>> said;
  for (const Fields& fields : notes_of_type<Fields>(recording))
    said[fields.tick].insert(
        fmt::format(" {}={}", fields.set.at(0).first, std::get<double>(fields.set.at(0).second)));
  for (const Input& input : notes_of_type<Input>(recording))
    said[input.tick].insert(" " + input.actions.at(0).foreign);
  std::vector<std::string> story;
  for (Tick tick = recording.ticks().first; tick <= recording.ticks().last; ++tick) {
    const Frame frame = recording.frame(tick);
    story.push_back(
        fmt::format("x={} bodies={}", frame.state_of(BodyId{1})->pose.position.x, frame.states.size()));
    for (const std::string& words : said[tick]) story.back() += words;
  }
  return story;
}

/// The lines of these types, in order.
std::vector<std::string> records_of_types(const std::string& text, const std::set<std::string>& types) {
  std::vector<std::string> records = sorted_records(text);
  std::erase_if(records, [&](const std::string& line) {
    return !types.contains(JsonDocument(line).root().get("type").text());
  });
  return records;
}

TEST(Rollback, TheLastPassStandsAndARestoredStateIsOnlyEvidence) {
  const std::vector<std::string> expected{"x=0 bodies=1",
                                          R"(x=1 bodies=1 "block" "right" score=1)",
                                          R"(x=12 bodies=1 "jump" "wait")",
                                          "x=13 bodies=1",
                                          "x=24 bodies=1",
                                          "x=25 bodies=1"};
  for (const std::string& bytes :
       {rollback_log(), edited(rollback_log(), "role", "peer", "client"),
        converted(rollback_log(), Encoding::tickrec), there_and_back(rollback_log())})
    EXPECT_EQ(story_of(opened(bytes)), expected);
}

TEST(Rollback, RollbacksConfirmsAndMessagesStay) {
  const Recording recording = opened(there_and_back(rollback_log()));
  EXPECT_EQ(notes_of_type<Rollback>(recording),
            (std::vector<Rollback>{{Tick{1}, Tick{3}, 1, R"("own":1)"}, {Tick{3}, Tick{4}, 2}}));
  EXPECT_EQ(notes_of_type<Confirm>(recording),
            (std::vector<Confirm>{{Tick{3}, Tick{2}}, {Tick{5}, Tick{5}}}));
  std::vector<Key> keys;
  recording.read_messages(recording.ticks(), [&](const Message& message) { keys.push_back(message.key); });
  EXPECT_EQ(keys, std::vector{Key::of(2)});
}

TEST(Rollback, AMessageOfAnUndonePassKeepsThatPassesTime) {
  std::string text = edited(rollback_log(), R"("id":"rocket")", R"("tick":2,)", R"("tick":2,"time_ms":40,)");
  text = edited(text, "block", R"("tick":2,)", R"("tick":2,"time_ms":65,)");
  std::vector<std::optional<double>> times;
  opened(text).read_messages({Tick{0}, Tick{5}},
                             [&](const Message& message) { times.push_back(message.time_ms); });
  EXPECT_EQ(times, std::vector{std::optional(40.0)});
}

TEST(Rollback, ALateRecordForATickBeforeTheRollbackCounts) {
  const std::string end = R"({"type":"end")";
  const std::string text =
      edited(rollback_log(), end, end, R"({"type":"fields","tick":2,"set":{"late":7}})" + ("\n" + end));
  for (const std::string& bytes : {text, there_and_back(text)})
    EXPECT_EQ(story_of(opened(bytes)).at(2), R"(x=12 bodies=1 "jump" "wait" late=7)");
}

TEST(Rollback, AShotThatIsNotFiredAgainNeverWas) {
  const auto with_shot = [](const std::string& text, const char* before, int key) {
    return edited(text, before, before,
                  fmt::format(R"({{"type":"shot","tick":3,"key":{},"shooter":1,"server":{{"refused":"no"}}}})"
                              "\n{}",
                              key, before));
  };
  const std::string undone = with_shot(rollback_log(), R"({"type":"rollback")", 1);
  EXPECT_TRUE(notes_of_type<Shot>(opened(undone)).empty());
  const std::vector<Shot> shots = notes_of_type<Shot>(opened(with_shot(undone, R"({"type":"confirm")", 2)));
  ASSERT_EQ(shots.size(), 1U);
  EXPECT_EQ(shots[0].attack.key, Key::of(2));
}

TEST(Rollback, AWrongRecordIsRefusedInAnyPass) {
  const auto error = [](const std::string& from, const std::string& to) {
    return error_of([&] { opened(edited(rollback_log(), from, from, to)); });
  };
  EXPECT_TRUE(error("[1,3,0,0]", "[1,3]").starts_with("run: line 14: bodies[0]: expected"));
  EXPECT_TRUE(
      error(R"("bodies":[[1,3,)", R"("rows":[[1,3,)").starts_with(R"(run: line 14: "bodies" is missing)"));
  EXPECT_TRUE(error(R"("score":99)", R"("score":[])").starts_with("run: line 17: set.score: expected"));
  EXPECT_EQ(error("[1,12,0,0]", R"(["rocket",0,0,0])"), "run: line 19: there is no body rocket at tick 2");
  EXPECT_EQ(error(R"("type":"rollback","tick":3)", R"("type":"frame","bodies":[],"tick":3)"),
            "run: line 24: tick 3 comes after tick 4; ticks must never go back, but by a `rollback` record; "
            "log one on loading a saved state");
  EXPECT_TRUE(
      has(error(R"({"type":"end","tick":5})", fmt::format(R"({{"type":"frame","bodies":[],"tick":{}}})"
                                                          "\n"
                                                          R"({{"type":"rollback","tick":5}})",
                                                          limits::reorder_ticks + 6)),
          "line 29: a rollback to tick 5 after tick 1006 is too far back; the limit is 1000 ticks"));
}

/// A game that saves its state at every tick, and keeps its story beside its log.
class RollingGame {
 public:
  explicit RollingGame(unsigned seed) : random_(seed) {
    log = rollback_log().substr(0, rollback_log().find(R"({"type":"frame")"));
    write_tick();
    while (tick_ < 40) {
      if (tick_ > 0 && chance(4)) {
        const std::size_t reached = tick_;
        roll_back(tick_ - 1 - random_() % std::min<std::size_t>(tick_, 6));
        // Some passes are cut short by the next rollback.
        while (tick_ < reached && !chance(8)) advance();
      } else {
        advance();
      }
    }
    log += R"({"type":"end","tick":40})"
           "\n";
  }

  std::vector<std::string> story() const {
    std::vector<std::string> lines;
    for (std::size_t tick = 0; tick < saved_.size(); ++tick) {
      lines.push_back(fmt::format("x={} bodies={}", saved_[tick].x, saved_[tick].rocket ? 2 : 1));
      for (const auto& [player, action] : inputs_.at(tick)) lines.back() += " " + action;
      if (saved_[tick].scored) lines.back() += fmt::format(" score={}", saved_[tick].x);
    }
    return lines;
  }

  std::string log;

 private:
  struct Saved {
    int x = 0;
    bool rocket = false;
    bool scored = false;
  };

  bool chance(unsigned one_in) { return random_() % one_in == 0; }
  void add(const char* type, const std::string& fields) {
    log += fmt::format(R"({{"type":"{}","tick":{}{}}})"
                       "\n",
                       type, tick_, fields);
  }
  void write_inputs() {
    inputs_[tick_];
    for (const char player : {'a', 'b'}) {
      if (chance(2)) continue;
      const std::string action = inputs_[tick_][player] = fmt::format(R"("{}{}")", player, ++count_);
      add("input", fmt::format(R"(,"player":"{}","actions":[{}])", player, action));
    }
  }
  void write_tick() {
    const Saved now{++count_, tick_ > 0 && saved_.back().rocket != chance(4), chance(3)};
    const bool changed = tick_ > 0 && now.rocket != saved_.back().rocket;
    if (changed) add(now.rocket ? "spawn" : "despawn", R"(,"id":"rocket")");
    add("frame", fmt::format(R"(,"bodies":[[1,{},0,0]{}])", now.x,
                             changed && now.rocket ? R"(,["rocket",5,0,0])" : ""));
    if (now.scored) add("fields", fmt::format(R"(,"set":{{"score":{}}})", now.x));
    saved_.push_back(now);
    write_inputs();
  }
  void advance() {
    ++tick_;
    write_tick();
  }
  void roll_back(std::size_t tick) {
    tick_ = tick;
    saved_.resize(tick + 1);
    add("rollback", "");
    if (chance(2)) add("frame", R"(,"bodies":[[1,-1,0,0]])");
    write_inputs();
  }

  std::mt19937 random_;
  std::size_t tick_ = 0;
  int count_ = 0;
  std::vector<Saved> saved_;
  std::map<std::size_t, std::map<char, std::string>> inputs_;
};

TEST(Rollback, AnyGamesLogTellsItsStoryAndComesBackWithItsPassesInOrder) {
  const std::set<std::string> types{"rollback", "frame", "fields", "input"};
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    const RollingGame game(seed);
    const std::string again = there_and_back(game.log);
    ASSERT_EQ(story_of(opened(game.log)), game.story());
    ASSERT_EQ(story_of(opened(again)), game.story());
    ASSERT_EQ(records_of_types(again, types), records_of_types(game.log, types));
  }
}

TEST(Rollback, AClipTellsItsPartOfTheStoryInBothEncodings) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const RollingGame game(seed);
    const std::vector<std::string> story = game.story();
    for (const Encoding encoding : {Encoding::jsonl, Encoding::tickrec}) {
      SCOPED_TRACE(fmt::format("seed {}, encoding {}", seed, raw(encoding)));
      const std::string clip = converted(game.log, encoding, {.clip = TickRange{Tick{11}, Tick{25}}});
      const std::vector<std::string> told = story_of(opened(clip));
      // Its first tick also has the fields that were set before it.
      ASSERT_TRUE(told.at(0).starts_with(story[11].substr(0, story[11].find(" score")))) << told[0];
      ASSERT_EQ(std::vector(told.begin() + 1, told.end()),
                std::vector(story.begin() + 12, story.begin() + 26));
    }
  }
}

}  // namespace
}  // namespace tickscope::test
