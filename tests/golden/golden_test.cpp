// The files in tests/data/golden stand for the replays that users hold. They are never regenerated: if one
// fails, the change that broke it must go.
#include <gtest/gtest.h>

#include "engine/games/games.h"
#include "engine/model/input_log.h"
#include "engine/sim/simulation.h"
#include "tests/format/tape.h"
#include "tests/support/files.h"

namespace tickscope {
namespace {

/// Simulates the replay again, compares every tick, and returns the last frame.
Frame resimulate(const std::string& name) {
  const test::Tape tape = test::decode(test::read_all(test::data_path("golden/" + name)), encoding_for(name));
  EXPECT_TRUE(tape.ending.complete);
  InputLog inputs;
  for (const Note& note : tape.notes) {
    if (const Input* input = std::get_if<Input>(&note)) inputs.add(*input);
  }
  Simulation simulation(tape.header.scene.value(), make_bundled_game);
  for (const Frame& stored : tape.frames) {
    if (stored.tick > simulation.tick()) simulation.step(inputs.at(simulation.tick()));
    const Frame made = simulation.frame_with_contacts();
    const bool same_frame = made.states == stored.states && made.contacts == stored.contacts;
    if (made.hash == stored.hash && (same_frame || !tape.header.has_frames)) continue;
    ADD_FAILURE() << name << " diverges at tick " << raw(stored.tick);
    break;
  }
  return simulation.frame();
}

TEST(Golden, BodiesThatSpinThroughHundredsOfRadians) {
  const Frame last = resimulate("spinning.tickrec");
  EXPECT_EQ(last.tick, Tick{900});
  EXPECT_GE(std::ranges::count_if(last.states,
                                  [](const BodyState& state) { return std::abs(state.pose.angle) > 200; }),
            2);
}

TEST(Golden, EveryJointTypeWithEveryAction) { EXPECT_EQ(resimulate("joints.tickrec").tick, Tick{600}); }

TEST(Golden, AnArenaMatch) { EXPECT_EQ(resimulate("arena.tickrec").tick, Tick{1200}); }

TEST(Golden, AnArenaMatchWithEveryWeapon) { EXPECT_EQ(resimulate("arena-2.tickrec").tick, Tick{1200}); }

TEST(Golden, ADuelWithAnOutage) { EXPECT_EQ(resimulate("duel.tickrec").tick, Tick{1200}); }

TEST(Golden, AnArenaMatchWithSharedMovement) { EXPECT_EQ(resimulate("arena-3.tickrec").tick, Tick{1200}); }

/// It has every kind of manifold, corrections, plain contacts, and impulses that a joint makes miss.
TEST(Golden, DerivedContactsKeepEveryBit) {
  const std::string bytes = test::read_all(test::data_path("golden/derived-contacts.tickrec"));
  EXPECT_EQ(bytes.at(tickrec::version_offset), tickrec::derived_contacts_version);
  EXPECT_EQ(resimulate("derived-contacts.tickrec").tick, Tick{95});
}

TEST(Golden, StoredFramesStayReadableInBothEncodings) {
  EXPECT_EQ(resimulate("frames.tickrec").tick, Tick{40});
  EXPECT_EQ(resimulate("frames.jsonl").tick, Tick{40});
}

}  // namespace
}  // namespace tickscope
