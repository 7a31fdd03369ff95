// A gap in a log must never be blamed on the game.
#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/picture/picture_fault.h"
#include "engine/analysis/prediction/corrections.h"
#include "engine/analysis/shots/review/match_verdict.h"
#include "engine/format/text/unpack.h"
#include "tests/analysis/desync_logs.h"
#include "tests/support/cut_log.h"
#include "tests/support/game_log.h"
#include "tests/support/judged_match.h"
#include "tests/support/match_cases.h"
#include "tests/support/sanitized.h"
#include "tickscope/model/random.h"

namespace tickscope::test {
namespace {

/// What the analyses hold against the game, each as a few words.
using Blame = std::set<std::string>;

void add_shot_blame(const Joined& match, Blame& blame) {
  const JudgedMatch judged(match);
  for (const Verdict& shot : judged.verdicts) {
    if (!shot.attack.key) continue;
    const std::string name = fmt::format("shot {} {} {}", shot.shooter_name, shot.attack.key->text,
                                         shot.attack.pellet.value_or(0));
    if (shot.disputed()) blame.insert(name + " " + name_of(shot.outcome));
    if (shot.disputed() && !(shot.lost && shot.cause == Cause::unexplained))
      blame.insert(name + " " + name_of(shot.cause));
    if (shot.behind_cover) blame.insert(name + " behind cover");
    if (!shot.suspicions.empty()) blame.insert(name + " suspicious");
  }
  for (const MatchFault& fault : verdict_on_match(judged.verdicts, judged.recording().header()).faults)
    blame.insert(std::string("verdict ") + name_of(fault.cause));
}

Blame blame_in(const Joined& match) {
  Blame blame;
  Progress progress;
  if (can_desync(match)) {
    if (const auto desync = find_desync(match, {}, progress).desync) {
      blame.insert("desync");
      if (desync->cause != DesyncCause::unexplained)
        blame.insert(std::string("desync ") + name_of(desync->cause));
    }
  } else {
    add_shot_blame(match, blame);
    // A fault that lasts is reported at the first input that shows it, which a gap may move.
    for (const Misprediction& each : find_corrections(match, {}, progress, {}).mispredictions)
      blame.insert("correction " + each.peer + " " + name_of(each.cause()));
  }
  for (const MatchPeer* client : clients_of(match)) {
    for (const PictureFault& fault : find_picture_faults(match, *client, {}, progress).faults)
      blame.insert(fmt::format("picture {} {} {}", client->name, name_of(fault.kind), name_of(fault.reason)));
  }
  for (const MatchPeer& peer : match.peers) {
    for (const Glitch& glitch : find_glitches(peer.recording, {}, progress).glitches)
      blame.insert("glitch " + peer.name + " " + name_of(glitch.kind));
    if (peer.link.loss > 0) blame.insert("loss " + peer.name);
  }
  return blame;
}

std::string unpacked_text(const std::filesystem::path& path) {
  const auto file = unpack(File::open(path)).file;
  return file->read(0, file->size());
}

TEST(Gaps, AddNoBlameToAnyPlantedMatchAndHideLittle) {
  std::size_t planted = 0;
  std::size_t kept = 0;
  std::uint64_t seed = 0;
  for (const std::filesystem::path& path : planted_matches()) {
    Random random(++seed);
    if (sanitized && seed % 4 != 0) continue;
    const Joined whole(path);
    const Blame true_blame = blame_in(whole);
    std::map<std::string, std::string> logs;
    for (const auto& file : std::filesystem::directory_iterator(path))
      logs[file.path().stem().string()] = unpacked_text(file.path());
    // Each log in turn has the gap, and then all have one.
    for (std::size_t turn = 0; turn <= logs.size(); ++turn) {
      const Scratch folder;
      std::size_t index = 0;
      for (const auto& [name, text] : logs) {
        const double share = random.between(0, 1);
        const double seconds = std::array{0.0, 0.1, 0.3, 1.0}[random.below(4)];
        folder.put(name,
                   index++ == turn || turn == logs.size() ? CutLog(text).with_gap(share, seconds) : text);
      }
      SCOPED_TRACE(fmt::format("{}, turn {}", path.filename().string(), turn));
      const Joined cut(folder.path());
      const Blame blame = blame_in(cut);
      for (const std::string& words : blame) EXPECT_TRUE(true_blame.contains(words)) << words;
      planted += true_blame.size();
      kept += blame.size();
      for (const MatchPeer& peer : cut.peers) {
        const PeerLink& link = whole.find(peer.name)->link;
        if (!link.offset_ms || !peer.link.offset_ms) continue;
        EXPECT_NEAR(*peer.link.offset_ms, *link.offset_ms,
                    peer.link.error_ms.value() + link.error_ms.value());
      }
    }
  }
  // These matches last a few seconds, so a gap takes a good part of one.
  EXPECT_GT(kept * 10, planted * 6);
}

TEST(Gaps, LeaveAFaultElsewhereItsCause) {
  for (const auto& [name, log, words] : {
           std::tuple{"prediction-input-lost-1", "host", "correction p2 input_lost"},
           {"prediction-rules-1", "ana", "correction ana rules"},
           {"attack-never-arrived-1", "server", "verdict never_arrived"},
           {"attack-projectile-late-1", "red", "verdict rewind_time"},
           {"rollback-inputs-1", "red", "desync inputs"},
           {"rollback-order-1", "kit", "desync order"},
           {"rollback-rules-1", "blue", "desync rules"},
       }) {
    for (const double share : {0.0, 0.95}) {
      const Scratch folder;
      for (const auto& file : std::filesystem::directory_iterator(data_path("matches") / name)) {
        const std::string text = unpacked_text(file.path());
        folder.put(file.path().stem().string(),
                   file.path().stem().stem() == log ? CutLog(text).with_gap(share, 0) : text);
      }
      EXPECT_TRUE(blame_in(Joined(folder.path())).contains(words)) << name << " " << share;
    }
  }
}

/// Body 1 moves by 1 a tick, and is `off` from there from tick 12 on.
GameLog walking_peer(const char* name, long last, double off = 0) {
  GameLog log(10, fmt::format(R"("peer":{{"name":"{}","role":"peer"}})", name));
  log.spawn(0, "1", R"("kind":"dynamic","shapes":[{"circle":0.5}])");
  for (long tick = 0; tick <= last; ++tick)
    log.frame(tick, fmt::format("[1,{},{}]", tick, tick >= 12 ? off : 0));
  return log;
}

TEST(Gaps, ADesyncThatBeginsInOneIsFoundAndNotExplained) {
  const DesyncReport report =
      desync_in({walking_peer("a", 30).text(), CutLog(walking_peer("b", 30, 1).text()).with_gap(0.33, 0.5)});
  EXPECT_EQ(outcome_of(report), "15 unexplained y");
  EXPECT_TRUE(tells(report, "It first shows after a gap in the log of b"));
  EXPECT_TRUE(tells(report, "from 10 to 14 were left out"));
}

TEST(Gaps, AFieldThatDiffersAsSoonAsItIsSetAgainIsNotExplained) {
  // `b` logs its ammo only when that changes, and does not say it again after its gap.
  const auto peer = [](const char* name, bool has_gap, const std::map<long, int>& ammo) {
    GameLog log(10, fmt::format(R"("peer":{{"name":"{}","role":"peer"}})", name));
    log.spawn(0, "1", R"("kind":"dynamic","shapes":[{"circle":0.5}])");
    for (long tick = 0; tick <= 30; ++tick) {
      if (has_gap && tick == 10) log.add(tick, "frame", R"("lost":true,"bodies":[])");
      if (has_gap && tick >= 10 && tick < 15) continue;
      log.frame(tick, fmt::format("[1,{},0]", tick));
      if (ammo.contains(tick)) log.set(tick, "1", fmt::format(R"("ammo":{})", ammo.at(tick)));
    }
    return log.text();
  };
  const std::string a = peer("a", false, {{0, 90}, {20, 80}, {25, 70}});
  EXPECT_EQ(outcome_of(desync_in({a, peer("b", true, {{0, 90}, {20, 60}})})), "20 unexplained ammo");
  EXPECT_EQ(outcome_of(desync_in({a, peer("b", true, {{0, 90}, {20, 80}, {25, 60}})})), "25 rules ammo");
}

TEST(Gaps, LastToTheNextFrameAndOutliveARollback) {
  GameLog log = walking_peer("a", 4);
  log.add(5, "frame", R"("lost":true,"bodies":[])")
      .add(7, "mark", R"("text":"in the gap")")
      .frame(9, "[1,9,0]");
  // Its shooter came and went within the gap.
  log.add(9, "shot", R"("shooter":8,"origin":[0,0],"direction":[1,0],"range":5,"server":{"hit":1})");
  const Scratch folder;
  const std::vector<TickRange> gap{{Tick{5}, Tick{8}}};
  const JudgedMatch judged(Joined(folder.put("a.jsonl", log.text())));
  EXPECT_EQ(judged.recording().marked_gaps(), gap);
  EXPECT_EQ(judged.verdicts.size(), 1U);
  log.add(3, "rollback", R"("note":0)");
  for (long tick = 4; tick <= 10; ++tick) log.frame(tick, fmt::format("[1,{},0]", tick));
  EXPECT_EQ(Joined(folder.put("a.jsonl", log.text())).main().recording.marked_gaps(), gap);
}

}  // namespace
}  // namespace tickscope::test
