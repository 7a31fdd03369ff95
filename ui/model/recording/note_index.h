// A recording's inputs, shots and value names, read as its frames arrive, with the verdict on each shot.
#pragma once

#include "engine/store/notes.h"
#include "ui/model/background/derived.h"
#include "ui/model/findings/judged_shots.h"
#include "ui/model/match/open_match.h"
#include "ui/model/recording/frame_source.h"
#include "ui/model/recording/marks.h"

namespace tickscope::ui {

class NoteIndex {
 public:
  /// The marks that it reads go to `marks`.
  NoteIndex(DerivedResults& results, const FrameSource& frames, const OpenMatch& match, Marks& marks);

  /// Without the marks. In a match, the shots are those of `shots_of`.
  const Notes& notes() const { return notes_; }
  /// As the game decided them.
  const JudgedShots& decided() const { return decided_; }
  /// Whether it has read all that it can of the frames that are here.
  bool settled() const { return addition_.settled(); }
  const Snapshot<std::vector<Shot>>& shots() const { return shots_snapshot_.of(notes_.shots); }
  const Snapshot<std::vector<Tick>>& input_ticks() const { return input_ticks_snapshot_.of(input_ticks_); }

 private:
  struct Inputs {
    RecordingSnapshot frames;
    Snapshot<Match> match;
    Unwatched<Snapshot<Match>> joined;  ///< The state of the match that the shots so far are of.
    Unwatched<std::size_t> chunks_read;
    Unwatched<FindingsRef> judged;
    Unwatched<Snapshot<std::vector<Shot>>> shots;
    bool operator==(const Inputs&) const = default;
  };
  struct Addition {
    Notes notes;                         ///< With `decided`, it has the earlier shots too.
    std::optional<JudgedShots> decided;  ///< Of them all. Empty if nothing has changed.
    Snapshot<Match> joined;
  };

  std::optional<Inputs> inputs() const;
  static Addition read(const Inputs& inputs, Progress& progress);
  void merge(Addition& addition);

  const FrameSource* frames_;
  const OpenMatch* match_;
  Snapshot<Match> joined_;
  Marks* marks_;
  Notes notes_;
  JudgedShots decided_;
  std::vector<Tick> input_ticks_;
  SnapshotCache<std::vector<Shot>> shots_snapshot_;
  SnapshotCache<std::vector<Tick>> input_ticks_snapshot_;
  Derived<Inputs, Addition> addition_;
};

}  // namespace tickscope::ui
