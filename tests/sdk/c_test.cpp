// The C interface. tests/install uses it from C and from Python.
#include <tickscope/tickscope.h>

#include "engine/store/field_log.h"
#include "tests/sdk/captures.h"
#include "tests/support/text.h"
#include "tickscope/model/random.h"

namespace tickscope::test {
namespace {

class CTest : public Captures {
 protected:
  void start(const char* name = "run.jsonl") {
    given.user = &problems;
    given.on_problem = [](const char* text, void* user) {
      static_cast<std::vector<std::string>*>(user)->emplace_back(text);
    };
    rec = tickscope_open((folder / name).string().c_str(), &given);
    ASSERT_NE(rec, nullptr) << tickscope_error();
  }
  Recording finish(const char* name = "run.jsonl") {
    EXPECT_EQ(tickscope_close(rec), 0) << tickscope_error();
    return open(folder / name);
  }
  static testing::AssertionResult refused(int result, const char* reason) {
    if (result == -1 && has(tickscope_error(), reason)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << result << ", " << tickscope_error();
  }

  struct Runner {
    float x = 0;
    double health = 0;
  };
  using Runners = std::map<tickscope_id, Runner>;

  /// Bodies come, go and move at random, differently in each pass. A field is logged only as it changes.
  /// Returns the last pass.
  std::vector<Runners> play_with_rollbacks(std::uint64_t seed, int ticks) {
    Random random(seed);
    std::vector<Runners> truth;
    while (std::ssize(truth) < ticks) {
      if (!truth.empty() && random.chance(0.15)) {
        truth.resize(truth.size() - random.below(std::min<std::size_t>(truth.size(), 6)));
        EXPECT_EQ(tickscope_rollback(rec, std::ssize(truth) - 1), 0) << tickscope_error();
        if (random.chance(0.5)) {
          for (const auto& [id, runner] : truth.back()) tickscope_move(rec, id, runner.x, 0, 0);
        }
        continue;
      }
      Runners now = truth.empty() ? Runners() : truth.back();
      tickscope_frame(rec, std::ssize(truth));
      for (tickscope_id id = 0; id < 4; ++id) {
        if (now.contains(id) && random.chance(0.05)) {
          now.erase(id);
          tickscope_despawn(rec, id);
        }
        const bool born = !now.contains(id) && random.chance(0.3);
        if (born) tickscope_spawn(rec, id, nullptr, &ball);
        if (!born && !now.contains(id)) continue;
        Runner& runner = now[id];
        if (random.chance(0.5)) tickscope_move(rec, id, runner.x = static_cast<float>(random.below(3)), 0, 0);
        if (born || random.chance(0.1))
          tickscope_number(rec, id, "health", runner.health = static_cast<double>(random.below(2)));
      }
      truth.push_back(now);
    }
    return truth;
  }
  static void expect_last_pass(const Recording& log, const std::vector<Runners>& truth) {
    ASSERT_EQ(raw(log.ticks().last) + 1, std::ssize(truth));
    const FieldLog fields = FieldLog::of(log, log.ticks().last);
    for (Tick tick = log.ticks().first; tick <= log.ticks().last; ++tick) {
      if (log.has_marked_gap({tick, tick})) continue;
      const Frame frame = log.frame(tick);
      ASSERT_EQ(frame.states.size(), truth[raw(tick)].size()) << raw(tick);
      for (const auto& [id, runner] : truth[raw(tick)]) {
        const BodyId body{static_cast<std::uint32_t>(id)};
        ASSERT_EQ(frame.state_of(body)->pose.position.x, runner.x) << raw(tick);
        const FieldValue* health = fields.find(frame, body, "health");
        ASSERT_TRUE(health != nullptr && *health == FieldValue(runner.health)) << raw(tick);
      }
    }
  }

  tickscope_options given{};
  tickscope_recorder* rec = nullptr;
  tickscope_shape ball{.radius = 1};
};

TEST_F(CTest, RecordsEveryShapeWithContactsAndVelocities) {
  const std::array<float, 6> points{0, 0, 2, 0, 0, 1};
  for (const char* name : {"run.jsonl", "run.tickrec"}) {
    start(name);
    const tickscope_id red = tickscope_text_id(rec, "red");
    const tickscope_body body{.name = "Red", .team = "a", .kind = TICKSCOPE_KINEMATIC};
    tickscope_spawn(rec, red, &body, &ball);
    for (const tickscope_shape& shape : std::initializer_list<tickscope_shape>{
             {.kind = TICKSCOPE_BOX, .radius = 0.25, .width = 2, .height = 1, .part = "head"},
             {.kind = TICKSCOPE_POLYGON, .point_count = 3, .points = points.data(), .radius = 0.5},
             {.kind = TICKSCOPE_CAPSULE, .point_count = 2, .points = points.data(), .radius = 0.5},
             {.kind = TICKSCOPE_EDGE, .point_count = 2, .points = points.data()},
             {.kind = TICKSCOPE_LOOP, .point_count = 3, .points = points.data(), .sensor = 1}})
      EXPECT_EQ(tickscope_add_shape(rec, red, &shape), 0) << tickscope_error();
    tickscope_spawn(rec, -5, nullptr, &ball);
    tickscope_time(rec, 1000);
    tickscope_frame(rec, 10);
    tickscope_move(rec, red, 1, 2, 3);
    tickscope_velocity(rec, red, 4, 5, 6);
    tickscope_contact(rec, red, -5, 1, 1, 0, 1, 2, 0, -0.25);
    tickscope_time(rec, 1020);
    tickscope_frame(rec, 11);
    tickscope_teleport(rec, red);
    tickscope_clear_shapes(rec, red);
    EXPECT_EQ(tickscope_exists(rec, -5) + 2 * tickscope_exists(rec, 5), 1);

    const Recording log = finish(name);
    const BodyId id{*log.ids().find(Key::of("red"))};
    const Frame first = log.frame(Tick{10}, Detail::everything);
    EXPECT_EQ(*first.state_of(id), (BodyState{{{1, 2}, 3}, {4, 5}, 6}));
    const std::vector<Shape>& shapes = first.def_of(id)->shapes;
    ASSERT_EQ(shapes.size(), 6U);
    EXPECT_TRUE(shapes[1].radius == 0.25F && shapes[1].size == (Vec2{2, 1}) && shapes[1].part == "head");
    EXPECT_TRUE(shapes[2].kind == ShapeKind::polygon && shapes[2].radius == 0.5F);
    EXPECT_TRUE(shapes[3].is_capsule() && !shapes[4].is_capsule() && shapes[5].loop && shapes[5].sensor);
    EXPECT_EQ(log.ids().text(first.contacts.at(0).b), "-5");
    const Frame second = log.frame(Tick{11}, Detail::everything);
    EXPECT_TRUE(second.contacts.empty() && second.def_of(id)->shapes.empty());
    EXPECT_EQ(second.layout->find(id)->jumped, Tick{11});
    EXPECT_EQ(log.time_ms(Tick{11}), 1020);
  }
  EXPECT_EQ(problems, std::vector<std::string>{});
}

TEST_F(CTest, AZeroInAnAttackIsLeftOutUnlessItIsSaidToBeThere) {
  start();
  tickscope_frame(rec, 0);
  tickscope_spawn(rec, 0, nullptr, &ball);
  tickscope_attack attack{.dx = 1, .range = 9};
  tickscope_fire(rec, &attack, TICKSCOPE_UNKNOWN);
  tickscope_fire(rec, &attack, TICKSCOPE_NONE);
  tickscope_shot(rec, &attack, TICKSCOPE_UNKNOWN);
  attack = {.dx = 1,
            .rtt_ms = 80,
            .has = TICKSCOPE_HAS_PELLET | TICKSCOPE_HAS_PROJECTILE | TICKSCOPE_HAS_USED_TICK};
  tickscope_shot(rec, &attack, 0);
  tickscope_hit(rec, &attack, 0);
  attack = {.key = 4, .refused = "reloading"};
  tickscope_shot(rec, &attack, TICKSCOPE_NONE);
  const std::array<float, 2> at{1, 2};
  const tickscope_drawing label{
      .kind = TICKSCOPE_DRAW_TEXT, .point_count = 1, .points = at.data(), .text = "goal", .color = 0x1000000};
  tickscope_draw(rec, "ai", &label);
  const std::array<tickscope_field, 3> fields{{{.name = "a", .text = "b"},
                                               {.name = "c", .number = 2, .kind = TICKSCOPE_BOOLEAN},
                                               {.name = "d", .kind = TICKSCOPE_NULL}}};
  tickscope_override(rec, 0, fields.data(), 3, nullptr);
  tickscope_step(rec, 0, TICKSCOPE_NONE, nullptr, nullptr, 0, 0, 0);
  finish();
  EXPECT_TRUE(has(read_all(folder / "run.jsonl"), R"(
{"type":"fire","key":0,"tick":0,"shooter":0,"origin":[0,0],"direction":[1,0],"range":9}
{"type":"fire","key":0,"hit":null,"tick":0,"shooter":0,"origin":[0,0],"direction":[1,0],"range":9}
{"type":"shot","tick":0,"id":1,"shooter":0,"key":0,"origin":[0,0],"direction":[1,0],"range":9}
{"type":"shot","tick":0,"id":2,"shooter":0,"key":0,"pellet":0,"projectile":0,"origin":[0,0],"direction":[1,0],"rtt_ms":80,"server":{"hit":0,"used_tick":0}}
{"type":"hit","tick":0,"shooter":0,"key":0,"pellet":0,"hit":0}
{"type":"shot","tick":0,"id":3,"shooter":0,"key":4,"server":{"refused":"reloading"}}
{"type":"draw","tick":0,"layer":"ai","items":[{"text":"goal","at":[1,2],"color":"#000000"}]}
{"type":"override","tick":0,"id":0,"state":{"a":"b","c":true,"d":null}}
{"type":"step","tick":0,"id":0,"seq":null,"state":{}}
)")) << read_all(folder / "run.jsonl");
}

TEST_F(CTest, TheLastPassReadsBackWhateverWasRolledBack) {
  given.role = TICKSCOPE_PEER;
  start();
  const std::vector<Runners> truth = play_with_rollbacks(1, 1500);
  const Recording log = finish();
  EXPECT_TRUE(log.marked_gaps().empty());
  expect_last_pass(log, truth);
  EXPECT_EQ(problems, std::vector<std::string>{});
}

TEST_F(CTest, AFlightRecordingOfRollbacksStartsAtAFrameThatStood) {
  given = {.role = TICKSCOPE_PEER, .keep_seconds = 0.5};
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    start();
    const std::vector<Runners> truth = play_with_rollbacks(seed, 300);
    tickscope_save(rec, nullptr);
    const Recording log = finish();
    EXPECT_NEAR(log.ticks().last - log.ticks().first, 90, 15);
    expect_last_pass(log, truth);
  }
}

/// Where the gaps fall depends on the threads, and it must hold wherever they do.
TEST_F(CTest, TicksThatAreLeftOutNeverLeaveAnUndonePassStanding) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    given = {.role = TICKSCOPE_PEER, .most_queued_bytes = static_cast<std::int64_t>(seed) * 2000};
    start();
    const std::vector<Runners> truth = play_with_rollbacks(seed, 600);
    expect_last_pass(finish(), truth);
  }
}

TEST_F(CTest, BadOptionsAndPathsGiveNoRecorderAndNullIsSafe) {
  const std::string path = (folder / "run.jsonl").string();
  const auto opening = [](const char* name, const tickscope_options& wanted) {
    return tickscope_open(name, &wanted) == nullptr ? -1 : 0;
  };
  EXPECT_TRUE(refused(opening(nullptr, {}), "tickscope_open: path is null"));
  EXPECT_TRUE(refused(opening((folder / "run.txt").string().c_str(), {}), "must end in .tickrec or .jsonl"));
  EXPECT_TRUE(refused(opening(path.c_str(), {.role = 3}), "role is 3, and must be from 0 to 2"));
  EXPECT_TRUE(refused(opening(path.c_str(), {.peer = "\xC3"}), "peer is not UTF-8"));
  EXPECT_TRUE(refused(opening(path.c_str(), {.tick_hz = NAN}), "tick_hz is not finite"));
  EXPECT_TRUE(refused(opening(path.c_str(), {.tick_hz = 1e300}), "tick_hz"));
  EXPECT_TRUE(refused(opening(path.c_str(), {.reserved = {0, 1}}), "reserved is not zero"));
  EXPECT_FALSE(std::filesystem::exists(path));
  EXPECT_TRUE(refused(tickscope_frame(nullptr, 0), "tickscope_frame: the recorder is null"));
  EXPECT_TRUE(refused(tickscope_close(nullptr), "null"));
  EXPECT_EQ(tickscope_exists(nullptr, tickscope_text_id(nullptr, "red")), 0);
}

TEST_F(CTest, ABadCallGivesItsReasonAndTheLogStaysReadable) {
  start();
  const tickscope_attack ray{.shooter = 1, .dx = 1, .range = 9};
  EXPECT_TRUE(refused(tickscope_fire(rec, &ray, 1), "call tickscope_frame first"));
  EXPECT_TRUE(refused(tickscope_send(rec, "a", "b", 1, 0), "call tickscope_frame first"));
  EXPECT_TRUE(refused(tickscope_frame(rec, -1), "tick is -1"));
  tickscope_frame(rec, 5);
  EXPECT_TRUE(refused(tickscope_frame(rec, 4), "tick 4 comes after tick 5"));
  EXPECT_TRUE(refused(tickscope_move(rec, 1, 0, 0, 0), "there is no body 1"));
  tickscope_spawn(rec, 1, nullptr, &ball);
  EXPECT_TRUE(refused(tickscope_spawn(rec, 1, nullptr, nullptr), "body 1 exists already"));
  EXPECT_TRUE(refused(tickscope_spawn(rec, TICKSCOPE_NONE, nullptr, nullptr), "id is a reserved value"));
  EXPECT_TRUE(refused(tickscope_despawn(rec, tickscope_text_id(rec, nullptr)), "id is a reserved value"));
  const std::array<float, 8> bow{0, 0, 1, 1, 1, 0, 0, 1};
  for (const auto& [shape, reason] : std::initializer_list<std::pair<tickscope_shape, const char*>>{
           {{.kind = 7}, "kind is 7"},
           {{.radius = NAN}, "radius is not finite"},
           {{.radius = 1e300}, "radius is not finite"},
           {{.width = 1, .height = 1}, "are for TICKSCOPE_BOX"},
           {{.kind = TICKSCOPE_POLYGON, .point_count = 3}, "points is null"},
           {{.kind = TICKSCOPE_POLYGON, .point_count = INT32_MAX, .points = bow.data()}, "point_count"},
           {{.kind = TICKSCOPE_POLYGON, .point_count = 4, .points = bow.data()}, "crosses itself"},
           {{.kind = TICKSCOPE_CAPSULE, .point_count = 2, .points = bow.data()}, "needs a radius"}})
    EXPECT_TRUE(refused(tickscope_add_shape(rec, 1, &shape), reason)) << reason;
  for (const auto& [attack, reason] : std::initializer_list<std::pair<tickscope_attack, const char*>>{
           {{.range = 1}, "both zero"},
           {{.dx = 1}, "range must be above 0"},
           {{.x = NAN, .dx = 1, .range = 1}, "x is not finite"},
           {{.dx = 1, .range = 1, .hit_count = 2}, "hits is null"},
           {{.dx = 1, .range = 1, .ignore_count = -1}, "negative count"},
           {{.dx = 1, .range = 1, .has = 64}, "has"}})
    EXPECT_TRUE(refused(tickscope_shot(rec, &attack, 1), reason)) << reason;
  EXPECT_TRUE(refused(tickscope_add_shape(rec, 1, nullptr), "shape is null"));
  EXPECT_TRUE(refused(tickscope_hit(rec, nullptr, 1), "attack is null"));
  EXPECT_TRUE(refused(tickscope_draw(rec, "a", nullptr), "drawing is null"));
  EXPECT_TRUE(refused(tickscope_fields(rec, 1, nullptr, 1), "is null"));
  EXPECT_TRUE(refused(tickscope_number(rec, 1, nullptr, 1), "name is null"));
  EXPECT_TRUE(refused(tickscope_mark(rec, "\xFF"), "text is not UTF-8"));
  EXPECT_TRUE(refused(tickscope_receive(rec, "", "b", 1, 0), "from must have"));
  EXPECT_TRUE(refused(tickscope_input(rec, 1, "{left", 0), "json is not JSON"));
  EXPECT_TRUE(refused(tickscope_correct(rec, 1, INT64_MAX, nullptr, 0), "seq"));
  EXPECT_TRUE(refused(tickscope_time(rec, INFINITY), "now_ms is not finite"));
  EXPECT_TRUE(refused(tickscope_rollback(rec, 5), "only a client or a peer"));
  EXPECT_TRUE(refused(tickscope_save(rec, nullptr), "keep_seconds"));
  EXPECT_TRUE(refused(tickscope_move(rec, 1, NAN, 2, 0), "not finite at tick 5"));

  const Recording log = finish();
  const Frame frame = log.frame(Tick{5});
  EXPECT_TRUE(std::isnan(frame.states.at(0).pose.position.x));
  EXPECT_EQ(frame.bodies()[0].def->shapes.size(), 1U);
  EXPECT_EQ(log.read_notes([](const Note&) { ADD_FAILURE() << "a refused call was recorded"; }), 1U);
  EXPECT_EQ(
      std::ranges::count_if(problems, [](const std::string& text) { return has(text, "tickscope_shot"); }),
      1);
}

}  // namespace
}  // namespace tickscope::test
