// Trigonometry that gives the same bits on every CPU and C library.
//
// glibc picks its sincosf by CPU and the variants disagree. These use only IEEE arithmetic in a fixed order.
// Replays depend on every bit of them: they must never change.
#pragma once

namespace tickscope::trig {

struct SinCos {
  double sin;
  double cos;
};

SinCos sin_cos(double radians);
double atan2(double y, double x);

}  // namespace tickscope::trig
