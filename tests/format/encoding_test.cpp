#include <gtest/gtest.h>

#include <bit>
#include <set>

#include "tests/format/tape.h"
#include "tickscope/model/frame_builder.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

using namespace test;

constexpr std::array encodings{Encoding::jsonl, Encoding::tickrec};

float any_float(Random& random) {
  const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random.next()));
  const std::array special{0.0F, -0.0F, NAN, 7.038531e-26F, std::numeric_limits<float>::max(), 1e-45F};
  return random.chance(0.2) || !std::isfinite(value) ? special[random.below(special.size())] : value;
}

void stir_body(FrameBuilder& frames, BodyId id, Random& random) {
  if (frames.frame().def_of(id) != nullptr && random.chance(0.02)) frames.despawn(id);
  if (frames.frame().def_of(id) == nullptr) {
    if (random.chance(0.5))
      frames.spawn(
          {.id = id, .name = "名\n\"", .spin = 2, .shapes = {Shape::circle(1)}, .extra = R"("hp":3)"});
    return;
  }
  if (random.chance(0.02)) frames.teleport(id);
  if (random.chance(0.02)) frames.reshape(id, {Shape::box({static_cast<float>(random.between(1, 2)), 1})});
  if (random.chance(0.3)) frames.move(id, {{any_float(random), any_float(random)}, any_float(random)});
  if (random.chance(0.3)) {
    BodyState& state = frames.state(id);
    state = {state.pose,
             {any_float(random), any_float(random)},
             any_float(random),
             random.chance(0.5) ? BodyState::asleep : 0};
  }
}

void stir_joint(FrameBuilder& frames, Random& random) {
  const Frame& frame = frames.frame();
  const auto id = static_cast<std::uint32_t>(random.below(3));
  if (frame.layout->find(JointId{id}) != nullptr && random.chance(0.5)) {
    frames.apply({ChangeKind::unjoint, frame.tick, id});
  } else if (frame.bodies().size() > 1) {
    const JointDef joint{.id = JointId{id},
                         .bodies = {frame.bodies().front().id, frame.bodies().back().id},
                         .motor_speed = static_cast<float>(random.unit())};
    frames.apply({ChangeKind::joint, frame.tick, id, nullptr,
                  std::make_shared<JointDef>(resolve_joint(joint, {}, {}))});
  }
}

void add_notes(Tape& tape, Tick tick, Random& random) {
  if (random.chance(0.1)) tape.notes.emplace_back(Mark{tick, "é\t", false, R"("by":"qa")"});
  if (random.chance(0.1))
    tape.notes.emplace_back(
        UnknownRecord{tick, R"({"tick":)" + std::to_string(raw(tick)) + R"(,"type":"chat"})"});
  if (random.chance(0.1)) {
    const Action push = Action{"push"}
                            .with("value", Vec2{0.1F, -3})
                            .with("big", 12345678901234568.0)
                            .with("id", RawJson{"76561198000000001"});
    tape.notes.emplace_back(Input{tick, {push, {.verb = "spawn", .def = BodyDef{}}, {.foreign = "[1]"}}});
  }
  if (random.chance(0.1)) {
    const ShotSide side{BodyId{0},
                        "head",
                        random.unit(),
                        Vec2{1, 2},
                        Vec2{0, 1},
                        {{BodyId{0}, {}}},
                        {{BodyId{0}, {Shape::circle(2)}}},
                        {BodyId{4}},
                        R"("x":1)"};
    tape.notes.emplace_back(Shot{static_cast<ShotId>(tape.notes.size()),
                                 tick,
                                 BodyId{0},
                                 {1, 2},
                                 {3, 4},
                                 5,
                                 0.5F,
                                 6,
                                 7,
                                 8.5,
                                 random.unit(),
                                 {BodyId{1}},
                                 3,
                                 side,
                                 ShotSide{},
                                 R"("gun":"a")"});
  }
}

