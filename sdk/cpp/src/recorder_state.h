// What a recorder holds on the game's thread.
#pragma once

#include "sdk/cpp/src/record_writer.h"

namespace tickscope {

/// A tick stays here until the next begins, so that its notes can join it.
struct Recorder::State {
  explicit State(RecorderOptions given)
      : options(std::move(given)), fields(in_match() && options.peer.role != PeerRole::server) {}

  bool in_match() const { return !options.peer.name.empty(); }
  /// Whether a call that only a match has is to be recorded. It warns if the `peer` option is missing.
  bool takes(const char* call);
  void report();
  /// Gives the note its tick.
  void add(Note note);
  void write(const Frame& frame);
  bool go_back(Tick tick);
  void finish();

  RecorderOptions options;
  recording::Problems problems;
  std::optional<recording::RecordWriter> writer;
  recording::TickRecords open;
  recording::FieldTable fields;
  IdTable ids;
  bool has_frame = false;
  bool own_clock = false;
  std::uint32_t shots = 0;
  std::string error;

 private:
  struct Moment {
    Tick tick{};
    double time_ms = 0;
  };

  bool accepts(const Frame& frame);
  double time_of(const Frame& frame);
  void hand_over();
  void add_waiting();

  /// Notes for the first frame, and the fields of bodies that the next frame is to spawn.
  std::vector<Note> waiting_;
  std::deque<Moment> past_;  ///< The frames that a rollback may go back to, but for the open one.
  Tick highest_{};
};

}  // namespace tickscope
