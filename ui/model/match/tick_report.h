// One tick of a match of peers: their final values and inputs side by side, and each one's passes over it.
#pragma once

#include "ui/model/findings/desync_search.h"
#include "ui/model/match/value_rows.h"

namespace tickscope::ui {

/// A state that one peer had at the tick.
struct PassView {
  enum class Kind : std::uint8_t { rolled_back, final, restored };

  Kind kind = Kind::final;
  std::uint32_t number = 0;         ///< Of its pass.
  std::optional<Rollback> began{};  ///< Empty for the log's first pass.
  PlayerInputs inputs{};            ///< Those that led to it. A restored state has none.
  PassStateRef state{};             ///< For a restored state that was not logged, the saved one.
  bool logged = true;
  /// What it is held against: the saved state for a restored one, and otherwise the final one.
  PassStateRef reference{};
  ValueRows values{};  ///< Its own, and then the reference's.
};

/// Its lists are by peer, as the desync report's are.
struct TickReport {
  struct Peer {
    std::vector<PassView> passes;  ///< In the order in which it made them. Empty if its log lacks the tick.
    bool confirmed = false;
  };
  /// One player's final input at one tick.
  struct InputRow {
    Tick tick{};
    std::string player;
    std::vector<std::optional<PlayerInput>> inputs;
    bool differs = false;
  };

  static constexpr std::int64_t input_ticks = 8;

  /// The tick is one of the peers'. The values of `selected` are listed even if they are equal.
  static TickReport of(const Snapshot<PeerSync>& sync, Tick tick, const std::optional<Key>& selected,
                       Progress& progress);

  Snapshot<PeerSync> sync;
  Tick tick{};
  std::vector<Peer> peers;
  ValueRows values;
  /// Those that led to the tick, the latest first. At a desync, an earlier one that is its cause comes last.
  std::vector<InputRow> inputs;
};

}  // namespace tickscope::ui
