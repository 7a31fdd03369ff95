// Changing the past: a branch is a replay's scene with other inputs, simulated into a recording of its own.
#pragma once

#include "engine/sim/simulation.h"
#include "engine/store/notes.h"

namespace tickscope {

/// One simulation that can be put at any tick of any set of inputs, from exact snapshots that it keeps under
/// a budget. It serves one thread at a time.
class TimeMachine {
 public:
  static constexpr std::size_t default_budget_bytes = std::size_t{256} << 20;

  TimeMachine(Scene scene, GameFactory make_game, std::size_t budget_bytes = default_budget_bytes);
  TimeMachine(const TimeMachine&) = delete;
  TimeMachine& operator=(const TimeMachine&) = delete;
  ~TimeMachine();

  /// The simulation at frame `tick`, as these inputs lead to it. The caller may step it on; the reference is
  /// good until the next call.
  Simulation& seek(const InputLog& inputs, Tick tick, Progress& progress);
  /// A digest of every frame and shot before the tick of the last `seek`.
  std::uint64_t trail() const;
  const Scene& scene() const;
  std::size_t snapshot_count() const;
  std::size_t snapshot_bytes() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Writes the frames and notes of the ticks before `fork` to `writer`, as `inputs` make them, and returns the
/// simulation at `fork`, ready for a ReplayRecorder. The inputs must be the source's before `fork`. Frames
/// are copied from the source where it is whole and agrees with the simulation, and simulated where it is
/// not, so the result verifies.
Simulation& begin_branch(const Recording& source, const InputLog& inputs, Tick fork, TimeMachine& machine,
                         RecordingWriter& writer, Progress& progress);

/// Writes a whole branch to `out` as a .tickrec that runs to tick `last`. It forks where `inputs` first
/// differ from the source's. Another thread may read `out` as it grows. Returns why any of the actions were
/// refused.
std::vector<Refusal> simulate_branch(const Recording& source, const InputLog& inputs, Tick last,
                                     TimeMachine& machine, const std::shared_ptr<File>& out,
                                     Progress& progress);

/// Writes a branch without simulating it: an inputs-only .tickrec that has no hashes.
void write_inputs(const Scene& scene, const InputLog& inputs, std::span<const Mark> marks, Tick last,
                  const std::shared_ptr<File>& out);

}  // namespace tickscope
