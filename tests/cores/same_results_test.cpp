// Work that is divided among cores gives what one thread gives.
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/tuning.h"
#include "engine/model/limits.h"
#include "engine/platform/tasks.h"
#include "engine/sim/cure/cure.h"
#include "engine/sim/minimize.h"
#include "engine/store/match/match_file.h"
#include "engine/store/match/routes.h"
#include "tests/analysis/runs.h"
#include "tests/support/attack_match.h"
#include "tests/support/dominoes.h"
#include "tests/support/joined.h"

namespace tickscope::test {
namespace {

class AnyThreadCount : public testing::Test {
 protected:
  /// Returns what one thread gives.
  static std::string expect_same(const std::function<std::string()>& work) {
    const auto on = [&](std::size_t count) {
      const TaskThreads threads(count);
      return work();
    };
    std::string alone = on(1);
    for (const std::size_t count : {2, 5}) EXPECT_EQ(on(count), alone) << count << " threads";
    return alone;
  }

  std::string shrunk(const Recording& replay) {
    const Glitch glitch = report_of(replay).glitches.at(0);
    return expect_same([&] {
      const Minimized left = minimize(replay, glitch, {}, make_bundled_game, 1e6, out, progress);
      return fmt::format("{} bodies, {} joints, {} actions; {} {}", left.bodies, left.joints, left.actions,
                         left.trials, read_all(out));
    });
  }

  void write_log(const std::string& name, const std::string& records) {
    folder.put(
        name + ".jsonl",
        R"({"type":"header","format":"tickscope","version":2,"tick_hz":60,"peer":{"role":"peer","name":")" +
            name + "\"}}\n" + R"({"type":"frame","tick":0,"bodies":[]})" + "\n" + records);
  }
  static std::string message_line(bool sent, const std::string& peer, const std::string& kind) {
    return fmt::format(R"({{"type":"{}","tick":0,"{}":"{}","kind":"{}","key":1}})"
                       "\n",
                       sent ? "send" : "receive", sent ? "to" : "from", peer, kind);
  }
  /// Each route's ends, and the kinds of its messages.
  std::string routes_text() {
    return expect_same([&] {
      const Joined match(folder.path());
      const Routes routes = Routes::of(match.peers, progress);
      const auto name = [&](std::size_t end) {
        return end < match.peers.size() ? match.peers[end].name : routes.missing.at(end - match.peers.size());
      };
      std::string text;
      for (const auto& [ends, route] : routes.by_ends) {
        for (const PairedMessage& message : route.messages)
          text +=
              fmt::format("{}>{} {};", name(ends.first), name(ends.second), routes.kinds.at(message.kind));
      }
      return text;
    });
  }

