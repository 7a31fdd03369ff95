#include "engine/analysis/shots/attack_query.h"

#include "engine/analysis/shots/join.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

Ray filtered_ray(const AttackQuery& query) {
  Ray ray = query.ray;
  if (query.rules.hidden_categories != 0) ray.mask = ray.mask.value_or(~0U) & ~query.rules.hidden_categories;
  return ray;
}

bool is_candidate(const AttackQuery& query, const Target& target) {
  const QueryRules& rules = query.rules;
  if (!query.ray.tests(*target.def)) return false;
  if (target.def->is_static()) return query.area == nullptr && !rules.passes_walls;
  if (query.passed != nullptr && query.passed->contains(target.def->id)) return false;
  if (!rules.passed_team.empty() && target.def->team.name == rules.passed_team) return false;
  if (rules.area_scale == 0 || query.area != nullptr) return true;
  const Vec2d half = query.ray.direction * (query.ray.range / 2);
  const Vec2d away = widen(target.pose.position) - (query.ray.origin + half);
  return std::abs(away.x) <= std::abs(half.x) * rules.area_scale &&
         std::abs(away.y) <= std::abs(half.y) * rules.area_scale;
}

double reach_of_area(const Shape& area) { return reach_of({area}); }

std::vector<Hit> overlaps_in(const AttackQuery& query, const Moment& world) {
  const Ray ray = filtered_ray(query);
  const double reach = reach_of_area(*query.area);
  std::vector<Hit> hits;
  for (const Target& target : world.targets()) {
    const double distance = length(widen(target.pose.position) - ray.origin);
    if (!(distance <= (reach + target.reach) * 1.001) || !is_candidate(query, target)) continue;
    const std::optional<Approach> approach = closest_approach(ray, *query.area, target);
    if (!approach || approach->gap > 0) continue;
    const auto shape = std::ranges::find_if(target.def->shapes, [&](const Shape& s) { return ray.tests(s); });
    hits.push_back({target.def->id, &*shape, distance, approach->on_body});
  }
  std::ranges::stable_sort(hits, {}, &Hit::distance);
  return hits;
}

/// Each body that the ray meets, whatever lies before it.
std::vector<Hit> all_on_ray(const AttackQuery& query, const Moment& world) {
  const Ray ray = filtered_ray(query);
  std::vector<Hit> hits;
  const auto test = [&](const Target& target) {
    if (const auto hit = cast(ray, std::span(&target, 1)); hit && is_candidate(query, target))
      hits.push_back(*hit);
  };
  for (const Target& target : world.targets()) test(target);
  world.scenery([&](const Box& box) { return could_reach(ray, limit_after(ray.range), box); }, test);
  // A large body is met in parts.
  std::ranges::sort(hits, {}, [](const Hit& hit) { return std::pair(hit.body, hit.distance); });
  hits.erase(std::ranges::unique(hits, {}, &Hit::body).begin(), hits.end());
  std::ranges::stable_sort(hits, {}, [&](const Hit& hit) {
    return query.rules.by_centre ? length(widen(world.find(hit.body)->pose.position) - ray.origin)
                                 : hit.distance;
  });
  return hits;
}

}  // namespace

std::vector<Hit> AttackQuery::hits_in(const Moment& world) const {
  if (area != nullptr) return overlaps_in(*this, world);
  const Ray filtered = filtered_ray(*this);
  std::vector<Hit> hits;
  if (pierce || rules.by_centre) {
    hits = all_on_ray(*this, world);
    const auto last = std::ranges::find_if(
        hits, [&](const Hit& hit) { return !pierce || world.find(hit.body)->def->is_static(); });
    if (last != hits.end()) hits.erase(last + 1, hits.end());
  } else {
    if (const auto hit =
            world.nearest(filtered, [&](const Target& target) { return is_candidate(*this, target); }))
      hits.push_back(*hit);
  }
  for (Hit& hit : hits) {
    const Target& target = *world.find(hit.body);
    hit = ranked(hit, filtered, *target.def, target.pose, rules.parts);
  }
  return hits;
}

Call AttackQuery::call_of(const Hit& hit, const Moment& world) const {
  return {hit.body, area != nullptr ? "" : hit.shape->part, world.find(hit.body)->def->is_static()};
}

