#include <gtest/gtest.h>

#include "engine/analysis/screens/screen.h"
#include "engine/analysis/shots/clip.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/verdict.h"
#include "engine/store/field_log.h"
#include "tests/support/attack_match.h"
#include "tests/support/judged_match.h"
#include "tests/support/match_cases.h"

namespace tickscope::test {
namespace {

/// That of a row of a truth file.
const Verdict& verdict_for(const JudgedMatch& judged, JsonValue row) {
  const std::optional<JsonValue> pellet = row.find("pellet");
  for (const Verdict& verdict : judged.verdicts) {
    if (verdict.ids->written(raw(verdict.shooter)) == row.get("shooter").key() &&
        verdict.attack.key == row.get("key").key() &&
        (!pellet || pellet->is_null() || verdict.attack.pellet == pellet->unsigned_integer()))
      return verdict;
  }
  throw std::runtime_error("no shot for " + row.dump());
}

JudgedMatch clip_of(const JudgedMatch& whole, TickRange ticks, std::span<const Shot> kept,
                    const std::string& name) {
  const Scratch folder;
  Progress progress;
  const MatchCopy copy =
      plan_clip(whole.match, ticks, kept, whole.verdicts.empty() ? nullptr : whole.verdicts[0].theory.get());
  save_match(whole.match, folder / name, copy, progress);
  return JudgedMatch(Joined(folder / name));
}

std::string gist_of(const Verdict& verdict) {
  std::string text =
      fmt::format("{} {} {}: {} {}", verdict.peer, verdict.attack.key.value_or(Key{}).text,
                  verdict.attack.pellet.value_or(0), name_of(verdict.outcome), name_of(verdict.cause));
  for (const BodyId id : verdict.hits) text += " " + verdict.ids->text(id);
  return text;
}

std::vector<std::string> gists_of(std::span<const Verdict> verdicts) {
  std::vector<std::string> gists;
  for (const Verdict& verdict : verdicts) gists.push_back(gist_of(verdict));
  std::ranges::sort(gists);
  return gists;
}

/// Cuts a clip of every `step`th shot, and one of the middle of the match, in both forms.
void expect_clips_keep_verdicts(const JudgedMatch& whole, std::size_t step) {
  for (std::size_t i = 0; i < whole.shots.size(); i += step) {
    const JudgedMatch clip = clip_of(whole, ticks_around(whole.match.main().recording, whole.shots[i]),
                                     std::span(&whole.shots[i], 1), "clip.tickrec");
    EXPECT_EQ(clip.match.peers.size(), whole.match.peers.size());
    ASSERT_EQ(gists_of(clip.verdicts), std::vector{gist_of(whole.verdicts[i])});
    EXPECT_EQ(clip.verdicts[0].explanation, whole.verdicts[i].explanation);
  }
  const auto [first, last] = whole.match.main().recording.ticks();
  const TickRange middle{first + (last - first) / 2, first + (last - first) * 3 / 4};
  const std::span<const Shot> kept = shots_within(whole.shots, middle);
  const auto expected =
      gists_of(std::span(whole.verdicts).subspan(kept.data() - whole.shots.data(), kept.size()));
  for (const char* name : {"clip.tickrec", "logs"}) {
    const JudgedMatch clip = clip_of(whole, middle, kept, name);
    EXPECT_EQ(clip.match.peers.size(), whole.match.peers.size()) << name;
    EXPECT_FALSE(has(clip.match.warnings, "different matches")) << clip.match.warnings;
    EXPECT_EQ(gists_of(clip.verdicts), expected) << name;
  }
}

TEST(MatchShots, PlantedAttacksGetTheirOutcomesAndViewTimes) {
  std::size_t checked = 0;
  for (const std::filesystem::path& path : planted_matches()) {
    const JsonDocument truth = truth_of(path);
    const std::optional<JsonValue> rows = truth.root().find("shots");
    if (!rows) continue;
    const JudgedMatch judged{Joined(path)};
    EXPECT_EQ(judged.verdicts.size(), rows->size()) << path;
    for (const JsonValue row : rows->items()) {
      SCOPED_TRACE(path.string() + row.dump());
      const Verdict& verdict = verdict_for(judged, row);
      ++checked;
      EXPECT_EQ(name_of(verdict.outcome), row.get("outcome").text());
      EXPECT_EQ(name_of(verdict.cause), row.get("cause").text());
      if (row.get("view_ms").is_null()) continue;
      EXPECT_NEAR(verdict.view_ms.value_or(NAN), row.get("view_ms").number(), 2);
    }
  }
  EXPECT_GT(checked, 100U);
}

TEST(MatchShots, RealShotsGetTheHitsThatTheirGamesHad) {
  if (real_matches().empty()) GTEST_SKIP() << "the real matches are not there";
  for (const std::filesystem::path& path : real_matches()) {
    const JsonDocument truth = truth_of(path);
    const std::optional<JsonValue> rows = truth.root().find("shots");
    if (!rows) continue;
    const JudgedMatch judged{Joined(path)};
    EXPECT_EQ(judged.verdicts.size(), rows->size()) << path;
    for (const JsonValue row : rows->items()) {
      SCOPED_TRACE(path.string() + row.dump());
      const Verdict& verdict = verdict_for(judged, row);
      std::set<Key> client, server, found;
      for (const JsonValue id : row.get("client_hits").items()) client.insert(id.key());
      if (row.get("server_hits").is_array()) {
        for (const JsonValue id : row.get("server_hits").items()) server.insert(id.key());
      }
      for (const BodyId id : verdict.hits) found.insert(verdict.ids->written(raw(id)));
      EXPECT_EQ(found, server);
      EXPECT_EQ(verdict.tested, row.get("arrived").boolean() && row.get("refused").is_null());
      const bool flying = row.find("in_flight") && row.get("in_flight").boolean();
      const bool denied = !std::includes(server.begin(), server.end(), client.begin(), client.end());
      EXPECT_STREQ(name_of(verdict.outcome), flying             ? "unknown"
                                             : denied           ? "denied"
                                             : client != server ? "gifted"
                                                                : "agreed");
    }
    EXPECT_EQ(std::ranges::count(judged.verdicts, Cause::unexplained, &Verdict::cause), 0) << path;
    const std::vector<MatchFault> faults = judged.summary().verdict.faults;
    EXPECT_EQ(std::ranges::any_of(faults,
                                  [](const MatchFault& fault) {
                                    return has(fault.what, "drops real hits before the ray test");
                                  }),
              has(path.filename().string(), "nengi"));
    expect_clips_keep_verdicts(judged, judged.shots.size() / 3);
  }
}

TEST(MatchShots, JoinsEachFireToItsOwnShotThoughKeysComeAgain) {
  for (const int keys : {0, 4, 1}) {
    const MadeMatch made(
        plan_with({{.up = {.loss = 0.3}, .fire_hz = 4, .fire_keys = keys, .logs_view = false}}, 6));
    const JudgedMatch judged(joined(made));
    const std::vector<bool>& arrived = made.link(1).fires_arrived;
    ASSERT_EQ(judged.verdicts.size(), arrived.size());
    for (std::size_t i = 0; i < arrived.size(); ++i) {
      const Verdict& verdict = judged.verdicts[i];
      EXPECT_EQ(verdict.outcome, arrived[i] ? Outcome::agreed : Outcome::denied)
          << keys << " keys, shot " << i;
      EXPECT_EQ(verdict.cause, arrived[i] ? Cause::none : Cause::never_arrived);
      EXPECT_EQ(verdict.tested, arrived[i]);
      EXPECT_NEAR(verdict.rtt_ms, 85, 5);
      EXPECT_NEAR(verdict.time_error_ms.value_or(0), 0, 2);
    }
  }
}

TEST(MatchShots, APelletThatTheServerLacksIsNotBlamedOnTheNetwork) {
  const Scratch folder;
  AttackMatch({.weapons = {Weapon::rifle}, .attacks = 20}).write(folder.path());
  std::string client;
  std::istringstream lines(read_all(folder / "red.jsonl"));
  for (std::string line; std::getline(lines, line);) {
    client += line + "\n";
    if (has(line, R"("type":"fire")")) client += line.insert(1, R"("pellet":1,)") + "\n";
  }
  folder.put("red.jsonl", client);
  const MatchVerdict verdict = JudgedMatch(Joined(folder.path())).summary().verdict;
  ASSERT_EQ(verdict.faults.size(), 1U);
  EXPECT_EQ(verdict.faults[0].cause, Cause::never_arrived);
  EXPECT_EQ(verdict.faults[0].what, "The server fires fewer pellets than the client.");
}

TEST(MatchShots, AShotTakesNoFireThatCameAfterIt) {
  const MadeMatch made(plan_with({{.log_from_s = 2, .fire_hz = 2, .fire_keys = 2}}, 5));
  const JudgedMatch judged(joined(made));
  ASSERT_EQ(judged.verdicts.size(), made.link(1).fires_arrived.size());
  for (const Verdict& verdict : judged.verdicts)
    EXPECT_EQ(verdict.outcome, verdict.tick < Tick{40} ? Outcome::unknown : Outcome::agreed)
        << raw(verdict.tick);
}

TEST(MatchShots, AFireIsUnknownWhereNoServerLogCoversIt) {
  MatchPlan plan = plan_with({{.fire_hz = 2}}, 7);
  plan.peers[0].log_from_s = 2;
  plan.peers[0].to_s = 4.6;
  const Scratch folder;
  MadeMatch(plan).write(folder.path());
  std::string outcomes;
  for (const Verdict& verdict : JudgedMatch(Joined(folder.path())).verdicts)
    outcomes += name_of(verdict.outcome)[0];
  EXPECT_EQ(outcomes, "uuuuaaaaauuuu");

  std::filesystem::remove(folder / "server.jsonl");
  const JudgedMatch alone{Joined(folder.path())};
  ASSERT_EQ(alone.verdicts.size(), outcomes.size());
  for (const Verdict& verdict : alone.verdicts) {
    EXPECT_EQ(verdict.outcome, Outcome::unknown);
    EXPECT_FALSE(verdict.tested || verdict.rtt_known);
  }
}

TEST(MatchClip, KeepsEveryPeerAndVerdictOfThePlantedMatches) {
  for (const std::filesystem::path& path : planted_matches()) {
    const std::string name = path.filename().string();
    if (!name.starts_with("attack") && !name.ends_with("-clean-1")) continue;
    SCOPED_TRACE(name);
    expect_clips_keep_verdicts(JudgedMatch(Joined(path)), 7);
  }
}

TEST(MatchClip, MakesNoFireLookLostAndKeepsAPeerThatWasNotThere) {
  MatchPlan plan = plan_with({{.name = "red",
                               .clock = {0, 900},
                               .up = {.delay_ms = 300, .loss = 0.2},
                               .down = {.delay_ms = 300},
                               .fire_hz = 6,
                               .fire_keys = 5},
                              {.name = "left", .to_s = 1},
                              {.name = "late", .from_s = 11}},
                             12);
  plan.bodies = 8;
  plan.string_ids = true;
  expect_clips_keep_verdicts(JudgedMatch(joined(MadeMatch(plan))), 9);
}

TEST(MatchClip, KeepsEachClientsFiresWhereTheServersLogIsMissing) {
  const Scratch folder;
  MadeMatch(plan_with({{.name = "red", .fire_hz = 2}, {.name = "blue"}})).write(folder.path());
  std::filesystem::remove(folder / "server.jsonl");
  const JudgedMatch clip =
      clip_of(JudgedMatch(Joined(folder.path())), {Tick{30}, Tick{90}}, {}, "clip.tickrec");
  Progress progress;
  EXPECT_EQ(shots_of(clip.match, judge_of(clip.match, "red"), progress).size(), 4U);
}

TEST(MatchClip, StartsWithTheFieldsThatStillHold) {
  const Scratch folder;
  MadeMatch(plan_with({{}})).write(folder.path());
  for (const char* name : {"server.jsonl", "red.jsonl"}) {
    std::string log = read_all(folder / name);
    folder.put(name, log.insert(log.find(R"({"type":"frame")"),
                                R"({"type":"fields","tick":0,"id":101,"set":{"health":80}})"
                                "\n"
                                R"({"type":"fields","tick":0,"set":{"map":"dust"}})"
                                "\n"));
  }
  const JudgedMatch clip =
      clip_of(JudgedMatch(Joined(folder.path())), {Tick{60}, Tick{80}}, {}, "clip.tickrec");
  for (const MatchPeer& peer : clip.match.peers) {
    const Frame first = peer.recording.frame(peer.recording.ticks().first);
    EXPECT_NEAR(peer.first_ms(), 1.8e12 + 3000, 40);
    const FieldLog fields = FieldLog::of(peer.recording, first.tick);
    EXPECT_EQ(field_text(*fields.at(first, BodyId{101}).at(0).value), "80");
    EXPECT_EQ(field_text(*fields.at(first, {}).at(0).value), R"("dust")");
  }
}

TEST(Screen, SaysHowFarBehindAClientDrawsABody) {
  MatchPlan plan = plan_with({{.tick_hz = 60, .behind_ms = 150, .drawn = 3, .own_bodies = 2}}, 3);
  plan.bodies = 2;
  plan.crates = 2;
  plan.string_ids = true;
  const Joined match = joined(MadeMatch(plan));
  const auto lag_for = [&](const char* id) {
    return lag_of(match.peers[1], match.main(), Tick{40},
                  BodyId{match.main().recording.ids().find_typed(id).value()});
  };
  // The frame on its screen is up to a tick old.
  EXPECT_NEAR(lag_for("b101").value().behind_ms.value_or(0), 150 + 8, 10);
  EXPECT_TRUE(lag_for("b102").value().still);
  EXPECT_FALSE(lag_for("b103"));
}

}  // namespace
}  // namespace tickscope::test
