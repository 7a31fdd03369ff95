#include "engine/model/polygon.h"

namespace tickscope {
namespace {

using Ring = std::vector<Vec2>;

double turn(Vec2 a, Vec2 b, Vec2 c) { return cross(widen(b) - widen(a), widen(c) - widen(b)); }

Ring without_repeats(std::span<const Vec2> points) {
  Ring ring(points.begin(), points.end());
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  return ring;
}

bool holds_another_point(const Ring& ring, Vec2 a, Vec2 b, Vec2 c) {
  return std::ranges::any_of(ring, [&](Vec2 p) {
    return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
  });
}

/// Ear clipping. It steps on after each ear, which spreads the cuts around the ring and avoids a fan of
/// slivers.
std::vector<Ring> triangulate(Ring ring) {
  std::vector<Ring> triangles;
  std::size_t at = 0;
  for (std::size_t misses = 0; ring.size() >= 3 && misses < ring.size(); ++at) {
    const std::size_t n = ring.size();
    at %= n;
    const Vec2 a = ring[(at + n - 1) % n];
    const Vec2 b = ring[at];
    const Vec2 c = ring[(at + 1) % n];
    const double bend = turn(a, b, c);
    if (bend < 0 || (bend > 0 && holds_another_point(ring, a, b, c))) {
      ++misses;
      continue;
    }
    if (bend > 0) triangles.push_back({a, b, c});
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
    misses = 0;
  }
  return triangles;
}

/// Adds the triangle to the piece if they share a side and the result is convex.
bool absorb(Ring& piece, const Ring& triangle) {
  const std::size_t n = piece.size();
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      if (piece[i] != triangle[(j + 1) % 3] || piece[(i + 1) % n] != triangle[j]) continue;
      const Vec2 tip = triangle[(j + 2) % 3];
      if (turn(piece[(i + n - 1) % n], piece[i], tip) < 0 ||
          turn(tip, piece[(i + 1) % n], piece[(i + 2) % n]) < 0)
        return false;
      piece.insert(piece.begin() + static_cast<std::ptrdiff_t>(i + 1), tip);
      return true;
    }
  }
  return false;
}

}  // namespace

double signed_area(std::span<const Vec2> points) {
  double twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i) twice += turn(points[0], points[i - 1], points[i]);
  return twice / 2;
}

bool crosses_itself(std::span<const Vec2> points) {
  const std::size_t n = points.size();
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = i + 2; j < n; ++j) {
      const Vec2 a = points[i];
      const Vec2 b = points[i + 1];
      const Vec2 c = points[j];
      const Vec2 d = points[(j + 1) % n];
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
    }
  }
  return false;
}

bool is_convex(std::span<const Vec2> points) {
  const Ring ring = without_repeats(points);
  const double winding = signed_area(ring);
  const std::size_t n = ring.size();
  for (std::size_t i = 0; i < n; ++i) {
    if (turn(ring[i], ring[(i + 1) % n], ring[(i + 2) % n]) * winding < 0) return false;
  }
  return true;
}

std::vector<std::vector<Vec2>> convex_pieces(std::span<const Vec2> points, std::size_t most_points) {
  Ring ring = without_repeats(points);
  if (signed_area(ring) < 0) std::ranges::reverse(ring);
  if (ring.size() <= most_points && is_convex(ring)) return {ring};

  std::vector<Ring> triangles = triangulate(std::move(ring));
  std::vector<Ring> pieces;
  while (!triangles.empty()) {
    Ring piece = std::move(triangles.back());
    triangles.pop_back();
    for (std::size_t i = triangles.size(); i-- > 0 && piece.size() < most_points;) {
      if (absorb(piece, triangles[i])) triangles.erase(triangles.begin() + static_cast<std::ptrdiff_t>(i));
    }
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace tickscope
