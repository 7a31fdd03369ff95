// The real messages around one shot: the snapshots that the shooter drew from, and the one that carried it.
#pragma once

#include "engine/analysis/shots/verdict.h"
#include "engine/store/match/traffic.h"

namespace tickscope {

struct ShotMessages {
  /// With its times on the server's own clock. An end that is not logged is put at the usual delay.
  struct Trip {
    double sent_ms = 0;
    double received_ms = 0;
    Delivery delivery = Delivery::unknown;
    std::uint16_t kind = 0;  ///< An index into `Traffic::kinds`.
    bool drawn = false;      ///< It is a snapshot that the shooter's view was made from.
  };

  std::vector<Trip> down;  ///< From the server, in order of time.
  std::vector<Trip> up;
  std::optional<Trip> carrier;
  bool carrier_has_key = false;  ///< If not, it is only the first that was sent at or after the fire.

  bool empty() const { return down.empty() && up.empty(); }

  /// Those that were sent within `window`. The two peers are indexes as the flows use them, and `clock` is
  /// the server's.
  static ShotMessages of(const Traffic& traffic, std::size_t server, std::size_t client,
                         const LogClock& clock, const Shot& shot, TimeSpan window);
};

}  // namespace tickscope
