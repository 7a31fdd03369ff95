// The other logs of the match that a recording belongs to, and the messages between them.
#pragma once

#include "engine/store/match/traffic.h"
#include "ui/model/background/derived.h"
#include "ui/model/background/snapshot.h"
#include "ui/model/recording/frame_source.h"

namespace tickscope::ui {

/// The recording that owns it is the default peer's log.
class OpenMatch {
 public:
  /// The messages of one state of the match.
  struct Messages {
    Traffic traffic;
    std::vector<std::string> names;              ///< By the indexes that the flows use.
    std::vector<std::vector<std::size_t>> lost;  ///< For each flow, the indexes of its lost journeys.
  };

  explicit OpenMatch(DerivedResults& results);

  /// Again whenever a match that is followed has grown.
  void set(Match match);
  /// False for a lone recording.
  explicit operator bool() const { return match_.has_value(); }
  /// For the window's own thread.
  const Match& operator*() const { return *match_; }
  const Match* operator->() const { return &*match_; }
  /// For other threads, which must each read a copy. Null for a lone recording.
  const Snapshot<Match>& snapshot() const { return snapshot_; }
  /// One peer's log of that snapshot. The peer must be one of this match's.
  RecordingSnapshot frames_of(const MatchPeer& peer) const {
    return RecordingSnapshot({snapshot_, &snapshot_->peers[&peer - match_->peers.data()].recording});
  }
  /// Null until they have been paired.
  Snapshot<Messages> messages() const {
    return messages_.latest() != nullptr ? *messages_.latest() : nullptr;
  }

 private:
  static Snapshot<Messages> pair_messages(const Snapshot<Match>& match, Progress& progress);

  std::optional<Match> match_;
  Snapshot<Match> snapshot_;
  Derived<Snapshot<Match>, Snapshot<Messages>> messages_;
};

}  // namespace tickscope::ui
