// The part of completing a shot that reads its projectile from each side's frames.
#include "engine/analysis/shots/completion.h"

namespace tickscope {

void ShotCompleter::find_projectiles(const std::vector<std::pair<const MatchPeer*, const AttackLog*>>& logs) {
  for (const Key& id : projectiles_in(server_->header())) projectiles_->insert(BodyId{ids_->number_for(id)});
  for (const auto& [peer, log] : logs) {
    for (const BodyId id : log->projectiles) projectiles_->insert(translated(*peer, id));
  }
  const auto see = [&](const MatchPeer& peer, const Attack& attack, const auto& side) {
    if (attack.projectile || projectiles_->empty()) return;
    for (const BodyId id : side.hits.value_or(side.hit ? std::vector{*side.hit} : std::vector<BodyId>()))
      projectiles_get_hit_ = projectiles_get_hit_ || projectiles_->contains(translated(peer, id));
  };
  for (const auto& [peer, log] : logs) {
    for (const Fire& fire : log->fires) see(*peer, fire.attack, fire);
    for (const Shot& shot : log->shots) {
      if (shot.server) see(*peer, shot.attack, *shot.server);
      if (shot.client) see(*peer, shot.attack, *shot.client);
    }
  }
}

std::optional<BodyId> ShotCompleter::in_log_of(const MatchPeer& peer, BodyId id) const {
  if (raw(id) < IdTable::first_alias) return id;
  const std::optional<std::uint32_t> number = peer.recording.ids().find(ids_->written(raw(id)));
  return number ? std::optional(BodyId{*number}) : std::nullopt;
}

Path ShotCompleter::path_in(const Recording& recording, Launch launch, const std::string& weapon,
                            bool hit_a_mover) {
  if (const auto usual = usual_speeds_.find({&recording, weapon}); usual != usual_speeds_.end())
    launch.usual_speed = usual->second;
  Path path = read_path(recording, launch);
  if (path.speed) usual_speeds_[{&recording, weapon}] = *path.speed;
  path.cut_short = path.cut_short || hit_a_mover;
  return path;
}

void ShotCompleter::add_tracks(const Shot& shot, const ShotJoin& join, const PeerFire& fire,
                               const Launch& launch, FlightLog& log) {
  const MatchPeer& peer = *fire.peer;
  std::vector<BodyId> wanted = join.client_hits.value_or(std::vector<BodyId>());
  if (join.server_hits) wanted.insert(wanted.end(), join.server_hits->begin(), join.server_hits->end());
  const Frame present = server_->foreground(shot.tick);
  std::erase_if(wanted,
                [&](BodyId id) { return present.def_of(id) != nullptr && present.def_of(id)->is_static(); });
  const auto can_be_hit = [&](BodyId id) {
    return id != fire.fire->shooter && std::ranges::count(fire.fire->ignore, id) == 0 &&
           !projectiles_->contains(translated(peer, id));
  };
  if (const auto nearest =
          wanted.empty() ? nearest_to_path(peer.recording, launch, log.client, can_be_hit) : std::nullopt)
    wanted.push_back(translated(peer, *nearest));
  for (const BodyId id : wanted) {
    if (std::ranges::count(log.drawn, id, &Track::id) > 0) continue;
    const std::optional<BodyId> drawn = in_log_of(peer, id);
    Track& track =
        log.drawn.emplace_back(drawn ? read_track(peer.recording, launch, log.client, *drawn) : Track{});
    track.id = id;
    if (!track.def || track.def->id == id) continue;
    auto renumbered = std::make_shared<BodyDef>(*track.def);
    renumbered->id = id;
    track.def = std::move(renumbered);
  }
}

void ShotCompleter::add_flight(Shot& shot, ShotJoin& join, const PeerFire* fire) {
  const auto log = std::make_shared<FlightLog>(FlightLog{.projectiles = projectiles_});
  const Frame present = server_->foreground(shot.tick);
  const auto hit_a_mover = [&](const std::optional<std::vector<BodyId>>& hits) {
    return hits && !hits->empty() &&
           (present.def_of(hits->back()) == nullptr || !present.def_of(hits->back())->is_static());
  };
  Launch launch{*shot.attack.projectile, {shot.tick, shot.tick}, now_of(shot), shot.origin, shot.direction};
  if (join.arrival == ShotJoin::Arrival::answered && !(shot.server && shot.server->refused)) {
    launch.ticks.last = own_->ending_of(shot.shooter, shot.attack, shot.tick).last;
    join.in_gap = server_->has_marked_gap(launch.ticks);
    log->server = path_in(*server_, launch, shot.attack.weapon, hit_a_mover(join.server_hits));
  }
  if (fire != nullptr && fire->fire->attack.projectile) {
    const Recording& screen = fire->peer->recording;
    const Fire& fired = *fire->fire;
    // The view time is that of the frame in which it was fired.
    const Launch own{*fired.attack.projectile, join.peer_ticks, screen.time_ms(fired.tick), fired.origin,
                     fired.direction};
    log->client = path_in(screen, own, shot.attack.weapon, hit_a_mover(join.client_hits));
    log->client_duration_ms = log->client.duration_ms();
    if (!log->client.steps.empty()) add_tracks(shot, join, *fire, own, *log);
  }
  if (log->client.steps.empty() && shot.client && !log->server.steps.empty()) {
    log->client = relaunched(log->server, launch, shot.client->origin.value_or(shot.origin),
                             shot.client->direction.value_or(shot.direction));
    // Only a server lets a projectile catch up.
    log->client.lead_ms = std::max(0.0, log->server.lead_ms);
    log->client.cut_short = true;
    log->client_inferred = true;
    const Recording& timed = fire != nullptr ? fire->peer->recording : *server_;
    log->client_duration_ms = timed.time_ms(join.peer_ticks.last) - timed.time_ms(join.peer_ticks.first);
    join.inferred.emplace_back("client.path");
  }
  for (const Path* path : {&log->server, &log->client}) {
    if (!path->steps.empty() && shot.unlogged.range)
      shot.range = std::max(shot.range, length(path->steps.back().position - path->steps.front().position));
  }
  // Both sides are flown a little further than they went.
  const double flown_ms = std::max(log->server.duration_ms(), log->client_duration_ms) + 300;
  join.last_tick =
      std::max({join.last_tick, launch.ticks.last, server_->tick_at(now_of(shot) + flown_ms) + 3});
  join.flight = log;
}

}  // namespace tickscope
