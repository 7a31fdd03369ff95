// The poses, fields and hashes of several states side by side: of the peers, or of two passes.
#pragma once

#include "engine/analysis/desync/desync.h"

namespace tickscope::ui {

struct StateColumn {
  const PassState* state = nullptr;  ///< Null for a column that has none.
  const IdTable* ids = nullptr;
};

struct ValueRow : PeerDifference {
  bool differs = false;
};

struct ValueRows {
  static constexpr std::size_t most = 300;

  /// The hashes and all that differs come first. Then comes the rest of the world, of the bodies that differ,
  /// and of `selected`. A field that `unshared` names differs only where it is set.
  static ValueRows of(std::span<const StateColumn> columns, const std::optional<Key>& selected,
                      const DesyncReport::FieldTicks& unshared = {});

  std::vector<ValueRow> rows;
  std::size_t differing = 0;  ///< Poses and fields, with those that are beyond `most`.
  bool velocities_differ = false;
  bool hashes_differ = false;

  bool any_differ() const { return differing > 0 || velocities_differ || hashes_differ; }
};

}  // namespace tickscope::ui
