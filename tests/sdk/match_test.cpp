// The C++ recorder as one log of a match.
#include "engine/store/field_log.h"
#include "tests/sdk/captures.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

class MatchRecorderTest : public Captures {
 protected:
  void SetUp() override { options.peer = {"red", PeerRole::client}; }
  void frame(Recorder& recorder, int tick) {
    frames.begin(Tick{tick}, steady_ms(Tick{tick}, 60));
    recorder.write(frames.frame());
  }
  BodyId spawn(Recorder& recorder, const GameKey& id) {
    frames.spawn({.id = recorder.id_for(id), .kind = BodyKind::dynamic, .shapes = {Shape::circle(1)}});
    return recorder.id_for(id);
  }
  /// All but the header, the spawns and the end.
  std::string lines_of(const std::string& name) const {
    std::istringstream lines(read_all(folder / name));
    std::string kept;
    for (std::string line; std::getline(lines, line);) {
      if (!has(line, "\"header\"") && !has(line, "\"spawn\"") && !has(line, "\"end\"")) kept += line + "\n";
    }
    return kept;
  }

  FrameBuilder frames;
};

TEST_F(MatchRecorderTest, WritesEveryRecordOfAMatchWithTheGamesOwnIds) {
  for (const char* name : {"new/folder/red.jsonl", "red.tickrec"}) {
    frames = {};
    Recorder rec(folder / name, options);
    const BodyId red = spawn(rec, "red");
    const BodyId big = spawn(rec, UINT64_MAX);
    frame(rec, 0);
    rec.send("server", "input", 31, {.bytes = 24});
    rec.receive("server", "snapshot", "a", {.time_ms = 2.5});
    rec.fields({{"score", 3}, {"phase", "lobby"}, {"over", false}, {"winner", nullptr}});
    rec.fields(red, {{"health", 7.5F}});
    rec.draw("paths", {{.kind = DrawKind::arrow, .points = {{0, 0}, {2, 1}}, .color = 0xFF8800}}, 30);
    rec.fire({.shooter = red, .attack = {.key = GameKey(1)}, .direction = {1, 0}, .range = 9, .hit = big});
    rec.shot({.shooter = red, .direction = {1, 0}, .range = 9, .attack = {.key = GameKey(1)}});
    rec.shot({.shooter = red, .server = ShotSide{.refused = "no ammo"}, .attack = {.key = GameKey(2)}});
    rec.hit({.shooter = red, .key = GameKey(3), .hit = big});
    rec.step({.body = red, .seq = 5, .input = "{ \"left\":\n true }", .state = {{"x", 1}}, .replay = true});
    rec.correct(red, 4, {{"x", 2}});
    rec.override(red, {{"x", 3}}, "respawn");
    rec.input(Action{"jump"}, {.player = "blue", .predicted = true});
    rec.input({}, {.player = 2});
    rec.confirm(Tick{0});
    rec.hash("any text");
    frame(rec, 1);
    rec.hash(255);
    ASSERT_TRUE(rec.close());

    const Recording log = open(folder / name);
    EXPECT_EQ(log.header().peer, (Peer{"red", Role::client}));
    EXPECT_EQ(log.ids().written(raw(*notes_in<Fire>(log).at(0).hit)), Key{"18446744073709551615"});
    EXPECT_EQ(log.ids().written(raw(notes_in<InputStep>(log).at(0).id)), Key::of("red"));
    EXPECT_EQ(log.frame(Tick{1}).hash, 255U);
  }
  EXPECT_EQ(problems, std::vector<std::string>{});
  EXPECT_EQ(
      lines_of("new/folder/red.jsonl"),
      R"({"type":"frame","tick":0,"bodies":[["red",0,0,0],[18446744073709551615,0,0,0]],"hash":"any text"}
{"type":"send","to":"server","tick":0,"kind":"input","key":31,"bytes":24}
{"type":"receive","from":"server","tick":0,"time_ms":2.5,"kind":"snapshot","key":"a"}
{"type":"fields","tick":0,"set":{"score":3,"phase":"lobby","over":false,"winner":null}}
{"type":"fields","tick":0,"id":"red","set":{"health":7.5}}
{"type":"draw","tick":0,"layer":"paths","ticks":30,"items":[{"arrow":[[0,0],[2,1]],"color":"#ff8800"}]}
{"type":"fire","key":1,"hit":18446744073709551615,"tick":0,"shooter":"red","origin":[0,0],"direction":[1,0],"range":9}
{"type":"shot","tick":0,"id":1,"shooter":"red","key":1,"origin":[0,0],"direction":[1,0],"range":9}
{"type":"shot","tick":0,"id":2,"shooter":"red","key":2,"server":{"refused":"no ammo"}}
{"type":"hit","tick":0,"shooter":"red","key":3,"hit":18446744073709551615}
{"type":"step","tick":0,"id":"red","seq":5,"state":{"x":1},"replay":true,"input":{"left":true}}
{"type":"correct","tick":0,"id":"red","seq":4,"state":{"x":2}}
{"type":"override","tick":0,"id":"red","state":{"x":3},"why":"respawn"}
{"type":"input","tick":0,"actions":[{"do":"jump"}],"player":"blue","predicted":true}
{"type":"input","tick":0,"actions":[],"player":2}
{"type":"confirm","tick":0}
{"type":"frame","tick":1,"hash":"00000000000000ff","bodies":[]}
)");
}

