// Bodies that leave the world, and how they got out.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"
#include "engine/model/scenery.h"

namespace tickscope::glitches {
namespace {

using Way = Parting::Way;

/// Out here a float no longer holds millimetres.
constexpr double farthest = 10'000;
/// Faster than anyone runs.
constexpr double falling_speed = 10;
/// A body that has come through a wall may touch it for this long on its way.
constexpr double clearing_seconds = 0.5;

/// Whether scenery lies on all four sides of the point.
bool is_walled_in(const Step& step, Vec2d point) {
  const std::array<Box, 4> rays{Box{{-Box::farthest, point.y}, point}, Box{point, {Box::farthest, point.y}},
                                Box{{point.x, -Box::farthest}, point}, Box{point, {point.x, Box::farthest}}};
  std::array<bool, 4> blocked{};
  const auto try_wall = [&](const Solid& wall, const Placement& place) {
    for (const Piece& piece : wall.pieces) {
      Box box;
      for (const Vec2d corner : piece.points) box.add(Box::around(place.to_world(corner), piece.radius));
      if (box.meets({point, point})) continue;
      for (std::size_t i = 0; i < rays.size(); ++i) blocked[i] = blocked[i] || box.meets(rays[i]);
    }
  };
  for (const Body& wall : step.bodies) {
    if (!wall.dynamic()) try_wall(*wall.solid, wall.to.place);
  }
  const double scale = 1 / step.units_per_meter;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    search_scenery(
        *step.frame.layout,
        [&](const Box& box) {
          return !blocked[i] && Box{box.low * scale, box.high * scale}.grown(touching_gap).meets(rays[i]);
        },
        [&](const Target& wall) {
          try_wall(Solid(wall.def, step.units_per_meter, !step.traits.marks_sensors),
                   Placement::of(wall.pose, step.units_per_meter));
        });
  }
  return blocked == std::array{true, true, true, true};
}

/// Whether a body that is `away` from the world will not come back.
bool is_lost(const Step& step, Body& body, Vec2d away) {
  if (length(away) > farthest) return true;
  const Vec2d pull = step.gravity_on(body);
  const Vec2d down = step.gravity ? normalized(pull) : step.down;
  const bool below = dot(away, down) - body.solid->reach > step.limits.world_margin;
  if (pull != Vec2d{}) return below && dot(body.to.velocity, down) > 0;
  // With no word of gravity, a fall must be told from a walk to the south.
  const bool plunging = body.memory.falling > 0.4 && dot(body.to.velocity, down) > falling_speed;
  const bool deep = body.memory.stood && dot(away, down) > 20 * step.limits.world_margin;
  if (below && (plunging || deep)) return true;
  if (!body.memory.walled_in) body.memory.walled_in = is_walled_in(step, *body.memory.home);
  return *body.memory.walled_in;
}

/// A capture does not give its gravity, but bodies that fall together show which way it pulls.
void learn_down(Step& step) {
  Vec2d sum;
  double sizes = 0;
  int count = 0;
  for (const Body& body : step.bodies) {
    if (!body.dynamic() || !body.has_history() || step.islands[body.island].supported || body.pushed)
      continue;
    const Vec2d pull = step.pull_on(body, body.from.velocity, body.to.velocity);
    sum += pull;
    sizes += length(pull);
    ++count;
  }
  if (count >= 3 && length(sum) > count && length(sum) > 0.99 * sizes) step.down = normalized(sum);
}

Way way_of(const Step& step, const Body& body, const Body& wall, const Near& near) {
  const Vec2d center = wall.to.place.to_local(body.to.place.to_world(near.piece_a->center));
  const bool was_put_inside = body.arrived == step.frame.tick || body.memory.parting.way == Way::inside;
  if (was_put_inside && near.piece_b->depth_of(center) > 0) return Way::inside;
  if (near.gap < 0 && is_behind(body, *near.piece_a, wall, *near.piece_b) &&
      dot(body.to.velocity, step.down) > 0)
    return Way::behind;
  const bool at_a_corner = std::ranges::any_of(near.piece_b->points, [&](Vec2d corner) {
    return length(corner - center) < near.piece_b->radius + 2 * near.piece_a->outer + body.travel;
  });
  return at_a_corner ? Way::edge : Way::touched;
}

void note_partings(Step& step) {
  const auto note = [&](Body& body, Way way, const Body& wall) {
    Parting& parting = body.memory.parting;
    if (way > Way::edge || parting.way <= Way::edge || step.seconds_since(parting.tick) > clearing_seconds)
      parting = {way, wall.solid->def, step.frame.tick};
  };
  for (const Near& near : step.nears) {
    const Body& wall = step.bodies[near.b];
    if (!wall.dynamic() && near.gap <= touching_gap)
      note(step.bodies[near.a], way_of(step, step.bodies[near.a], wall, near), wall);
  }
  // A body on a pile stands on what the pile stands on.
  for (const Near& near : step.nears) {
    if (!step.bodies[near.b].dynamic() || near.gap > touching_gap) continue;
    Parting* older = &step.bodies[near.a].memory.parting;
    Parting* newer = &step.bodies[near.b].memory.parting;
    if (!newer->wall || older->tick > newer->tick) std::swap(older, newer);
    if (newer->wall && std::max(older->way, newer->way) <= Way::edge &&
        (!older->wall || older->tick < newer->tick))
      *older = *newer;
  }
  for (const Near& pass : step.passes) {
    Body& body = step.bodies[pass.a];
    const Body& wall = step.bodies[pass.b];
    // A backdrop that it was in all along would not have caught it.
    if (gap_between(*pass.piece_a, *pass.piece_b, body.from.place.seen_from(wall.from.place)) > 0)
      note(body, Way::filtered, wall);
  }
}

/// For a body that no wall let out.
Story story_of_flight(const Step& step, Body& body, const std::string& start) {
  const char* tidy = "or remove bodies that fall out";
  const std::optional<Vec2d> left_at = body.memory.left_at;
  if (!left_at) return {"it missed the scenery " + start, fmt::format("put something in its way, {}", tidy)};
  const Vec2d outward = normalized(step.world.offset_to(*left_at));
  const Vec2d seen_down = body.memory.falling > 0 ? step.down : Vec2d{};
  if (dot(outward, step.gravity ? normalized(*step.gravity) : seen_down) < -0.7)
    return {fmt::format("it flew out over the top near {}, {}", step.place(*left_at), start),
            fmt::format("add a roof or higher walls, {}", tidy)};
  return {fmt::format("it got out by an opening near {}, {}", step.place(*left_at), start),
          fmt::format("close the gap, {}", tidy)};
}

Story way_out(const Step& step, Body& body) {
  const Parting& parting = body.memory.parting;
  if (parting.way == Way::untouched) {
    constexpr std::array verbs{"first seen", "made", "moved", "changed"};
    return story_of_flight(
        step, body,
        fmt::format("after it was {} at {} in tick {}", verbs[static_cast<std::size_t>(body.arrival)],
                    step.place(*body.memory.home), body.arrived));
  }
  const std::string wall = fmt::format("{} at tick {}", step.label(*parting.wall), parting.tick);
  switch (parting.way) {
    case Way::edge:
      return {"it went over the edge of " + wall, "add a wall there, or remove bodies that fall out"};
    case Way::through: return {"it went through " + wall, step.advice().for_speed};
    case Way::inside:
      return {"it was put inside the scenery, and came out on the wrong side of " + wall,
              "put it where there is room for it"};
    case Way::filtered: return {"it was let through " + wall, "check their collision filters"};
    case Way::behind:
      return {"it came from behind a one-sided line, and so went through " + wall,
              "reverse the line's points"};
    default: return story_of_flight(step, body, "after it last touched " + wall);
  }
}

void report(const Step& step, Body& body, Vec2d away, Episodes& episodes) {
  Episode& episode =
      episodes.add(step, {GlitchKind::out_of_world,
                          key_of(body),
                          step.frame.tick,
                          {body.id},
                          length(away) - body.solid->reach,
                          body.to.center,
                          [&] {
                            Story story = way_out(step, body);
                            story.what = fmt::format("{} left the world: {}", step.label(body), story.what);
                            return story;
                          }});
  const Parting& parting = body.memory.parting;
  episode.origin = parting.wall ? parting.tick : body.arrived;
  const bool on_the_right = body.to.center.x > (step.world.low.x + step.world.high.x) / 2;
  if (parting.way == Way::untouched || parting.way == Way::inside) {
    episode.stream = 0;  // They were put in the wrong place.
  } else {
    const std::uint64_t wall = parting.way > Way::edge ? std::uint64_t{raw(parting.wall->id)} + 1 : 0;
    episode.stream = wall << 2 | (on_the_right ? 2 : 1);
  }
}

}  // namespace

