// Setting scenery aside must change no result, and must leave a frame with only what moves.
#include <gtest/gtest.h>

#include "engine/analysis/glitches/scan.h"
#include "engine/analysis/shots/attack_query.h"
#include "engine/analysis/watches/series.h"
#include "engine/analysis/watches/watch.h"
#include "engine/model/namesakes.h"
#include "engine/store/copy.h"
#include "engine/store/open.h"
#include "tests/support/levels.h"

namespace tickscope {
namespace {

using test::RestlessLevel;

Recording open_level(const std::shared_ptr<const File>& file) {
  Warnings warnings;
  Progress progress;
  return open_recording(file, warnings, progress);
}

Recording open_level(const std::string& text) { return open_level(File::holding("level", text)); }

std::shared_ptr<File> copy_of_level(const Recording& source, Encoding encoding,
                                    const CopyOptions& options = {}) {
  auto file = File::temporary("copy");
  Progress progress;
  write_copy(source, file, encoding, options, progress);
  return file;
}

void expect_true_to(const RestlessLevel& level, const Recording& recording) {
  for (Tick tick = recording.ticks().first; tick <= recording.ticks().last; ++tick) {
    const Frame all = recording.frame(tick);
    const Frame front = recording.foreground(tick);
    std::map<std::uint32_t, RestlessLevel::Truth> found;
    for (std::size_t slot = 0; slot < all.states.size(); ++slot) {
      const LayoutBody& body = all.bodies()[slot];
      const Vec2 at = all.states[slot].pose.position;
      found[raw(body.id)] = {at.x, at.y, std::max(body.def->shapes[0].size.x, 1.0F)};
      ASSERT_EQ(*front.state_of(body.id), all.states[slot]);
      ASSERT_EQ(front.def_of(body.id), body.def.get());
    }
    ASSERT_EQ(all.layout->scenery, nullptr);
    ASSERT_EQ(body_count(*front.layout), all.states.size());
    ASSERT_TRUE(found == level.truth[raw(tick)]) << "tick " << raw(tick);
  }
}

class Restless : public testing::TestWithParam<int> {
 protected:
  const RestlessLevel level{static_cast<std::uint64_t>(GetParam())};
  const Recording recording = open_level(level.text);
};

TEST_P(Restless, EveryFrameIsWholeInEveryCopy) {
  expect_true_to(level, recording);
  for (const Encoding encoding : {Encoding::tickrec, Encoding::jsonl}) {
    expect_true_to(level, open_level(copy_of_level(recording, encoding)));
    const Recording clip =
        open_level(copy_of_level(recording, encoding, {.clip = TickRange{Tick{140}, Tick{310}}}));
    EXPECT_EQ(raw(clip.ticks().last), 310);
    expect_true_to(level, clip);
  }
}

TEST_P(Restless, WholeAndForegroundFramesAreWrittenAsTheSameText) {
  const auto text_of = [&](bool as_whole) {
    const auto file = File::temporary("text");
    const auto writer = make_writer(file, Encoding::jsonl, recording.header());
    for (Tick tick{}; tick <= recording.ticks().last; ++tick)
      writer->write(as_whole ? recording.frame(tick, Detail::changes)
                             : recording.foreground(tick, Detail::changes));
    writer->finish({});
    return file->read(0, file->size());
  };
  EXPECT_TRUE(text_of(true) == text_of(false));
}

TEST_P(Restless, GlitchesAreThoseOfTheWholeFrames) {
  const InputLog inputs;
  glitches::Scan of_all(recording.header(), inputs, {});
  glitches::Scan of_front(recording.header(), inputs, {});
  for (Tick tick{}; tick <= recording.ticks().last; ++tick) {
    of_all.take(recording.frame(tick));
    of_front.take(recording.foreground(tick));
  }
  const auto stories = [](const glitches::Scan& scan) {
    std::vector<std::string> all = scan.report().unchecked;
    for (const glitches::Episode& episode : scan.episodes())
      all.push_back(fmt::format("{} to {}: {}", episode.ticks.first, episode.ticks.last, episode.story.what));
    return all;
  };
  EXPECT_GT(of_all.episodes().size(), 10U);
  EXPECT_EQ(stories(of_front), stories(of_all));
}

TEST_P(Restless, RaysHitWhatTheyHitInTheWholeFrames) {
  Random random(GetParam());
  int hit_count = 0;
  for (Tick tick{}; tick < recording.ticks().last; ++tick) {
    const Frame from = recording.frame(tick), to = recording.frame(tick + 1);
    const Frame front_from = recording.foreground(tick), front_to = recording.foreground(tick + 1);
    Moment all(Between{&from, &to, 0.5});
    Moment front(Between{&front_from, &front_to, 0.5});
    const BodyId left_out = from.bodies()[random.below(from.states.size())].id;
    all.remove(left_out);
    front.remove(left_out);
    EXPECT_EQ(front.find(left_out), nullptr);
    for (const Target& target : all.targets()) ASSERT_EQ(front.find(target.def->id)->pose, target.pose);
    const auto point = [&] { return Vec2d{random.between(-10, 80), random.between(-12, 16)}; };
    for (int i = 0; i < 8; ++i) {
      AttackQuery query{.ray = ray_between(point(), point()), .pierce = i % 2 == 0};
      query.ray.radius = i % 4 < 2 ? 0 : 0.2;
      const std::vector<Hit> expected = query.hits_in(all);
      const std::vector<Hit> found = query.hits_in(front);
      ASSERT_EQ(found.size(), expected.size());
      for (std::size_t n = 0; n < found.size(); ++n, ++hit_count) {
        ASSERT_EQ(found[n].body, expected[n].body);
        ASSERT_EQ(found[n].distance, expected[n].distance);
      }
    }
  }
  EXPECT_GT(hit_count, 1000);
}

TEST_P(Restless, WatchesFireAsInTheWholeFrames) {
  using Kind = Watch::Kind;
  const BodyId ball{RestlessLevel::balls[1]}, chain{RestlessLevel::chain}, rubble{RestlessLevel::rubble};
  for (const Watch& watch : std::vector<Watch>{{.kind = Kind::spawn},
                                               {.kind = Kind::enter, .region = {{0, -5.8F}, {80, -5}}},
                                               {.kind = Kind::touch, .body = ball},
                                               {.kind = Kind::touch, .body = ball, .other = chain},
                                               {.kind = Kind::touch, .body = rubble, .other = ball}}) {
    std::vector<Firing> expected;
    for (Tick tick{1}; tick <= recording.ticks().last; ++tick) {
      if (const auto body = firing_body(watch, recording.frame(tick - 1), recording.frame(tick), 1))
        expected.push_back({tick, body});
    }
    Progress progress;
    EXPECT_FALSE(expected.empty()) << watch.text({});
    EXPECT_TRUE(search(recording, watch, Tick{0}, 1, SIZE_MAX, progress) == expected) << watch.text({});
  }
}

INSTANTIATE_TEST_SUITE_P(Scenery, Restless, testing::Values(1, 2, 3));

TEST(Scenery, AWatchOnAnyBodyNamesTheTileThatIsTouched) {
  const Recording recording = open_level(RestlessLevel(1).text);
  int tiles = 0;
  for (Tick tick{1}; tick <= Tick{24}; ++tick) {
    const Watch watch{.kind = Watch::Kind::touch};
    const auto body = firing_body(watch, recording.foreground(tick - 1), recording.foreground(tick), 1);
    EXPECT_EQ(body, firing_body(watch, recording.frame(tick - 1), recording.frame(tick), 1));
    tiles += body && recording.frame(tick).def_of(*body)->is_static() ? 1 : 0;
  }
  EXPECT_GT(tiles, 0);
}

TEST(Scenery, AForegroundFrameListsOnlyWhatMoves) {
  const Recording recording =
      open_level(test::LevelLoad{.tiles = 900, .bullets_a_second = 6, .ticks = 200}.text());
  for (const Recording& each : {recording, open_level(copy_of_level(recording, Encoding::tickrec))}) {
    for (const Tick tick : {Tick{0}, Tick{77}, Tick{200}}) {
      EXPECT_EQ(each.foreground(tick).states.size(), 9U);
      EXPECT_EQ(each.frame(tick).states.size(), 909U);
      EXPECT_EQ(each.foreground(tick).layout->scenery, each.foreground({}).layout->scenery);
    }
    EXPECT_EQ(each.foreground({}, Detail::changes).changes.size(), 909U);
  }
  const Recording chained = open_level(test::LevelLoad{.chain_points = 500, .ticks = 99}.text());
  EXPECT_EQ(chained.foreground(Tick{99}).states.size(), 8U);
  EXPECT_EQ(chained.foreground(Tick{99}).layout->scenery, chained.foreground({}).layout->scenery);
}

TEST(Scenery, AnAreaThatLoadsLaterIsSetAsideToo) {
  const Frame frame = open_level(RestlessLevel(1).text).foreground(Tick{160});
  EXPECT_GT(body_count(*frame.layout), 380U);
  EXPECT_LT(frame.states.size(), 20U);
}

TEST(Scenery, ANameThatTheSceneryRepeatsGetsItsId) {
  const Frame frame = open_level(RestlessLevel(1).text).foreground({});
  Namesakes namesakes;
  namesakes.add(*frame.layout);
  for (const auto& [id, label] : {std::pair{102U, "brick (id 102)"}, {103U, "tile 103"}}) {
    EXPECT_EQ(distinct_label(*frame.layout, *frame.def_of(BodyId{id})), label);
    EXPECT_EQ(namesakes.label(*frame.def_of(BodyId{id})), label);
  }
}

TEST(Scenery, TilesThatDifferInAnyFieldComeBackAsTheyWereWritten) {
  std::string text = R"({"type":"header","format":"tickscope","version":2,"tick_hz":60})"
                     "\n";
  const std::vector<std::string> sorts{"",
                                       R"("position":[-0.0,1e-40],)",
                                       R"("position":[0.1,3.4028235e38],"angle":-1.5,)",
                                       R"("name":"a \"b\" é","position":[1,2],)",
                                       R"("team":"red","position":[3,4],"angle":1,)",
                                       R"("team":"red",)",
                                       R"("own":{"a":1,"tickscope:id":"x","angle":2},)",
                                       R"("name":"plain","bullet":true,)"};
  for (std::size_t i = 0; i < 160; ++i) {
    text +=
        fmt::format(R"({{"type":"spawn","tick":0,"id":{},"kind":"static",{}"shapes":[{{"box":[1,{}]}}]}})",
                    i % 3 == 0 ? fmt::format("\"t{}\"", i) : std::to_string(i), sorts[i % sorts.size()],
                    1 + i % 2) +
        "\n";
  }
  const Frame frame = open_level(text).frame({});
  ASSERT_EQ(frame.states.size(), 160U);
  for (const LayoutBody& body : frame.bodies()) {
    const std::size_t i = std::stoul(body.def->id_text().substr(body.def->written_id.empty() ? 0 : 1));
    // Alone in its file, it is read as JSON.
    const std::size_t start = text.find('\n') + 1;
    std::size_t at = start;
    for (std::size_t n = 0; n < i; ++n) at = text.find('\n', at) + 1;
    BodyDef alone = *open_level(text.substr(0, start) + text.substr(at, text.find('\n', at) + 1 - at))
                         .frame({})
                         .bodies()[0]
                         .def;
    alone.id = body.id;
    EXPECT_TRUE(alone == *body.def) << i;
    EXPECT_EQ(std::signbit(alone.position.x), std::signbit(body.def->position.x));
  }
}

}  // namespace
}  // namespace tickscope
