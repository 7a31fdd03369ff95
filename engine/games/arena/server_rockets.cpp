#include "engine/games/arena/server_rockets.h"

#include "engine/games/arena/rocket.h"
#include "tickscope/model/error.h"

namespace tickscope::arena {

std::optional<BodyId> ServerRockets::launch(std::size_t seat, const Shot& shot, Stage& stage) {
  const auto id = rocket_id(RocketOwner::server, seat, launched_[seat]++, *stage.world.layout());
  if (!id) return std::nullopt;
  try {
    stage.world.spawn(rocket_body(*setup_, *id, shot));
  } catch (const InputError&) {
    return std::nullopt;  // The world is full, or an action has put the shooter beyond its bounds.
  }
  flights_.push_back(
      {seat, *shot.attack.key, *id, stage.frame.tick + 1, stage.frame.time_ms - *shot.server->used_ms});
  return id;
}

bool ServerRockets::test_step(const Flight& flight, const Referee& referee,
                              std::vector<Impact>& impacts) const {
  const Frame& now = referee.past().present();
  // A sweep covers the origin with its first step. A server that tests only places must test that one too.
  const Tick first_tested = flight.born + (setup_->fault == Fault::rocket_steps ? 0 : 1);
  if (now.tick < first_tested) return true;
  const Frame& before = now.tick > flight.born ? referee.past().previous() : now;
  const std::size_t slot = before.layout->body_slot(flight.body);
  const Pose from = before.states[slot].pose;
  const Pose to = pose_between(before, now, slot, 1);
  if (!is_finite(from) || !is_finite(to)) return false;
  const BodyId shooter = setup_->players[flight.seat].id();
  const Ray step = rocket_step(shooter, from.position, to.position);
  const std::optional<Referee::Meeting> met = referee.judge_step(step, flight.lag_ms);
  if (met && !met->body->is_static()) {
    impacts.push_back(
        {flight.seat,
         {.tick = now.tick, .shooter = shooter, .key = flight.key, .hit = met->body->id},
         met->blow,
         narrow(step.range > 0 ? step.direction : normalized(widen(before.states[slot].velocity)))});
  }
  return !met && now.tick - flight.born < most_rocket_steps(*setup_);
}

std::vector<ServerRockets::Impact> ServerRockets::collide(Stage& stage, const Referee& referee) {
  std::vector<Impact> impacts;
  for (Flight& flight : std::exchange(flights_, {})) {
    // An action may have deleted it, and given its id to another body.
    const LayoutBody* body = stage.world.layout()->find(flight.body);
    if (body == nullptr || body->born != flight.born) continue;
    if (test_step(flight, referee, impacts)) {
      flights_.push_back(std::move(flight));
    } else {
      stage.world.despawn(flight.body);
    }
  }
  return impacts;
}

void ServerRockets::add_to(Digest& digest) const {
  for (const std::uint32_t count : launched_) digest.add(count);
  for (const Flight& flight : flights_) digest.add(flight.body, flight.born, flight.lag_ms);
}

}  // namespace tickscope::arena