Calls AttackQuery::calls_in(const Moment& world) const {
  Calls calls;
  for (const Hit& hit : hits_in(world)) calls.push_back(call_of(hit, world));
  return calls;
}

std::optional<Approach> AttackQuery::approach_to(const Target& target, std::string_view part) const {
  if (!ray.tests(*target.def)) return std::nullopt;
  return area != nullptr ? closest_approach(filtered_ray(*this), *area, target)
                         : closest_approach(filtered_ray(*this), target, part);
}

std::optional<double> AttackQuery::gap_to(const Moment& world, BodyId id, std::string_view part) const {
  const Target* target = world.find(id);
  const std::optional<Approach> approach = target != nullptr ? approach_to(*target, part) : std::nullopt;
  return approach ? std::optional(std::max(0.0, approach->gap)) : std::nullopt;
}

std::optional<BodyId> AttackQuery::most_nearly_hit(const Moment& world) const {
  const Vec2d end = ray.at(area != nullptr ? 0 : ray.range);
  const double radius = area != nullptr ? reach_of_area(*area) : ray.radius;
  std::optional<BodyId> best;
  std::pair<double, double> least{std::numeric_limits<double>::infinity(), 0};
  for (const Target& target : world.targets()) {
    if (target.def->is_static() || (passed != nullptr && passed->contains(target.def->id))) continue;
    const Vec2d center = widen(target.pose.position);
    if (length(nearest_on_segment(center, ray.origin, end) - center) - target.reach - radius > least.first)
      continue;
    const std::optional<Approach> approach = approach_to(target);
    if (!approach) continue;
    if (const std::pair rank{approach->gap, length(approach->on_ray - ray.origin)}; rank < least) {
      least = rank;
      best = target.def->id;
    }
  }
  return best;
}

const char* AttackQuery::noun() const {
  if (area == nullptr) return "ray";
  return area->kind == ShapeKind::circle && area->center == Vec2{} ? "blast" : "swing";
}

bool hits_several(const Shot& shot) {
  const auto lists_several = [](const std::optional<ShotSide>& side) {
    return side && side->hits && side->hits->size() > 1;
  };
  return shot.attack.pierce || shot.attack.shape || lists_several(shot.client) || lists_several(shot.server);
}

AttackQuery server_query(const Shot& shot, QueryRules rules) {
  return {server_ray(shot), shot.attack.shape ? &*shot.attack.shape : nullptr, hits_several(shot),
          std::move(rules), shot.join ? shot.join->passed.get() : nullptr};
}

AttackQuery client_query(const Shot& shot, QueryRules rules) {
  AttackQuery query = server_query(shot, std::move(rules));
  query.ray = client_ray(shot);
  if (!shot.join) return query;
  if (shot.join->client_shape) query.area = &*shot.join->client_shape;
  if (shot.join->client_ignore) query.ray.ignore = *shot.join->client_ignore;
  if (shot.join->client_mask) query.ray.mask = shot.join->client_mask;
  return query;
}

std::optional<BodyId> body_at_issue(const Calls& client, const Calls& server) {
  for (const auto& [some, others] : {std::pair{&client, &server}, {&server, &client}}) {
    for (const Call& call : *some) {
      if (call.counts() && std::ranges::count(*others, call.body, &Call::body) == 0) return call.body;
    }
  }
  const auto both = std::ranges::find_if(client, &Call::counts);
  return both != client.end() ? both->body : std::nullopt;
}

Call call_on(const Calls& calls, std::optional<BodyId> body) {
  const auto found =
      std::ranges::find_if(calls, [&](const Call& call) { return call.body == body && call.counts(); });
  if (found != calls.end()) return *found;
  return !calls.empty() && calls.back().is_static ? calls.back() : Call{};
}

bool same_calls(const Calls& a, const Calls& b) {
  const auto within = [](const Calls& some, const Calls& others) {
    return std::ranges::all_of(some, [&](const Call& call) {
      const Call other = call_on(others, call.body);
      return !call.counts() || (other.body == call.body &&
                                (call.part.empty() || other.part.empty() || call.part == other.part));
    });
  };
  return within(a, b) && within(b, a);
}

}  // namespace tickscope