  Scratch folder;
  Scratch elsewhere;
  std::filesystem::path out = elsewhere / "out.tickrec";
  Progress progress;
};

TEST_F(AnyThreadCount, TunesAlike) {
  using enum Weapon;
  AttackMatch({.weapons = {rifle, laser, grenade, bow}, .fault = Planted::limited, .attacks = 80})
      .write(folder.path());
  const Joined match(folder.path());
  const std::vector<Shot> shots = shots_of(match, match.main(), progress);
  const std::string found = expect_same([&] {
    const Tuning tuning = tune(match.main().recording, shots, progress);
    std::string text = tuning.advice;
    for (const Trial& trial : tuning.trials)
      text += fmt::format("\n{} {} {}", policy_flags(trial.policy), trial.agreement, trial.behind_cover);
    return text;
  });
  EXPECT_TRUE(has(found, "This rests on only 80 shots"));
}

TEST_F(AnyThreadCount, ShrinksBodiesAlikeInAsManyTrials) {
  const std::string left = shrunk(played(dominoes(4, 6), 300));
  EXPECT_EQ(left.substr(0, left.find(',')), "6 bodies");
}

TEST_F(AnyThreadCount, ShrinksJointsActionsAndWaitsAlike) {
  Scene scene = *bundled_scene("glitch-tunnelling");
  scene.bodies[1].velocity = {};
  InputLog inputs;
  for (int tick = 3; tick < 40; tick += 4) inputs.add(Tick{tick}, on_body("set_velocity", 1, {0, 0}));
  inputs.add(Tick{45}, on_body("set_velocity", 2, {100, 0}));
  EXPECT_TRUE(shrunk(played(scene, 70, inputs)).starts_with("2 bodies, 0 joints, 1 actions"));
  EXPECT_TRUE(shrunk(played(*bundled_scene("glitch-joint-stretch"), 100)).starts_with("8 bodies, 7 joints"));
}

TEST_F(AnyThreadCount, CuresAlike) {
  for (const char* name : {"glitch-tunnelling", "glitch-penetration", "glitch-explosion"}) {
    const Recording replay = played(*bundled_scene(name), 100);
    const Glitch glitch = report_of(replay).glitches.at(0);
    const std::string found = expect_same([&] {
      const CureReport report = find_cures(replay, glitch, {}, make_bundled_game, 1e6, progress);
      std::string text = report.summary();
      for (const Treatment& each : report.treatments) {
        text += fmt::format("\n{} {} {} {} {} {}", each.remedy, report.outcome_of(each), each.change(),
                            each.edit.box2d, each.failure, each.glitches_left);
        if (!each.cured) continue;
        PlannedFile(out).write(*each.plan, make_bundled_game, progress);
        text += read_all(out);
      }
      return text;
    });
    EXPECT_TRUE(found.starts_with("Each cure ends the glitch")) << name;
  }
}

TEST_F(AnyThreadCount, JoinsAlikeWithTheSameWarnings) {
  MatchPlan plan = plan_with({{.name = "ann", .clock = {5e4, 80}, .up = {.loss = 0.1}},
                              {.name = "bob", .up = {.keys = 32}, .down = {.keys = 32}, .to_s = 4},
                              {.name = "cy", .clock = {9e6}, .partner = 1},
                              {.name = "di", .up = {.hz = 0}, .down = {.hz = 0}},
                              {.name = "ed", .torn = true, .polls = true}},
                             8);
  plan.speed = 0;
  MadeMatch(plan).write(folder.path());
  const std::string found = expect_same([&] {
    const Joined match(folder.path());
    save_match(match, out, {}, progress);
    return match.warnings + read_all(out);
  });
  EXPECT_TRUE(has(found, "the keys of the messages of bob wrap around"));
}

TEST_F(AnyThreadCount, NamesTheFirstBadLogThoughALargerIsOpenedSooner) {
  const std::string bad_frame = R"({"type":"frame","tick":1,"bodies":7})"
                                "\n";
  write_log("ann", "");
  write_log("bob", bad_frame + message_line(true, "ann", "input"));
  write_log("cy", bad_frame + message_line(true, "ann", std::string(50, 'k')));
  EXPECT_TRUE(has(expect_same([&] { return refusal_of(folder.path()); }), "bob.jsonl"));
}

TEST_F(AnyThreadCount, KeepsKindsAndMissingPeersThatLogsNameInDifferentOrders) {
  write_log("ann", message_line(true, "x", "input") + message_line(true, "bob", "chat"));
  write_log("bob", message_line(false, "y", "state") + message_line(true, "x", "chat") +
                       message_line(false, "ann", "chat"));
  EXPECT_EQ(routes_text(), "ann>bob chat;ann>x input;bob>x chat;y>bob state;");
}

TEST_F(AnyThreadCount, KeepsTheFirstMissingPeersOfTooMany) {
  std::string ann, bob;
  for (std::size_t i = 0; i < limits::peers; ++i) {
    ann += message_line(true, fmt::format("a{}", i), "input");
    bob += message_line(true, fmt::format("b{}", i), "input");
  }
  write_log("ann", ann);
  write_log("bob", bob + message_line(true, "a7", "chat"));
  const std::string text = routes_text();
  EXPECT_TRUE(text.ends_with("bob>a7 chat;"));
  EXPECT_FALSE(has(text, "bob>b"));
}

}  // namespace
}  // namespace tickscope::test
