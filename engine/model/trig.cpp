#include "tickscope/model/trig.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace tickscope::trig {

using std::numbers::pi;

SinCos sin_cos(double radians) {
  if (!(std::abs(radians) < 1e6)) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    if (!std::isfinite(radians)) return {nan, nan};
    radians = std::fmod(radians, 2 * pi);  // fmod is exact, so every library agrees on it.
  }
  if (radians == 0) return {radians, 1};

  // A quarter turn in two parts. The first has 33 bits, so its product with the count is exact.
  constexpr double quarter_high = 0x1.921fb544p+0;
  constexpr double quarter_low = 0x1.0b4611a626331p-34;
  const auto quarters = static_cast<std::int64_t>(radians * (2 / pi) + std::copysign(0.5, radians));
  const auto count = static_cast<double>(quarters);
  const double x = (radians - count * quarter_high) - count * quarter_low;

  // Taylor series, good to 1e-13 within an eighth of a turn.
  const double z = x * x;
  const double z2 = z * z;
  const double s =
      x + x * z *
              ((-1.0 / 6 + z * (1.0 / 120)) +
               z2 * ((-1.0 / 5040 + z * (1.0 / 362880)) + z2 * (-1.0 / 39916800 + z * (1.0 / 6227020800))));
  const double c =
      1 + z * ((-0.5 + z * (1.0 / 24)) +
               z2 * ((-1.0 / 720 + z * (1.0 / 40320)) +
                     z2 * ((-1.0 / 3628800 + z * (1.0 / 479001600)) + z2 * (-1.0 / 87178291200))));
  // A table, since a branch on the quadrant is mispredicted at most calls.
  const std::array<double, 4> turns{s, c, -s, -c};
  return {turns[quarters & 3], turns[(quarters + 1) & 3]};
}

double atan2(double y, double x) {
  if (x == 0 && y == 0) return 0;
  const bool steep = std::abs(y) > std::abs(x);
  double t = steep ? std::abs(x / y) : std::abs(y / x);
  // Halve the angle twice, so that the series converges fast.
  for (int i = 0; i < 2; ++i) t /= 1 + std::sqrt(1 + t * t);
  double sum = 0;
  for (int k = 19; k >= 1; k -= 2) sum = 1.0 / k - t * t * sum;
  double angle = 4 * t * sum;
  if (steep) angle = pi / 2 - angle;
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

}  // namespace tickscope::trig
