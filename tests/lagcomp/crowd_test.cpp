// The history among many targets, where its culling decides the result.
#include <gtest/gtest.h>

#include "engine/lagcomp/moment.h"
#include "tickscope/lagcomp/history.h"
#include "tickscope/model/frame_builder.h"
#include "tickscope/model/random.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define COUNTS_ALLOCATIONS 0
#else
#define COUNTS_ALLOCATIONS 1
namespace {
std::size_t allocations = 0;
}
void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif

namespace tickscope {
namespace {

struct Crowd {
  int count;
  float spread;
  float offset;  ///< From the origin, where floats are coarse.
};

class CrowdTest : public testing::TestWithParam<Crowd> {
 protected:
  void SetUp() override {
    FrameBuilder builder;
    for (int i = 0; i < GetParam().count; ++i) {
      builder.spawn({.id = static_cast<BodyId>(i),
                     .position = somewhere(),
                     .shapes = {i % 2 == 0 ? Shape::box({1, 0.2F}, {0.3F, 0}) : Shape::circle(0.4F)}});
    }
    for (int tick = 0; tick < 3; ++tick) {
      builder.begin(Tick{tick}, tick * 100);
      for (BodyState& state : builder.frame().states) {
        state.pose.position += narrow({random.between(-1, 1), random.between(-1, 1)});
        state.pose.angle = random.chance(0.01) ? NAN : static_cast<float>(random.between(-9, 9));
        if (random.chance(0.01)) state.pose.position.x = random.chance(0.5) ? NAN : 3e38F;
      }
      frames.push_back(builder.frame());
      for (History* history : {&fastest, &portable}) history->push(builder.frame());
    }
  }
  Vec2 somewhere() {
    return narrow(Vec2d{random.unit(), random.unit()} * GetParam().spread) + Vec2{GetParam().offset, 0};
  }
  Shot any_shot() {
    return {.origin = somewhere(),
            .direction = narrow({random.between(-1, 1), random.between(-1, 1)}),
            .range = GetParam().spread,
            .width = random.chance(0.3) ? 0.3F : 0,
            .rtt_ms = random.between(0, 200)};
  }

  Random random{7};
  std::vector<Frame> frames;
  History fastest;
  History portable{{}, Instructions::portable};
};

TEST_P(CrowdTest, BothInstructionSetsHitWhatTestingEveryBodyHits) {
  int hits = 0;
  for (int i = 0; i < 200; ++i) {
    const Shot shot = any_shot();
    const double then_ms = 200 - shot.rtt_ms;
    const std::size_t before = then_ms < 100 ? 0 : 1;
    const Moment moment(Between::at(frames[before], frames[before + 1], then_ms));
    NearestHit every(server_ray(shot));
    for (const Target& target : moment.targets()) every.test(*target.def, target.pose);
    for (const History* history : {&fastest, &portable}) {
      const std::optional<Hit> hit = history->judge(shot).hit;
      ASSERT_EQ(hit.has_value(), every.result().has_value()) << i;
      if (!hit) continue;
      ASSERT_EQ(hit->body, every.result()->body) << i;
      ASSERT_EQ(hit->distance, every.result()->distance) << i;
      ++hits;
    }
  }
  EXPECT_GT(hits, 40);
}

#if COUNTS_ALLOCATIONS
TEST_P(CrowdTest, AShotAllocatesNothing) {
  const std::size_t before = allocations;
  for (int i = 0; i < 100; ++i) fastest.judge(any_shot());
  EXPECT_EQ(allocations, before);
}
#endif

INSTANTIATE_TEST_SUITE_P(Sizes, CrowdTest,
                         testing::Values(Crowd{13, 6, 0}, Crowd{1001, 120, 0}, Crowd{1500, 2, 0},
                                         Crowd{300, 40, 1e6}),
                         [](const auto& each) { return std::to_string(each.param.count); });

}  // namespace
}  // namespace tickscope
