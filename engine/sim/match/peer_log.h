// Writes the log of one simulated process, in its own ticks and times.
#pragma once

#include <map>

#include "engine/format/writer.h"
#include "engine/sim/match/peer_clock.h"
#include "engine/store/restitcher.h"

namespace tickscope {

/// It is given the simulation's ticks and times. Failures to write throw FileError.
class PeerLog {
 public:
  PeerLog(std::shared_ptr<File> file, Encoding encoding, const Header& header, const PeerClock& clock);

  /// Writes a frame, and those of the fields that are not in the log yet. A client's frames need no changes.
  void write(Frame frame, std::vector<Fields> fields);
  void write(Note note);
  void finish() { writer_->finish({}); }

 private:
  void write_changed(const Frame& frame, Fields fields);

  std::unique_ptr<RecordingWriter> writer_;
  PeerClock clock_;
  bool is_client_;
  Restitcher stitcher_;
  /// As they stand in the log: by body, or under no id for the world.
  std::map<std::optional<BodyId>, std::map<std::string, FieldValue>> fields_;
};

}  // namespace tickscope
