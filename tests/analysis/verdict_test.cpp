#include <gtest/gtest.h>

#include "engine/analysis/shots/findings.h"
#include "engine/format/json/value.h"
#include "engine/report/rows.h"
#include "tests/analysis/capture.h"
#include "tests/support/expected_shots.h"

namespace tickscope::test {
namespace {

const std::string saw_blue = R"("client":{"hit":2})";
const std::string saw_nothing = R"("client":{"hit":null})";
const std::string wall = R"("kind":"static","shapes":[{"box":[0.5,2]}])";
const std::string unrewound = R"("kind":"dynamic","rewind":false,"shapes":[{"box":[0.4,0.4]}])";
const std::string soldier =
    R"("kind":"dynamic","shapes":[{"box":[0.6,1.4],"center":[0,-1],"part":"body"},{"circle":0.25,"part":"head"}])";

std::string ruling(const Verdict& verdict) {
  return fmt::format("{} {}", name_of(verdict.outcome), name_of(verdict.cause));
}

testing::AssertionResult says(const Verdict& verdict, const std::string& words) {
  if (verdict.explanation.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << verdict.explanation;
}

Policy policy_of(const std::vector<std::string>& flags) {
  Policy policy;
  for (std::size_t i = 0; i < flags.size(); i += 2) {
    if (flags[i] == "--time") {
      policy.time = from_name<TimeSource>(flags[i + 1]).value();
      continue;
    }
    const std::map<std::string, double*> numbers{{"--max-rewind-ms", &policy.max_rewind_ms},
                                                 {"--history-ms", &policy.history_ms},
                                                 {"--offset-ms", &policy.offset_ms}};
    *numbers.at(flags[i]) = std::stod(flags[i + 1]);
  }
  return policy;
}

TEST(Verdict, MatchesEveryExpectedCase) {
  check_expected_shots([](const std::string& path, const std::vector<std::string>& flags) {
    const Recording recording = opened(File::open(path));
    const auto policy = flags.empty() ? std::nullopt : std::optional(policy_of(flags));
    JsonWriter json;
    const Verdict verdict = judge(recording, Notes::of(recording).shots.at(0), policy);
    write_json_row(json.begin_array(), findings_of(std::vector{verdict}).at(0), path);
    return json.end_array().text();
  });
}

TEST(Verdict, ExplainsATimeErrorWithItsSizes) {
  EXPECT_EQ(crossing().verdict(saw_blue, Policy{.time = TimeSource::half_rtt}).explanation,
            "The shooter hit blue, but the server counted a miss. The server rewound 50 ms too little, which "
            "is half "
            "the round trip. In that time blue moved 30 cm, so the ray missed by 10 cm.");
  EXPECT_TRUE(says(crossing(R"("units_per_meter":32)").verdict(saw_blue, Policy{.offset_ms = -70}),
                   "rewound 70 ms too far. In that time blue moved 0.4 units"));
}

TEST(Verdict, SaysWhenAShotsTimesAreOnAnotherClockThanItsFrames) {
  const Verdict verdict =
      crossing().verdict(R"("client":{"hit":2},"server":{"hit":null,"used_ms":1798192638200})");
  EXPECT_NE(verdict.explanation.find("used_ms is 1798192638200, and its frame is at 1000 ms"),
            std::string::npos)
      << verdict.explanation;
}

TEST(Verdict, SaysWhenTheServerWasRight) {
  const Verdict verdict = Capture().spawn(0, 2, "blue", 10, 0.32).verdict(saw_nothing);
  EXPECT_EQ(verdict.explanation,
            "The server was right: the shot missed blue by 12 cm on the shooter's own screen.");
  EXPECT_EQ(verdict.target, BodyId{2});
  EXPECT_TRUE(says(crossing().spawn(0, 3, "wall", 5, 0, wall).verdict(R"("client":{"hit":3})"),
                   "wall stopped the shot before it reached blue"));
  EXPECT_TRUE(
      says(Capture().spawn(0, 2, "blue", 52.2, 0).verdict(saw_nothing), "range ended 2 m short of blue"));
}

TEST(Verdict, StaticHitsAreNeverDisputed) {
  const Capture capture = Capture().spawn(0, 3, "wall", 5, 0, wall);
  EXPECT_EQ(ruling(capture.verdict(saw_nothing)), "agreed none");
  EXPECT_EQ(ruling(capture.verdict(R"("client":{"hit":3},"server":{"hit":null})")), "agreed none");
}

TEST(Verdict, ReportsTheGamesDecisionUnlessAPolicyIsGiven) {
  const Capture capture = Capture().spawn(0, 2, "blue", 10, 0, soldier).spawn(0, 3, "green", 10, 5, soldier);
  const Verdict worked_out = capture.verdict(R"("server":{"hit":2,"used_ms":790})");
  EXPECT_EQ(worked_out.part, "head");
  EXPECT_NEAR(*worked_out.distance, 9.75, 1e-6);
  EXPECT_EQ(worked_out.rewind.used_ms, 790);
  EXPECT_EQ(worked_out.rewind.requested_ms, 800);
  EXPECT_FALSE(worked_out.time_error_ms);

  const Verdict missed = capture.verdict(R"("server":{"hit":3})");
  EXPECT_EQ(missed.hit, BodyId{3});
  EXPECT_EQ(missed.part, "");
  EXPECT_FALSE(missed.distance);
  EXPECT_EQ(capture.verdict(R"("server":{"hit":3,"part":"head"})").part, "");

  const std::string named = R"("client":{"hit":2,"part":"head"},"server":{"hit":2,"part":"body"})";
  EXPECT_EQ(capture.verdict(named).part, "body");
  EXPECT_EQ(ruling(capture.verdict(named)), "denied server_query");
  EXPECT_EQ(ruling(capture.verdict(named, Policy{})), "agreed none");
  EXPECT_EQ(ruling(capture.verdict(saw_blue + R"(,"server":{"hit":2,"part":"body"})")), "agreed none");
}

TEST(Cause, AClampCountsOnlyIfTheServerStoppedAtIt) {
  const Capture capture = crossing(R"("policy":{"max_rewind_ms":100})");
  const auto at = [&](int used_ms) {
    return capture.verdict(saw_blue + fmt::format(R"(,"server":{{"hit":null,"used_ms":{}}})", used_ms));
  };
  EXPECT_EQ(ruling(at(900)), "denied clamped");
  EXPECT_TRUE(says(at(900), "needed a rewind of 200 ms, but the maximum rewind is 100 ms"));
  EXPECT_EQ(ruling(at(960)), "denied rewind_time");
  EXPECT_FALSE(at(960).rewind.clamped());
  EXPECT_FALSE(at(800).rewind.clamped());
}

TEST(Cause, IsTheBoundThatBinds) {
  EXPECT_EQ(crossing().verdict(saw_blue, Policy{.max_rewind_ms = 100, .history_ms = 150}).cause,
            Cause::clamped);
  EXPECT_EQ(crossing().verdict(saw_blue, Policy{.max_rewind_ms = 150, .history_ms = 100}).cause,
            Cause::history_gap);
}

TEST(Cause, IsTheStepThatEndsTheDispute) {
  const Policy both{.time = TimeSource::half_rtt, .max_rewind_ms = 100};
  EXPECT_EQ(crossing().verdict(saw_blue, both).cause, Cause::rewind_time);
  const Capture aside = Capture().spawn(0, 2, "blue", 10, 1);
  EXPECT_EQ(aside.verdict(R"("client":{"hit":2,"poses":[[2,10,0,0]]})", both).cause, Cause::client_path);
  EXPECT_EQ(aside.verdict(R"("client":{"hit":2,"poses":[[2,10,2,0]],"direction":[5,1]})", both).cause,
            Cause::ray);
  EXPECT_EQ(aside.verdict(R"("client":{"hit":2,"shapes":[{"id":2,"shapes":[{"circle":2}]}]})").cause,
            Cause::shape);
  EXPECT_EQ(aside.verdict(saw_blue, both).cause, Cause::unexplained);
  EXPECT_TRUE(says(aside.verdict(saw_blue), "the ray misses blue by 80 cm"));
  // The query is wrong too, but putting it right leaves the dispute.
  EXPECT_EQ(
      crossing().spawn(0, 3, "green", 9, 9).verdict(saw_blue + R"(,"server":{"hit":3,"used_ms":900})").cause,
      Cause::rewind_time);
}

TEST(Cause, OnlyWhatMatchesTheRecordingMovesWithTheTime) {
  const auto with = [](const std::string& logged, const std::string& header = "") {
    return crossing(header)
        .verdict(saw_blue + R"(,"server":{"hit":null,"used_ms":900,)" + logged + "}")
        .cause;
  };
  EXPECT_EQ(with(R"("poses":[[2,10,0.6005,0]])"), Cause::rewind_time);
  EXPECT_EQ(with(R"("poses":[[2,10,0.6,6.283]])"), Cause::rewind_time);
  EXPECT_EQ(with(R"("poses":[[2,10,0.61,0]])"), Cause::not_rewound);
  EXPECT_EQ(with(R"("poses":[[2,10,0.61,0]])", R"("units_per_meter":32)"), Cause::rewind_time);

  Capture stood_up = Capture().spawn(0, 2, "blue", 10, 0.1);
  stood_up.add(85, "reshape", R"("id":2,"shapes":[{"box":[0.1,0.1]}])");
  const auto shaped = [&](const std::string& shape) {
    return stood_up
        .verdict(saw_blue + R"(,"server":{"hit":null,"used_ms":900,"shapes":[{"id":2,"shapes":[)" + shape +
                 "]}]}")
        .cause;
  };
  EXPECT_EQ(shaped(R"({"polygon":[[0.05,0.05],[-0.05,0.05],[-0.05,-0.05],[0.05,-0.05]],"friction":1})"),
            Cause::rewind_time);
  EXPECT_EQ(shaped(R"({"box":[0.12,0.12]})"), Cause::shape);
}

TEST(Cause, AnUnrewoundBodyIsAtThePresentOnlyForTheServer) {
  const Capture capture = crossing().spawn(0, 3, "door", 5, 0, unrewound).walk(3, 5, 100);
  const Verdict verdict = capture.verdict(saw_blue, Policy{.offset_ms = 10});
  EXPECT_EQ(verdict.hit, BodyId{3});
  EXPECT_EQ(ruling(verdict), "denied not_rewound");
  EXPECT_TRUE(says(verdict, "did not rewind door: it tested its present pose, 1.2 m from where it was"));
  EXPECT_EQ(ruling(crossing().spawn(95, 3, "door", 5, 0, unrewound).verdict(saw_blue)), "denied not_rewound");
  const Capture marked = Capture().spawn(0, 2, "blue", 10, 0, unrewound).walk(2, 10, 80);
  EXPECT_EQ(marked.verdict(saw_blue + R"(,"server":{"hit":null,"used_ms":900,"poses":[[2,10,0.6,0]]})").cause,
            Cause::rewind_time);
}

TEST(Cause, LifecycleNeedsEvidence) {
  const auto gift = [](const Capture& capture, double x) {
    return capture.verdict(
        saw_nothing +
        fmt::format(R"(,"server":{{"hit":2,"used_ms":805,"poses":[[2,{},0,0]]}},"view_ms":805)", x));
  };
  const Capture start = Capture().spawn(0, 2, "blue", 10, -7);
  const Capture jumped = Capture(start).add(81, "teleport", R"("id":2)").put(81, 2, 10, 7);
  EXPECT_EQ(ruling(gift(jumped, 10)), "gifted lifecycle");
  EXPECT_EQ(ruling(gift(jumped, 20)), "gifted not_rewound");
  EXPECT_EQ(ruling(gift(start, 10)), "gifted not_rewound");

  const Capture dead = Capture(start).add(50, "despawn", R"("id":2)");
  EXPECT_TRUE(says(gift(dead, 10), "tested blue at a time when it did not exist"));
  EXPECT_NEAR(*gift(dead, 10).distance, 9.8, 1e-6);
  EXPECT_TRUE(says(gift(Capture(dead).spawn(79, 2, "blue", 10, 7), 10), "blended blue across a respawn"));
  EXPECT_EQ(gift(Capture().spawn(95, 2, "blue", 10, 0), 10).cause, Cause::lifecycle);

  const Capture next_life = Capture(start).add(90, "despawn", R"("id":2)").spawn(90, 2, "blue", 12, 0);
  EXPECT_TRUE(says(gift(next_life, 12), "from the other side of a respawn"));
  const Capture last_life =
      Capture().spawn(0, 2, "blue", 12, 0).add(40, "despawn", R"("id":2)").spawn(70, 2, "blue", 10, 7);
  EXPECT_EQ(gift(last_life, 12).cause, Cause::lifecycle);
  // It respawned just before, but the pose is simply its present one.
  EXPECT_EQ(gift(Capture(dead).spawn(79, 2, "blue", 10, 7).walk(2, 10, 100, 79), 10).cause,
            Cause::not_rewound);
}

TEST(Cause, ASideMayLackABodyOrHaveOneMore) {
  EXPECT_EQ(ruling(crossing().verdict(R"("client":{"hit":null,"absent":[2]})")), "gifted client_path");
  const std::string lacking = saw_blue + R"(,"server":{"hit":null,"absent":[2]})";
  EXPECT_EQ(ruling(crossing().verdict(lacking)), "denied not_rewound");
  const Capture died = Capture().spawn(0, 2, "blue", 10, 0).add(90, "despawn", R"("id":2)");
  EXPECT_EQ(ruling(died.verdict(lacking)), "denied lifecycle");

  const Capture ghost = Capture().spawn(0, 2, "blue", 10, 0).add(20, "despawn", R"("id":2)");
  const Verdict verdict = ghost.verdict(R"("client":{"hit":2,"poses":[[2,10,0,0]]})");
  EXPECT_EQ(ruling(verdict), "denied client_path");
  EXPECT_TRUE(says(verdict, "drew blue when the server did not have it, 600 ms after it had despawned"));
  EXPECT_EQ(ruling(ghost.verdict(R"("client":{"hit":2,"poses":[[2,null,0,0]]})")), "denied unexplained");
}

TEST(Cover, SaysHowLongTheVictimHadBeenHidden) {
  const Capture capture = crossing().spawn(0, 3, "wall", 9.55, 1.6, wall);
  const Verdict verdict = capture.verdict(saw_blue);
  EXPECT_TRUE(verdict.behind_cover);
  EXPECT_TRUE(says(verdict, "hidden behind wall for 100 ms"));
  EXPECT_FALSE(capture.verdict(R"("ignore":[3])").behind_cover);
  EXPECT_FALSE(Capture(capture).add(95, "teleport", R"("id":2)").verdict("").behind_cover);
  EXPECT_TRUE(Capture(capture).add(60, "teleport", R"("id":2)").verdict("").behind_cover);
  EXPECT_FALSE(crossing().spawn(0, 3, "crate", 9, 1.1).verdict("").behind_cover);
}

TEST(Suspicion, FlagsClaimsThatLatencyOrPositionCannotExplain) {
  EXPECT_TRUE(crossing().verdict(R"("view_ms":780,"client":{"hit":2,"origin":[0.5,0]})").suspicions.empty());
  const Verdict forged = crossing().verdict(R"("view_ms":550,"client":{"hit":2,"origin":[9,0]})");
  ASSERT_EQ(forged.suspicions.size(), 2U);
  EXPECT_TRUE(forged.suspicions[0].starts_with("The claimed view time is 250 ms older"));
  EXPECT_EQ(forged.suspicions[1], "The client's origin is 9 m from anywhere that red had just been.");
}

TEST(Verdict, NeverLooksPastThePresent) {
  const Verdict verdict =
      Capture()
          .spawn(0, 2, "blue", 10, 0)
          .put(101, 2, 10, 9)
          .verdict(R"("now_ms":1008,"view_ms":1008,)" + saw_blue, Policy{.time = TimeSource::none});
  EXPECT_EQ(verdict.rewind.used_ms, 1008);
  EXPECT_EQ(ruling(verdict), "agreed none");
}

TEST(Verdict, CrossesAGapOfABillionTicks) {
  constexpr std::int64_t late = 1'000'000'000;
  Capture capture =
      Capture(R"("policy":{"max_rewind_ms":1e12,"history_ms":1e12})").spawn(0, 2, "blue", 10, 0);
  capture.spawn(0, 3, "green", 1, 1).add(1, "despawn", R"("id":3)");
  capture.add(late - 5, "teleport", R"("id":2)").put(late - 5, 2, 10, 9);
  capture.shot(R"("client":{"hit":2,"poses":[[3,1,1,0]]},"server":{"hit":null,"poses":[[2,10,4,0]]})", late,
               9e9);
  const Recording recording = capture.open();
  const Shot shot = Notes::of(recording).shots.at(0);
  EXPECT_EQ(judge(recording, shot).outcome, Outcome::denied);
  const std::vector<TimeSpan> spans = hit_spans(recording, shot, BodyId{2}, {0, 1e10});
  ASSERT_EQ(spans.size(), 1U);
  EXPECT_NEAR(spans[0].to_ms, 1e10 - 50, 0.01);
}

TEST(Verdict, SaysWhenItsFramesAreLost) {
  const Recording whole = crossing().shot(saw_blue + R"(,"server":{"hit":null,"used_ms":900})").open();
  const Shot shot = Notes::of(whole).shots.at(0);
  const auto file = File::temporary("damaged.tickrec");
  const auto writer = make_writer(file, Encoding::tickrec, whole.header());
  for (Tick tick{}; tick <= Tick{100}; ++tick) {
    Frame frame = whole.frame(tick, Detail::changes);
    frame.lost = tick == Tick{80};
    writer->write(frame);
  }
  writer->finish({});
  const Verdict verdict = judge(Recording(file), shot);
  EXPECT_TRUE(verdict.lost);
  EXPECT_EQ(ruling(verdict), "denied unexplained");
  EXPECT_TRUE(says(verdict, "frames that this shot needs are lost"));
  EXPECT_FALSE(judge(whole, shot).lost);
}

TEST(Views, ShowEachSideAndTheTimesThatHit) {
  const Recording recording =
      crossing()
          .shot(R"("client":{"hit":2,"poses":[[2,10,0.1,0]]},"server":{"hit":null,"used_ms":855})")
          .open();
  const Shot shot = Notes::of(recording).shots.at(0);
  const ShotViews views = views_of(recording, shot);
  EXPECT_NEAR(views.client.find(BodyId{2})->pose.position.y, 0.1, 1e-6);
  EXPECT_NEAR(views.server.find(BodyId{2})->pose.position.y, 0.33, 1e-6);
  EXPECT_NEAR(views.present.find(BodyId{2})->pose.position.y, 1.2, 1e-6);
  EXPECT_TRUE(views.client_hit && !views.server_hit);
  EXPECT_EQ(views.from.tick, Tick{85});
  EXPECT_EQ(views.share, 0.5);
  EXPECT_TRUE(views_of(recording, shot, {}, 810).server_hit);

  const std::vector<TimeSpan> spans = hit_spans(recording, shot, BodyId{2}, {500, 1000});
  ASSERT_EQ(spans.size(), 1U);
  EXPECT_NEAR(spans[0].from_ms, 800 - 100 / 3.0, 0.01);
  EXPECT_NEAR(spans[0].to_ms, 800 + 100 / 3.0, 0.01);
}

TEST(Wording, RoundsToWhatAReaderNeeds) {
  EXPECT_EQ(length_text(0.004, {}), "4 mm");
  EXPECT_EQ(length_text(0.1204, {}), "12 cm");
  EXPECT_EQ(length_text(0.999, {}), "1 m");
  EXPECT_EQ(length_text(1.44, {}), "1.4 m");
  EXPECT_EQ(length_text(18.02, {.units_per_meter = 32}), "18 units");
  EXPECT_EQ(duration_text(-50.2), "50 ms");
  EXPECT_EQ(duration_text(16.667), "16.7 ms");
}

TEST(Verdict, AHitOnAStaticBodyIsAgreedAndToldAsEachSideReportedIt) {
  const Verdict verdict = Capture()
                              .spawn(0, 2, "blue", 10, 0, R"("shapes":[{"circle":1}])")
                              .verdict(R"("client":{"hit":2},"server":{"hit":null})");
  EXPECT_EQ(verdict.outcome, Outcome::agreed);
  EXPECT_EQ(verdict.explanation,
            "The shooter hit blue, and the server hit nothing. A hit on a static body is never disputed.");
}

TEST(Verdict, ATimeFromAnotherClockIsSuspicious) {
  EXPECT_EQ(crossing().verdict(R"("client":{"hit":2},"server":{"hit":null,"used_ms":1.7e12})").suspicions,
            std::vector<std::string>{"Its used_ms is on another clock than its frame."});
}

TEST(Verdict, ARewindIntoTheFutureIsSuspicious) {
  EXPECT_EQ(crossing().verdict(R"("server":{"hit":null,"used_ms":1010})").suspicions.size(), 0U);
  EXPECT_EQ(crossing().verdict(R"("server":{"hit":null,"used_ms":1900})").suspicions,
            std::vector<std::string>{
                "The server's used_ms is 900 ms after the shot reached it; is it on the frames' clock?"});
}

TEST(Verdict, APartThatTheBodyDoesNotHaveIsNamed) {
  const Verdict verdict =
      Capture()
          .spawn(0, 2, "blue", 10, 0, R"("kind":"dynamic","shapes":[{"circle":1,"part":"head"}])")
          .verdict(R"("client":{"hit":2,"part":"Head"})");
  EXPECT_EQ(verdict.cause, Cause::unexplained);
  EXPECT_TRUE(verdict.explanation.ends_with(
      R"(No shape of blue has the part "Head"; check how each side spells it.)"))
      << verdict.explanation;
}

}  // namespace
}  // namespace tickscope::test