TEST_F(MatchRecorderTest, WithoutAPeerItWritesVersionOneAndSaysWhatIsLeftOut) {
  options.peer = {};
  Recorder rec(folder / "run.jsonl", options);
  frames.frame().hash = 5;
  rec.write(frames.frame());
  rec.fields({{"score", 1}});
  EXPECT_FALSE(rec.rollback(Tick{0}));
  EXPECT_TRUE(rec.close());
  EXPECT_EQ(
      read_all(folder / "run.jsonl"),
      R"({"type":"header","format":"tickscope","version":1,"tick_hz":60,"recorded_with":"the C++ recorder","ends":true}
{"type":"frame","tick":0,"bodies":[]}
{"type":"end","tick":0}
)");
  EXPECT_EQ(problems,
            std::vector<std::string>{"`fields` is left out: a match's records need the `peer` option"});
}

TEST_F(MatchRecorderTest, WritesAFieldOnlyWhenItChangesOrItsBodyIsNew) {
  Recorder rec(folder / "red.jsonl", options);
  const BodyId body = rec.id_for(7);
  rec.fields(body, {{"health", 9}});
  for (int tick = 0; tick < 6; ++tick) {
    frames.begin(Tick{tick}, steady_ms(Tick{tick}, 60));
    if (tick == 4) frames.despawn(body);
    if (tick % 4 == 0) spawn(rec, 7);
    rec.write(frames.frame());
    rec.fields(body, {{"health", 9}, {"ammo", tick / 2}, {"aim", NAN}});
  }
  rec.fields(BodyId{8}, {{"health", 1}});
  rec.close();
  const FieldList all_at_4{{"aim", {}}, {"ammo", 2.0}, {"health", 9.0}};
  EXPECT_EQ(notes_in<Fields>(open(folder / "red.jsonl")),
            (std::vector<Fields>{{Tick{0}, body, {{"health", 9.0}}},
                                 {Tick{0}, body, {{"aim", {}}, {"ammo", 0.0}}},
                                 {Tick{2}, body, {{"ammo", 1.0}}},
                                 {Tick{4}, body, all_at_4}}));
  EXPECT_EQ(problems,
            std::vector<std::string>{"tick 5: the fields of body 8 are left out: there is no such body"});
}

TEST_F(MatchRecorderTest, ARollbackHasItsRestoredStateAsEvidence) {
  Recorder rec(folder / "red.jsonl", options);
  const BodyId body = spawn(rec, 1);
  for (int tick = 0; tick <= 1; ++tick) {
    frame(rec, tick);
    rec.fields({{"seed", tick}});
  }
  ASSERT_TRUE(rec.rollback(Tick{0}));
  frames.move(body, {{5, 0}});
  frame(rec, 0);
  rec.fields({{"seed", 0}});
  frame(rec, 1);
  rec.fields({{"seed", 1}});
  for (const int tick : {2, -1}) EXPECT_FALSE(rec.rollback(Tick{tick}));
  ASSERT_TRUE(rec.close());
  EXPECT_EQ(lines_of("red.jsonl"), R"({"type":"frame","tick":0,"bodies":[[1,0,0,0]]}
{"type":"fields","tick":0,"set":{"seed":0}}
{"type":"frame","tick":1,"bodies":[]}
{"type":"fields","tick":1,"set":{"seed":1}}
{"type":"rollback","tick":0}
{"type":"frame","tick":0,"bodies":[[1,5,0,0]]}
{"type":"fields","tick":0,"set":{"seed":0}}
{"type":"frame","tick":1,"bodies":[[1,5,0,0]]}
{"type":"fields","tick":1,"set":{"seed":1}}
)");
  EXPECT_EQ(problems, std::vector<std::string>{"the rollback to tick 2 is left out: it must be from 0 to 1"});
}

