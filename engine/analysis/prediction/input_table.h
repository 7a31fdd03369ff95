// The inputs around one misprediction, lined up as the client and the server each stepped them.
#pragma once

#include "engine/analysis/prediction/server_steps.h"
#include "engine/analysis/prediction/state.h"

namespace tickscope::prediction {

/// One input, or something that a side did between two.
struct InputLine {
  std::optional<std::int64_t> seq{};  ///< Empty for an override, or a step with no input.
  std::optional<StepRecord> first_pass{};
  std::optional<StepRecord> replay{};  ///< Or the correction that the replay began from.
  std::optional<StepRecord> server{};
  ServerStep::Kind server_kind = ServerStep::Kind::input;
  Tick tick{};  ///< The server's, at which to look at it.

  const std::optional<StepRecord>& of(Move move) const {
    return move == Move::first_pass ? first_pass : replay;
  }
};

/// Of a client's many replays it has one: that which went wrong, or else that which put the mistake right.
struct InputTable {
  std::vector<InputLine> lines;  ///< Empty only if the logs have changed since the misprediction was found.
  std::size_t first_difference = 0;

  // The body's positions. The predicted path ends at the correction.
  std::vector<Vec2d> predicted_path;
  std::vector<Vec2d> replayed_path;
  std::vector<Vec2d> server_path;

  /// It reads only a few seconds of the two logs.
  static InputTable of(const Match& match, const Misprediction& misprediction, Tolerance tolerance);

  /// The names in any `state`, in the order in which they are reported.
  std::vector<std::string> fields() const;
  /// How far a side's state is from the server's on this line: in one field, or for no name in position.
  std::optional<double> error(std::size_t line, Move move, std::string_view field) const;
  /// Of the paths, the snap, and the body where the server had it. `world` is a frame of the server's.
  Bounds bounds(const Frame& world, const Misprediction& misprediction) const;
};

}  // namespace tickscope::prediction
