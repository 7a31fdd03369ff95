// Writes a game's ticks to a file, mending or leaving out whatever a reader would refuse.
#pragma once

#include "engine/format/writer.h"
#include "sdk/cpp/src/problems.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope::recording {

struct TickRecords {
  Frame frame;  ///< One that is `lost` stands for ticks that were left out, and has no bodies.
  std::vector<Note> notes;
};

/// Failures to write throw FileError.
class CaptureFile {
 public:
  /// `whole` says that it is given every tick, and so sees every body.
  CaptureFile(std::shared_ptr<File> file, Encoding encoding, const Header& header, Problems& problems,
              bool whole)
      : writer_(make_writer(std::move(file), encoding, header)), problems_(&problems), whole_(whole) {}

  void write(const TickRecords& records);
  void flush() { writer_->flush(); }
  void finish() { writer_->finish({}); }

 private:
  void apply(Change change);
  BodyRef readable(const BodyRef& body);
  bool is_readable(const Note& note);

  std::unique_ptr<RecordingWriter> writer_;
  Problems* problems_;
  bool whole_;
  BodyId highest_{};  ///< Of all that have been spawned.
  FrameBuilder builder_;
  LayoutRef source_ = Frame::empty_layout();
};

}  // namespace tickscope::recording
