// One recording in the window (the original, a branch, or one to compare with), made of its parts.
#pragma once

#include "engine/store/copy.h"
#include "ui/model/findings/correction_analysis.h"
#include "ui/model/findings/desync_search.h"
#include "ui/model/findings/glitch_search.h"
#include "ui/model/findings/picture_search.h"
#include "ui/model/findings/shot_analysis.h"
#include "ui/model/recording/integrity.h"
#include "ui/model/recording/loaded_file.h"
#include "ui/model/recording/note_index.h"
#include "ui/model/recording/storage.h"

namespace tickscope::ui {

/// All that it takes to simulate a branch again.
struct BranchPlan {
  InputLog inputs;
  std::vector<Mark> marks;  ///< Those that its file gets from its parent's.
  Tick last;
};

class OpenRecording {
  DerivedResults results_;
  bool loading_ = false;

 public:
  OpenRecording(std::string title, Recording recording);
  /// Starts simulating an inputs-only replay, and checking any other, unless it is `still_growing` or
  /// partial.
  OpenRecording(const LoadedFile& file, const GameFactory& make_game, bool still_growing = false);
  OpenRecording(const OpenRecording&) = delete;
  OpenRecording& operator=(const OpenRecording&) = delete;
  ~OpenRecording();

  /// Takes in new frames and finished work. Throws what that work threw. See DerivedResults for `in_view`.
  void update(bool in_view = false);
  void list_jobs(JobList& jobs);
  /// For when live play, or the game that was followed, has written its last: takes that in, and checks it.
  void writing_ended(const GameFactory& make_game);
  /// For when all of a partial file has been read. It is then as if it had been opened with this one.
  void finish_loading(const LoadedFile& whole, const GameFactory& make_game);
  /// Its file is still being read. Meanwhile it has only frames: nothing is analysed, marked or saved.
  bool loading() const { return loading_; }
  /// What to tell a user who asks for one of those.
  std::string still_loading_text() const { return "Wait until " + name + " has loaded."; }

  const Recording& recording() const { return frames.recording(); }
  const Header& header() const { return recording().header(); }
  const Notes& notes() const { return index.notes(); }
  /// The kind must be that of one of `finding_sources`.
  const FindingSource& source_of(const FindingKind& kind) const;
  bool is_unsaved() const {
    return storage.only_copy || !storage.unsaved.path.empty() || !marks.unsaved().empty();
  }
  /// For a copy that has the marks as they now stand.
  CopyOptions copy_options() const { return {.marks = marks.edits()}; }

  std::string name;
  Storage storage;
  // These three are a branch's.
  std::optional<Tick> fork;
  std::weak_ptr<OpenRecording> parent;
  std::optional<BranchPlan> plan;

  FrameSource frames;
  Marks marks;
  OpenMatch match{results_};
  NoteIndex index{results_, frames, match, marks};
  Integrity integrity{results_};
  DesyncSearch desyncs{results_, match};
  ShotAnalysis shots{results_, frames, index, match};
  CorrectionAnalysis corrections{results_, match};
  GlitchSearch glitches{results_, frames};
  PictureSearch pictures{results_, match, glitches};
  /// Of findings at the same tick, stepping from event to event selects the one from the earlier source.
  const std::vector<const FindingSource*> finding_sources{&desyncs, &shots, &corrections, &pictures,
                                                          &glitches};
};

using RecordingRef = std::shared_ptr<OpenRecording>;

}  // namespace tickscope::ui
