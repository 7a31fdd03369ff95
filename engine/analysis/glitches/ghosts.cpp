// Collisions with an edge that lies hidden where two shapes meet.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"
#include "engine/model/rounded.h"

namespace tickscope::glitches {
namespace {

/// Surfaces whose heights differ by less are flush.
constexpr double flush_step = 0.004;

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
  bool is_corner;  ///< The surface falls away there.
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
    Stretch stretch{placed.body, Box::farthest, -Box::farthest};
    for (const Vec2d local : placed.piece->points) {
      const Vec2d point = placed.body->to.place.to_world(local) + plane.normal * placed.piece->radius;
      if (std::abs(dot(plane.normal, point) - plane.offset) > flush_step) continue;
      stretch.from = std::min(stretch.from, dot(forward, point));
      stretch.to = std::max(stretch.to, dot(forward, point));
    }
    if (stretch.from <= stretch.to) flush.push_back(stretch);
  }
  const double middle = dot(forward, body.to.center);
  std::optional<Seam> seam;
  double nearest = body.solid->reach + body.travel + touching_gap;
  for (const Stretch& next : flush) {
    const bool joined = std::ranges::any_of(flush, [&](const Stretch& last) {
      return last.from < next.from - flush_step && last.to > next.from - touching_gap;
    });
    const bool is_corner = next.to - next.from < flush_step;
    const double ahead = next.from - middle + (is_corner ? flush_step : 0);
    if (!joined || next.from < middle - body.travel - touching_gap || ahead > nearest) continue;
    nearest = ahead;
    seam = {next.body, plane.normal * plane.offset + forward * next.from, is_corner};
  }
  return seam;
}

bool has_sideways_contact(const Step& step, BodyId a, BodyId b, Vec2d forward) {
  return std::ranges::any_of(step.frame.contacts, [&](const Contact& contact) {
    return key_of(contact.a, contact.b) == key_of(a, b) &&
           std::abs(dot(widen(contact.normal), forward)) > 0.1;
  });
}

Story story_of(const Step& step, const Body& body, const Seam& seam, const Plane& plane, double jolt) {
  const bool can_be_rounded =
      step.traits.solver != Solver::arcade && std::ranges::none_of(body.solid->pieces, [](const Piece& own) {
        return is_rounded(*own.shape) || own.is_circle() || own.points.size() >= 8;
      });
  return {fmt::format("{} caught on the hidden edge of {} {}, and was jolted by {}", step.label(body),
                      step.label(*seam.ahead),
                      seam.is_corner ? "at a corner where the surface falls away" : "in a flat surface",
                      step.speed(jolt)),
          fmt::format("{}{}", step.advice().for_seams, can_be_rounded ? ", or round the body's corners" : ""),
          narrow(plane.normal)};
}

/// A flat floor can only hold a body up and rub it. Any other change of velocity came from a hidden corner.
void check_slide(const Step& step, const Body& body, std::span<const Placed> near, Episodes& episodes) {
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
      double height = Box::farthest;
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
      episodes.add(step, {GlitchKind::ghost_collision,
                          key_of(body),
                          step.before,
                          {body.id, seam->ahead->id},
                          jolt,
                          seam->point,
                          [&] { return story_of(step, body, *seam, plane, jolt); }});
      return;
    }
  }
}

}  // namespace

void find_ghost_collisions(const Step& step, Episodes& episodes) {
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
    if (near.size() > 1) check_slide(step, step.bodies[slot], near, episodes);
  }
}

}  // namespace tickscope::glitches
