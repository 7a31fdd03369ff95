// The server's end of one client's commands: it puts them in order, evens out their jitter and times the
// round trip.
#pragma once

#include "engine/games/arena/digest.h"
#include "engine/games/arena/messages.h"

namespace tickscope::arena {

class CommandQueue {
 public:
  /// `rtt_ms` stands until the first measurement.
  explicit CommandQueue(double rtt_ms) : rtt_ms_(rtt_ms) {}

  void receive(const CommandPacket& packet);
  /// The commands to carry out in this tick: as a rule one, none if starved, several to work off a backlog.
  std::vector<Command> take(double now_ms);

  /// From a snapshot's departure until the answering command is carried out, so the wait here counts too.
  double rtt_ms() const { return rtt_ms_; }
  void add_to(Digest& digest) const;

 private:
  struct Waiting {
    Command command;
    std::optional<double> echo_ms;
  };

  std::vector<Waiting> waiting_;
  Tick newest_{-1};
  std::uint32_t ticks_watched_ = 0;
  std::uint32_t least_spare_ = 0;  ///< The fewest commands left waiting in any of those ticks.
  double rtt_ms_;
  bool measured_ = false;
};

}  // namespace tickscope::arena
