// What to call each body, so that no two are called alike, and which player was the user.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/model/namesakes.h"
#include "ui/model/background/derived.h"
#include "ui/model/document.h"
#include "ui/model/shown_frames.h"

namespace tickscope::ui {

class BodyNames {
 public:
  BodyNames(const Document& document, const ShownFrames& shown);

  void update();
  void list_jobs(JobList& jobs) { results_.list_jobs(jobs); }

  /// Such as "red", "crate (id 7)" or "body 7". It need not exist at the playhead.
  std::string of(BodyId id) const;
  /// For a body that had this name at the time, which may be empty.
  std::string of(BodyId id, std::string_view name) const;
  /// Such as "revolute joint 3".
  std::string of(JointId id) const;

  /// Whether the user was playing it at about that tick, or has said that it is theirs.
  bool is_you(BodyId id, Tick tick) const;
  bool was_ever_you(BodyId id) const { return id == claimed || played_.contains(id); }
  std::optional<BodyId> claimed;

 private:
  /// From some frames of the whole recording, so that a list reads the same wherever the playhead is.
  struct Sample {
    Namesakes namesakes;
    std::map<BodyId, std::string> names;
  };

  static Sample take_sample(const RecordingSnapshot& frames, Progress& progress);
  void find_played();

  const Document* document_;
  const ShownFrames* shown_;
  Namesakes namesakes_;
  LayoutRef seen_;
  std::map<BodyId, std::vector<TickRange>> played_;
  Snapshot<std::vector<Tick>> played_in_;  ///< It stands for the inputs that `played_` is of.
  DerivedResults results_;
  Derived<RecordingSnapshot, Sample> sample_;
};

}  // namespace tickscope::ui
