// A body's mass, as its shapes and their densities give it.
#pragma once

#include <span>

#include "tickscope/model/body.h"

namespace tickscope {

/// Sums about the body's origin.
struct MassMoments {
  double mass = 0;
  Vec2d first;
  double second = 0;

  /// Adds all within the radius of a point, a line or a counterclockwise polygon. With a radius, no point may
  /// repeat.
  void add(std::span<const Vec2d> points, double radius, double density);
  Vec2d center() const { return mass > 0 ? first / mass : Vec2d{}; }
};

/// The body's own `mass`, if it has one.
Mass mass_of(const BodyDef& body);

}  // namespace tickscope
