// A client's prediction in version 3: it steps each command once, and again after each snapshot.
#pragma once

#include "engine/games/arena/slide.h"

namespace tickscope::arena {

/// As a client has it, which a fault may make differ from the server's.
Gait client_gait(const Setup& setup);

/// A plain value. It refers to the setup, which must outlive it.
class Predictor {
 public:
  Predictor(const Setup& setup, std::size_t seat, const Motion& first)
      : setup_(&setup), seat_(seat), motion_(first) {}

  /// Steps the last of the unacknowledged commands, among the bodies that the client draws now.
  Step step(std::span<const Command> unacknowledged, Frame picture);
  /// Takes the server's word.
  void correct(const Motion& servers);
  /// Steps the commands again, each among the bodies that it met the first time.
  std::vector<Step> replay(std::span<const Command> unacknowledged);

  const Motion& motion() const { return motion_; }

 private:
  Step advance(const Command& command, const Frame& picture);

  const Setup* setup_;
  std::size_t seat_;
  Motion motion_;
  std::vector<FrameRef> pictures_;  ///< One for each of the latest commands.
};

}  // namespace tickscope::arena
