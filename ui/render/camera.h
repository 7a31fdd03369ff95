// The mapping between the world and the pixels of a view.
#pragma once

#include "tickscope/model/geometry.h"

namespace tickscope::ui {

/// Pixels count from the view's top left corner.
struct Camera {
  Vec2d center;
  double scale = 40;  ///< Pixels for each unit.
  Vec2d size{1, 1};
  bool y_down = false;

  Vec2d to_screen(Vec2d world) const { return size / 2.0 + flipped(world - center) * scale; }
  Vec2d to_world(Vec2d pixel) const { return center + flipped(pixel - size / 2.0) / scale; }
  void pan(Vec2d pixels) { center = center - flipped(pixels) / scale; }
  /// The point under `pixel` stays there.
  void zoom(Vec2d pixel, double factor) {
    const Vec2d held = to_world(pixel);
    scale = std::clamp(scale * factor, 1e-6, 1e6);
    center += held - to_world(pixel);
  }
  /// `fill` is the share of the view that the bounds take up.
  void fit(const Bounds& bounds, double fill = 0.9) {
    if (bounds.empty()) return;
    center = widen(bounds.center());
    const Vec2d extent = widen(bounds.high) - widen(bounds.low);
    const double needed = std::max(extent.x / size.x, extent.y / size.y);
    if (needed > 0) scale = std::clamp(fill / needed, 1e-6, 1e6);
  }

 private:
  Vec2d flipped(Vec2d v) const { return {v.x, y_down ? v.y : -v.y}; }
};

/// The least of 1, 2, 5, 10, 20 ... times a power of ten that is at least `least`.
inline double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (power * multiple >= least) return power * multiple;
  }
  return power * 10;
}

}  // namespace tickscope::ui
