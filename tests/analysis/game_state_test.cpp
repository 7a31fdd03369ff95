// A game's fields and drawings: looking them up, plotting them, and what counts as logged.
#include <gtest/gtest.h>

#include "engine/analysis/watches/series.h"
#include "engine/model/logged_physics.h"
#include "engine/store/notes.h"
#include "tests/analysis/game_logs.h"
#include "tickscope/model/random.h"

namespace tickscope::test {
namespace {

/// Such as "health=0 since 30 was 60.5;".
std::string fields_held(const Recording& recording, long tick, FieldLog::Owner owner) {
  const FieldLog log = Notes::of(recording).game.fields;
  std::string text;
  for (const FieldLog::Held& field : log.at(recording.frame(Tick{tick}), owner)) {
    text += fmt::format("{}={} since {}{};", field.name, field_text(*field.value), field.since,
                        field.previous != nullptr ? " was " + field_text(*field.previous) : "");
  }
  return text;
}

TEST(FieldLog, GivesEachFieldsLastChangeWithinItsBodysLife) {
  const Recording duel = recording_of(duel_log());
  const BodyId ann{duel.ids().find_typed("ann").value()};
  EXPECT_EQ(fields_held(duel, 15, ann), "armed=true since 10 was false;health=100 since 0;");
  EXPECT_EQ(fields_held(duel, 39, ann), "armed=true since 10 was false;health=0 since 30 was 60.5;");
  EXPECT_EQ(fields_held(duel, 45, ann), "");
  EXPECT_EQ(fields_held(duel, 51, ann), "");
  EXPECT_EQ(fields_held(duel, 52, ann), "health=0 since 52;");
}

TEST(FieldLog, HoldsOneSettingForAValueThatIsSetAtEveryTick) {
  GameLog log;
  log.spawn(0, "1");
  for (long tick = 0; tick < 100; ++tick) {
    if (tick == 70) log.despawn(tick, "1").spawn(tick, "1");
    log.set(tick, "1", R"("ammo":5)");
  }
  log.set(99, "1", R"("ammo":4)");
  const Recording recording = recording_of(log);
  EXPECT_EQ(Notes::of(recording).game.fields.history_of(BodyId{1}, "ammo")->size(), 2);
  EXPECT_EQ(fields_held(recording, 69, BodyId{1}), "ammo=5 since 0;");
  EXPECT_EQ(fields_held(recording, 98, BodyId{1}), "ammo=5 since 70;");
  EXPECT_EQ(fields_held(recording, 99, BodyId{1}), "ammo=4 since 99 was 5;");
}

TEST(FieldSeries, EndsWithItsBodyAndKeepsEveryDigit) {
  const Recording duel = recording_of(duel_log());
  Progress progress;
  Series health(Plotted::field(BodyId{duel.ids().find_typed("ann").value()}, "health"));
  Series seed(Plotted::field(std::nullopt, "seed"));
  for (Series* series : {&health, &seed, &health, &seed}) series->catch_up(duel, progress);
  EXPECT_EQ(health.ticks(), (std::vector{Tick{0}, Tick{20}, Tick{30}, Tick{40}, Tick{52}}));
  EXPECT_EQ(health.at(Tick{29}), 60.5);
  EXPECT_TRUE(std::isnan(health.at(Tick{51})));
  EXPECT_EQ(seed.extent({Tick{0}, Tick{60}}).low, 0x1p40 + 1);
  EXPECT_EQ(seed.extent({Tick{0}, Tick{60}}).high, 0x1p40 + 2);
}

TEST(DrawLog, ShowsEachDrawingForItsTicksInWhateverOrderTheyAreVisited) {
  Random random(7);
  std::vector<long> lengths;
  GameLog log;
  for (long tick = 0; tick < 600; ++tick) {
    lengths.push_back(random.below(20) == 0 ? static_cast<long>(random.below(300)) + 1 : 1);
    log.draw(tick, tick % 2 == 0 ? "even" : "odd", R"({"circle":1,"at":[0,0]})", lengths.back());
  }
  const Recording recording = recording_of(log);
  const DrawLog drawings = Notes::of(recording).game.drawings;
  EXPECT_EQ(drawings.layers(), (LayerNames{"even", "odd"}));
  for (long visit = 0; visit < 700; ++visit) {
    const long tick = visit < 600 ? 599 - visit : static_cast<long>(random.below(600));
    std::vector<long> expected;
    for (long start = 0; start <= tick; start += 2) {
      if (tick < start + lengths[start]) expected.push_back(start);
    }
    std::vector<long> shown;
    for (const Drawing* drawing : drawings.at(recording, Tick{tick}, {"odd"}))
      shown.push_back(raw(drawing->tick));
    ASSERT_EQ(shown, expected) << tick;
  }
}

TEST(DrawLog, HoldsOnlyWhatIsNearOrStillShows) {
  GameLog log;
  for (long tick = 0; tick < 2000; ++tick) {
    if (tick % 100 == 0) log.draw(tick, "lasting", R"({"text":"x","at":[0,0]})", 1'000'000);
    log.draw(tick, "brief", R"({"line":[[0,0],[1,1]]})");
  }
  const Recording recording = recording_of(log);
  const DrawLog drawings = DrawLog::of(recording, recording.ticks().last);
  for (long tick = 0; tick < 2000; ++tick) {
    ASSERT_EQ(drawings.at(recording, Tick{tick}).size(), tick / 100 + 2);
    ASSERT_LT(drawings.held(), 150);
  }
}

TEST(DrawLog, FindsThemAfterItsSpansHaveBeenJoined) {
  GameLog log;
  for (long tick = 0; tick < 17'000 * 40; tick += 40) log.draw(tick, "a", R"({"line":[[0,0]]})", 2);
  const Recording recording = recording_of(log);
  DrawLog drawings;
  drawings.append(DrawLog::of(recording, recording.ticks().last));
  for (const long tick : {0, 40, 320'040, 679'920}) {
    ASSERT_EQ(drawings.at(recording, Tick{tick + 1}).size(), 1);
    EXPECT_EQ(drawings.at(recording, Tick{tick + 1})[0]->tick, Tick{tick});
    EXPECT_TRUE(drawings.at(recording, Tick{tick + 2}).empty());
  }
}

TEST(LoggedPhysics, TakesNoDefaultForAFactUnlessTheRecorderReadsThem) {
  BodyDef body{.kind = BodyKind::dynamic, .shapes = {Shape::box({2, 3})}};
  const Traits own = traits_of({.recorded_with = "our server, on Matter.js"});
  EXPECT_FALSE(logged_mass(body, own).mass);
  EXPECT_FALSE(logged_mass(body, own).center);
  EXPECT_FALSE(logged_material(body, body.shapes[0], own).friction);
  for (const Header& header : {Header{.recorded_with = "planck"}, Header{.scene = Scene{}}}) {
    EXPECT_EQ(logged_mass(body, traits_of(header)).mass, 6);
    EXPECT_EQ(logged_material(body, body.shapes[0], traits_of(header)).friction, 0.2F);
  }
  EXPECT_FALSE(logged_material({}, body.shapes[0], traits_of({.recorded_with = "Matter.js"})).density);

  body.shapes[0].density = 2;
  EXPECT_EQ(logged_mass(body, own).mass, 12);
  EXPECT_FALSE(logged_material(body, body.shapes[0], own).restitution);
  body.mass = Mass{80};
  EXPECT_EQ(logged_mass(body, own).mass, 80);
  EXPECT_FALSE(logged_mass(body, own).inertia);
}

}  // namespace
}  // namespace tickscope::test
