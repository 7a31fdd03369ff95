#include "engine/sim/replay.h"

#include <fmt/core.h>

#include "engine/model/simulated_notes.h"
#include "engine/sim/checker.h"
#include "engine/store/restitcher.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

std::unique_ptr<Simulation> start(const Recording& replay, const GameFactory& make_game) {
  const Scene& scene = scene_of(replay, "simulated");
  return located(replay.name() + ": scene", [&] { return std::make_unique<Simulation>(scene, make_game); });
}

void report(Progress& progress, Tick tick, Tick last) {
  progress.report(static_cast<double>(raw(tick)), static_cast<double>(raw(last)));
}

/// Empty if this build has the replay's game, at its version.
std::string missing_game(const Recording& replay, const GameFactory& make_game) {
  const Scene& scene = scene_of(replay, "verified");
  try {
    make_game(scene);
    return "";
  } catch (const InputError& error) {
    const std::string& build = replay.header().recorded_with;
    return fmt::format("This build cannot simulate it: {}{}.", error.what(),
                       build.empty() ? "" : "; it was recorded with " + build);
  }
}

/// In the order of a first recording: the inputs, what the simulation made of them, and then the rest.
void write_notes(RecordingWriter& writer, std::span<const Note> stored, std::span<const Note> simulated) {
  for (const Note& note : stored) {
    if (std::holds_alternative<Input>(note)) writer.write(note);
  }
  for (const Note& note : simulated) {
    if (!std::holds_alternative<Input>(note)) writer.write(note);
  }
  for (const Note& note : stored) {
    if (!std::holds_alternative<Input>(note) && !is_simulation_output(note)) writer.write(note);
  }
}

struct Stepped {
  Frame frame;
  std::vector<Note> notes;
};

/// Rolls `rolled` back to `from`, and checks that it makes the steps of `straight` again.
std::optional<Difference> redo(Simulation& rolled, const Simulation::Snapshot& from, const InputLog& inputs,
                               std::span<const Stepped> straight, FrameComparer& comparer) {
  rolled.restore(from);
  for (const Stepped& expected : straight) {
    const Tick tick = rolled.tick();
    if (auto found = shot_difference(expected.notes, rolled.step(inputs.at(tick)).notes, tick)) return found;
    if (auto found = comparer.compare(expected.frame, rolled.frame())) return found;
  }
  return std::nullopt;
}

}  // namespace

Verification verify(const Recording& replay, const GameFactory& make_game, Progress& progress) {
  if (std::string why = missing_game(replay, make_game); !why.empty()) return {.stopped = std::move(why)};
  Checker checker(replay, progress);
  const auto simulation = start(replay, make_game);
  const Tick last = replay.ticks().last;
  checker.check_frame(simulation->frame());
  for (Tick tick{}; tick < last && !checker.diverged(); ++tick) {
    report(progress, tick, last);
    checker.check_shots(simulation->step(checker.inputs().at(tick)), tick);
    checker.check_frame(simulation->frame());
  }
  return checker.result();
}

Verification sync_test(const Recording& replay, const GameFactory& make_game, Progress& progress) {
  // Going back one tick misses a forgotten value that the same step sets again, so some rollbacks go deeper.
  constexpr std::size_t deepest = 16;
  Verification result = verify(replay, make_game, progress);
  if (!result.ok()) return result;
  if (!Simulation::has_snapshots())
    return {.stopped = "This build of Box2D gives no snapshots, so nothing can be rolled back."};

  const InputLog inputs = Notes::of(replay).inputs;
  const auto straight = start(replay, make_game);
  const auto rolled = start(replay, make_game);
  const Tick last = replay.ticks().last;
  FrameComparer comparer;
  Simulation::Snapshot anchor;
  std::vector<Stepped> since_anchor;
  for (Tick tick{}; tick < last; ++tick) {
    report(progress, tick, last);
    const Simulation::Snapshot before = rolled->snapshot();
    if (since_anchor.empty()) anchor = before;
    StepResult step = straight->step(inputs.at(tick));
    since_anchor.push_back({straight->frame(), std::move(step.notes)});
    rolled->step(inputs.at(tick));
    auto found = redo(*rolled, before, inputs, {&since_anchor.back(), 1}, comparer);
    if (!found && (since_anchor.size() == deepest || tick + 1 == last)) {
      found = redo(*rolled, anchor, inputs, since_anchor, comparer);
      since_anchor.clear();
    }
    if (!found) continue;
    const std::string message = fmt::format(
        "At tick {} {} is {} in straight play and {} after a rollback, so the game has state that it does "
        "not "
        "save and restore.",
        found->tick, subject_of(*found, straight->frame()), found->a, found->b);
    return {Divergence{found->tick, found->body, found->field, found->a, found->b, message},
            std::max(found->tick - 1, Tick{})};
  }
  return result;
}

Verification fill_frames(const Recording& replay, const GameFactory& make_game,
                         const std::shared_ptr<File>& out, Progress& progress) {
  const auto simulation = start(replay, make_game);
  Checker checker(replay, progress);
  Header header = fit_for_simulation(replay.header());
  header.has_frames = true;
  const auto writer = make_writer(out, Encoding::tickrec, header);
  const Tick last = replay.ticks().last;
  for (Tick tick{};; ++tick) {
    report(progress, tick, last);
    Frame frame = simulation->frame_with_contacts();
    Frame stored = checker.check_frame(frame);
    frame.lost = (stored.lost && !stored.hash) || checker.derailed();
    if (stored.hash || frame.lost) frame.hash = stored.hash;
    frame.extra = std::move(stored.extra);
    writer->write(frame);
    const StepResult step = tick < last ? simulation->step(checker.inputs().at(tick)) : StepResult{};
    write_notes(*writer, checker.take_notes(tick), step.notes);
    if (tick == last) break;
  }
  writer->finish(replay.ending());
  return checker.result();
}

Recording with_frames(const Recording& recording, const GameFactory& make_game, Warnings& warnings,
                      Progress& progress) {
  if (recording.header().has_frames) return recording;
  const auto file = File::temporary(recording.name());
  const Verification result = fill_frames(recording, make_game, file, progress);
  if (result.divergence) {
    warnings.push_back(fmt::format("{}: the simulated frames are not the recorded run. {}", recording.name(),
                                   result.divergence->message));
  }
  if (!result.gaps.empty() && result.checked_to < recording.ticks().last)
    warnings.push_back(recording.name() + ": " + result.stopped);
  return Recording(file);
}

void record_view(const Recording& replay, const GameFactory& make_game, BodyId player,
                 const std::shared_ptr<File>& out, Progress& progress) {
  const auto simulation = start(replay, make_game);
  const std::vector<BodyId> players = simulation->game().players();
  if (std::ranges::find(players, player) == players.end())
    throw InputError(fmt::format("{}: body {} is not a player with a client", replay.name(), player));
  const InputLog inputs = Notes::of(replay).inputs;
  Header header = replay.header();
  header.scene.reset();
  header.has_frames = true;
  const auto writer = make_writer(out, Encoding::tickrec, header);
  Restitcher stitcher;
  const Tick last = replay.ticks().last;
  for (Tick tick{};; ++tick) {
    report(progress, tick, last);
    Frame shown = simulation->game().view_of(player).frame;
    writer->write(stitcher.take({.tick = tick,
                                 .time_ms = simulation->frame().time_ms,
                                 .layout = std::move(shown.layout),
                                 .states = std::move(shown.states)},
                                false));
    if (tick == last) break;
    simulation->step(inputs.at(tick));
  }
  writer->finish({});
}

}  // namespace tickscope
