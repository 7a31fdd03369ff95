// What the detectors of a client's picture share, and the detectors. Each is shown the tracks a second at a
// time, with some seconds on either side at hand.
#pragma once

#include "engine/analysis/picture/body_notes.h"
#include "engine/analysis/picture/fault_runs.h"
#include "engine/analysis/picture/snapshots.h"
#include "engine/analysis/picture/tracks.h"

namespace tickscope::picture {

/// Lengths are in the server's units, and times on the match's clock.
struct Comparison {
  const MatchPeer& server;
  const MatchPeer& client;
  GlitchThresholds limits;
  double meter = 1;
  double clock_error_ms = 0;

  // The time to look at, without its start.
  double from_ms = 0;
  double to_ms = 0;
  double frame_ms = 0;  ///< The client's.

  Tracks tracks;
  SnapshotLog snapshots{server, client};
  BodyNotes server_notes{server.recording};
  BodyNotes client_notes{client.recording};
  FaultRuns runs;
  std::set<std::string> left_out;   ///< The labels of some bodies that the client stopped drawing for a time.
  std::set<std::string> strangers;  ///< Some that it drew for long, and whose ids the server's log lacks.

  /// How far a picture may be from the truth in time.
  double behind_ms() const { return 1000 + clock_error_ms; }
  double ahead_ms() const { return 500 + clock_error_ms; }
  /// A threshold in the server's units. Rounding alone never reaches it.
  double distance(const Track& track, double metres) const {
    return std::max(metres * meter, 1.5 * track.grain());
  }
  /// Where and when the server had the body nearest to where it was drawn at this time.
  Path::Nearest source_of(const Track& track, Vec2d point, double time_ms, Vec2d heading) const;
  /// `id` is the server's, and the ticks are the client's.
  BodyNotes::Summary client_notes_of(BodyId id, TickRange ticks);
};

void find_stalls(Comparison& sides);
void find_hitch(Comparison& sides, const FrameGap& gap);
void find_smears(Comparison& sides, BodyId id, const Track& track);
void find_dither(Comparison& sides, BodyId id, Track& track);
/// Reports a run that is still under way.
void end_dither(Comparison& sides, BodyId id, Track& track);

}  // namespace tickscope::picture
