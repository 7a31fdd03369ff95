// Bodies that stay inside each other, and what keeps them there.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// A static or kinematic body that presses on `near.a` from the other side.
const Body* opposite_wall(const Step& step, const Near& near) {
  const Vec2d normal = step.touch_of(near).normal;
  for (const Near& other : step.nears) {
    if (other.a == near.a && !step.bodies[other.b].dynamic() && other.gap < touching_gap &&
        dot(step.touch_of(other).normal, normal) < -0.5)
      return &step.bodies[other.b];
  }
  return nullptr;
}

Story story_of_placing(Arrival arrival, const std::string& a, const std::string& b, bool both, Tick tick) {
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
  const Body* wall = b.dynamic() ? nullptr : opposite_wall(step, *overlap.near);
  const std::string squeeze = wall == nullptr ? ""
                                              : fmt::format(", with {} on its other side",
                                                            wall == &b ? "more of it" : step.label(*wall));
  if (const std::optional<Placing>& placing = overlap.placing) {
    const std::string other = step.label(placing->put == a.id ? b : a);
    Story story = story_of_placing(placing->arrival, step.label(placing->put == a.id ? a : b),
                                   placing->elsewhere ? "the scenery" : other, placing->both, placing->tick);
    story.what += fmt::format(", and stayed up to {} in{}{}", depth, placing->elsewhere ? " " + other : "",
                              wall == &b ? "" : squeeze);
    return story;
  }
  const std::string what =
      fmt::format("{} stayed inside {}, by up to {}", step.label(a), step.label(b), depth);
  const Island& island = step.islands[a.island];

  const char* usual = step.advice().for_contacts;
  if (wall != nullptr) return {what + squeeze, "leave it room"};
  if (std::optional<Story> story = story_of_load(step, *lighter_of(a, b), what, usual))
    return std::move(*story);
  if (a.jointed || b.jointed)
    return {what + ", while a joint held it",
            fmt::format("let the joint give way, stop the two colliding, or {}", usual)};
  return {island.members > 3 ? fmt::format("{}, in a pile of {} bodies", what, island.members) : what, usual};
}

std::optional<Penetration::Placing> Penetration::placing_of(const Step& step, const Body& a,
                                                            const Body& b) const {
  const bool a_put = a.arrived == step.frame.tick;
  const bool b_put = b.arrived == step.frame.tick;
  if (a_put || b_put)
    return Placing{(a_put ? a : b).arrival, step.frame.tick, (a_put ? a : b).id,
                   a_put && b_put && a.arrival == b.arrival};
  const auto found = embedded_.find(a.id);
  if (found == embedded_.end() || !b.def().is_static()) return std::nullopt;
  return Placing{found->second.arrival, found->second.tick, a.id, false, true};
}

void Penetration::look(const Step& step, Episodes& episodes) {
  std::map<std::uint64_t, Overlap> overlaps;
  std::map<BodyId, Placing> embedded;
  for (const Near& near : step.nears) {
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    if (!(-near.gap > step.limits.penetration_depth) || is_behind(a, *near.piece_a, b, *near.piece_b) ||
        is_behind(b, *near.piece_b, a, *near.piece_a)) {
      continue;
    }
    const auto [place, fresh] = overlaps.try_emplace(key_of(a.id, b.id));
    Overlap& overlap = place->second;
    if (!fresh && -near.gap <= overlap.depth) continue;
    const auto earlier = overlaps_.find(place->first);
    overlap = earlier != overlaps_.end() ? earlier->second
                                         : Overlap{step.frame.tick, step.frame.tick, placing_of(step, a, b)};
    if (overlap.placing && b.def().is_static()) embedded.emplace(a.id, *overlap.placing);
    if (step.islands[a.island].handled) overlap.left_alone = step.frame.tick + 1;
    overlap.depth = -near.gap;
    overlap.near = &near;
  }
  overlaps_ = std::move(overlaps);
  embedded_ = std::move(embedded);
  for (const auto& entry : overlaps_) {
    const Overlap& overlap = entry.second;
    const Near& near = *overlap.near;
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    // The scenery has no pile to settle in.
    const double patience = overlap.placing && !b.dynamic() ? 1 : step.islands[a.island].patience();
    if (step.seconds_since(overlap.left_alone) < step.limits.penetration_seconds * patience) continue;
    const Vec2d point = near.piece_a->outer < near.piece_b->outer ? a.to.place.to_world(near.piece_a->center)
                                                                  : b.to.place.to_world(near.piece_b->center);
    Episode& episode = episodes.add(step, {GlitchKind::penetration,
                                           entry.first,
                                           overlap.placing ? overlap.placing->tick : overlap.since,
                                           {a.id, b.id},
                                           overlap.depth,
                                           point,
                                           [&] { return story_of(step, overlap); }});
    if (!overlap.placing || std::exchange(episode.put_there, true)) continue;
    episode.stream = static_cast<std::uint64_t>(raw(overlap.placing->tick)) << 32 |
                     raw(overlap.placing->put == a.id ? b.id : a.id);
  }
}

}  // namespace tickscope::glitches
