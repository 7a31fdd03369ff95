// The rules of air hockey, as each copy of the duel runs them. They know nothing of the network.
#pragma once

#include "engine/games/duel/fault.h"
#include "engine/games/duel/table.h"
#include "tickscope/game/world.h"
#include "tickscope/model/fields.h"
#include "tickscope/model/random.h"

namespace tickscope::duel {

constexpr double full_boost = 100;

/// What one player does in one tick.
struct PaddleInput {
  Vec2 move{};  ///< The stick. Its length is at most 1, but for rounding.
  bool boost = false;
  /// The debugger's own actions, such as an impulse. They travel as input, so that both peers apply them.
  std::vector<Action> edits{};

  bool operator==(const PaddleInput&) const = default;
  /// As a packet holds it: each axis is a whole number of hundredths, which fits a byte.
  PaddleInput rounded() const;
  std::uint64_t hash(std::uint64_t seed) const;
};

/// All of a game's state that is not in its world.
struct Tally {
  std::uint32_t seed = 0;
  Random random{seed};
  std::array<int, 2> score{};
  std::array<double, 2> boost{full_boost, full_boost};
  std::optional<Tick> serve_at{};  ///< Empty while the puck is in play.
  std::size_t serve_to = red;
  Tick crossed_at{};  ///< When the puck was served, or last changed halves.
  std::size_t puck_half = red;
  Tick deal_at{};  ///< When the pickups are next put on the table.

  std::uint64_t hash() const;
  /// All but the generator, which only the hash shows.
  std::vector<Fields> fields() const;
};

/// One build of the game. It has the fault if the seat is one that the fault is built into.
class Rules {
 public:
  explicit Rules(const Scene& scene, Fault fault = Fault::none, std::size_t seat = red);

  Tally first_tally() const;
  /// Does all that comes before the physics step of this tick. Returns the seat that scored, if one did.
  std::optional<std::size_t> play(Tick tick, const std::array<PaddleInput, 2>& inputs, World& world,
                                  Tally& tally) const;
  bool has(Fault fault) const { return fault_ == fault; }

 private:
  std::int64_t ticks_in(double seconds) const;
  void move_paddle(std::size_t seat, const PaddleInput& input, World& world, Tally& tally) const;
  void deal_pickups(Tick tick, World& world, Tally& tally) const;
  void serve(Tick tick, World& world, Tally& tally) const;
  std::optional<std::size_t> watch_puck(Tick tick, World& world, Tally& tally) const;

  double tick_hz_;
  std::uint64_t seed_;
  Fault fault_;
};

}  // namespace tickscope::duel
