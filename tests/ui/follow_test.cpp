#include "engine/format/writer.h"
#include "tests/ui/session_fixture.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope::ui {
namespace {

class Follow : public SessionFixture {
 protected:
  void until(const std::function<bool()>& reached) { run_until(session, reached, 0.02); }
  void until_tick(int tick) {
    until([&] { return session.workspace() != nullptr && workspace().document.ticks().last == Tick{tick}; });
  }

  static constexpr const char* start = R"({"type":"header","format":"tickscope","version":1,"tick_hz":60}
{"type":"spawn","tick":0,"id":1,"shapes":[{"circle":1}]}
{"type":"frame","tick":0,"bodies":[[1,0,0,0]]}
)";
};

TEST_F(Follow, KeepsUpInBothEncodingsLetsTheUserLookBackAndEndsWithTheFile) {
  for (const char* name : {"run.tickrec", "run.jsonl"}) {
    session.follow(scratch / name);
    session.update(0);
    const auto writer = make_writer(File::create(scratch / name), encoding_for(name), {});
    FrameBuilder frames;
    frames.spawn({.id = BodyId{1}});
    const auto write = [&](int from, int to) {
      for (int tick = from; tick <= to; ++tick) {
        frames.begin(Tick{tick}, 0);
        frames.move(BodyId{1}, {{static_cast<float>(tick), 0}});
        writer->write(frames.frame());
      }
      writer->flush();
      until_tick(to);
    };
    write(0, 10);
    write(11, 5000);
    until([&] { return workspace().playhead.tick() == Tick{5000}; });
    EXPECT_TRUE(workspace().playback.tailing());

    workspace().playback.seek(Tick{70});
    write(5001, 6000);
    EXPECT_EQ(workspace().shown.frame().states.at(0).pose.position.x, 70);
    workspace().playback.go_to_end();
    write(6001, 7000);
    until([&] { return workspace().playhead.tick() == Tick{7000}; });

    writer->finish({});
    until([&] { return !session.follower().active() && !current().frames.growing; });
    EXPECT_TRUE(current().recording().ending().complete);
  }
}

TEST_F(Follow, WaitsForHalfALineAndTakesANoteThatComesLate) {
  const auto file = File::create(scratch / "run.jsonl");
  file->append(std::string(start) + R"({"type":"frame","tick":1,"bod)");
  session.follow(scratch / "run.jsonl");
  until_tick(0);
  file->append("ies\":[[1,4,0,0]]}\n");
  until_tick(1);
  file->append("{\"type\":\"mark\",\"tick\":1,\"text\":\"late\"}\n");
  until([&] { return !current().marks.all().empty(); });
  EXPECT_EQ(current().recording().frame(Tick{1}).states.at(0).pose.position.x, 4);
  EXPECT_EQ(last_message(), "");
}

TEST_F(Follow, ABadLineEndsItAndKeepsWhatCameBefore) {
  const auto file = File::create(scratch / "run.jsonl");
  file->append(start);
  session.follow(scratch / "run.jsonl");
  until_tick(0);
  file->append("{\"type\":\"frame\",\"tick\":1,\"bodies\":[[1]]}\n");
  until([&] { return !session.follower().active(); });
  EXPECT_NE(last_message().find("run.jsonl: line 4: bodies[0]"), std::string::npos) << last_message();
  EXPECT_EQ(workspace().shown.frame().states.size(), 1U);
}

}  // namespace
}  // namespace tickscope::ui
