// A second or two of one fault of a picture: both paths of its first body, and the snapshots.
#pragma once

#include "engine/analysis/picture/picture_fault.h"
#include "engine/store/match/traffic.h"

namespace tickscope {

/// Times are on the match's clock, and places in the server's units.
struct PictureExcerpt {
  struct Point {
    double time_ms = 0;
    Vec2d at;
    bool jumped = false;  ///< It teleported or spawned to get here.
  };

  double from_ms = 0;
  double to_ms = 0;
  std::vector<Point> drawn;
  std::vector<Point> truth;
  std::string snapshot_kind;  ///< Empty if no messages are logged.
  std::vector<Journey> snapshots;

  /// Whether the picture moves more along y than along x.
  bool is_upright() const;
};

/// Of all of a brief fault. Of a long run, it is of the part around this time.
std::pair<double, double> excerpt_time(const Match& match, const PictureFault& fault, double time_ms);
PictureExcerpt excerpt_of(const Match& match, const PictureFault& fault, double time_ms);

}  // namespace tickscope
