// The files in tests/data/golden stand for the replays that users hold. They are never regenerated: if one
// fails, the change that broke it must go.
#include "tests/golden/resimulate.h"

namespace tickscope {
namespace {

Frame resimulate(const std::string& name) { return test::resimulate(test::data_path("golden/" + name)); }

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
