// Writes a game's ticks to a file, mending or leaving out whatever a reader would refuse.
#pragma once

#include <deque>

#include "engine/format/jsonl_writer.h"
#include "sdk/cpp/src/problems.h"
#include "sdk/cpp/src/tick_records.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope::recording {

/// Failures to write throw FileError.
class CaptureFile {
 public:
  /// `whole` says that it is given every tick, and so sees every body.
  CaptureFile(std::unique_ptr<RecordingWriter> writer, const Header& header, IdTableRef ids,
              Problems& problems, bool whole);

  /// It may tidy the notes.
  void write(TickRecords& records);
  void flush() { writer_->flush(); }
  void finish() { writer_->finish({}); }

 private:
  /// A frame that a rollback may go back to.
  struct Past {
    Tick tick{};
    LayoutRef source;   ///< As the game gave it.
    LayoutRef written;  ///< As the file has it.
  };

  void apply(Change change);
  BodyRef readable(const BodyRef& body);
  bool is_readable(Note& note);
  void go_back(TickRecords& records);
  void write_restored(const TickRecords& records);

  std::unique_ptr<RecordingWriter> writer_;
  JsonlWriter* lines_;  ///< The same, if it writes JSON Lines.
  IdTableRef ids_;
  Problems* problems_;
  int version_;
  bool may_go_back_;
  bool whole_;
  BodyId highest_{};  ///< Of all that have been spawned.
  FrameBuilder builder_;
  LayoutRef source_ = Frame::empty_layout();
  std::optional<Tick> latest_;
  std::deque<Past> past_;
  std::optional<Tick> went_back_to_;  ///< Until the next frame.
};

}  // namespace tickscope::recording
