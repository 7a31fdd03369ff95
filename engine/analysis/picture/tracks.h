// Reads a log's frames in order of time, into the paths of its bodies.
#pragma once

#include <map>

#include "engine/analysis/picture/path.h"
#include "engine/store/match/match.h"

namespace tickscope::picture {

/// One body in one log.
struct Trace {
  Path path;
  BodyRef def;
  Tick born{};
  Tick jumped{};
  std::size_t grains_ruled_out = 0;
  double grain =
      std::numeric_limits<double>::infinity();  ///< To which all its moves so far are rounded, or 0.
  bool present = false;                         ///< The last frame has it.
  bool whole = false;  ///< The last frame that was read is known to lead to the next.
};

/// Which way a picture is going.
struct Swing {
  Stay anchor;  ///< Where it last was, give or take a move too small to count.
  Vec2d heading;
  std::optional<Stay> turned;  ///< Where it last turned back.
};

/// A run of moves that the server's body did not make.
struct Wavering {
  int count = 0;
  int corrected = 0;
  int reordered = 0;
  Stay first;
  Stay last;
  TickRange worst;
  Vec2d point;
  double size = 0;
};

/// One body on both sides, in the server's units.
struct Track {
  Trace truth;
  Trace drawn;
  std::optional<double> lag_ms;  ///< How far the picture was behind, when that last could be told.
  bool predicted = false;
  double predicted_until_ms = -std::numeric_limits<double>::infinity();  ///< How long that answer holds.
  Swing swing;
  Wavering wavering;

  /// To which the picture is rounded, if the truth is not. A client may round only some of its bodies.
  double grain() const { return std::isfinite(drawn.grain) && drawn.grain > truth.grain ? drawn.grain : 0; }
};

/// By the server's number for the body.
using Tracks = std::map<BodyId, Track>;

/// Two frames in a row that lie far apart in time.
struct FrameGap {
  TickRange ticks;
  double from_ms = 0;
  double to_ms = 0;
};

/// It refers to the peers and the tracks. A track may be erased while neither side has it `present`.
class TrackReader {
 public:
  TrackReader(const MatchPeer& peer, const MatchPeer& server, Tracks& tracks, Tick first);

  /// Of the next frame; infinite at the end.
  double next_ms() const { return next_ms_; }
  void read_until(double time_ms);

  /// The usual time from one frame to the next, lately.
  double frame_ms() const { return frame_ms_; }
  /// The last that was read.
  const Frame& frame() const { return frame_; }
  bool saw_damage() const { return saw_damage_; }
  /// Those read since the last call.
  std::vector<FrameGap> take_gaps() { return std::exchange(gaps_, {}); }

 private:
  struct Slot {
    std::size_t index;
    Trace* trace;
  };

  void go_to(std::optional<Tick> tick);
  void read_frame();
  void match_bodies();
  void list_tracked_scenery();
  void note_rounding(Trace& trace, Vec2 position) const;

  const MatchPeer* peer_;
  const MatchPeer* server_;
  Tracks* tracks_;
  const Recording* log_;
  double scale_;
  std::optional<Tick> next_;
  double next_ms_ = 0;
  Frame frame_;
  LayoutRef layout_;
  std::vector<Slot> slots_;
  std::optional<Stay> before_;       ///< The times of the last frame.
  std::int64_t stride_ = INT64_MAX;  ///< The fewest ticks from one frame to the next.
  std::size_t frames_read_ = 0;
  double frame_ms_;
  bool saw_damage_ = false;
  std::vector<FrameGap> gaps_;
};

}  // namespace tickscope::picture