Tape random_tape(int seed, int count) {
  Random random(seed);
  Tape tape{.header = {.tick_hz = 20,
                       .units_per_meter = 32,
                       .y_down = true,
                       .policy = {TimeSource::none},
                       .extra = R"("map":"dust")"},
            .ending = {true, R"("why":"quit")"}};
  FrameBuilder frames;
  Tick tick{seed % 2 == 0 ? 0 : 1'000'000'000'000};
  for (int i = 0; i < count; ++i, tick = tick + (random.chance(0.1) ? 1'000'000'000 : 1)) {
    frames.begin(tick, 0);
    if (i == 0) frames.spawn({.id = BodyId{0}, .position = {-0.0F, 1}});
    for (const std::uint32_t id : {1U, 2U, 3U, 70'000U, UINT32_MAX}) stir_body(frames, BodyId{id}, random);
    if (random.chance(0.1)) stir_joint(frames, random);
    Frame& frame = tape.frames.emplace_back(frames.frame());
    frame.own_time = random.chance(0.7);
    if (frame.own_time) frame.time_ms = 1.7e12 + i + random.unit();
    if (random.chance(0.7)) frame.hash = random.next();
    if (random.chance(0.1)) frame.extra = R"("cpu":[1,{"a":null}])";
    while (random.chance(0.7)) {
      frame.contacts.push_back({static_cast<BodyId>(random.below(2)),
                                static_cast<BodyId>(random.below(3)),
                                {static_cast<float>(random.unit()), 1},
                                {0, -1},
                                2,
                                -3,
                                0.25F});
    }
    add_notes(tape, tick, random);
  }
  return tape;
}

std::multiset<std::string> changes_of(const Frame& frame) {
  std::multiset<std::string> lines;
  for (const Change& change : frame.changes) lines.insert(change_json(change));
  return lines;
}

void expect_same_frame(const Frame& a, const Frame& b) {
  ASSERT_TRUE(std::tie(a.tick, a.time_ms, a.own_time, a.hash, a.extra) ==
              std::tie(b.tick, b.time_ms, b.own_time, b.hash, b.extra));
  ASSERT_EQ(a.states, b.states);
  ASSERT_EQ(a.contacts, b.contacts);
  ASSERT_EQ(changes_of(a), changes_of(b));
  ASSERT_TRUE(std::ranges::equal(a.bodies(), b.bodies(), [](const LayoutBody& x, const LayoutBody& y) {
    return *x.def == *y.def && x.born == y.born && x.jumped == y.jumped;
  }));
  ASSERT_TRUE(std::ranges::equal(a.layout->joints, b.layout->joints,
                                 [](const JointRef& x, const JointRef& y) { return *x == *y; }));
}

void expect_prefix(const Tape& part, const Tape& whole) {
  ASSERT_LE(part.frames.size(), whole.frames.size());
  for (std::size_t i = 0; i < part.frames.size(); ++i)
    ASSERT_NO_FATAL_FAILURE(expect_same_frame(part.frames[i], whole.frames[i])) << "frame " << i;
  ASSERT_EQ(std::ranges::mismatch(part.notes, whole.notes).in1, part.notes.end());
}

TEST(Encodings, BothLoseNothing) {
  for (int seed = 0; seed < 12; ++seed) {
    const Tape tape = random_tape(seed, 200);
    for (const Encoding encoding : encodings) {
      const std::string bytes = encode(tape, encoding);
      const Tape back = decode(bytes, encoding);
      ASSERT_NO_FATAL_FAILURE(expect_prefix(back, tape)) << seed << " " << int{raw(encoding)};
      EXPECT_EQ(back.frames.size(), tape.frames.size());
      EXPECT_EQ(back.notes.size(), tape.notes.size());
      EXPECT_EQ(header_json(back.header, false), header_json(tape.header, false));
      EXPECT_TRUE(back.ending.complete);
      EXPECT_EQ(back.ending.extra, tape.ending.extra);
    }
  }
}

TEST(Encodings, FramesThatAreLeftOutDoNotTakeTheirSpawnsAlong) {
  Tape tape = random_tape(2, 200);
  tape.notes.clear();
  std::erase_if(tape.frames, [](const Frame& frame) { return raw(frame.tick) % 5 < 3; });
  for (const Encoding encoding : encodings) {
    const Tape back = decode(encode(tape, encoding), encoding);
    ASSERT_EQ(back.frames.size(), tape.frames.size());
    for (std::size_t i = 0; i < back.frames.size(); ++i)
      ASSERT_EQ(back.frames[i].states, tape.frames[i].states);
  }
}

TEST(Encodings, AFileCutAtAnyByteGivesATruePrefixOrAnErrorThatNamesIt) {
  Tape tape = random_tape(4, 3);
  tape.header.tick_hz = 1;
  for (const Encoding encoding : encodings) {
    const std::string bytes = encode(tape, encoding);
    std::size_t most_frames = 0;
    for (std::size_t size = 0; size + 20 < bytes.size(); ++size) {
      try {
        const Tape part = decode(bytes.substr(0, size), encoding);
        ASSERT_NO_FATAL_FAILURE(expect_prefix(part, tape)) << size;
        ASSERT_FALSE(part.ending.complete) << size;
        ASSERT_GE(part.frames.size(), most_frames) << size;
        most_frames = part.frames.size();
      } catch (const InputError& error) {
        ASSERT_LT(size, 300U) << error.what();
        ASSERT_TRUE(std::string(error.what()).starts_with("tape: "));
      }
    }
    EXPECT_EQ(most_frames, 3U);
  }
}

TEST(Encodings, AReplayKeepsAPolicyThatDiffersFromItsScenes) {
  const Tape tape{.header = {.scene = Scene{.policy = {TimeSource::none}}}, .frames = {{}}};
  for (const Encoding encoding : encodings)
    EXPECT_EQ(decode(encode(tape, encoding), encoding).header.policy, Policy{});
}

TEST(Tickrec, AnInputsOnlyReplayTakesAtMostTenBytesATick) {
  Tape tape{.header = {.scene = Scene{}, .has_frames = false}, .notes = {Mark{Tick{0}, "made again", true}}};
  Random random(1);
  for (int tick = 0; tick < 3600; ++tick) tape.frames.push_back({.tick = Tick{tick}, .hash = random.next()});
  const std::string bytes = encode(tape, Encoding::tickrec);
  EXPECT_LE(bytes.size(), 10 * 3600U);
  const Tape back = from_tickrec(bytes);
  expect_prefix(back, tape);
  EXPECT_EQ(back.frames.size(), 3600U);
  EXPECT_TRUE(back.notes.empty());
}

TEST(Tickrec, ABodyThatHasGoneToSleepCostsNothing) {
  const auto size_of = [](std::uint32_t bodies, int ticks) {
    Random random(1);
    FrameBuilder frames;
    Tape tape;
    for (std::uint32_t id = 0; id < bodies; ++id) frames.spawn({.id = BodyId{id}});
    for (int tick = 0; tick < ticks; ++tick) {
      for (std::uint32_t id = 0; id < bodies && tick < 40; ++id)
        frames.move(BodyId{id}, {{any_float(random), any_float(random)}});
      tape.frames.push_back(frames.frame());
      frames.begin(Tick{tick + 1}, 0);
    }
    return static_cast<double>(encode(tape, Encoding::tickrec).size());
  };
  // What is left is a longer varint here and there.
  EXPECT_NEAR(size_of(500, 1280) - size_of(500, 640), size_of(1, 1280) - size_of(1, 640), 100);
}

TEST(Tickrec, ADamagedPayloadIsRefusedOrReadButNeverOverrun) {
  const Tape tape = random_tape(6, 20);
  const auto base = std::make_shared<Frame>(tape.frames[0]);
  const std::array payloads{tickrec::encode_states(*base, tape.frames).payload,
                            tickrec::encode_contacts_plainly(tape.frames).payload,
                            tickrec::encode_base(*base),
                            tickrec::encode_chunk({.stamps = {{Tick{5}, 1.5, 7, false, R"("a":1)"}}})};
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = payloads[round % 4];
    bytes[random.below(bytes.size())] ^= static_cast<char>(1 << random.below(8));
    try {
      Frame frame;
      if (round % 4 == 0) tickrec::DecodedStates(base, bytes, 20).fill(19, true, frame);
      if (round % 4 == 1) tickrec::decode_plain_contacts(bytes, 20);
      if (round % 4 == 2) frame = tickrec::decode_base(bytes);
      if (round % 4 == 3) tickrec::decode_chunk(bytes);
      ASSERT_EQ(frame.states.size(), frame.bodies().size());
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 300);
}

}  // namespace
}  // namespace tickscope
