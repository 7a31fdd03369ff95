// What part of the world shows a shot, and what part its impact.
#include "engine/analysis/shots/focus.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

void add_body(Bounds& bounds, const Moment& world, BodyId id) {
  const Target* body = world.find(id);
  if (body != nullptr && !body->def->is_static()) add_to_bounds(bounds, body->def->shapes, body->pose);
}

std::vector<Side> drawn_sides(const ShotFocus& focus) {
  return focus.verdict.tested ? std::vector{Side::client, Side::server} : std::vector{Side::client};
}

void add_target(Bounds& bounds, const ShotFocus& focus, BodyId id) {
  for (const Side side : drawn_sides(focus)) add_body(bounds, world_of(focus.views, side), id);
  // A target that has respawned far away is no part of the impact, nor is where it stood at a launch.
  const Target* now = focus.views.present.find(id);
  if (now != nullptr && (bounds.empty() || (!focus.shot.attack.projectile &&
                                            length(now->pose.position - bounds.center()) <= 10 * now->reach)))
    add_body(bounds, focus.views.present, id);
}

/// If something on the server was in the way, that is the story.
void add_blocker(Bounds& bounds, const ShotViews& views) {
  const auto& seen = views.client_hit;
  const auto& hit = views.server_hit;
  if (!hit || !seen || hit->body == seen->body || hit->distance >= seen->distance) return;
  for (const Moment* world : {&views.client, &views.server}) add_body(bounds, *world, hit->body);
  bounds.add(narrow(hit->point));
}

void add_area(Bounds& bounds, const Shot& shot, Side side) {
  if (const Shape* area = area_of(shot, side)) add_to_bounds(bounds, {*area}, pose_along(ray_of(shot, side)));
}

/// The part of one side's attack that met the target, or came nearest to it.
void add_nearest_part(Bounds& bounds, const ShotFocus& focus, Side side) {
  if (bounds.empty()) add_area(bounds, focus.shot, side);
  if (const FlightView* flight = flight_of(focus.views, side); flight != nullptr && flight->place)
    bounds.add(narrow(*flight->place), static_cast<float>(flight->radius));
  const std::optional<Approach> nearest = focus.approach(side);
  if (nearest && !bounds.empty() && (side == Side::server || focus.verdict.outcome == Outcome::gifted))
    bounds.add(narrow(nearest->on_ray));
}

/// A miss may fly on far beyond all that matters, so it is cut off at this distance from its start.
void add_path(Bounds& bounds, std::span<const Vec2d> path, double most) {
  for (const Vec2d point : path) {
    const Vec2d way = point - path.front();
    bounds.add(narrow(length(way) > most ? path.front() + normalized(way) * most : point));
    if (length(way) > most) return;
  }
}

}  // namespace

Bounds ShotFocus::impact_bounds() const {
  Bounds bounds;
  if (verdict.target) add_target(bounds, *this, *verdict.target);
  if (verdict.tested) add_blocker(bounds, views);
  for (const Side side : drawn_sides(*this)) add_nearest_part(bounds, *this, side);
  if (const auto step = step_over()) {
    for (const Vec2d end : *step) bounds.add(narrow(end));
  }
  if (bounds.empty()) {
    const std::vector<Vec2d> path = trace(drawn_sides(*this).back()).path;
    const double distance = length(path.back() - path.front());
    bounds.add(narrow(path.back()), static_cast<float>(std::max(distance, shot.range * 0.1) * 0.1));
  }
  return bounds;
}

Bounds ShotFocus::impact_bounds(std::optional<Side> side) const {
  Bounds bounds;
  if (side == Side::server && !verdict.tested) side.reset();
  if (verdict.target) add_body(bounds, side ? world_of(views, *side) : views.present, *verdict.target);
  if (bounds.empty()) return impact_bounds();
  if (!side) return bounds;
  add_nearest_part(bounds, *this, *side);
  if (const std::optional<Approach> nearest = approach(*side)) bounds.add(narrow(nearest->on_ray));
  if (side == Side::client) return bounds;
  add_blocker(bounds, views);
  if (const auto step = step_over()) {
    for (const Vec2d end : *step) bounds.add(narrow(end));
  }
  return bounds;
}

Bounds ShotFocus::whole_bounds() const {
  Bounds bounds = impact_bounds();
  // A point-blank shot still needs its surroundings. A step over the target is wide already.
  bounds.add(bounds.center(), length(bounds.size()) * (step_over() ? 0.5F : 1));
  bounds.add(shot.origin);
  if (const Target* shooter = views.present.find(shot.shooter);
      shooter != nullptr && length(shooter->pose.position - shot.origin) < shot.range) {
    add_to_bounds(bounds, shooter->def->shapes, shooter->pose);
  }
  const double most = target_range().value_or(shot.range) * 1.15;
  for (const Side side : drawn_sides(*this)) {
    add_area(bounds, shot, side);
    if (shot.attack.projectile) add_path(bounds, trace(side).path, most);
    for (const Pellet& pellet : fan) add_path(bounds, pellet.trace(side).path, most);
    // What a lone ray hit far behind its target is not worth the room.
    if (shot.attack.is_ray() && !shot.attack.pierce && fan.empty()) continue;
    for (const BodyId id : involved_) add_body(bounds, world_of(views, side), id);
  }
  return bounds;
}

}  // namespace tickscope
