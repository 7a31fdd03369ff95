#include "engine/analysis/shots/trace.h"

#include "engine/analysis/shots/join.h"

namespace tickscope {

std::optional<Hit> first_stop(const Ray& ray, bool pierces, const Moment& world) {
  NearestHit nearest(ray);
  for (const Target& target : world.targets()) {
    if ((!pierces || target.def->is_static()) && nearest.could_hit(target.pose.position, target.reach))
      nearest.test(*target.def, target.pose);
  }
  return nearest.result();
}

Trace Trace::of(const Shot& shot, const Verdict& verdict, const ShotViews& views, Side side) {
  if (side == Side::server && !verdict.tested) return {};
  const Ray ray = ray_of(shot, side);
  Trace trace{.path = {ray.origin}};
  if (!shot.attack.is_ray()) return trace;
  const std::optional<Hit>& hit = side == Side::client ? views.client_hit : views.server_hit;
  trace.path.push_back(ray.at(hit ? hit->distance : ray.range));
  if (hit)
    trace.strikes.push_back({hit->body, hit->point, world_of(views, side).find(hit->body)->def->is_static()});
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
