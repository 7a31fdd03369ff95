#include <gtest/gtest.h>

#include <cfenv>

#include "engine/format/file_version.h"
#include "engine/format/tickrec/derive.h"
#include "engine/games/games.h"
#include "engine/games/tumbler.h"
#include "engine/sim/replay.h"
#include "engine/store/match/match_file.h"
#include "tests/format/tape.h"
#include "tests/support/files.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

using tickrec::BlockType;

/// A tumbler of boxes, balls, wedges and hammers, some of them damped.
Scene mixed_tumbler() {
  Scene scene = tumbler_scene(48);
  for (std::size_t i = 1; i < scene.bodies.size(); ++i) {
    BodyDef& body = scene.bodies[i];
    if (i % 4 == 1) body.shapes = {Shape::circle(0.3F)};
    if (i % 4 == 2) body.shapes = {Shape::polygon({{-0.3F, -0.2F}, {0.35F, -0.25F}, {0.1F, 0.3F}})};
    if (i % 8 == 3) body.shapes = {Shape::box({0.6F, 0.2F}), Shape::circle(0.15F, {0.2F, 0.1F})};
    if (i % 5 == 0) body.linear_damping = body.angular_damping = 0.3F;
  }
  return scene;
}

std::vector<Frame> frames_with_contacts(const Scene& scene, int first, int count) {
  Simulation simulation(scene, make_bundled_game);
  std::vector<Frame> frames;
  for (int tick = 0; tick < first + count; ++tick, simulation.step()) {
    if (tick >= first) frames.push_back(simulation.frame_with_contacts());
  }
  return frames;
}

/// The frame before a chunk, and then the chunk.
const std::vector<Frame>& tumbling() {
  static const std::vector<Frame> frames = frames_with_contacts(mixed_tumbler(), 150, 33);
  return frames;
}

tickrec::EncodedContacts contacts_block(std::span<const Frame> frames) {
  return tickrec::encode_contacts(frames[0], frames.subspan(1), 60);
}

std::size_t plain_size(std::span<const Frame> frames) {
  return tickrec::encode_contacts_plainly(frames.subspan(1)).payload.size();
}

std::string contact_bits(const std::vector<Contact>& contacts) {
  return {reinterpret_cast<const char*>(contacts.data()), contacts.size() * sizeof(Contact)};
}

/// Whether each frame gets its own bits back.
bool decodes_exactly(const tickrec::EncodedContacts& block, std::span<const Frame> frames) {
  tickrec::DecodedContacts decoded(block.type, block.payload, frames.size() - 1);
  const auto fill = [&](std::size_t index, Frame& frame) {
    frame.layout = frames[index + 1].layout;
    frame.states = frames[index + 1].states;
  };
  bool same = true;
  for (std::size_t i = 1; i < frames.size(); ++i)
    same &= contact_bits(decoded.of_frame(i - 1, fill)) == contact_bits(frames[i].contacts);
  return same;
}

TEST(DerivedContacts, EveryKindOfManifoldIsFoundAndTakesUnderAThirdOfTheSpace) {
  const auto block = contacts_block(tumbling());
  EXPECT_TRUE(decodes_exactly(block, tumbling()));
  EXPECT_LT(3 * block.payload.size(), plain_size(tumbling()));
  const auto chunk = tickrec::derive_contacts(tumbling()[0], std::span(tumbling()).subspan(1), 60);
  std::set<tickrec::ManifoldKind> kinds;
  for (const tickrec::FacePair& pair : chunk.tables.pairs) kinds.insert(pair.kind);
  EXPECT_EQ(kinds.size(), tickrec::manifold_kinds);
}

TEST(DerivedContacts, AnyBitsComeBack) {
  Random random(1);
  const auto spoil = [&](float& value) {
    if (!random.chance(0.01)) return;
    const std::array<std::uint32_t, 8> words{0,
                                             0x80000000,
                                             1,
                                             0x7F800000,
                                             0xFFC00123,
                                             0x7F7FFFFF,
                                             static_cast<std::uint32_t>(random.next()),
                                             std::bit_cast<std::uint32_t>(value) + 1};
    value = std::bit_cast<float>(words[random.below(words.size())]);
  };
  for (int round = 0; round < 20; ++round) {
    std::vector<Frame> frames = tumbling();
    for (Frame& frame : frames) {
      for (BodyState& state : frame.states) {
        for (float* value : {&state.pose.position.x, &state.pose.angle, &state.velocity.y, &state.spin})
          spoil(*value);
      }
      for (Contact& c : frame.contacts) {
        for (float* value : {&c.point.x, &c.point.y, &c.normal.x, &c.normal.y, &c.normal_impulse,
                             &c.tangent_impulse, &c.separation})
          spoil(*value);
      }
      if (random.chance(0.1)) frame.contacts.push_back({BodyId{900}, BodyId{900}});
      if (random.chance(0.05)) std::ranges::reverse(frame.contacts);
      if (random.chance(0.05)) frame.contacts.clear();
    }
    if (round % 4 == 0) frames[0] = {};
    const auto block = contacts_block(frames);
    EXPECT_EQ(block.type, BlockType::derived_contacts) << round;
    EXPECT_TRUE(decodes_exactly(block, frames)) << round;
  }
}

