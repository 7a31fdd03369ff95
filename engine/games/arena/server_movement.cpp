// How the arena's server moves the players.
#include "engine/games/arena/server.h"
#include "engine/games/arena/slide.h"
#include "tickscope/model/error.h"

namespace tickscope::arena {
namespace {

/// In version 3, how far Box2D may leave a body from where the player's steps have taken it.
constexpr float most_lag_behind_steps = 0.5F;

/// False if an action has left the body with settings under which Box2D cannot hold the model's shapes.
bool reshape(World& world, const BodyDef& model) {
  BodyDef def = world.def(model.id);
  def.shapes = model.shapes;
  try {
    world.redefine(def);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void set_player_velocity(World& world, BodyId id, Vec2 velocity, float spin) {
  world.set_velocity(id, velocity, world.def(id).fixed_rotation ? 0 : spin);
}

/// What has happened to the body in this tick, for the log. Null if nothing has.
const char* outside_change(BodyId id, const Stage& stage) {
  const BodyState* before = stage.frame.state_of(id);
  if (!is_placed(stage.world, id)) return before != nullptr ? "death" : nullptr;
  if (before == nullptr || stage.frame.layout->find(id)->born != stage.world.layout()->find(id)->born)
    return "respawn";
  const BodyState now = stage.world.state(id);
  if (now.pose != before->pose || now.velocity != before->velocity) return "an action";
  return stage.frame.tick == Tick{} ? "spawn" : nullptr;
}

}  // namespace

/// Where something other than a step has moved the body, the player goes on from there.
void Server::accept_outside_change(std::size_t seat, const Stage& stage, Logger* logger) {
  const BodyId id = setup_->players[seat].id();
  Motion& motion = seats_[seat].standing.motion;
  const bool alive = is_placed(stage.world, id);
  const char* why = outside_change(id, stage);
  if (why == nullptr && alive && setup_->shares_movement() &&
      length(stage.world.state(id).pose.position - motion.body.pose.position) > most_lag_behind_steps)
    why = "its body was held back";
  if (why == nullptr) return;
  motion.alive = alive;
  if (alive) {
    motion.body = stage.world.state(id);
    motion.body.velocity =
        narrow(shortened(widen(motion.body.velocity), most_travel * 1000 / setup_->tick_ms));
  } else {
    const Pose& last = stage.frame.state_of(id)->pose;
    motion.body = {is_finite(last) ? last : motion.body.pose};
  }
  if (logger != nullptr) logger->prediction().overridden(seat, stage.frame.tick + 1, motion, why);
}

void Server::crouch_or_stand(std::size_t seat, World& world) {
  const Player& player = setup_->players[seat];
  Seat& own = seats_[seat];
  if (is_placed(world, player.id()) && own.crouching != own.stride.crouch &&
      reshape(world, *player.def(own.stride.crouch)))
    own.crouching = own.stride.crouch;
}

/// Versions 1 and 2: Box2D takes one step with the latest stride, however many commands have come.
void Server::steer(std::size_t seat, std::span<const Command> commands, World& world, Logger* logger) {
  const BodyId id = setup_->players[seat].id();
  const Seat& own = seats_[seat];
  if (!is_placed(world, id)) return;
  const BodyState next = steered(world.state(id), own.stride, setup_->tick_ms);
  set_player_velocity(world, id, next.velocity, next.spin);
  if (logger == nullptr) return;
  Step step{.stride = own.stride, .dt_ms = setup_->tick_ms};
  for (const Command& command : commands) {
    if (command.life == own.life) step.command = command.tick;
  }
  logger->prediction().steered(seat, std::move(step));
}

/// Version 3: each command is a step. Box2D only carries the body to where they end.
void Server::step_commands(std::size_t seat, std::span<const Command> commands, Stage& stage,
                           Logger* logger) {
  const Player& player = setup_->players[seat];
  Seat& own = seats_[seat];
  Motion& motion = own.standing.motion;
  const auto take_step = [&](std::optional<Tick> command, const Stride& stride) {
    const Step step = walk(stage.frame, player, motion, command, stride, {setup_->tick_ms});
    motion = step.after;
    if (logger != nullptr) logger->prediction().stepped(seat, stage.frame.tick + 1, step);
  };
  for (const Command& command : commands) take_step(command.tick, command.stride);
  if (commands.empty() && setup_->fault == Fault::input_repeated) take_step(std::nullopt, own.stride);
  if (!is_placed(stage.world, player.id())) return;
  const Pose from = stage.world.state(player.id()).pose;
  const Pose& to = motion.body.pose;
  const auto tick_hz = static_cast<float>(1000 / setup_->tick_ms);
  set_player_velocity(stage.world, player.id(), (to.position - from.position) * tick_hz,
                      (to.angle - from.angle) * tick_hz);
}

}  // namespace tickscope::arena
