// The timeline's lane for each peer of a match, with the messages that run between them.
#pragma once

#include "ui/panels/context.h"
#include "ui/panels/timeline/time_scale.h"

namespace tickscope::ui {

class PeerLanes {
 public:
  /// 0 for a lone recording.
  static float wanted_height(const Workspace& workspace);

  void paint(const Context& context, Canvas& canvas, const TimeScale& scale);
  /// Selects the finding, the message or the peer under the cursor. False if there is none.
  bool click(const Context& context, const TimeScale& scale, Vec2d mouse) const;
  bool select_finding(const Context& context, Vec2d mouse) const;
  /// Of what is under the cursor, or else empty.
  std::string describe(const Context& context, const TimeScale& scale, Vec2d mouse) const;

  Lane place;

 private:
  struct Line {
    Vec2d from;
    Vec2d to;
    const Flow* flow;
    const Journey* journey;
  };
  struct Flag {
    Vec2d at;

    const Finding* finding;  ///< In one of the lists of `placed_for_`.
  };

  Lane lane_of(std::size_t peer) const;
  std::optional<Line> line_of(const Match& match, const TimeScale& scale, const Flow& flow,
                              const Journey& journey) const;
  /// With `only`, other peers have just their lost messages, each as a cross on its own lane.
  void place_lines(const Match& match, const TimeScale& scale, const MatchPeer* only);
  void place_flags(const Workspace& workspace, const TimeScale& scale);
  const Line* line_at(Vec2d mouse) const;
  const Flag* flag_at(Vec2d mouse) const;
  SelectedMessage message_of(const Line& line) const;

  // These are as it was last painted.
  std::size_t peers_ = 0;
  std::tuple<Snapshot<OpenMatch::Messages>, std::vector<FindingsRef>, std::array<double, 8>> placed_for_;
  std::vector<Line> lines_;
  std::vector<Flag> flags_;
  std::size_t stride_ = 1;  ///< One in this many of the messages that were not lost has a line.
};

/// The count of peers, if none has this name.
std::size_t index_among(const Match& match, std::string_view name);
/// Where a time of the match lies, in pixels. It may be beyond the default peer's log.
double x_of_time(const MatchPeer& main, const TimeScale& scale, double match_ms);
/// The reverse, within that log.
double time_at(const MatchPeer& main, const TimeScale& scale, double x);

}  // namespace tickscope::ui
