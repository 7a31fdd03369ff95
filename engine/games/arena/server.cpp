#include "engine/games/arena/server.h"

#include "engine/games/arena/attacks.h"
#include "engine/model/limits.h"

namespace tickscope::arena {
namespace {

/// A client's origin that is further than this from its body is replaced by the body's position.
constexpr double origin_tolerance = 1;
constexpr double door_leg_ms = 2000;
/// For the fault: in metres, and in metres a second.
constexpr float snapshot_grid = 0.125F;

Vec2 on_snapshot_grid(Vec2 exact) {
  return Vec2{std::round(exact.x / snapshot_grid), std::round(exact.y / snapshot_grid)} * snapshot_grid;
}

}  // namespace

Server::Server(const Setup& setup) : setup_(&setup), rockets_(setup) {
  for (const Player& player : setup.players) {
    seats_.push_back({.queue = CommandQueue(player.connection.quality.rtt_ms),
                      .standing = {.motion = {{{player.standing->position, player.standing->angle},
                                               player.standing->velocity}}},
                      .stride = {.facing = player.standing->angle}});
  }
}

std::vector<Standing> Server::standings() const {
  std::vector<Standing> all(seats_.size());
  std::ranges::transform(seats_, all.begin(), &Seat::standing);
  return all;
}

SnapshotRef Server::snapshot(FrameRef frame) const {
  Snapshot made{std::move(frame), standings()};
  for (Standing& standing : made.standings) {
    if (setup_->fault == Fault::wrong_ack)
      standing.acknowledged = std::max(standing.acknowledged - 1, Tick{-1});
    if (setup_->fault != Fault::rounding) continue;
    BodyState& body = standing.motion.body;
    body.pose.position = on_snapshot_grid(body.pose.position);
    body.velocity = on_snapshot_grid(body.velocity);
  }
  return std::make_shared<const Snapshot>(std::move(made));
}

void Server::receive(std::size_t seat, const CommandPacket& packet, double interp_ms) {
  seats_[seat].queue.receive(packet);
  seats_[seat].interp_ms = interp_ms;
}

/// Does nothing unless the player's body is new, whether it respawned or an action spawned it.
void Server::begin_life(std::size_t seat, const World& world) {
  Seat& own = seats_[seat];
  const LayoutBody* body = world.layout()->find(setup_->players[seat].id());
  if (body == nullptr || body->born == own.life) return;
  own.life = body->born;
  own.standing.health = full_health;
  own.standing.respawn_at_ms.reset();
  own.stride = {.facing = body->def->angle};
  own.crouching = false;
}

/// Whether the life that the command was meant for goes on.
bool Server::is_alive_for(std::size_t seat, const Command& command, const World& world) const {
  return command.life == seats_[seat].life && is_placed(world, setup_->players[seat].id());
}

void Server::update(Stage& stage, const Referee& referee, Logger* logger) {
  const double now_ms = stage.frame.time_ms;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) begin_life(seat, stage.world);
  std::vector<std::vector<Command>> due(seats_.size());
  // Nobody is buried until everyone has fired, so that a lower id wins no duel.
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    Seat& own = seats_[seat];
    due[seat] = own.queue.take(now_ms);
    for (const Command& command : due[seat]) {
      own.standing.acknowledged = command.tick;
      const bool alive = is_alive_for(seat, command, stage.world);
      if (alive) own.stride = command.stride;
      if (!command.trigger) continue;
      if (alive || setup_->kill_trades) {
        shoot(seat, command, stage, referee, logger);
      } else if (logger != nullptr) {
        logger->refused(setup_->players[seat].id(), command, stage.frame.tick, "the shooter had died");
      }
    }
  }
  fly_rockets(stage, referee, logger);
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    bury_or_respawn(seat, stage.world, now_ms);
    accept_outside_change(seat, stage, logger);
    crouch_or_stand(seat, stage.world);
    if (setup_->shares_movement()) {
      step_commands(seat, due[seat], stage, logger);
    } else {
      steer(seat, due[seat], stage.world, logger);
    }
  }
  shuttle_doors(stage);
}

