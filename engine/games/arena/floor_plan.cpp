#include "engine/games/arena/floor_plan.h"

#include "engine/model/outline.h"

namespace tickscope::arena {
namespace {

constexpr double most_cells_across = 96;
/// Open floor that is assumed around each player's start, for a scene with no walls.
constexpr float elbow_room = 2;

}  // namespace

FloorPlan::FloorPlan(const Scene& scene, const Setup& setup) {
  Bounds bounds;
  float radius = 0;
  for (const Player& player : setup.players) {
    bounds.add(player.standing->position, elbow_room);
    radius = std::max(radius, player.radius);
  }
  for (const BodyDef& body : scene.bodies) add_to_bounds(bounds, body.shapes, {body.position, body.angle});
  const Vec2d size = widen(bounds.size());
  cell_size_ = std::max(1.0, std::max(size.x, size.y) / most_cells_across);
  columns_ = static_cast<int>(std::ceil(size.x / cell_size_)) + 2;
  rows_ = static_cast<int>(std::ceil(size.y / cell_size_)) + 2;
  corner_ = widen(bounds.low) - Vec2d{cell_size_, cell_size_};
  open_.resize(static_cast<std::size_t>(columns_) * rows_);
  for (int row = 1; row + 1 < rows_; ++row) std::fill_n(open_.begin() + row * columns_ + 1, columns_ - 2, 1);
  // More than half a cell, so that no wall can pass between two open neighbours.
  const double clearance = std::max<double>(radius + 0.05, cell_size_ * 0.55);
  for (const BodyDef& body : scene.bodies) {
    for (const Shape& shape : body.shapes) {
      if (body.is_static() && body.enabled && !shape.sensor)
        close_around(shape, {body.position, body.angle}, clearance);
    }
  }
}

void FloorPlan::close_around(const Shape& shape, const Pose& pose, double clearance) {
  Bounds bounds;
  add_to_bounds(bounds, {shape}, pose);
  const Vec2 margin = narrow({clearance, clearance});
  const int first = cell_at(bounds.low - margin);
  const int last = cell_at(bounds.high + margin);
  const TransformD transform(pose);
  for (int row = first / columns_; row <= last / columns_; ++row) {
    for (int column = first % columns_; column <= last % columns_; ++column) {
      const int cell = row * columns_ + column;
      const Vec2d local = transform.to_local(widen(center_of(cell)));
      if (distance_to(shape, local) < clearance) open_[cell] = 0;
    }
  }
}

int FloorPlan::cell_at(Vec2 point) const {
  const Vec2d place = (widen(point) - corner_) / cell_size_;
  const auto inside = [](double index, int count) {
    return static_cast<int>(std::clamp(index, 1.0, count - 2.0));
  };
  return inside(place.y, rows_) * columns_ + inside(place.x, columns_);
}

Vec2 FloorPlan::center_of(int cell) const {
  const int row = cell / columns_;
  return narrow(corner_ + Vec2d{cell % columns_ + 0.5, row + 0.5} * cell_size_);
}

std::vector<Vec2> FloorPlan::route(Vec2 from, Vec2 goal) const {
  constexpr int unvisited = -1;
  constexpr std::array<std::array<int, 2>, 8> steps{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  const int start = cell_at(from);
  const int end = cell_at(goal);
  const auto distance_left = [&](int cell) { return length(widen(center_of(cell)) - widen(goal)); };
  std::vector<int> came_from(open_.size(), unvisited);
  std::vector<int> queue{start};
  came_from[start] = start;
  for (std::size_t i = 0; i < queue.size() && came_from[end] == unvisited; ++i) {
    const int cell = queue[i];
    for (const auto& [across, up] : steps) {
      const int next = cell + across + up * columns_;
      if (open_[next] == 0 || came_from[next] != unvisited) continue;
      const bool cuts_corner =
          across != 0 && up != 0 && (open_[cell + across] == 0 || open_[cell + up * columns_] == 0);
      if (cuts_corner) continue;
      came_from[next] = cell;
      queue.push_back(next);
    }
  }
  std::vector<Vec2> waypoints;
  int cell = came_from[end] != unvisited ? end : std::ranges::min(queue, {}, distance_left);
  for (; cell != start; cell = came_from[cell]) waypoints.push_back(center_of(cell));
  return waypoints;
}

}  // namespace tickscope::arena
