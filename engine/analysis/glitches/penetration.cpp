// Bodies that stay inside each other, and what keeps them there.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// A static or kinematic body that presses on `near.a` from the other side.
const Body* opposite_wall(const Step& step, const Near& near) {
  const auto normal_of = [&](const Near& each) {
    return touch_of(*each.piece_a, step.bodies[each.a].to.place, *each.piece_b, step.bodies[each.b].to.place)
        .normal;
  };
  const Vec2d normal = normal_of(near);
  for (const Near& other : step.nears) {
    if (other.a == near.a && !step.bodies[other.b].dynamic() && other.gap < touching_gap &&
        dot(normal_of(other), normal) < -0.5)
      return &step.bodies[other.b];
  }
  return nullptr;
}

Story story_of_placing(const Step& step, Arrival arrival, const Body& put, const Body& other, bool both,
                       Tick tick) {
  const std::string a = step.label(put);
  const std::string b = step.label(other);
  switch (arrival) {
    case Arrival::made:
      return {fmt::format("{} was made inside {} at tick {}", a, b, tick),
              "make it where there is room for it"};
    case Arrival::moved:
      if (both)
        return {fmt::format("{} and {} were sent to one place at tick {}", a, b, tick),
                "give each a place of its own"};
      return {fmt::format("{} was moved into {} at tick {}", a, b, tick),
              "check that a place is free before moving a body there"};
    case Arrival::reshaped:
      return {fmt::format("{} was changed at tick {} so that it lay inside {}", a, tick, b),
              "check that there is room before changing a body's shapes or filter"};
    case Arrival::unknown: break;
  }
  return {fmt::format("{} was inside {} when it was first seen, at tick {}", a, b, tick),
          "record from earlier on to see how it got there"};
}

}  // namespace

Story Penetration::story_of(const Step& step, const Overlap& overlap) {
  const Body& a = step.bodies[overlap.near->a];
  const Body& b = step.bodies[overlap.near->b];
  const std::string depth = step.distance(overlap.depth);
  if (overlap.arrival) {
    const bool first = overlap.put == a.id;
    Story story = story_of_placing(step, *overlap.arrival, first ? a : b, first ? b : a, overlap.both_put,
                                   overlap.since);
    story.what += fmt::format(", and stayed up to {} in", depth);
    return story;
  }
  const std::string what =
      fmt::format("{} stayed inside {}, by up to {}", step.label(a), step.label(b), depth);
  const Island& island = step.islands[a.island];
  const Body& light = b.dynamic() && b.solid->mass < a.solid->mass ? b : a;
  const Body& heavy = step.bodies[island.heaviest];
  const char* usual = step.advice().for_contacts;
  if (const Body* wall = b.dynamic() ? nullptr : opposite_wall(step, *overlap.near))
    return {fmt::format("{}, with {} on its other side", what, wall == &b ? "more of it" : step.label(*wall)),
            "leave it room"};
  if (step.traits.logs_materials && light.solid->mass > 0 &&
      heavy.solid->mass >= hard_mass_ratio * light.solid->mass)
    return {fmt::format("{}, under {}", what, step.load(heavy, light)),
            fmt::format("bring their masses closer, or {}", usual)};
  if (a.jointed || b.jointed)
    return {what + ", while a joint held it",
            fmt::format("let the joint give way, stop the two colliding, or {}", usual)};
  return {island.members > 3 ? fmt::format("{}, in a pile of {} bodies", what, island.members) : what, usual};
}

void Penetration::look(const Step& step, Episodes& episodes) {
  std::map<std::uint64_t, Overlap> overlaps;
  for (const Near& near : step.nears) {
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    if (!(-near.gap > step.limits.penetration_depth) || is_behind(a, *near.piece_a, b, *near.piece_b) ||
        is_behind(b, *near.piece_b, a, *near.piece_a)) {
      continue;
    }
    const auto [place, fresh] =
        overlaps.try_emplace(key_of(a.id, b.id), Overlap{step.frame.tick, step.frame.tick});
    Overlap& overlap = place->second;
    if (!fresh && -near.gap <= overlap.depth) continue;
    const bool a_put = a.arrived == step.frame.tick;
    const bool b_put = b.arrived == step.frame.tick;
    if (const auto earlier = overlaps_.find(place->first); earlier != overlaps_.end()) {
      overlap = earlier->second;
    } else if (a_put || b_put) {
      overlap.arrival = (a_put ? a : b).arrival;
      overlap.put = (a_put ? a : b).id;
      overlap.both_put = a_put && b_put && a.arrival == b.arrival;
    }
    if (step.islands[a.island].handled) overlap.left_alone = step.frame.tick + 1;
    overlap.depth = -near.gap;
    overlap.near = &near;
  }
  overlaps_ = std::move(overlaps);
  for (const auto& entry : overlaps_) {
    const Overlap& overlap = entry.second;
    const Near& near = *overlap.near;
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    // The scenery has no pile to settle in.
    const double patience = overlap.arrival && !b.dynamic() ? 1 : step.islands[a.island].patience();
    if (step.seconds_since(overlap.left_alone) < step.limits.penetration_seconds * patience) continue;
    const Vec2d point = near.piece_a->outer < near.piece_b->outer ? a.to.place.to_world(near.piece_a->center)
                                                                  : b.to.place.to_world(near.piece_b->center);
    Episode& episode = episodes.add(
        step, {GlitchKind::penetration, entry.first, overlap.since, {a.id, b.id}, overlap.depth, point, [&] {
                 return story_of(step, overlap);
               }});
    if (!overlap.arrival || std::exchange(episode.put_there, true)) continue;
    episode.stream =
        static_cast<std::uint64_t>(raw(overlap.since)) << 32 | raw(overlap.put == a.id ? b.id : a.id);
  }
}

}  // namespace tickscope::glitches
