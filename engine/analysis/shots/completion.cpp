#include "engine/analysis/shots/completion.h"

#include "engine/analysis/shots/inference/hypothesis.h"
#include "engine/analysis/shots/view_time.h"

namespace tickscope {
namespace {

using Hits = std::vector<BodyId>;

Hits hits_of(std::optional<BodyId> hit) { return hit ? Hits{*hit} : Hits{}; }

/// A piercing ray's wall is not among its hits.
Hits hits_of(const Calls& calls, const Shot& shot) {
  Hits hits;
  for (const Call& call : calls) {
    if (call.counts() || !hits_several(shot)) hits.push_back(*call.body);
  }
  return hits;
}

void set_hits(ShotSide& side, const Hits& hits) {
  side.hit = hits.empty() ? std::nullopt : std::optional(hits.front());
  side.hits = hits;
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
    shot.attack.pierce = fire.attack.pierce;
  }
  if (shot.unlogged.origin) shot.origin = fire.origin;
  if (shot.unlogged.direction) shot.direction = fire.direction;
  if (shot.unlogged.range) shot.range = fire.range.value_or(0);
  if (!shot.view_ms) shot.view_ms = fire.view_ms;

  const Frame frame = peer.recording.foreground(fire.tick);
  ShotSide side{.part = fire.part};
  add_client_attack(shot, join, from, side);
  add_poses(shot, join, from, frame, side);
  std::optional<Hits> hits = fire.hit_logged && !fire.hits ? hits_of(fire.hit) : fire.hits;
  if (fire.attack.projectile) {
    AttackLog::Ending ending = from.log->ending_of(fire.shooter, fire.attack, fire.tick);
    join.peer_ticks.last = ending.last;
    join.still_flying = !hits && !ending.hits;
    if (!hits) std::tie(hits, side.part) = std::tie(ending.hits, ending.part);
  } else if (!hits) {
    const Shot own{.shooter = fire.shooter,
                   .origin = fire.origin,
                   .direction = fire.direction,
                   .range = fire.range.value_or(0),
                   .width = fire.width,
                   .ignore = fire.ignore,
                   .mask = fire.mask,
                   .attack = fire.attack};
    Moment screen(frame);
    for (const LayoutBody& body : frame.bodies()) {
      if (join.passed && !body.def->is_static() && join.passed->contains(translated(peer, body.id)))
        screen.remove(body.id);
    }
    const Calls calls = server_query(own, {.parts = server_->header().policy.parts}).calls_in(screen);
    hits = hits_of(calls, own);
    if (!calls.empty() && !hits_several(own)) side.part = calls.front().part;
    join.inferred.emplace_back(hits_several(own) ? "client.hits" : "client.hit");
  }
  if (!hits) return;
  // The server's log need not have the client's scenery, and a hit on that is never disputed.
  const Frame present = server_->foreground(shot.tick);
  std::erase_if(*hits, [&](BodyId id) {
    const BodyDef* def = frame.def_of(id);
    return def != nullptr && def->is_static() &&
           (hits->size() > 1 || present.def_of(translated(peer, id)) == nullptr);
  });
  join.client_hits = translated(peer, *hits);
  set_hits(side, *join.client_hits);
  shot.client = std::move(side);
}

/// Where the client's attack differs from the server's.
void ShotCompleter::add_client_attack(const Shot& shot, ShotJoin& join, const PeerFire& from,
                                      ShotSide& side) {
  const Fire& fire = *from.fire;
  if (fire.origin != shot.origin) side.origin = fire.origin;
  if (fire.direction != shot.direction) side.direction = fire.direction;
  if (fire.range && fire.range != shot.range) side.range = fire.range;
  if (fire.width != shot.width && fire.attack.is_ray()) side.width = fire.width;
  if (shot.attack.shape && fire.attack.shape != shot.attack.shape) join.client_shape = fire.attack.shape;
  if (fire.mask != shot.mask) join.client_mask = fire.mask;
  if (Hits ignore = translated(*from.peer, fire.ignore); ignore != shot.ignore)
    join.client_ignore = std::move(ignore);
}

/// Of a shot whose own record has the client's side.
void ShotCompleter::add_own_client_side(Shot& shot, ShotJoin& join) const {
  ShotSide& side = *shot.client;
  if (side.hit_logged || side.hits) {
    join.client_hits = side.hits.value_or(hits_of(side.hit));
  } else if (shot.attack.projectile) {
    AttackLog::Ending ending = own_->client_ending_of(shot.shooter, shot.attack, shot.tick);
    join.client_hits = std::move(ending.hits);
    join.peer_ticks = {shot.tick, ending.last};
    join.last_tick = ending.last;
    side.part = ending.part;
  }
  if (join.client_hits) {
    set_hits(side, *join.client_hits);
  } else {
    shot.client.reset();
  }
}

void ShotCompleter::add_poses(Shot& shot, ShotJoin& join, const PeerFire& from, const Frame& frame,
                              ShotSide& side) {
  const Frame present = server_->foreground(shot.tick);
  // The bodies that the server still has are the surest, but a shot's only target may have just left.
  const auto others_in = [&](const Frame& screen) {
    std::vector<BodyRow> drawn;
    std::vector<BodyRow> gone;
    for (std::size_t slot = 0; slot < screen.states.size() && !screen.lost; ++slot) {
      const BodyId id = translated(*from.peer, screen.bodies()[slot].id);
      if (!screen.bodies()[slot].def->is_static() && id != shot.shooter && !projectiles_->contains(id))
        (present.def_of(id) != nullptr ? drawn : gone).push_back({id, screen.states[slot]});
    }
    return drawn.empty() ? gone : drawn;
  };
  const auto earlier = [&](double ago_ms) {
    const Frame screen =
        from.peer->recording.foreground(from.peer->recording.tick_at(frame.time_ms - ago_ms));
    return EarlierView{frame.time_ms - screen.time_ms, others_in(screen)};
  };
  if (!shot.view_ms && from.peer != judge_) {
    const double fired_ms = std::min(now_of(shot), *join.fired_ms);
    shot.view_ms =
        view_time_of(*server_, others_in(frame),
                     {fired_ms - view_search_ms, now_of(shot) + server_->header().tick_ms()}, earlier);
    if (shot.view_ms) join.inferred.emplace_back("view_ms");
  }

  const Frame seen =
      server_->foreground(std::min(shot.tick, server_->tick_at(shot.view_ms.value_or(*join.fired_ms))));
  std::set<BodyId> shown;
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
    const BodyDef& def = *frame.bodies()[slot].def;
    const BodyId id = translated(*from.peer, def.id);
    const BodyDef* known = seen.def_of(id) != nullptr ? seen.def_of(id) : present.def_of(id);
    shown.insert(id);
    if (def.is_static() || def.id == from.fire->attack.projectile ||
        (join.passed && join.passed->contains(id)))
      continue;
    side.poses.push_back({id, frame.states[slot]});
    if (known == nullptr || known->shapes != def.shapes) side.shapes.push_back({id, def.shapes});
  }
  const auto is_clients_scenery = [&](BodyId id) {
    const std::optional<BodyId> own = translate(id, *ids_, from.peer->recording.ids());
    return own && scenery_slot(*frame.layout, *own);
  };
  for (const LayoutBody& body : seen.bodies()) {
    if (!body.def->is_static() && !shown.contains(body.id) && !is_clients_scenery(body.id) &&
        !(join.passed && join.passed->contains(body.id)))
      side.absent.push_back(body.id);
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
    AttackLog::Ending ending = own_->ending_of(shot.shooter, shot.attack, shot.tick);
    join.server_hits = std::move(ending.hits);
    join.still_flying = join.still_flying || !join.server_hits;
    (shot.server ? *shot.server : shot.server.emplace()).part = ending.part;
  } else if (shot.server && shot.server->used_ms) {
    const Past past(*server_, shot);
    const ServerTest test = server_test_of(past, shot, Assumptions{});
    join.server_hits = hits_of(server_query(shot, test.rules).calls_in(test.world(past)), shot);
    join.result_inferred = true;
    join.inferred.emplace_back("server.hit");
  } else {
    if (shot.server) join.inferred.emplace_back("server.hit");
    shot.server.reset();
  }
  if (shot.server && join.server_hits) set_hits(*shot.server, *join.server_hits);
}

Shot ShotCompleter::completed(Shot shot, const PeerFire* fire, ShotJoin::Arrival arrival) {
  const auto join =
      std::make_shared<ShotJoin>(ShotJoin{.ids = ids_, .arrival = arrival, .last_tick = shot.tick});
  if (!projectiles_get_hit_ && !projectiles_->empty()) join->passed = projectiles_;
  shot.join = join;
  if (shot.client) add_own_client_side(shot, *join);
  if (!shot.client && fire != nullptr) add_client_side(shot, *join, *fire);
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
  if (shot.attack.projectile) add_flight(shot, *join, fire);
  if (fire != nullptr && !join->peer.empty() && fire->peer->recording.has_marked_gap(join->peer_ticks))
    join->in_gap = true;
  // Its picture needs some length.
  if (!(shot.range > 0 && std::isfinite(shot.range)))
    shot.range = static_cast<float>(server_->header().units_per_meter);
  return shot;
}

}  // namespace tickscope