TEST(DerivedContacts, APileAtRestAndAnotherEnginesContactsStayPlain) {
  Scene scene = tumbler_scene(16);
  scene.allow_sleep = true;
  scene.bodies[0].spin = 0;
  const std::vector<Frame> resting = frames_with_contacts(scene, 600, 33);
  ASSERT_FALSE(resting.back().contacts.empty());
  EXPECT_EQ(contacts_block(resting).type, BlockType::contacts);

  std::vector<Frame> foreign = tumbling();
  for (Frame& frame : foreign) {
    for (Contact& contact : frame.contacts) contact = {contact.a, contact.b, contact.point, {0, 1}};
  }
  EXPECT_EQ(contacts_block(foreign).type, BlockType::contacts);
}

TEST(DerivedContacts, AGamesRoundingModeChangesNothing) {
  const std::string usual = contacts_block(tumbling()).payload;
  std::fesetround(FE_UPWARD);
  const auto block = contacts_block(tumbling());
  const bool exact = decodes_exactly(block, tumbling());
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_TRUE(exact);
  EXPECT_TRUE(block.payload == usual);
}

TEST(DerivedContacts, ADamagedBlockIsRefusedOrReadButNeverOverrun) {
  const std::span frames = std::span(tumbling()).first(5);
  const auto whole = contacts_block(frames);
  ASSERT_EQ(whole.type, BlockType::derived_contacts);
  Random random(1);
  std::size_t refused = 0;
  for (std::size_t at = 0; at < whole.payload.size(); ++at) {
    auto block = whole;
    block.payload[at] ^= static_cast<char>(1 << random.below(8));
    try {
      decodes_exactly(block, frames);
    } catch (const InputError&) {
      ++refused;
    }
    EXPECT_THROW(decodes_exactly({whole.type, whole.payload.substr(0, at)}, frames), InputError);
  }
  EXPECT_GT(refused, whole.payload.size() * 3 / 4);
}

TEST(DerivedContacts, SeeksAndStepsInAnyOrderGiveWhatWasPlayed) {
  const Scene scene = mixed_tumbler();
  const test::Tape tape{.header = replay_header(scene), .frames = frames_with_contacts(scene, 0, 200)};
  const Recording recording(File::holding("tape", test::encode(tape, Encoding::tickrec)));
  Random random(1);
  for (int seek = 0; seek < 60; ++seek) {
    const auto start = static_cast<int>(12 + random.below(176));
    for (int step = 0; step < seek % 12; ++step) {
      const int tick = start + (seek % 5 < 2 ? step : -step);
      ASSERT_TRUE(contact_bits(recording.frame(Tick{tick}, Detail::contacts).contacts) ==
                  contact_bits(tape.frames[tick].contacts))
          << tick;
    }
  }
}

TEST(DerivedContacts, TheVersionRisesWithTheFirstSuchBlockAndTheFileHasOnlyGrown) {
  const auto file = File::temporary("run");
  const auto version = [&] { return file->read(tickrec::version_offset, 1)[0]; };
  const auto writer = make_writer(file, Encoding::tickrec, {});
  Frame bare = tumbling()[0];
  bare.contacts.clear();
  writer->write(bare);
  writer->flush();
  EXPECT_EQ(version(), 1);
  const FileVersion before = FileVersion::of(*file);

  for (const Frame& frame : std::span(tumbling()).subspan(1)) writer->write(frame);
  writer->finish({});
  EXPECT_EQ(version(), 3);
  EXPECT_EQ(before.change_in(*file), FileChange::grown);

  const auto match = File::temporary("match");
  Progress progress;
  write_match_file(Match::of(Recording(file)), *match, {}, progress);
  EXPECT_EQ(match->read(tickrec::version_offset, 1)[0], 3);
}

}  // namespace
}  // namespace tickscope
