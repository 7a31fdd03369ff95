// Collisions that were missed, that were not there, or that were never resolved.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"
#include "engine/model/rounded.h"

namespace tickscope::glitches {
namespace {

/// A passage that takes longer is a penetration.
constexpr double longest_passage_seconds = 0.25;
/// Surfaces whose heights differ by less are flush.
constexpr double flush_step = 0.004;

/// Whether something turned the body within the step, so that it did not go straight.
bool was_deflected(const Step& step, const Body& body) {
  if (!body.has_history()) return false;
  const Vec2d move = body.to.center - body.from.center;
  const Vec2d expected = (body.to.measured ? body.to.velocity : body.from.velocity) * step.seconds;
  return length(move - expected) > 0.1 * length(move) + 0.01;
}

const char* tunnelling_remedy(const Step& step, const Body& mover, const Body& wall) {
  if (!step.traits.has_bullets) return "thicken the obstacle, shorten the step, or cast a ray along its path";
  if (step.traits.calls_it_ccd) {
    if (!mover.dynamic()) return "enable CCD on the body that it crossed, or move it more slowly";
    return mover.def().bullet ? "thicken the obstacle, or shorten the step" : "enable CCD on it";
  }
  if (!mover.dynamic()) return "make the body that it crossed a bullet, or move it more slowly";
  if (mover.def().bullet && wall.def().bullet) return "two bullets do not stop each other, so slow one down";
  if (mover.def().bullet || wall.def().is_static())
    return "turn on continuous collision, thicken the obstacle or shorten the step";
  return "make it a bullet";
}

struct Plane {
  Vec2d normal;
  double offset = 0;
};

/// A piece in the world, with the body that it is part of.
struct Placed {
  const Body* body;
  const Piece* piece;

