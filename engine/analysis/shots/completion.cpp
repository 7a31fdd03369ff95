#include "engine/analysis/shots/completion.h"

#include "engine/analysis/shots/view_time.h"

namespace tickscope {
namespace {

using Hits = std::vector<BodyId>;

Hits hits_of(std::optional<BodyId> hit) { return hit ? Hits{*hit} : Hits{}; }

/// Every non-static body up to the first static one.
Hits pierced_by(Ray ray, Moment world) {
  Hits hits;
  while (const auto hit = cast(ray, world.targets())) {
    if (world.find(hit->body)->def->is_static()) break;
    hits.push_back(hit->body);
    world.remove(hit->body);
  }
  return hits;
}

/// The first that only the client hit, or else only the server, or else both.
std::optional<BodyId> body_at_issue(const Hits& client, const Hits& server) {
  for (const auto& [some, others] : {std::pair{&client, &server}, {&server, &client}}) {
    for (const BodyId id : *some) {
      if (std::ranges::count(*others, id) == 0) return id;
    }
  }
  return client.empty() ? std::nullopt : std::optional(client[0]);
}

}  // namespace

BodyId ShotCompleter::translated(const MatchPeer& peer, BodyId id) {
  return raw(id) < IdTable::first_alias ? id
                                        : BodyId{ids_->number_for(peer.recording.ids().written(raw(id)))};
}

Hits ShotCompleter::translated(const MatchPeer& peer, Hits ids) {
  for (BodyId& id : ids) id = translated(peer, id);
  return ids;
}

/// What the shooter had on its screen, and what it hit there.
void ShotCompleter::add_client_side(Shot& shot, ShotJoin& join, const PeerFire& from) {
  const MatchPeer& peer = *from.peer;
  const Fire& fire = *from.fire;
  join.peer = peer.name;
  join.peer_ticks = {fire.tick, fire.tick};
  join.fired_ms = judge_->link.clock.to_own(from.match_ms);
  if (fire.attack.pellet) shot.attack.pellet = fire.attack.pellet;
  if (shot.attack.weapon.empty()) shot.attack.weapon = fire.attack.weapon;
  if (shot.unlogged.origin && shot.server && shot.server->refused) {
    shot.attack.shape = fire.attack.shape;
    shot.attack.projectile = fire.attack.projectile;
  }
  if (shot.unlogged.origin) shot.origin = fire.origin;
  if (shot.unlogged.direction) shot.direction = fire.direction;
  if (shot.unlogged.range) shot.range = fire.range.value_or(0);
  if (!shot.view_ms) shot.view_ms = fire.view_ms;

  const Frame frame = peer.recording.frame(fire.tick);
  ShotSide side{.part = fire.part};
  if (fire.origin != shot.origin) side.origin = fire.origin;
  if (fire.direction != shot.direction) side.direction = fire.direction;
  add_poses(shot, join, from, frame, side);
  std::optional<Hits> hits = fire.hit_logged && !fire.hits ? hits_of(fire.hit) : fire.hits;
  if (fire.attack.projectile) {
    AttackLog::Flight flight = from.log->flight_of(fire.shooter, fire.attack, fire.tick);
    join.peer_ticks.last = flight.last;
    join.still_flying = !hits && !flight.hits;
    if (shot.range == 0) shot.range = flight.distance;
    if (!hits) std::tie(hits, side.part) = std::tie(flight.hits, flight.part);
  } else if (!hits && fire.attack.is_ray()) {
    const Shot own{.shooter = fire.shooter,
                   .origin = fire.origin,
                   .direction = fire.direction,
                   .range = *fire.range,
                   .width = fire.width,
                   .ignore = fire.ignore,
                   .mask = fire.mask};
    const Moment world(frame);
    const std::optional<Hit> hit = cast(server_ray(own), world.targets());
    hits = fire.attack.pierce ? pierced_by(server_ray(own), world) : hit ? Hits{hit->body} : Hits{};
    if (hit && !fire.attack.pierce) side.part = hit->shape->part;
    join.inferred.emplace_back(fire.attack.pierce ? "client.hits" : "client.hit");
  }
  if (!hits) return;
  // The server's log need not have the client's scenery, and a hit on that is never disputed.
  const Frame present = server_->frame(shot.tick);
  std::erase_if(*hits, [&](BodyId id) {
    const BodyDef* def = frame.def_of(id);
    return def != nullptr && def->is_static() &&
           (hits->size() > 1 || present.def_of(translated(peer, id)) == nullptr);
  });
  join.client_hits = translated(peer, *hits);
  if (!hits->empty()) side.hit = join.client_hits->front();
  shot.client = std::move(side);
}

void ShotCompleter::add_poses(Shot& shot, ShotJoin& join, const PeerFire& from, const Frame& frame,
                              ShotSide& side) {
  const Frame present = server_->frame(shot.tick);
  std::vector<BodyRow> drawn;
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
    const BodyId id = translated(*from.peer, frame.bodies()[slot].id);
    if (!frame.bodies()[slot].def->is_static() && id != shot.shooter && id != shot.attack.projectile &&
        frame.bodies()[slot].id != from.fire->attack.projectile && present.def_of(id) != nullptr)
      drawn.push_back({id, frame.states[slot]});
  }
  if (!shot.view_ms && from.peer != judge_) {
    const double fired_ms = std::min(now_of(shot), *join.fired_ms);
    shot.view_ms = view_time_of(*server_, drawn,
                                {fired_ms - view_search_ms, now_of(shot) + server_->header().tick_ms()});
    if (shot.view_ms) join.inferred.emplace_back("view_ms");
  }

