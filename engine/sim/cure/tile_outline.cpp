#include "engine/sim/cure/tile_outline.h"

#include <map>
#include <set>

#include "engine/model/box_tree.h"
#include "engine/model/outline.h"
#include "engine/model/polygon.h"

namespace tickscope::cure {
namespace {

/// Points this close are one. A chain's must be farther apart than 5 mm.
constexpr double snap = 0.006;

struct Side {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t tile = 0;
};

struct Mesh {
  std::vector<ShapePlace> tiles;
  std::vector<Vec2d> points;
  std::vector<Side> sides;
};

bool is_like(const Shape& shape, const Shape& first) {
  return shape.kind != ShapeKind::circle && shape.radius == 0 && shape.has_area() == first.has_area() &&
         shape.is_one_sided() == first.is_one_sided() && !shape.sensor && shape.part == first.part &&
         shape.friction == first.friction && shape.restitution == first.restitution &&
         shape.filter == first.filter;
}

Mesh mesh_of(std::span<const BodyDef> bodies, ShapePlace first) {
  Mesh mesh;
  const Transform home({bodies[first.body].position, bodies[first.body].angle});
  for (std::size_t b = 0; b < bodies.size(); ++b) {
    const BodyDef& body = bodies[b];
    const Transform place({body.position, body.angle});
    for (std::size_t s = 0; s < body.shapes.size() && body.is_static() && body.enabled; ++s) {
      if (!is_like(body.shapes[s], bodies[first.body].shapes[first.shape])) continue;
      const Outline outline(body.shapes[s]);
      std::vector<Vec2> corners = outline.corners();
      if (body.shapes[s].has_area() && signed_area(corners) < 0) std::ranges::reverse(corners);
      const std::size_t base = mesh.points.size();
      for (const Vec2 corner : corners) mesh.points.push_back(widen(home.to_local(place.to_world(corner))));
      for (std::size_t i = 0; i < outline.edge_count(); ++i)
        mesh.sides.push_back({base + i, base + (i + 1) % corners.size(), mesh.tiles.size()});
      mesh.tiles.push_back({b, s});
    }
  }
  return mesh;
}

/// Makes one point of those that meet, and cuts each side at the points that lie on it.
void join_up(Mesh& mesh) {
  std::vector<BoxTree::Item> items;
  items.reserve(mesh.points.size());
  for (const Vec2d point : mesh.points) items.push_back({{point, point}, items.size()});
  const BoxTree tree(std::move(items));
  std::vector<std::size_t> same(mesh.points.size());
  for (std::size_t i = 0; i < same.size(); ++i) {
    same[i] = i;
    tree.query(Box::around(mesh.points[i], snap), [&](std::size_t other) {
      if (other < i) same[i] = std::min(same[i], same[other]);
    });
  }
  for (const Side& side : std::exchange(mesh.sides, {})) {
    const Vec2d from = mesh.points[side.from];
    const Vec2d to = mesh.points[side.to];
    Box box = Box::around(from, snap);
    box.add(Box::around(to, snap));
    std::set<std::pair<double, std::size_t>> stops;
    tree.query(box, [&](std::size_t other) {
      const Vec2d point = mesh.points[other];
      if (length(point - nearest_on_segment(point, from, to)) < snap)
        stops.emplace(dot(mesh.points[same[other]] - from, to - from), same[other]);
    });
    for (auto stop = stops.begin(); stop != stops.end() && std::next(stop) != stops.end(); ++stop)
      mesh.sides.push_back({stop->second, std::next(stop)->second, side.tile});
  }
}

std::set<std::size_t> tiles_joined_to(const Mesh& mesh, std::size_t first) {
  std::vector<std::vector<std::size_t>> tiles_at(mesh.points.size());
  std::vector<std::vector<std::size_t>> points_of(mesh.tiles.size());
  for (const Side& side : mesh.sides) {
    for (const std::size_t point : {side.from, side.to}) {
      tiles_at[point].push_back(side.tile);
      points_of[side.tile].push_back(point);
    }
  }
  std::set<std::size_t> joined{first};
  for (std::vector<std::size_t> waiting{first}; !waiting.empty();) {
    const std::size_t tile = waiting.back();
    waiting.pop_back();
    for (const std::size_t point : points_of[tile])
      std::ranges::copy_if(tiles_at[point], std::back_inserter(waiting),
                           [&](std::size_t other) { return joined.insert(other).second; });
  }
  return joined;
}

using Sides = std::set<std::pair<std::size_t, std::size_t>>;

/// Takes sides out as far as they lead on from the point. Where tiles meet at a corner, it keeps to one tile.
std::vector<std::size_t> walk(Sides& sides, const Mesh& mesh, std::size_t start) {
  std::vector<std::size_t> path{start};
  for (Vec2d heading; path.size() == 1 || path.back() != start;) {
    const auto way = [&](const auto& side) {
      return normalized(mesh.points[side.second] - mesh.points[side.first]);
    };
    const auto end = sides.lower_bound({path.back() + 1, 0});
    const auto next = std::ranges::max_element(sides.lower_bound({path.back(), 0}), end, {},
                                               [&](const auto& side) { return cross(heading, way(side)); });
    if (next == end) break;
    heading = way(*next);
    path.push_back(next->second);
    sides.erase({next->second, next->first});
    sides.erase(next);
  }
  return path;
}

Shape chain_of(const std::vector<std::size_t>& path, const Mesh& mesh, const Shape& tile) {
  Shape chain{.kind = ShapeKind::chain,
              .loop = path.front() == path.back(),
              .part = tile.part,
              .friction = tile.friction,
              .restitution = tile.restitution,
              .restitution_threshold = tile.restitution_threshold,
              .filter = tile.filter};
  if (!tile.has_area() && !tile.is_one_sided()) chain.one_sided = false;
  const std::size_t count = path.size() - (chain.loop ? 1 : 0);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2d point = mesh.points[path[i]];
    const bool is_end = !chain.loop && (i == 0 || i + 1 == count);
    const Vec2d before = chain.points.empty() ? mesh.points[path[count - 1]] : widen(chain.points.back());
    if (is_end || length(point - nearest_on_segment(point, before, mesh.points[path[i + 1]])) > 1e-4)
      chain.points.push_back(narrow(point));
  }
  return chain;
}

}  // namespace

