#include "engine/format/mark_edits.h"

#include <algorithm>
#include <tuple>

namespace tickscope {

bool erase_one(std::vector<Mark>& marks, const Mark& mark) {
  const auto found = std::ranges::find(marks, mark);
  if (found == marks.end()) return false;
  marks.erase(found);
  return true;
}

MarkEdits MarkEdits::between(std::vector<Mark> from, std::vector<Mark> to) {
  const auto less = [](const Mark& a, const Mark& b) {
    return std::tie(a.tick, a.text, a.simulated, a.extra) < std::tie(b.tick, b.text, b.simulated, b.extra);
  };
  std::ranges::sort(from, less);
  std::ranges::sort(to, less);
  MarkEdits edits;
  std::ranges::set_difference(to, from, std::back_inserter(edits.added), less);
  std::ranges::set_difference(from, to, std::back_inserter(edits.removed), less);
  return edits;
}

MarkEdits MarkEdits::then(const MarkEdits& later) const {
  MarkEdits both = *this;
  for (const Mark& mark : later.removed) {
    if (!erase_one(both.added, mark)) both.removed.push_back(mark);
  }
  for (const Mark& mark : later.added) {
    if (!erase_one(both.removed, mark)) both.added.push_back(mark);
  }
  return both;
}

MarkEdits MarkEdits::within(TickRange range) const {
  MarkEdits part = *this;
  for (std::vector<Mark>* marks : {&part.added, &part.removed})
    std::erase_if(*marks, [&](const Mark& mark) { return !range.contains(mark.tick); });
  std::ranges::stable_sort(part.added, {}, &Mark::tick);
  return part;
}

void MarkEdits::apply_to(std::vector<Mark>& marks) const {
  for (const Mark& mark : removed) erase_one(marks, mark);
  for (const Mark& mark : added)
    marks.insert(std::ranges::upper_bound(marks, mark.tick, {}, &Mark::tick), mark);
}

}  // namespace tickscope
