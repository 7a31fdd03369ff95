// Runs a simulation into a recording. Live play, `record` and branches all go through it.
#pragma once

#include "engine/format/writer.h"
#include "engine/sim/simulation.h"

namespace tickscope {

/// It refers to the simulation and the writer. Failures to write throw FileError.
class ReplayRecorder {
 public:
  /// Writes the simulation's present frame. Without `contacts`, frames are written without theirs.
  ReplayRecorder(Simulation& simulation, RecordingWriter& writer, bool contacts = true)
      : simulation_(&simulation), writer_(&writer), contacts_(contacts) {
    write_frame();
  }

  StepResult step(std::span<const Action> actions = {}) {
    StepResult result = simulation_->step(actions);
    for (const Note& note : result.notes) writer_->write(note);
    write_frame();
    return result;
  }

 private:
  void write_frame() {
    contacts_ ? writer_->write(simulation_->frame_with_contacts()) : writer_->write(simulation_->frame());
  }

  Simulation* simulation_;
  RecordingWriter* writer_;
  bool contacts_;
};

}  // namespace tickscope