TileOutline outline_of_tiles(std::span<const BodyDef> bodies, ShapePlace first) {
  Mesh mesh = mesh_of(bodies, first);
  const auto own = std::ranges::find_if(
      mesh.tiles, [&](ShapePlace tile) { return tile.body == first.body && tile.shape == first.shape; });
  if (own == mesh.tiles.end()) return {};
  join_up(mesh);
  const std::set<std::size_t> joined =
      tiles_joined_to(mesh, static_cast<std::size_t>(own - mesh.tiles.begin()));
  const Shape& tile = bodies[first.body].shapes[first.shape];
  Sides sides;
  for (const Side& side : mesh.sides) {
    if (!joined.contains(side.tile)) continue;
    // A side that two polygons share is inside the surface.
    if (tile.has_area() && sides.erase({side.to, side.from}) > 0) continue;
    sides.emplace(side.from, side.to);
    if (!tile.has_area() && !tile.is_one_sided()) sides.emplace(side.to, side.from);
  }
  TileOutline outline;
  for (const std::size_t index : joined) outline.tiles.push_back(mesh.tiles[index]);
  // An open line is walked from one of its ends.
  std::map<std::size_t, int> meeting;
  for (const Side& side : mesh.sides) {
    for (const std::size_t point : {side.from, side.to}) meeting[point] += joined.contains(side.tile) ? 1 : 0;
  }
  const auto add_from = [&](std::size_t start) {
    if (const std::vector<std::size_t> path = walk(sides, mesh, start); path.size() > 1)
      outline.chains.push_back(chain_of(path, mesh, tile));
  };
  for (const auto& [point, count] : meeting) {
    if (count % 2 == 1) add_from(point);
  }
  while (!sides.empty()) add_from(sides.begin()->first);
  return outline;
}

}  // namespace tickscope::cure
