// A client's own copies of its rockets. They leave at once, and fly against what the client draws.
#pragma once

#include "engine/games/arena/digest.h"
#include "engine/games/arena/messages.h"
#include "engine/games/arena/setup.h"

namespace tickscope::arena {

/// How a client's copy of a rocket ended.
struct RocketEnd {
  Tick command{};             ///< That fired it.
  std::optional<BodyId> hit;  ///< Empty if it met a static body, or nothing.
};

/// A plain value. It refers to the setup, which must outlive it.
class PredictedRockets {
 public:
  PredictedRockets(const Setup& setup, std::size_t seat) : setup_(&setup), seat_(seat) {}

  /// Returns the copy's id, which is none of `drawn`. Empty if there is no such id.
  std::optional<BodyId> launch(const Shot& shot, Tick command, const Layout& drawn);
  /// Moves them on to the next tick.
  void advance();
  /// Sweeps their latest steps against the picture, and takes away those that have ended. Call it once in
  /// each tick in which any flies.
  std::vector<RocketEnd> collide(Frame picture);
  bool any_flies() const { return !flights_.empty(); }

  /// Puts them into the picture.
  void draw(Frame& picture) const;
  void add_to(Digest& digest) const;

 private:
  struct Flight {
    Tick command{};
    LayoutBody body;
    Vec2 previous;
    Vec2 position;
    std::int64_t steps = -1;  ///< From its origin.
  };

  const Setup* setup_;
  std::size_t seat_;
  std::vector<Flight> flights_;
  std::uint32_t launched_ = 0;
  FrameRef previous_picture_;
};

}  // namespace tickscope::arena
