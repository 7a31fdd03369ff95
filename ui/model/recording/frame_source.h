// Where a recording's frames come from: a finished file, one that still grows, or a simulation under way.
#pragma once

#include "engine/format/file_version.h"
#include "engine/platform/file.h"
#include "engine/store/recording.h"
#include "ui/model/background/job.h"
#include "ui/model/background/snapshot.h"

namespace tickscope::ui {

/// A recording as it stood at one moment, to be the input of a derived result.
class RecordingSnapshot {
 public:
  explicit RecordingSnapshot(Snapshot<Recording> recording) : recording_(std::move(recording)) {}

  /// Reading a recording fills its cache, so each thread reads a copy of its own.
  Recording copy() const { return *recording_; }
  TickRange ticks() const { return recording_->ticks(); }
  bool operator==(const RecordingSnapshot&) const = default;

 private:
  Snapshot<Recording> recording_;
};

class FrameSource {
 public:
  explicit FrameSource(Recording recording)
      : recording_(std::move(recording)), planned_last_(recording_.ticks().last) {}

  /// Has `work` write the frames into `file` in the background. The ticks that are ready can be read
  /// meanwhile.
  void fill(std::shared_ptr<File> file, Tick planned_last, std::string label, Job::Work work);
  /// Stops any simulation, and takes in the last of its frames.
  void stop_filling();
  /// For a file of which no copy could be made, so that it is noticed if that is written over.
  void read_in_place(std::shared_ptr<const File> file, const FileVersion& version);
  /// Takes in new frames. Throws what the simulation threw, or FileError if the file has been written over.
  void update();
  void list_jobs(JobList& jobs) { jobs.push_back(&filling_); }

  const Recording& recording() const { return recording_; }
  /// Empty unless it is `ready`.
  std::optional<RecordingSnapshot> snapshot() const;
  /// False until the first frames of a `fill` have arrived.
  bool ready() const { return !awaited_; }
  bool filling() const { return filling_.running(); }
  /// Including the ticks that are still to be simulated.
  TickRange planned() const;
  /// Whether it was read in place, from a file that has since been overwritten.
  bool overwritten() const;

  bool growing = false;  ///< Another program is still writing it.

 private:
  void take_in_frames();
  void adopt_awaited();
  void check_original();

  Recording recording_;
  SnapshotCache<Recording> snapshot_;
  std::shared_ptr<File> awaited_;
  Tick planned_last_;
  std::shared_ptr<const File> original_;  ///< Null unless it is read in place.
  FileVersion original_version_;
  bool frames_in_place_ = false;
  bool overwritten_ = false;
  Job filling_;
};

}  // namespace tickscope::ui
