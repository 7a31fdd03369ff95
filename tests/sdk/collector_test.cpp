// A recorder that is given a URL, against a stand-in for the collector that can misbehave.
#include <httplib.h>

#include <future>

#include "engine/store/field_log.h"
#include "tests/sdk/captures.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

class CollectorTest : public Captures {
 protected:
  void SetUp() override {
    server.Post("/", [this](const httplib::Request& request, httplib::Response& response) {
      const std::size_t offset = std::stoul(request.get_param_value("offset"));
      ASSERT_LE(offset, log.size());
      ASSERT_LE(request.body.size(), 1U << 20);
      target = request.target;
      if (offset + request.body.size() > log.size()) log.replace(offset, log.size(), request.body);
      response.body = "{\"stored\":" + std::to_string(log.size()) + "}";
      response.status = 200;
      misbehave(++requests, response);
    });
    server.new_task_queue = [] { return new httplib::ThreadPool(1); };
    url = "http://127.0.0.1:" + std::to_string(server.bind_to_any_port("127.0.0.1")) + "/?token=secret";
    listener = std::thread([this] { server.listen_after_bind(); });
    while (!server.is_running()) std::this_thread::yield();
    options.peer = {"Zoë & co", PeerRole::client};
    options.close_wait_seconds = 600;
    frames.spawn({.id = runner, .kind = BodyKind::dynamic, .shapes = {Shape::circle(1)}});
  }
  void TearDown() override { stop(); }
  void stop() {
    server.stop();
    if (listener.joinable()) listener.join();
  }
  /// The runner's x is the tick, and its field changes at every thousandth.
  void run(Recorder& recorder, int from, int to) {
    for (int tick = from; tick <= to; ++tick) {
      frames.begin(Tick{tick}, steady_ms(Tick{tick}, 60));
      frames.move(runner, {{static_cast<float>(tick), 0}});
      recorder.write(frames.frame());
      recorder.fields(runner, {{"lap", tick / 1000}});
    }
  }

  static constexpr BodyId runner{7};
  FrameBuilder frames;
  httplib::Server server;
  std::thread listener;
  std::function<void(int, httplib::Response&)> misbehave = [](int, httplib::Response&) {};
  std::string url, target, log;
  int requests = 0;
};

TEST_F(CollectorTest, SendsTheBytesOfItsFileAndTriesAgainUntilTheyAreStored) {
  misbehave = [](int request, httplib::Response& response) {
    if (request <= 3) response.status = std::array{503, 429, 408}[request - 1];
  };
  for (const std::string& place : {url, (folder / "red.jsonl").string()}) {
    Recorder recorder(place, options);
    run(recorder, 0, 50);
    recorder.mark(std::string(2'500'000, 'x'));
    run(recorder, 51, 100);
    ASSERT_TRUE(recorder.close()) << recorder.error();
  }
  stop();
  EXPECT_TRUE(log == read_all(folder / "red.jsonl"));
  EXPECT_TRUE(target.starts_with("/?token=secret&peer=Zo%C3%AB%20%26%20co&run=")) << target;
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_TRUE(has(problems[0], "waiting for the collector") && !has(problems[0], "secret")) << problems[0];
}

TEST_F(CollectorTest, ACollectorThatStallsCostsTicksAndNeverHoldsTheGameUp) {
  std::promise<void> asked;
  std::promise<void> released;
  misbehave = [&](int request, httplib::Response&) {
    if (request > 1) return;
    asked.set_value();
    released.get_future().wait();
  };
  options.most_queued_bytes = 50'000;
  options.wait_for_disk = true;
  Recorder recorder(url, options);
  run(recorder, 0, 10);
  asked.get_future().wait();
  run(recorder, 11, 2500);
  released.set_value();
  ASSERT_TRUE(recorder.close()) << recorder.error();
  stop();

  const Recording stored = open(folder.put("red.jsonl", log));
  ASSERT_EQ(stored.find_gaps().size(), 1U);
  EXPECT_EQ(stored.find_gaps()[0].last, Tick{2499});
  const Frame last = stored.frame(Tick{2500});
  EXPECT_EQ(last.states.at(0).pose.position.x, 2500);
  EXPECT_EQ(*FieldLog::of(stored, last.tick).find(last, runner, "lap"), FieldValue(2.0));
}

TEST_F(CollectorTest, ARefusalEndsTheRecordingWithTheCollectorsSentence) {
  misbehave = [](int, httplib::Response& response) {
    response.status = 507;
    response.body = R"({"error":"the folder is full\u001b[2J"})";
  };
  Recorder recorder(url, options);
  run(recorder, 0, 10);
  EXPECT_FALSE(recorder.close());
  stop();
  EXPECT_TRUE(recorder.error().ends_with("/: the folder is full\\x1b[2J")) << recorder.error();
  EXPECT_EQ(requests, 1);
}

TEST_F(CollectorTest, AnotherServerIsNotTakenForACollector) {
  misbehave = [](int, httplib::Response& response) { response.body = "<html>"; };
  Recorder recorder(url, options);
  EXPECT_FALSE(recorder.close());
  EXPECT_TRUE(has(recorder.error(), "not that of `tickscope collect`")) << recorder.error();
}

TEST_F(CollectorTest, CloseGivesUpOnACollectorThatNeverAnswers) {
  std::promise<void> released;
  misbehave = [wait = released.get_future().share()](int, httplib::Response&) { wait.wait(); };
  options.close_wait_seconds = 0.1;
  Recorder recorder(url, options);
  run(recorder, 0, 10);
  EXPECT_FALSE(recorder.close());
  released.set_value();
  EXPECT_TRUE(has(recorder.error(), "the collector has none of the log")) << recorder.error();
}

TEST_F(CollectorTest, AFlightRecorderSendsOnlyWhatItSaves) {
  options.keep_seconds = 1;
  Recorder recorder(url, options);
  run(recorder, 0, 1500);
  recorder.save();
  ASSERT_TRUE(recorder.close()) << recorder.error();
  stop();
  EXPECT_EQ(open(folder.put("red.jsonl", log)).ticks(), (TickRange{Tick{1379}, Tick{1500}}));
}

TEST_F(CollectorTest, AMalformedUrlIsRefusedAtOnce) {
  for (const char* bad : {"http://", "http://127.0.0.1:x/", "http://127.0.0.1:99999/", "http://127.0.0.1:/"})
    EXPECT_TRUE(has(Recorder(bad, options).error(), "a collector's URL looks like")) << bad;
  EXPECT_TRUE(has(Recorder(url + " x", options).error(), "no spaces"));
}

}  // namespace
}  // namespace tickscope::test
