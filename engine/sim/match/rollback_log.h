// Writes the log of one simulated peer of a rollback game, with every pass that it makes over its ticks.
#pragma once

#include <map>

#include "engine/format/writer.h"
#include "engine/sim/match/peer_clock.h"

namespace tickscope {

class RunParser;

/// It is given records in the order in which they happen, with the simulation's times. It reads them as
/// Tickscope reads any game's lines, since that is what puts passes in the order of a recording. Failures to
/// write throw FileError.
class RollbackLog {
 public:
  /// Without `contacts`, frames are written without theirs.
  RollbackLog(std::shared_ptr<File> file, Encoding encoding, const Header& header, const PeerClock& clock,
              bool contacts);
  RollbackLog(const RollbackLog&) = delete;
  RollbackLog& operator=(const RollbackLog&) = delete;
  ~RollbackLog();

  const std::string& name() const { return name_; }

  /// `fields` are all that the peer has, changed or not. The frame needs no changes, and keeps the time of
  /// the first pass over its tick.
  void write_frame(const Frame& frame, std::vector<Fields> fields);
  /// The peer has gone back to this frame's tick, and holds this state.
  void write_rollback(const Frame& restored, const std::vector<Fields>& fields);
  void write_input(Input input, const std::string& player, bool predicted);
  /// Does nothing if the log has said so already.
  void write_confirm(Tick before);
  void write_message(Message message);

  /// Hands the system all but the latest ticks, which are held back in case of a rollback.
  void flush();
  void finish();

 private:
  void write_line(const std::string& line);
  void write_poses(const Frame& frame);

  std::string name_;
  PeerClock clock_;
  bool contacts_;
  std::unique_ptr<RunParser> parser_;
  std::size_t lines_ = 1;
  Frame previous_;
  /// Those of the previous frame. Empty after a rollback, so that the next frame gives them all.
  std::vector<Fields> previous_fields_;
  std::map<Tick, double> unconfirmed_times_ms_;
  std::optional<Tick> confirmed_;
};

}  // namespace tickscope
