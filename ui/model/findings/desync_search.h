// Whether the peers of a rollback or lockstep match stayed in sync, and what it takes to look at their
// passes.
#pragma once

#include "engine/analysis/desync/desync.h"
#include "ui/model/findings/finding_source.h"
#include "ui/model/match/open_match.h"

namespace tickscope::ui {

/// Of one state of the match. Its lists are by peer, as the report's are.
struct PeerSync {
  Snapshot<Match> match;
  std::vector<const MatchPeer*> peers;  ///< In `match`, so their frames must be read from a copy.
  std::vector<PassIndex> logs;
  Snapshot<DesyncReport> report;
  FindingsRef findings;

  /// The timeline has the default peer's ticks, and that may be a relay with ticks of its own.
  Tick on_timeline(Tick peers_tick) const;
  Tick from_timeline(Tick tick) const;
};

class DesyncSearch final : public FindingSource {
 public:
  DesyncSearch(DerivedResults& results, const OpenMatch& match);

  const FindingKind& kind() const override;
  bool applies() const override { return *match_ && can_desync(**match_); }
  FindingsRef findings() const override { return result() ? result()->findings : nullptr; }
  bool complete() const override { return !applies() || result() != nullptr; }
  std::unique_ptr<FindingDetail> detail_of(std::size_t index) const override;
  /// Null until there is one.
  Snapshot<PeerSync> result() const { return found_.latest() != nullptr ? *found_.latest() : nullptr; }

 private:
  static Snapshot<PeerSync> search(const Snapshot<Match>& match, Progress& progress);

  const OpenMatch* match_;
  Derived<Snapshot<Match>, Snapshot<PeerSync>> found_;
};

}  // namespace tickscope::ui
