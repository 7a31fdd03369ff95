// Changes to a recording's marks. Unlike a list of marks, they can be merged with someone else's.
#pragma once

#include "tickscope/model/note.h"

namespace tickscope {

/// A mark whose text has changed is one removed and one added.
struct MarkEdits {
  std::vector<Mark> added{};
  std::vector<Mark> removed{};

  /// Those that make `to` of `from`.
  static MarkEdits between(std::vector<Mark> from, std::vector<Mark> to);

  bool empty() const { return added.empty() && removed.empty(); }
  MarkEdits inverse() const { return {removed, added}; }
  /// These and then `later`, without what cancels out.
  MarkEdits then(const MarkEdits& later) const;
  /// Those of the ticks in this range, with the added ones in order of tick.
  MarkEdits within(TickRange range) const;
  /// `marks` are in order of tick, and stay so.
  void apply_to(std::vector<Mark>& marks) const;
};

/// Removes the first that equals `mark`. False if there is none.
bool erase_one(std::vector<Mark>& marks, const Mark& mark);

}  // namespace tickscope
