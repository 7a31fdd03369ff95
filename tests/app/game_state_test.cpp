// The commands on a game's own fields, drawings and ids.
#include "tests/app/cli.h"
#include "tests/support/game_log.h"
#include "tests/support/picture.h"

namespace tickscope::test {
namespace {

class GameStateCli : public Cli {
 protected:
  void SetUp() override { folder.put("duel.jsonl", duel_log().text()); }

  std::string found(const std::string& flags) const { return output("find duel.jsonl --json " + flags); }
  std::string exported(const std::string& flags) const {
    succeed("export duel.jsonl -o out.csv " + flags);
    return read("out.csv");
  }
  void put_peer(const std::string& match, const std::string& name, const std::string& role,
                const std::function<void(GameLog&)>& fill) const {
    GameLog log(10, fmt::format(R"("peer":{{"name":"{}","role":"{}"}})", name, role));
    fill(log);
    std::filesystem::create_directory(folder / match);
    folder.put(fmt::format("{}/{}.jsonl", match, name), log.text());
  }
};

TEST_F(GameStateCli, FindListsEachOwnerWhoseFieldMeetsTheCondition) {
  EXPECT_EQ(found("--field health --below 20"),
            R"([{"tick":30,"body":"ann","value":0,"previous":60.5},)"
            R"({"tick":30,"body":76561198000000001,"value":10,"previous":100},)"
            R"({"tick":52,"body":"ann","value":0,"previous":null}])"
            "\n");
  EXPECT_EQ(found("--field armed --equals true"),
            R"([{"tick":10,"body":"ann","value":true,"previous":false}])"
            "\n");
  EXPECT_EQ(json("find duel.jsonl --field health --body ann").root().size(), 4);
  for (const char* test : {"--equals 1099511627778", "--above 1099511627777", "--backward --most 1"}) {
    EXPECT_EQ(found(std::string("--field seed ") + test),
              R"([{"tick":55,"body":null,"value":1099511627778,"previous":1099511627777}])"
              "\n");
  }
  EXPECT_TRUE(contains(output("find duel.jsonl --field phase --equals =fight"), R"(the world  "=fight")"));
  EXPECT_EQ(output("find duel.jsonl --field health --body ann --above 100"),
            "There is no tick at which health of body ann rises above 100.\n");
  EXPECT_EQ(pick(json(R"(find "$DATA/diff/score-b.jsonl" --field score --above 1)").root()[0], {"tick"}),
            "1");
}

TEST_F(GameStateCli, FindTakesAndGivesIdsAsWritten) {
  EXPECT_EQ(found("--body ann --touches 76561198000000001"), "[{\"tick\":35,\"body\":\"ann\"}]\n");
  EXPECT_TRUE(
      contains(output("find duel.jsonl --body 76561198000000001 --spawns"), "76561198000000001  bob"));
  expect_refused("find duel.jsonl --body cy --spawns", "there is no body cy");
}

TEST_F(GameStateCli, FindSaysWhyAFieldCannotBeSearched) {
  expect_refused("find duel.jsonl --field helth", R"(no field "helth"; it has armed, health, phase, seed)");
  expect_refused("find duel.jsonl --field health --world", R"(the world has no field "health")");
  expect_refused("find duel.jsonl --field health --body 5", "there is no body 5");
  expect_refused("find duel.jsonl --field phase --above 1", "is never a number");
  expect_refused("find duel.jsonl --below 1", "need a --field");
  expect_refused("find duel.jsonl --field health --below 1 --equals 3", "only one of");
}

TEST_F(GameStateCli, ExportWritesFieldsAsCsv) {
  EXPECT_EQ(
      exported(""),
      "tick,time_ms,\"phase\",\"seed\"\n0,0,\"lobby\",1099511627777\n10,1000,\"'=fight\",1099511627777\n"
      "55,5500,\"'=fight\",1099511627778\n");
  EXPECT_EQ(exported("--body ann --field health --field armed --from 5 --to 45"),
            "tick,time_ms,\"body_ann.health\",\"body_ann.armed\"\n5,500,100,false\n10,1000,100,true\n"
            "20,2000,60.5,true\n30,3000,0,true\n40,4000,,\n");
  EXPECT_EQ(exported("--body 76561198000000001 --quantity x --field seed --from 60"),
            "tick,time_ms,body_76561198000000001_x,\"seed\"\n60,6000,9,1099511627778\n");
  expect_refused("export duel.jsonl -o out.csv --field health", "For a body's, give --body");
  expect_refused("export duel.jsonl -o out.csv --body ann --quantity mass",
                 "--quantity: expected one of x, y");
  expect_refused("export duel.jsonl -o out.gif --field seed", "are for a .csv");
}

TEST_F(GameStateCli, PicturesShowEachKindOfDrawingForItsTicks) {
  GameLog log(25);
  log.spawn(0, "1", R"("shapes":[{"box":[10,10]}])");
  log.draw(1, "paths",
           R"({"line":[[-4,4],[4,4]],"color":"#ff0001"},{"arrow":[[-4,3],[0,3],[4,3]],"color":"#01ff00"},)"
           R"({"polygon":[[-4,0],[0,0],[0,2]],"color":"#0001ff"},{"circle":1,"at":[2,-2],"color":"#ff01ff"})",
           2);
  log.draw(1, "words", R"({"text":"HHHH %s %n ##x","at":[-2,-3],"color":"#ffff01"})").frame(4);
  folder.put("drawn.jsonl", log.text());
  const auto colors_in = [&](const std::string& name) {
    const Picture picture(folder / name);
    std::string seen;
    for (const unsigned color : {0xff0001, 0x01ff00, 0x0001ff, 0xff01ff, 0xffff01})
      seen += picture.find(color, {}, 60).count > 10 ? '+' : '-';
    return seen;
  };
  for (const auto& [tick, expected] : {std::pair{0, "-----"}, {1, "+++++"}, {2, "++++-"}, {3, "-----"}}) {
    succeed(fmt::format("render drawn.jsonl --tick {} -o still.png", tick));
    EXPECT_EQ(colors_in("still.png"), expected) << tick;
  }
  succeed("render drawn.jsonl --tick 1 --hide-layer words -o still.png");
  EXPECT_EQ(colors_in("still.png"), "++++-");
  succeed("export drawn.jsonl --from 1 --to 1 --hide-layer paths -o moving.png");
  EXPECT_EQ(colors_in("moving-frames/00000.png"), "----+");
  expect_refused("export drawn.jsonl --hide-layer path -o moving.png",
                 R"(no layer "path"; it has paths, words)");
}

TEST_F(GameStateCli, DiffFindsAValueBeforeTheHashAndTheMotionThatFollowFromIt) {
  const auto pair_of = [](const char* a, const char* b) {
    return fmt::format(R"(diff "$DATA/diff/{}.jsonl" "$DATA/diff/{}.jsonl")", a, b);
  };
  EXPECT_EQ(output(pair_of("score-a", "score-b"), 1), "Different. At tick 1 score is 1 in A and 2 in B.\n");
  const JsonDocument draws = json(pair_of("random-draw-a", "random-draw-b"), 1);
  EXPECT_EQ(pick(draws.root(), {"tick", "body", "field", "kind"}), R"(30 null "rng" "field")");
  EXPECT_EQ(pick(draws.root().get("later")[0], {"tick", "body", "field"}), R"(200 1 "position")");
  EXPECT_EQ(fields(pair_of("score-a", "score-b") + " --ignore score", {"field"}, 1), R"("hash")");
  succeed(pair_of("score-a", "score-b") + " --ignore score --ignore hash");
  EXPECT_EQ(fields(pair_of("rate-20", "rate-60"), {"same", "paired_by", "tick_hz"}),
            R"(true "time" [20,60])");
  EXPECT_TRUE(
      contains(output(pair_of("rate-60", "rate-20")), "The rates differ: 60 Hz in A and 20 Hz in B."));
}

TEST_F(GameStateCli, DiffComparesTwoPeersUpToWhatBothHaveConfirmed) {
  for (const auto& [match, parts_at] : {std::pair{"clean", 9}, {"parted", 4}}) {
    for (const std::string name : {"host", "guest"}) {
      put_peer(match, name, "peer", [&name, tick = parts_at](GameLog& log) {
        log.spawn(0, R"("ball")").set(tick, R"("ball")", fmt::format(R"("owner":"{}")", name));
        log.frame(10).add(8, "confirm", R"("by":0)").frame(name == "host" ? 12 : 11);
      });
    }
  }
  EXPECT_EQ(output("diff clean --with host"),
            "Same. A is guest and B is host. The bodies agree from tick 0 to 8.\n");
  EXPECT_EQ(fields("diff parted --peer host --with guest", {"tick", "body", "field", "a"}, 1),
            R"(4 "ball" "owner" "host")");
  EXPECT_EQ(fields("diff clean parted --peer host", {"tick", "a", "b"}, 1), R"(4 null "host")");
  succeed("diff clean clean/host.jsonl --peer host");
  expect_refused("diff clean", "give a second recording");
  expect_refused("diff clean --with guest", R"(both "guest")");
  expect_refused("diff clean --with cy", "it has guest, host");
}

TEST_F(GameStateCli, DiffComparesAClientWithItsServerOnTheMatchsClock) {
  // The client's clock is a minute ahead and its ticks 500, and it logs neither the wall nor the seed.
  for (const bool server : {true, false}) {
    const char* other = server ? "red" : "server";
    put_peer("match", server ? "server" : "red", server ? "server" : "client", [&](GameLog& log) {
      const long first = server ? 0 : 500;
      if (server) log.spawn(0, R"("wall")").set(0, "", R"("seed":5)");
      log.spawn(first, R"("red")");
      for (long step = 0; step < 30; ++step) {
        const long now_ms = step * 100 + (server ? 0 : 60'000);
        log.frame(first + step, fmt::format(R"(["red",{},{},0])", step, !server && step >= 20 ? 3 : 0),
                  fmt::format(R"("time_ms":{})", now_ms));
        log.add(first + step, "send", fmt::format(R"("to":"{}","kind":"k","key":{})", other, step));
        log.add(first + step, "receive",
                fmt::format(R"("from":"{}","kind":"k","key":{},"time_ms":{})", other, step, now_ms + 20));
      }
    });
  }
  EXPECT_EQ(fields("diff match --with red --tolerance 0.01", {"tick", "tick_in_b", "body", "field"}, 1),
            R"(20 520 "red" "position")");
  EXPECT_TRUE(
      contains(output("diff match --with red --tolerance 4"), "only one of them has were not compared"));
}

}  // namespace
}  // namespace tickscope::test
