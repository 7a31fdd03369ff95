#include "tickscope/lagcomp/ray.h"

namespace tickscope {

bool Ray::tests(const BodyDef& body) const {
  return body.enabled && body.id != shooter && std::ranges::find(ignore, body.id) == ignore.end();
}

bool Ray::tests(const Shape& shape) const {
  return (!shape.sensor || !shape.part.empty()) && (!mask || (*mask & shape.filter.category) != 0);
}

Ray server_ray(const Shot& shot) {
  return {widen(shot.origin), normalized(widen(shot.direction)),
          shot.range,         shot.width / 2.0,
          shot.shooter,       shot.ignore,
          shot.mask};
}

Ray client_ray(const Shot& shot) {
  Ray ray = server_ray(shot);
  if (shot.client && shot.client->origin) ray.origin = widen(*shot.client->origin);
  if (shot.client && shot.client->direction) ray.direction = normalized(widen(*shot.client->direction));
  if (shot.client && shot.client->range) ray.range = *shot.client->range;
  if (shot.client && shot.client->width) ray.radius = *shot.client->width / 2.0;
  return ray;
}

Ray ray_between(Vec2d from, Vec2d to) {
  return {from, from == to ? Vec2d{1, 0} : normalized(to - from), length(to - from)};
}

}  // namespace tickscope
