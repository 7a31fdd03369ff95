// A client's picture of the server's world, made only from the snapshots that reached it.
#pragma once

#include "tickscope/model/frame.h"

namespace tickscope {

using FrameRef = std::shared_ptr<const Frame>;

/// The defaults are sound. The others are mistakes that games make.
struct ViewStyle {
  bool coasts = true;              ///< Otherwise bodies stop at the newest snapshot.
  bool blends_jumps = false;       ///< It slides a body across a teleport or a respawn.
  bool orders_by_arrival = false;  ///< It takes each snapshot to be newer than those that came before it.
};

/// A plain value that shares its frames, so it is cheap to copy.
class RemoteView {
 public:
  /// Past the newest snapshot, bodies coast for this long and then stand still.
  static constexpr double max_extrapolation_ms = 100;

  /// `first` and `transit_ms`, the time that a packet takes one way, are what a client learns on connecting.
  RemoteView(FrameRef first, double transit_ms, double interp_ms, ViewStyle style = {});

  /// Snapshots may come in any order.
  void receive(FrameRef snapshot, double arrival_ms);
  /// Moves the view toward `interp_ms` behind the arriving snapshots. It speeds up or slows down to get
  /// there, and never jumps or runs backward.
  void advance(double now_ms, double interp_ms);

  /// The server time that is being drawn.
  double view_ms() const { return view_ms_; }
  /// The world as drawn for a time between the previous `view_ms` and this one.
  Frame picture(double time_ms) const;

 private:
  std::vector<FrameRef> snapshots_;  ///< By time; never empty.
  double transit_ms_;                ///< A running mean.
  double delay_ms_;                  ///< How far the view is behind the client's clock.
  double now_ms_;
  double view_ms_;
  ViewStyle style_;
};

}  // namespace tickscope
