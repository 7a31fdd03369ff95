#include "engine/analysis/shots/trace.h"

#include "engine/analysis/shots/join.h"

namespace tickscope {

std::optional<Hit> first_stop(const Ray& ray, bool pierces, const Moment& world) {
  return world.nearest(ray, [&](const Target& target) { return !pierces || target.def->is_static(); });
}

const Shape* area_of(const Shot& shot, Side side) {
  if (side == Side::client && shot.join && shot.join->client_shape) return &*shot.join->client_shape;
  return shot.attack.shape ? &*shot.attack.shape : nullptr;
}

Trace Trace::of(const Shot& shot, const Verdict& verdict, const ShotViews& views, Side side, bool trial) {
  if (side == Side::server && !verdict.tested) return {};
  const Ray ray = ray_of(shot, side);
  const Moment& world = world_of(views, side);
  const std::vector<Hit>& hits = side == Side::client ? views.client_hits : views.server_hits;
  const bool is_plain = shot.attack.is_ray() && !shot.attack.pierce;
  const auto reported =
      is_plain || (trial && side == Side::server) ? std::nullopt : reported_hits(shot, verdict, side);
  Trace trace{.path = {ray.origin}};
  for (const Hit& hit : hits) {
    const Target* body = world.find(hit.body);
    if (!reported || std::ranges::count(*reported, hit.body) > 0)
      trace.strikes.push_back({hit.body, hit.point, body != nullptr && body->def->is_static()});
  }
  if (const FlightView* flight = flight_of(views, side)) {
    trace.path = flight->path;
  } else if (is_plain) {
    trace.path.push_back(ray.at(hits.empty() ? ray.range : hits.back().distance));
  } else if (shot.attack.is_ray()) {
    const std::optional<Hit> wall = first_stop(ray, true, world);
    trace.path.push_back(
        ray.at(std::max(wall ? wall->distance : ray.range, hits.empty() ? 0 : hits.back().distance)));
  }
  return trace;
}

std::optional<std::vector<BodyId>> reported_hits(const Shot& shot, const Verdict& verdict, Side side) {
  if (side == Side::server) {
    if (shot.join && shot.attack.projectile && !shot.join->server_hits) return std::nullopt;
    return verdict.hits;
  }
  if (shot.join && shot.join->client_hits) return shot.join->client_hits;
  if (!shot.client) return std::nullopt;
  return shot.client->hit ? std::vector{*shot.client->hit} : std::vector<BodyId>();
}

}  // namespace tickscope