  double lowest_along(Vec2d direction) const {
    return piece->lowest_along(body->to.place.unrotate(direction)) + dot(direction, body->to.place.origin);
  }
  Plane side(std::size_t i) const {
    const Vec2d normal = body->to.place.rotate(piece->normals[i]);
    return {normal, dot(normal, body->to.place.to_world(piece->points[i])) + piece->radius};
  }
};

struct Seam {
  const Body* ahead;
  Vec2d point;
};

/// Where two of the pieces meet in the plane, nearest to the body's front as it moves along `forward`.
std::optional<Seam> seam_in(const Plane& plane, Vec2d forward, const Body& body,
                            std::span<const Placed> pieces) {
  struct Stretch {
    const Body* body;
    double from, to;
  };
  std::vector<Stretch> flush;
  for (const Placed& placed : pieces) {
    Stretch stretch{placed.body, Box::far, -Box::far};
    for (const Vec2d local : placed.piece->points) {
      const Vec2d point = placed.body->to.place.to_world(local) + plane.normal * placed.piece->radius;
      if (std::abs(dot(plane.normal, point) - plane.offset) > flush_step) continue;
      stretch.from = std::min(stretch.from, dot(forward, point));
      stretch.to = std::max(stretch.to, dot(forward, point));
    }
    if (stretch.from < stretch.to) flush.push_back(stretch);
  }
  const double middle = dot(forward, body.to.center);
  std::optional<Seam> seam;
  double nearest = body.solid->reach + body.travel + touching_gap;
  for (const Stretch& next : flush) {
    const bool joined = std::ranges::any_of(flush, [&](const Stretch& last) {
      return last.from < next.from - flush_step && last.to > next.from - touching_gap;
    });
    if (!joined || next.from < middle - body.travel - touching_gap || next.from - middle > nearest) continue;
    nearest = next.from - middle;
    seam = {next.body, plane.normal * plane.offset + forward * next.from};
  }
  return seam;
}

bool has_sideways_contact(const Step& step, BodyId a, BodyId b, Vec2d forward) {
  return std::ranges::any_of(step.frame.contacts, [&](const Contact& contact) {
    return key_of(contact.a, contact.b) == key_of(a, b) &&
           std::abs(dot(widen(contact.normal), forward)) > 0.1;
  });
}

/// A flat floor can only hold a body up and rub it. Any other change of velocity came from a hidden corner.
void check_slide(const Step& step, const Body& body, std::span<const Placed> near, GlitchList& findings) {
  const Vec2d change = body.to.velocity - body.from.velocity - step.gravity_on(body) * step.seconds;
  double friction = 0;
  for (const Placed& other : near) {
    for (const Piece& own : body.solid->pieces)
      friction = std::max<double>(friction, std::sqrt(own.shape->friction * other.piece->shape->friction));
  }
  for (const Placed& floor : near) {
    for (std::size_t i = 0; i < floor.piece->normals.size(); ++i) {
      const Plane plane = floor.side(i);
      const Vec2d along = perpendicular(plane.normal);
      const Vec2d forward = dot(along, body.from.velocity) > 0 ? along : -along;
      const double speed = dot(forward, body.from.velocity);
      const double lost = -dot(change, forward) - friction * std::abs(dot(change, plane.normal)) -
                          speed * std::min(1.0, body.def().linear_damping * step.seconds);
      const bool glided = (body.solid->round || body.def().fixed_rotation) &&
                          std::abs(dot(body.from.velocity, plane.normal)) < 0.1 * step.limits.ghost_speed;
      const double jolt = std::max(lost, glided ? dot(body.to.velocity, plane.normal) : 0);
      if (speed < step.limits.ghost_speed || !(jolt > step.limits.ghost_speed)) continue;
      double height = Box::far;
      for (const Piece& own : body.solid->pieces)
        height = std::min(height, Placed{&body, &own}.lowest_along(plane.normal) - plane.offset);
      const bool all_below = std::ranges::all_of(near, [&](const Placed& other) {
        return -other.lowest_along(-plane.normal) < plane.offset + flush_step && other.body->travel == 0;
      });
      if (!all_below || height < -touching_gap - body.travel) continue;
      const std::optional<Seam> seam = seam_in(plane, forward, body, near);
      if (!seam ||
          (!step.traits.only_physics && !has_sideways_contact(step, body.id, seam->ahead->id, forward)))
        continue;
      const bool has_corners =
          std::ranges::none_of(body.solid->pieces, [](const Piece& own) { return is_rounded(*own.shape); });
      findings.add(step,
                   {GlitchKind::ghost_collision,
                    key_of(body),
                    step.before,
                    {body.id, seam->ahead->id},
                    jolt,
                    seam->point,
                    fmt::format("{} caught on the hidden edge of {} in a flat surface, and was jolted by "
                                "{}; make the surface one chain{}",
                                step.label(body), step.label(*seam->ahead), step.speed(jolt),
                                has_corners ? ", or round the body's corners" : "")});
      return;
    }
  }
}

/// A body may stand in a one-sided line for as long as its centre is behind it.
bool is_behind(const Body& body, const Piece& piece, const Body& owner, const Piece& line) {
  if (!line.shape->is_one_sided()) return false;
  const Vec2d center = owner.to.place.to_local(body.to.place.to_world(piece.center));
  return dot(line.normals[0], center - line.points[0]) < 0;
}

}  // namespace

void Tunnelling::look(const Step& step, GlitchList& findings) {
  std::erase_if(entries_, [&](const auto& entry) {
    return entry.second.tick < step.before - 2 &&
           step.seconds_since(entry.second.tick) > longest_passage_seconds;
  });
  for (const Near& near : step.nears) {
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    if (a.age == 0 || b.age == 0) {
      entries_.erase({a.id, b.id});
      entries_.erase({b.id, a.id});
    }
    if (a.age == 0 || b.age == 0 || a.travel + b.travel == 0) continue;
    follow(step, a, *near.piece_a, b, *near.piece_b, findings);
    follow(step, b, *near.piece_b, a, *near.piece_a, findings);
  }
}

void Tunnelling::follow(const Step& step, const Body& mover, const Piece& piece, const Body& wall,
                        const Piece& barrier, GlitchList& findings) {
  if (piece.is_line() || (mover.travel + wall.travel < piece.inner && entries_.empty())) return;
  const Vec2d start = mover.from.place.to_world(piece.center);
  const Vec2d from = wall.from.place.to_local(start);
  // A circle's turning does not matter, and a fast turn of anything else bends the path beyond guessing.
  Placement wall_now = wall.to.place;
  if (barrier.is_circle()) {
    wall_now = {wall.to.place.to_world(barrier.center) - wall.from.place.rotate(barrier.center),
                wall.from.place.x_axis};
  }
  if (dot(wall_now.x_axis, wall.from.place.x_axis) < 0.8) return;
  const Vec2d to = wall_now.to_local(mover.to.place.to_world(piece.center));
  const std::optional<Crossing> crossing = crossing_of(barrier, from, to);
  if (!crossing || crossing->leave < 0 || crossing->enter > 1) return;

  Entry entry{step.before, crossing->enter_normal, length(to - from) / step.seconds};
  const auto earlier = entries_.find({mover.id, wall.id});
  const bool jumped_in =
      crossing->enter >= 0 && length(to - from) > piece.inner && entry.speed > step.limits.tunnel_speed;
  if (earlier != entries_.end()) {
    entry = earlier->second;
  } else if (!jumped_in) {
    return;
  }
  const bool still_inside = std::ranges::any_of(wall.solid->pieces, [&](const Piece& other) {
    return other.depth_of(to) > 0 && can_collide(piece, other);
  });
  if (crossing->leave > 1 || still_inside) {
    entries_.try_emplace({mover.id, wall.id}, entry);
    return;
  }
  if (earlier != entries_.end()) entries_.erase(earlier);
  const Vec2d middle = from + (to - from) * ((std::max(crossing->enter, 0.0) + crossing->leave) / 2);
  const bool far_side = dot(entry.normal, crossing->leave_normal) < -0.3;
  const bool deep = jumped_in && piece.inner + barrier.depth_of(middle) > touching_gap;
  if (!far_side && !deep) return;
  if (jumped_in && was_deflected(step, mover)) {
    // It hit something. That must not be this wall, and the way that it set out must lead through it too.
    const auto aimed =
        crossing_of(barrier, from,
                    from + wall.from.place.unrotate(mover.from.velocity - wall.from.velocity) * step.seconds);
    if (!aimed || aimed->enter < 0 || aimed->leave > 1 || was_deflected(step, wall)) return;
  }
  const bool swapped = wall.travel > mover.travel;
  const Body& fast = swapped ? wall : mover;
  const Body& slow = swapped ? mover : wall;
  findings.add(step, {GlitchKind::tunnelling,
                      key_of(mover.id, wall.id),
                      entry.tick,
                      {fast.id, slow.id},
                      entry.speed,
                      swapped ? start : wall.from.place.to_world(middle),
                      fmt::format("{} crossed {} between ticks {} and {} at {}; {}", step.label(fast),
                                  step.label(slow), entry.tick, step.frame.tick, step.speed(entry.speed),
                                  tunnelling_remedy(step, fast, slow))});
}

void find_ghost_collisions(const Step& step, GlitchList& findings) {
  if (!step.traits.only_physics && step.frame.contacts.empty()) return;
  std::map<std::size_t, std::vector<Placed>> jolted;
  const auto note = [&](std::size_t slot, std::size_t other, const Piece* piece) {
    const Body& body = step.bodies[slot];
    if (body.dynamic() && body.has_history() && !body.pushed && !body.jointed &&
        length(body.to.velocity - body.from.velocity) > step.limits.ghost_speed) {
      jolted[slot].push_back({&step.bodies[other], piece});
    }
  };
  for (const Near& near : step.nears) {
    note(near.a, near.b, near.piece_b);
    note(near.b, near.a, near.piece_a);
  }
  for (const auto& [slot, near] : jolted) {
    if (near.size() > 1) check_slide(step, step.bodies[slot], near, findings);
  }
}

void Penetration::look(const Step& step, GlitchList& findings) {
  std::map<std::uint64_t, Overlap> overlaps;
  for (const Near& near : step.nears) {
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    if (!(-near.gap > step.limits.penetration_depth) || step.islands[a.island].handled ||
        is_behind(a, *near.piece_a, b, *near.piece_b) || is_behind(b, *near.piece_b, a, *near.piece_a)) {
      continue;
    }
    const auto earlier = overlaps_.find(key_of(a.id, b.id));
    Overlap& overlap = overlaps[key_of(a.id, b.id)];
    if (-near.gap > overlap.depth)
      overlap = {earlier != overlaps_.end() ? earlier->second.since : step.frame.tick, -near.gap, &near};
  }
  overlaps_ = std::move(overlaps);
  for (const auto& [key, overlap] : overlaps_) {
    const Near& near = *overlap.near;
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    if (step.seconds_since(overlap.since) <
        step.limits.penetration_seconds * step.islands[a.island].patience())
      continue;
    const Vec2d point = near.piece_a->outer < near.piece_b->outer ? a.to.place.to_world(near.piece_a->center)
                                                                  : b.to.place.to_world(near.piece_b->center);
    findings.add(step,
                 {GlitchKind::penetration,
                  key,
                  overlap.since,
                  {a.id, b.id},
                  overlap.depth,
                  point,
                  fmt::format("{} stayed inside {}, by up to {}; bring their masses closer, add position "
                              "iterations, or leave it room",
                              step.label(a), step.label(b), step.distance(overlap.depth))});
  }
}

}  // namespace tickscope::glitches
