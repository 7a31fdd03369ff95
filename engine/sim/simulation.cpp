#include "engine/sim/simulation.h"

#include <fmt/core.h>

#include "engine/model/traits.h"
#include "engine/sim/dispatcher.h"
#include "tickscope/game/state_hash.h"
#include "tickscope/model/error.h"

namespace tickscope {

std::string Refusal::text() const {
  return fmt::format("actions[{}] (\"{}\" at tick {}): {}", index, verb, tick, reason);
}

Simulation::Simulation(const Scene& scene, const GameFactory& make_game)
    : tick_hz_(scene.tick_hz), world_(scene), game_(make_game(scene)) {
  read_frame(Tick{0});
}

void Simulation::read_frame(Tick tick) {
  const LayoutRef before = std::exchange(frame_.layout, world_.layout());
  frame_.tick = tick;
  frame_.time_ms = steady_ms(tick, tick_hz_);
  frame_.changes = changes_between(*before, *frame_.layout, tick);
  world_.read_states(frame_.states);
  frame_.hash = state_hash(frame_, game_->hash());
  game_->observe(frame_);
}

Frame Simulation::frame_with_contacts() const {
  Frame frame = frame_;
  frame.contacts = world_.contacts();
  return frame;
}

std::vector<Refusal> Simulation::apply(std::span<const Action> actions, Stage& stage) {
  std::vector<Refusal> refusals;
  for (std::size_t i = 0; i < actions.size(); ++i) {
    try {
      dispatch(actions[i], *game_, stage);
    } catch (const InputError& error) {
      refusals.push_back({tick(), i, actions[i].verb, error.what()});
    }
  }
  return refusals;
}

void Simulation::apply_without_step(std::span<const Action> actions) {
  std::vector<Note> notes;
  Stage stage{world_, frame_, notes};
  apply(actions, stage);
  read_frame(tick());
}

StepResult Simulation::step(std::span<const Action> actions) {
  StepResult result;
  const bool was_halted = !world_.halted().empty();
  if (!actions.empty()) result.notes.emplace_back(Input{tick(), {actions.begin(), actions.end()}});
  Stage stage{world_, frame_, result.notes};
  result.refusals = apply(actions, stage);
  if (world_.halted().empty()) game_->update(stage);
  world_.step();
  if (!was_halted && !world_.halted().empty()) {
    result.halt = "The physics stopped here. " + world_.halted() + "; a value has probably overflowed.";
    result.notes.emplace_back(Mark{tick(), *result.halt, true});
  }
  read_frame(tick() + 1);
  return result;
}

void Simulation::restore(const Snapshot& snapshot) {
  world_.restore(snapshot.world);
  game_->restore(snapshot.game);
  frame_ = snapshot.frame;
}

Header replay_header(const Scene& scene, bool has_frames) {
  return fit_for_simulation({.tick_hz = scene.tick_hz,
                             .policy = scene.policy,
                             .recorded_with = build_description(),
                             .scene = scene,
                             .has_frames = has_frames});
}

Header fit_for_simulation(Header header) {
  if (traits_of(header).simulates_attacks) header.version = std::max(header.version, 2);
  return header;
}

std::string build_description() { return TICKSCOPE_BUILD; }

}  // namespace tickscope