TEST_F(MatchRecorderTest, ARollbackMayGoBackJustAsFarAsAReaderAllows) {
  Recorder rec(folder / "red.jsonl", options);
  for (int tick = 0; tick <= 1200; ++tick) frame(rec, tick);
  EXPECT_FALSE(rec.rollback(Tick{199}));
  EXPECT_TRUE(rec.rollback(Tick{200}));
  EXPECT_FALSE(rec.rollback(Tick{199}));
  frame(rec, 201);
  ASSERT_TRUE(rec.close());
  EXPECT_TRUE(has(lines_of("red.jsonl"), R"({"type":"rollback","tick":200})"));
  EXPECT_TRUE(open(folder / "red.jsonl").ending().complete);
}

TEST_F(MatchRecorderTest, ATickrecRefusesTheFirstRollbackAndKeepsAllBeforeIt) {
  Recorder rec(folder / "red.tickrec", options);
  for (int tick = 0; tick <= 9; ++tick) frame(rec, tick);
  rec.mark("last");
  EXPECT_FALSE(rec.rollback(Tick{5}));
  EXPECT_TRUE(has(rec.error(), "stopped after tick 9") && has(rec.error(), "write a .jsonl")) << rec.error();
  frame(rec, 6);
  EXPECT_FALSE(rec.close());
  const Recording log = open(folder / "red.tickrec");
  EXPECT_EQ(log.ticks(), (TickRange{Tick{0}, Tick{9}}));
  EXPECT_EQ(notes_in<Mark>(log).size(), 1U);
}

TEST_F(MatchRecorderTest, AFlightRecordingKeepsTheFieldsThatWereSetBeforeItsStart) {
  options.keep_seconds = 1;
  Recorder rec(folder / "reports/red.tickrec", options);
  const BodyId stays = spawn(rec, "stays");
  const BodyId goes = spawn(rec, "goes");
  for (int tick = 0; tick <= 400; ++tick) {
    if (tick == 50) frames.despawn(goes);
    frame(rec, tick);
    if (tick == 0) rec.fields(goes, {{"team", 2}});
    if (tick <= 10) rec.fields(stays, {{"team", tick}});
    if (tick == 300) rec.fields({{"map", "docks"}});
  }
  rec.save();
  ASSERT_TRUE(rec.close());
  EXPECT_EQ(notes_in<Fields>(open(folder / "reports/red.tickrec")),
            (std::vector<Fields>{{Tick{279}, stays, {{"team", 10.0}}}, {Tick{300}, {}, {{"map", "docks"}}}}));
}

TEST_F(MatchRecorderTest, LeavesOutWhatWouldMakeTheLogUnreadable) {
  Recorder rec(folder / "red.jsonl", options);
  const BodyId red = spawn(rec, "\xFE");
  spawn(rec, "\xFF");
  spawn(rec, std::string(2000, 'x'));
  frame(rec, 0);
  rec.send("", "input", 1);
  rec.draw("layer", {{.kind = DrawKind::circle}});
  rec.fire({.shooter = red, .direction = {1, 0}, .range = 9});
  rec.step({.body = red, .input = R"(1,"tick":7)"});
  rec.confirm(Tick{-1});
  rec.hit({.shooter = red, .key = GameKey(1), .hit = rec.id_for("stranger")});
  EXPECT_TRUE(rec.close());
  const Recording log = open(folder / "red.jsonl");
  EXPECT_EQ(log.frame(Tick{0}).states.size(), 3U);
  EXPECT_EQ(notes_in<ProjectileHit>(log).size(), 1U);
  EXPECT_EQ(problems.size(), 7U) << testing::PrintToString(problems);
}

}  // namespace
}  // namespace tickscope::test
