// The history among many targets, where its culling decides the result.
#include <gtest/gtest.h>

#include "engine/lagcomp/moment.h"
#include "engine/lagcomp/overlap.h"
#include "tests/lagcomp/figures.h"
#include "tickscope/lagcomp/history.h"
#include "tickscope/model/frame_builder.h"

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

auto fields_of(const Hit& hit) {
  return std::tuple(hit.body, hit.shape, hit.distance, hit.point.x, hit.point.y);
}

void sort_nearest_first(std::vector<Hit>& hits) {
  std::ranges::stable_sort(hits, [](const Hit& a, const Hit& b) {
    return a.distance < b.distance - 3e-7 * std::max(1.0, a.distance);
  });
}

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
                     .kind = i % 11 == 5 ? BodyKind::fixed : BodyKind::dynamic,
                     .position = somewhere(),
                     .rewind = i % 17 != 3,
                     .shapes = {i % 2 == 0 ? Shape::box({1, 0.2F}, {0.3F, 0}) : Shape::circle(0.4F)}});
    }
    for (int tick = 0; tick < 3; ++tick) {
      builder.begin(Tick{tick}, tick * 100);
      for (BodyState& state : builder.frame().states) {
        state.pose.position += narrow({random.between(-1, 1), random.between(-1, 1)});
        state.pose.angle = random.chance(0.01) ? NAN : static_cast<float>(random.between(-9, 9));
        if (random.chance(0.01)) state.pose.position.x = random.chance(0.5) ? NAN : 3e38F;
      }
      if (tick == 1) builder.teleport(BodyId{1});
      if (tick == 2) builder.despawn(BodyId{2});
      frames.push_back(builder.frame());
      for (History* history : {&fastest, &portable}) history->push(builder.frame());
    }
  }
  Vec2 somewhere() {
    return narrow(Vec2d{random.unit(), random.unit()} * GetParam().spread) + Vec2{GetParam().offset, 0};
  }
  Shot any_shot() {
    return {.shooter = static_cast<BodyId>(random.below(13)),
            .origin = somewhere(),
            .direction = narrow({random.between(-1, 1), random.between(-1, 1)}),
            .range = GetParam().spread,
            .width = random.chance(0.3) ? 0.3F : 0,
            .rtt_ms = random.between(0, 200)};
  }
  Shape any_area() { return test::scaled(test::random_shape(random), 1 + GetParam().spread / 30); }
  Moment moment_at(double time_ms) const {
    const std::size_t before = time_ms < 100 ? 0 : 1;
    Moment moment(Between::at(frames[before], frames[before + 1], time_ms));
    moment.pin_unrewound(frames.back());
    return moment;
  }
  /// Checks both histories, with room for none, some and all of the hits.
  void expect_hits(const Shot& shot, const std::vector<Hit>& expected) const {
    for (const std::size_t size : {std::size_t{0}, std::size_t{3}, expected.size(), expected.size() + 1}) {
      for (const History* history : {&fastest, &portable}) {
        std::vector<Hit> room(size);
        const AttackJudgement found = history->judge(shot, room);
        ASSERT_EQ(found.truncated, size < expected.size());
        ASSERT_EQ(found.hits.size(), std::min(size, expected.size()));
        for (std::size_t i = 0; i < found.hits.size(); ++i)
          ASSERT_EQ(fields_of(found.hits[i]), fields_of(expected[i]));
      }
    }
  }
  /// Tests every body, from one frame to the next.
  std::optional<Hit> swept_by_every_body(const Ray& step, double from_ms, double to_ms) const {
    for (double start_ms = from_ms; start_ms < to_ms;) {
      const double frame_ms = std::floor(start_ms / 100) * 100;
      const double end_ms = frame_ms < 200 ? std::min(frame_ms + 100, to_ms) : to_ms;
      const Frame& from = frames[std::clamp(static_cast<int>(frame_ms / 100), 0, 2)];
      const Frame& to = frames[std::clamp(static_cast<int>(frame_ms / 100) + 1, 0, 2)];
      Moment first(Between::at(from, to, start_ms));
      Moment last(Between::at(from, to, end_ms));
      for (Moment* moment : {&first, &last}) moment->pin_unrewound(frames.back());
      const double start = step.range * ((start_ms - from_ms) / (to_ms - from_ms));
      Ray leg = step;
      leg.origin = step.at(start);
      leg.range = step.range * ((end_ms - from_ms) / (to_ms - from_ms)) - start;
      std::optional<Hit> best;
      for (const Target& body : first.targets()) {
        const auto hit = sweep(leg, *body.def, body.pose, last.find(body.def->id)->pose);
        if (hit && (!best || hit->distance < best->distance - 3e-7 * leg.range)) best = hit;
      }
      if (best) return Hit{best->body, best->shape, start + best->distance, best->point};
      start_ms = end_ms;
    }
    return std::nullopt;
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
    const Moment moment = moment_at(200 - shot.rtt_ms);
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

TEST_P(CrowdTest, APiercingRayHitsWhatTestingEveryBodyHits) {
  std::size_t hits = 0;
  for (int i = 0; i < 100; ++i) {
    Shot shot = any_shot();
    shot.attack.pierce = true;
    const Moment moment = moment_at(200 - shot.rtt_ms);
    std::vector<Hit> expected;
    for (const Target& body : moment.targets()) {
      NearestHit nearest(server_ray(shot));
      nearest.test(*body.def, body.pose);
      if (nearest.result()) expected.push_back(*nearest.result());
    }
    sort_nearest_first(expected);
    const auto is_wall = [&](const Hit& hit) { return moment.find(hit.body)->def->is_static(); };
    expected.erase(std::ranges::find_if(expected, is_wall), expected.end());
    ASSERT_NO_FATAL_FAILURE(expect_hits(shot, expected)) << i;
    hits += expected.size();
  }
  EXPECT_GT(hits, 40U);
}

TEST_P(CrowdTest, AnAreaHitsWhatTestingEveryBodyHits) {
  std::size_t hits = 0;
  for (int i = 0; i < 60; ++i) {
    Shot shot = any_shot();
    const Shape& area = shot.attack.shape.emplace(any_area());
    const Ray aim = server_ray(shot);
    const Moment moment = moment_at(200 - shot.rtt_ms);
    std::vector<Hit> expected;
    for (const Target& body : moment.targets()) {
      const auto hit = nearest_overlapped(PlacedArea(area, aim), aim, *body.def, body.pose);
      if (hit && !body.def->is_static()) expected.push_back(*hit);
    }
    sort_nearest_first(expected);
    ASSERT_NO_FATAL_FAILURE(expect_hits(shot, expected)) << i;
    hits += expected.size();
  }
  EXPECT_GT(hits, 30U);
}

TEST_P(CrowdTest, AProjectileHitsWhatTestingEveryBodyHits) {
  int hits = 0;
  for (int i = 0; i < 100; ++i) {
    const Shot shot = any_shot();
    Ray step = server_ray(shot);
    step.range *= random.unit();
    const double from_ms = random.between(-50, 210);
    const double to_ms = from_ms + random.between(1, 200);
    const std::optional<Hit> expected = swept_by_every_body(step, from_ms, to_ms);
    const std::optional<SweptHit> hit = fastest.sweep(step, from_ms, to_ms);
    const std::optional<SweptHit> same = portable.sweep(step, from_ms, to_ms);
    ASSERT_EQ(hit.has_value(), expected.has_value()) << i;
    ASSERT_EQ(same.has_value(), expected.has_value()) << i;
    if (!expected) continue;
    ASSERT_EQ(fields_of(*hit), fields_of(*expected)) << i;
    ASSERT_EQ(fields_of(*same), fields_of(*expected)) << i;
    ASSERT_NEAR(hit->time_ms, std::lerp(from_ms, to_ms, hit->distance / step.range), 1e-6) << i;
    ++hits;
  }
  EXPECT_GT(hits, 20);
}

#if COUNTS_ALLOCATIONS
TEST_P(CrowdTest, NoOtherQueryAllocates) {
  History ranking({.parts = {"head", "body"}});
  for (const Frame& frame : frames) ranking.push(frame);
  std::array<Hit, 8> room;
  for (int i = 0; i < 50; ++i) {
    const Shot ray = any_shot();
    Shot piercing = ray;
    piercing.attack.pierce = true;
    Shot swing = ray;
    swing.attack.shape = any_area();
    const std::size_t before = allocations;
    for (const Shot* shot : std::array<const Shot*, 3>{&ray, &piercing, &swing}) ranking.judge(*shot, room);
    ranking.sweep(server_ray(ray), 50, 250);
    ASSERT_EQ(allocations, before);
  }
}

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