void Server::shoot(std::size_t seat, const Command& command, Stage& stage, const Referee& referee,
                   Logger* logger) {
  const Trigger& trigger = *command.trigger;
  const BodyId shooter = setup_->players[seat].id();
  Aim aim = trigger.aim;
  // The dead have no position to check the origin against.
  if (is_alive_for(seat, command, stage.world)) {
    const Vec2 position = stage.frame.state_of(shooter)->pose.position;
    const bool plausible = length(widen(aim.origin) - widen(position)) <= origin_tolerance;
    if (!plausible) aim.origin = position;
  }
  std::vector<double> rtt_ms(seats_.size());
  std::ranges::transform(seats_, rtt_ms.begin(), [](const Seat& each) { return each.queue.rtt_ms(); });

  const Tick seed_tick = setup_->fault == Fault::pellet_seed ? stage.frame.tick : command.tick;
  for (Shot& shot : make_shots(*setup_, shooter, aim, command.tick, seed_tick)) {
    shot.tick = stage.frame.tick;
    shot.rtt_ms = rtt_ms[seat];
    shot.interp_ms = seats_[seat].interp_ms;
    shot.view_ms = trigger.view_ms;
    shot.client = trigger.seen[shot.attack.pellet.value_or(0)].client;
    for (const Referee::Blow& blow : referee.judge(shot, aim.weapon, rtt_ms))
      strike(seat, aim.weapon, blow, shot.direction, stage.world);
    if (aim.weapon == Weapon::rocket) {
      shot.attack.projectile = rockets_.launch(seat, shot, stage);
      if (!shot.attack.projectile) {
        if (logger != nullptr)
          logger->refused(shooter, command, shot.tick, "the world could not hold the rocket");
        return;
      }
    }
    shot.id = ShotId{++shots_};
    if (logger != nullptr) logger->judged(command, shot);
    stage.notes.emplace_back(std::move(shot));
  }
}

void Server::fly_rockets(Stage& stage, const Referee& referee, Logger* logger) {
  for (ServerRockets::Impact& impact : rockets_.collide(stage, referee)) {
    if (impact.blow) strike(impact.seat, Weapon::rocket, *impact.blow, impact.direction, stage.world);
    if (logger != nullptr) logger->rocket_hit(impact.record);
    stage.notes.emplace_back(std::move(impact.record));
  }
}

void Server::strike(std::size_t shooter, Weapon weapon, const Referee::Blow& blow, Vec2 direction,
                    World& world) {
  if (!is_placed(world, blow.body)) return;
  const WeaponRules rules = rules_of(weapon);
  const auto victim = setup_->seat_of(blow.body);
  if (!victim) {
    const Vec2 point = Transform(world.state(blow.body).pose).to_world(blow.local_point);
    world.apply_impulse(blow.body, direction * rules.impulse, point);
    return;
  }
  int& health = seats_[*victim].standing.health;
  if (health == 0 || setup_->players[*victim].team == setup_->players[shooter].team) return;
  health = std::max(0, health - (blow.head ? rules.head_damage : rules.damage));
  if (health == 0) ++seats_[shooter].standing.kills;
}

void Server::bury_or_respawn(std::size_t seat, World& world, double now_ms) {
  const Player& player = setup_->players[seat];
  Standing& standing = seats_[seat].standing;
  if (standing.health > 0 && is_placed(world, player.id())) return;
  if (world.has(player.id())) world.despawn(player.id());
  standing.health = 0;
  if (!standing.respawn_at_ms) standing.respawn_at_ms = now_ms + setup_->respawn_ms;
  if (world.has(player.id()) || !is_due(*standing.respawn_at_ms, now_ms) ||
      world.layout()->bodies.size() >= limits::bodies)
    return;
  world.spawn(*player.standing);
  begin_life(seat, world);
}

void Server::shuttle_doors(Stage& stage) const {
  const std::int64_t tick = raw(stage.frame.tick);
  if (tick == 0 || tick % std::llround(door_leg_ms / setup_->tick_ms) != 0) return;
  const LayoutRef layout = stage.world.layout();
  for (const LayoutBody& body : layout->bodies) {
    if (body.def->kind != BodyKind::kinematic || setup_->seat_of(body.id)) continue;
    const BodyState state = stage.world.state(body.id);
    stage.world.set_velocity(body.id, Vec2{} - state.velocity, state.spin);
  }
}

void Server::add_to(Digest& digest) const {
  digest.add(shots_);
  if (setup_->has_weapons()) rockets_.add_to(digest);
  for (const Seat& seat : seats_) {
    const Standing& standing = seat.standing;
    seat.queue.add_to(digest);
    digest.add(standing.health, standing.kills, standing.respawn_at_ms, standing.acknowledged, seat.life,
               seat.stride.move, seat.stride.facing, seat.crouching);
    const BodyState& body = standing.motion.body;
    if (setup_->shares_movement()) digest.add(body.pose.position, body.pose.angle, body.velocity);
  }
}

}  // namespace tickscope::arena
