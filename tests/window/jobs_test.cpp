// The guides denied-shot, physics-glitch and share in docs/guides, step by step.
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(Jobs, FindOutWhyAShotWasDenied) {
  Desktop desktop(1600, 900);
  desktop.launch();
  desktop.wait("the demos' pictures", holds("idle"));
  desktop.screenshot("start");
  desktop.click("fault-half-rtt");
  const Seen first = desktop.wait("a disputed shot", reaches("shot", 0));
  EXPECT_NE(first.text("explanation").find("too little"), std::string::npos) << first.text("explanation");
  EXPECT_NE(first.text("explanation").find("missed"), std::string::npos);
  desktop.wait_idle();
  desktop.xdotool({"mousemove", "600", "10"});  // Away from any tooltip.
  desktop.screenshot("dispute");
  ask_for(desktop, "shot 80");
  desktop.wait("that shot", equals("shot", 80));
  ask_for(desktop, fmt::format("shot {}", first.number("shot")));
  desktop.wait("the first again", equals("shot", first.number("shot")));
  desktop.key("n");
  desktop.wait("the next dispute", reaches("shot", first.number("shot") + 1));
  desktop.xdotool({"key", "b", "z", "h"});
  desktop.click("time diagram", 0.27, 0.3);
  desktop.point_at("Back to the server's time");
  desktop.screenshot("side-by-side");

  desktop.click("Match");
  scroll_to_what_if(desktop);
  desktop.click("tune");
  desktop.click("Try the best");
  desktop.wait("the shot judged anew", [](const Seen& now) {
    return !now.is("busy") && now.text("explanation").find("too little") == std::string::npos;
  });
  desktop.xdotool({"click", "--repeat", "6", "4"});
  desktop.click("list flipped");
  desktop.click("what if badge");
  desktop.wait("the shots as played", [](const Seen& now) { return !now.shows("what if badge"); });
  export_as(desktop, "report", "report.html");
  EXPECT_NE(read_all(desktop.folder / "report.html").find("data:image/png"), std::string::npos);
  EXPECT_NE(read_all(desktop.folder / "report.html").find("half the round trip"), std::string::npos);
}

TEST(Jobs, CureAGlitchAndOpenTheCureAsABranch) {
  Desktop desktop;
  ASSERT_EQ(
      run_tickscope({"record", "glitch-tunnelling", "-o", desktop.folder / "shot.tickrec", "--ticks", "120"})
          .status,
      0);
  desktop.launch({"shot.tickrec"});
  desktop.wait_idle();
  desktop.click("Glitches");
  desktop.click("glitch 1");
  desktop.click("Cure it");
  wait_to_read(desktop, {"A bullet flag: cured", "body->SetBullet(true);"});
  desktop.xdotool({"mousemove", "600", "10"});  // Away from any tooltip.
  desktop.screenshot("cure");
  desktop.click("open bullet");
  desktop.wait("the cured branch", includes("name", "With a bullet flag"));
  EXPECT_EQ(desktop.wait("verification", holds("verified")).number("takes"), 2);
  desktop.click("Glitches");
  wait_to_read(desktop, {"No glitch was found. Every kind was checked."});
}

TEST(Jobs, NoGlitchComesWithWhatCouldNotBeChecked) {
  Desktop desktop;
  desktop.launch({data_path("field/corner-graze.jsonl")});
  desktop.wait_idle();
  desktop.click("Glitches");
  wait_to_read(desktop,
               {"No glitch was found. These could not be fully checked:", "no shape has a restitution"});
}

TEST(Jobs, FindAndShrinkAGlitch) {
  Desktop desktop;
  ASSERT_EQ(run_tickscope({"record", "glitch-ghost-collision", "-o", desktop.folder / "floor.tickrec",
                           "--ticks", "600"})
                .status,
            0);
  desktop.launch({"floor.tickrec"});
  const long bodies = desktop.wait_idle().number("bodies");
  desktop.click("Glitches");
  desktop.click("glitch 1");
  const long runner =
      desktop.wait("the glitch", [](const Seen& now) { return now.text("glitch") == "ghost_collision"; })
          .number("body");
  desktop.click("plot vx");
  desktop.wait_idle();
  desktop.xdotool({"mousemove", "600", "10"});  // Away from any tooltip.
  desktop.screenshot("glitch");
  export_as(desktop, "csv", "speed.csv");
  EXPECT_TRUE(read_all(desktop.folder / "speed.csv")
                  .starts_with(fmt::format("tick,time_ms,body_{}_vx\n0,0,", runner)));

  desktop.click("Shrink it");
  desktop.wait("the shrunk replay", [&](const Seen& now) {
    return now.number("bodies") < bodies && now.text("glitch") == "ghost_collision";
  });
  desktop.wait("verification", holds("verified"));
  EXPECT_EQ(desktop.seen().number("takes"), 2) << "it is beside the recording";
  desktop.click("Branches");
  desktop.click("take 0");
  desktop.wait("the recording", equals("bodies", bodies));
  desktop.key("Down");
  desktop.wait("the shrunk one again", includes("name", "shrunk"));
  save_as(desktop, "small.tickrec");
  EXPECT_EQ(run_tickscope({"glitches", desktop.folder / "small.tickrec", "--fail"}).status, 1);
  export_as(desktop, "cpp", "repro.cpp");
  EXPECT_NE(read_all(desktop.folder / "repro.cpp").find("b2World"), std::string::npos);
}

TEST(Jobs, RecordAMatchAndSendATenSecondClip) {
  Desktop desktop;
  desktop.launch();
  desktop.click("play arena");
  desktop.wait("live play", holds("players_view"));
  desktop.xdotool({"key", "equal", "equal", "equal"});
  desktop.wait("a quarter of a minute", reaches("tick", 900));
  desktop.key("ctrl+r");
  desktop.wait("the end of the recording",
               [](const Seen& now) { return !now.is("live") && !now.is("busy"); });
  go_to_tick(desktop, 500);
  desktop.key("x");
  desktop.screenshot("clip");
  desktop.key("ctrl+e");
  desktop.choose_file("clip.tickrec");
  desktop.wait("the clip", [](const Seen& now) { return now.text("message").starts_with("Wrote"); });
  save_as(desktop, "match.tickrec");

  const auto shots_of = [&](const char* name) {
    const JsonDocument all(run_tickscope({"shots", desktop.folder / name, "--json"}).out);
    std::vector<std::string> verdicts;
    for (const JsonValue shot : all.root().items()) {
      if (const double tick = shot.get("tick").number(); tick >= 200 && tick <= 800)
        verdicts.push_back(shot.get("explanation").text());
    }
    return verdicts;
  };
  EXPECT_FALSE(shots_of("clip.tickrec").empty());
  EXPECT_EQ(shots_of("clip.tickrec"), shots_of("match.tickrec"));
  const JsonDocument info(run_tickscope({"info", desktop.folder / "clip.tickrec", "--json"}).out);
  // It runs on until its last rocket has landed.
  EXPECT_GE(info.root().get("ticks").number(), 800);
  EXPECT_LE(info.root().get("ticks").number(), 1000);
  EXPECT_LE(info.root().get("first_tick").number(), 200);
  EXPECT_GE(info.root().get("first_tick").number(), 130);
}

}  // namespace
}  // namespace tickscope::test