  const Frame seen =
      server_->frame(std::min(shot.tick, server_->tick_at(shot.view_ms.value_or(*join.fired_ms))));
  std::set<BodyId> shown;
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
    const BodyDef& def = *frame.bodies()[slot].def;
    const BodyId id = translated(*from.peer, def.id);
    const BodyDef* known = seen.def_of(id) != nullptr ? seen.def_of(id) : present.def_of(id);
    shown.insert(id);
    if (def.is_static() || def.id == from.fire->attack.projectile) continue;
    side.poses.push_back({id, frame.states[slot]});
    if (known == nullptr || known->shapes != def.shapes) side.shapes.push_back({id, def.shapes});
  }
  for (const LayoutBody& body : seen.bodies()) {
    if (!body.def->is_static() && !shown.contains(body.id)) side.absent.push_back(body.id);
  }
}

void ShotCompleter::add_server_hits(Shot& shot, ShotJoin& join) const {
  if (shot.server && shot.server->used_tick && !shot.server->used_ms)
    shot.server->used_ms = server_->time_ms(*shot.server->used_tick);
  if (join.arrival != ShotJoin::Arrival::answered || (shot.server && shot.server->refused)) {
    join.server_hits.emplace();
  } else if (shot.server && (shot.server->hits || shot.server->hit_logged)) {
    join.server_hits = shot.server->hits.value_or(hits_of(shot.server->hit));
  } else if (shot.attack.projectile) {
    AttackLog::Flight flight = own_->flight_of(shot.shooter, shot.attack, shot.tick);
    join.last_tick = flight.last;
    join.server_hits = std::move(flight.hits);
    join.still_flying = join.still_flying || !join.server_hits;
    shot.range = std::max(shot.range, flight.distance);
    (shot.server ? *shot.server : shot.server.emplace()).part = flight.part;
  } else if (shot.server && shot.attack.is_ray()) {
    // It says when it looked, and not what it found.
    const Frame then = server_->frame(server_->tick_at(shot.server->used_ms.value_or(now_of(shot))));
    const Frame next = server_->frame(std::min(then.tick + 1, shot.tick));
    const Moment world(Between::at(then, next, shot.server->used_ms.value_or(now_of(shot))));
    const std::optional<Hit> hit = cast(server_ray(shot), world.targets());
    join.server_hits = shot.attack.pierce ? pierced_by(server_ray(shot), world)
                       : hit              ? Hits{hit->body}
                                          : Hits{};
    join.inferred.emplace_back("server.hit");
    if (!shot.server->used_ms) {
      join.server_hits.reset();
      shot.server.reset();
    }
  }
  if (shot.server && join.server_hits && !join.server_hits->empty())
    shot.server->hit = join.server_hits->front();
}

/// Makes it a question about one body, which a piercing ray meets whatever else is in its way.
void ShotCompleter::narrow_to_one_body(Shot& shot, const ShotJoin& join) const {
  const Hits client = join.client_hits.value_or(Hits{});
  const Hits server = join.server_hits.value_or(Hits{});
  const std::optional<BodyId> body = body_at_issue(client, server);
  if (!body || (shot.attack.is_ray() && !shot.attack.pierce && client.size() < 2 && server.size() < 2))
    return;
  if (shot.client) shot.client->hit = std::ranges::count(client, *body) > 0 ? body : std::nullopt;
  if (shot.server) shot.server->hit = std::ranges::count(server, *body) > 0 ? body : std::nullopt;
  std::set<BodyId> others;
  for (const Tick tick : {shot.tick, server_->tick_at(full_rtt_ms(shot, now_of(shot)))}) {
    const Frame frame = server_->frame(tick);
    for (const LayoutBody& other : frame.bodies()) {
      if (!other.def->is_static()) others.insert(other.id);
    }
  }
  for (const BodyRow& row : shot.client ? shot.client->poses : std::vector<BodyRow>()) others.insert(row.id);
  others.erase(*body);
  shot.ignore.insert(shot.ignore.end(), others.begin(), others.end());
}

Shot ShotCompleter::completed(Shot shot, const PeerFire* fire, ShotJoin::Arrival arrival) {
  const auto join =
      std::make_shared<ShotJoin>(ShotJoin{.ids = ids_, .arrival = arrival, .last_tick = shot.tick});
  if (shot.client && (shot.client->hit_logged || shot.client->hits)) {
    join->client_hits = shot.client->hits.value_or(hits_of(shot.client->hit));
    if (!join->client_hits->empty()) shot.client->hit = join->client_hits->front();
  } else {
    shot.client.reset();
    if (fire != nullptr) add_client_side(shot, *join, *fire);
  }
  if (const auto rtt_ms = fire != nullptr ? fire->peer->link.rtt_ms : std::nullopt;
      shot.unlogged.rtt_ms && rtt_ms) {
    shot.rtt_ms = *rtt_ms;
    join->inferred.emplace_back("rtt_ms");
  }
  if (shot.unlogged.interp_ms && shot.view_ms) {
    shot.interp_ms = now_of(shot) - shot.rtt_ms - *shot.view_ms;
    join->inferred.emplace_back("interp_ms");
  }
  join->rtt_known = !shot.unlogged.rtt_ms || (fire != nullptr && fire->peer->link.rtt_ms);
  if (shot.direction == Vec2{}) shot.direction = {1, 0};
  if (arrival == ShotJoin::Arrival::never) {
    const double margin_ms = 2 * shot.rtt_ms + fire->peer->link.error_ms.value_or(2000);
    join->last_tick = server_->tick_at(now_of(shot) + margin_ms) + 3;
  }
  add_server_hits(shot, *join);
  narrow_to_one_body(shot, *join);
  // Its picture needs some length.
  if (!(shot.range > 0 && std::isfinite(shot.range)))
    shot.range = static_cast<float>(server_->header().units_per_meter);
  shot.join = join;
  return shot;
}

}  // namespace tickscope
