#include "engine/sim/replay_plan.h"

#include <fmt/core.h>

#include <set>

#include "engine/sim/checker.h"
#include "engine/sim/replay_recorder.h"
#include "engine/store/overwrite.h"

namespace tickscope {
namespace {

std::filesystem::path unless_being_written(std::filesystem::path path) {
  refuse_if_being_written(path);
  return path;
}

}  // namespace

ReplayPlan ReplayPlan::of(const Recording& replay, const char* done) {
  ReplayPlan plan{.scene = scene_of(replay, done), .ticks = replay.ticks().last};
  const InputLog recorded = Notes::of(replay).inputs;
  for (const auto& [tick, actions] : recorded.by_tick()) {
    for (const Action& action : actions) plan.actions.emplace_back(tick, action);
  }
  return plan;
}

InputLog ReplayPlan::inputs() const {
  InputLog log;
  for (const auto& [tick, action] : actions) log.add(tick, action);
  return log;
}

std::vector<BodyDef*> ReplayPlan::bodies() {
  std::vector<BodyDef*> all;
  all.reserve(scene.bodies.size());
  for (BodyDef& body : scene.bodies) all.push_back(&body);
  for (auto& [tick, action] : actions) {
    if (action.def) all.push_back(&*action.def);
  }
  return all;
}

InputError not_shown_again(const Recording& replay, int glitch) {
  return InputError{fmt::format(
      "{}: simulating it again does not show glitch {}; `verify` says where it parts from the recording",
      replay.name(), glitch)};
}

PlannedFile::PlannedFile(const std::filesystem::path& path)
    : encoding_(encoding_for(path)), output_(unless_being_written(path)) {}

std::size_t PlannedFile::write(const ReplayPlan& plan, const GameFactory& make_game, Progress& progress) {
  const InputLog inputs = plan.inputs();
  Simulation simulation(plan.scene, make_game);
  const auto writer = make_writer(output_.file(), encoding_, replay_header(plan.scene));
  ReplayRecorder recorder(simulation, *writer);
  std::set<BodyId> bodies;
  for (const BodyDef& body : plan.scene.bodies) bodies.insert(body.id);
  while (simulation.tick() < plan.ticks) {
    progress.report(1, 1);
    recorder.step(inputs.at(simulation.tick()));
    for (const Change& change : simulation.frame().changes) {
      if (change.kind == ChangeKind::spawn) bodies.insert(BodyId{change.id});
    }
  }
  writer->finish({});
  output_.commit();
  return bodies.size();
}

}  // namespace tickscope
