#include "engine/lagcomp/swept_bounds.h"

#include <bit>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace tickscope {
namespace {

/// A float holds about 6e-8 of its size. This share of every coordinate keeps a grazing hit from being
/// culled.
constexpr float rounding = 1e-6F;

struct CullJob {
  const float* x;
  const float* y;
  const float* radius;
  std::size_t begin;
  std::size_t end;
  Vec2 origin;
  Vec2 direction;
  float margin;
  float range;
};

// Both paths ask whether a body is surely missed, so that a sum which overflows to NaN culls nothing.
std::size_t cull_portably(const CullJob& job, Candidate* out) {
  std::size_t count = 0;
  for (std::size_t i = job.begin; i < job.end; ++i) {
    const Vec2 away{job.x[i] - job.origin.x, job.y[i] - job.origin.y};
    const float radius = job.radius[i] + job.margin;
    if (std::abs(cross(job.direction, away)) > radius) continue;
    const float along = dot(job.direction, away);
    if (along + radius < 0 || along - radius > job.range) continue;
    out[count++] = {along - radius, static_cast<std::uint32_t>(i)};
  }
  return count;
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) std::size_t cull_with_avx2(const CullJob& job, Candidate* out) {
  const __m256 origin_x = _mm256_set1_ps(job.origin.x);
  const __m256 origin_y = _mm256_set1_ps(job.origin.y);
  const __m256 direction_x = _mm256_set1_ps(job.direction.x);
  const __m256 direction_y = _mm256_set1_ps(job.direction.y);
  const __m256 margin = _mm256_set1_ps(job.margin);
  const __m256 range = _mm256_set1_ps(job.range);
  std::size_t count = 0;
  // Gathering 64 answers before looking at any saves a mispredicted branch for most groups of eight.
  for (std::size_t first = job.begin; first < job.end; first += 64) {
    std::array<float, 64> distances;
    std::uint64_t kept = 0;
    for (std::size_t i = first; i < std::min(first + 64, job.end); i += SweptBounds::lanes) {
      const __m256 away_x = _mm256_loadu_ps(job.x + i) - origin_x;
      const __m256 away_y = _mm256_loadu_ps(job.y + i) - origin_y;
      const __m256 radius = _mm256_loadu_ps(job.radius + i) + margin;
      const __m256 aside =
          _mm256_andnot_ps(_mm256_set1_ps(-0.0F), direction_x * away_y - direction_y * away_x);
      const __m256 along = direction_x * away_x + direction_y * away_y;
      const __m256 nearest = along - radius;
      const __m256 missed = _mm256_or_ps(_mm256_or_ps(_mm256_cmp_ps(aside, radius, _CMP_GT_OQ),
                                                      _mm256_cmp_ps(along + radius, __m256{}, _CMP_LT_OQ)),
                                         _mm256_cmp_ps(nearest, range, _CMP_GT_OQ));
      _mm256_storeu_ps(&distances[i - first], nearest);
      kept |= static_cast<std::uint64_t>(_mm256_movemask_ps(missed) ^ 0xFF) << (i - first);
    }
    for (; kept != 0; kept &= kept - 1) {
      const int lane = std::countr_zero(kept);
      out[count++] = {distances[lane], static_cast<std::uint32_t>(first + lane)};
    }
  }
  return count;
}
#endif

}  // namespace

Instructions best_instructions() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return Instructions::avx2;
#endif
  return Instructions::portable;
}

void SweptBounds::sweep(const Frame& from, const Frame& to) {
  const std::size_t count = from.states.size();
  const std::size_t padded = (count + lanes - 1) / lanes * lanes;
  for (std::vector<float>* field : {&x_, &y_, &radius_}) field->resize(padded);
  const bool same_bodies = from.layout == to.layout;
  const std::vector<LayoutBody>& bodies = from.bodies();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 start = from.states[i].pose.position;
    const Vec2 end = same_bodies ? to.states[i].pose.position : pose_between(from, to, i, 1).position;
    const Vec2 half = end * 0.5F - start * 0.5F;
    x_[i] = start.x + half.x;
    y_[i] = start.y + half.y;
    radius_[i] = (bodies[i].reach + std::abs(half.x) + std::abs(half.y)) * 1.0001F +
                 rounding * (std::abs(x_[i]) + std::abs(y_[i]));
  }
  for (std::size_t i = count; i < padded; ++i) {
    x_[i] = y_[i] = 0;
    radius_[i] = -std::numeric_limits<float>::infinity();
  }
}

std::size_t SweptBounds::cull(const Ray& ray, double range, std::size_t begin, std::size_t end,
                              [[maybe_unused]] Instructions instructions, Candidate* out) const {
  const Vec2 origin = narrow(ray.origin);
  const float margin =
      static_cast<float>(ray.radius) * 1.0001F + rounding * (std::abs(origin.x) + std::abs(origin.y) + 10);
  const CullJob job{x_.data(),
                    y_.data(),
                    radius_.data(),
                    begin,
                    end,
                    origin,
                    narrow(ray.direction),
                    margin,
                    static_cast<float>(range)};
#if defined(__x86_64__)
  if (instructions == Instructions::avx2) return cull_with_avx2(job, out);
#endif
  return cull_portably(job, out);
}

}  // namespace tickscope