void find_escapes(Step& step, Episodes& episodes) {
  if (step.world.empty()) return;
  if (!step.gravity && step.traits.logs_materials) learn_down(step);
  note_partings(step);
  for (Body& body : step.bodies) {
    if (!body.dynamic() || !body.to.finite || !body.def().enabled) continue;
    const Vec2d away = step.world.offset_to(body.to.center);
    const double distance = length(away) - body.solid->reach;
    const Island& island = step.islands[body.island];
    if (away != Vec2d{} && step.world.offset_to(body.from.center) == Vec2d{})
      body.memory.left_at = body.to.center;
    if (island.supported && away != Vec2d{}) body.memory.left_at.reset();
    body.memory.stood |= island.supported;
    if (island.supported || dot(body.to.velocity, step.down) <= 0) {
      body.memory.falling = 0;
    } else if (body.has_history() && dot(body.to.velocity - body.from.velocity, step.down) > step.seconds) {
      body.memory.falling += step.seconds;
    }
    if (island.supported || distance <= step.limits.world_margin) {
      if (std::exchange(body.memory.gone, false)) episodes.withdraw(GlitchKind::out_of_world, key_of(body));
    } else if (body.memory.gone) {
      episodes.extend(step, GlitchKind::out_of_world, key_of(body));
    } else if (!body.pushed && is_lost(step, body, away)) {
      body.memory.gone = true;
      report(step, body, away, episodes);
    }
  }
}

}  // namespace tickscope::glitches
