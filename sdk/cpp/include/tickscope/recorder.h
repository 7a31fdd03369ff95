// Writes a capture of any C++ game, off the game's thread. Link `tickscope::recorder`.
#pragma once

#include <filesystem>
#include <functional>

#include "tickscope/model/error.h"
#include "tickscope/model/frame_builder.h"
#include "tickscope/model/note.h"

namespace tickscope {

struct RecorderOptions {
  double tick_hz = 60;
  double units_per_meter = 1;
  bool y_down = false;
  Policy policy{};       ///< What the game's server uses.
  bool contacts = true;  ///< False leaves contact points out, which makes the file several times smaller.
  /// Above 0, it is a flight recorder: it keeps this much in memory, and writes only at `save`.
  double keep_seconds = 0;
  /// What may wait for the disk. Beyond it, ticks are left out and show as lost, unless `wait_for_disk`.
  std::size_t most_queued_bytes = std::size_t{64} << 20;
  bool wait_for_disk = false;
  /// Gets each error, and each kind of warning once, on the game's thread. The default prints to stderr.
  std::function<void(const std::string&)> on_problem{};
};

/// Call it from one thread at a time. No call fails: a bad record is left out with a warning, and an I/O
/// error ends the recording and nothing else.
class Recorder {
 public:
  /// The name ends in .tickrec or .jsonl. A file that is there is replaced.
  explicit Recorder(const std::filesystem::path& path, RecorderOptions options = {});
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  /// Closes it.
  ~Recorder();

  /// Call once a tick. Another frame of the same tick replaces the last. Times are stored once they depart
  /// from the tick rate's, so they may be the game's own clock.
  void write(const Frame& frame);

  // These belong to the tick of the last frame.
  void input(Action action);
  /// Gives it the next id, and returns that.
  ShotId shot(Shot shot);
  void mark(std::string text);
  /// A number to plot. It holds until the next of that name.
  void value(std::string name, double value);

  /// Has a flight recorder write what it holds, in the background: to `path`, or else to the constructor's.
  void save(const std::filesystem::path& path = {});
  /// Waits until everything is written. False if there has been an error.
  bool close();
  /// The first error so far, or empty.
  const std::string& error() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tickscope
