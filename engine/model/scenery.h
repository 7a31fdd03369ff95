// The static bodies of a level, held once and shared by its frames.
//
// A **foreground** frame lists only its other bodies, so it costs what moves. `find`, `state_of` and `def_of`
// still give any body by its id, but a loop over `bodies()` or `states` passes over the scenery, and
// `body_slot` is only for listed bodies. A **whole** frame has no scenery, and lists everything.
#pragma once

#include <mutex>
#include <string_view>
#include <unordered_map>

#include "engine/model/box_tree.h"
#include "engine/model/target.h"
#include "tickscope/model/frame.h"

namespace tickscope {

/// It never changes, and any thread may use it. What a search needs is built by the first search.
class Scenery {
 public:
  /// Sorted by id.
  Scenery(std::vector<LayoutBody> bodies, std::vector<BodyState> states)
      : bodies_(std::move(bodies)), states_(std::move(states)) {}

  const std::vector<LayoutBody>& bodies() const { return bodies_; }
  const std::vector<BodyState>& states() const { return states_; }
  std::optional<std::size_t> slot_of(BodyId id) const;
  /// Each body in its slot, and after them the parts that stand for large bodies in a search.
  const std::vector<Target>& targets() const { return index().targets; }
  /// Its items are places in `targets`.
  const BoxTree& tree() const { return index().tree; }
  std::span<const BodyId> named(std::string_view name) const;

 private:
  struct Index {
    std::vector<Target> targets;
    BoxTree tree;
  };
  const Index& index() const;

  std::vector<LayoutBody> bodies_;
  std::vector<BodyState> states_;
  mutable std::once_flag indexed_, names_listed_;
  mutable Index index_;
  mutable std::unordered_map<std::string_view, std::vector<BodyId>> names_;
};

/// Empty unless the body is in the layout's scenery, and has not been taken out.
inline std::optional<std::size_t> scenery_slot(const Layout& layout, BodyId id) {
  if (!layout.scenery || std::ranges::binary_search(layout.taken, id)) return std::nullopt;
  return layout.scenery->slot_of(id);
}

inline std::size_t body_count(const Layout& layout) {
  return layout.bodies.size() + (layout.scenery ? layout.scenery->bodies().size() - layout.taken.size() : 0);
}

/// Calls `take` with each `Target` of the scenery whose box is wanted, as `BoxTree::search` does. A large
/// body comes in parts.
template <class Wanted, class Take>
void search_scenery(const Layout& layout, const Wanted& wanted, const Take& take, Vec2d way = {}) {
  if (!layout.scenery) return;
  const std::vector<Target>& targets = layout.scenery->targets();
  const auto take_item = [&](std::size_t item) {
    if (layout.taken.empty() || !std::ranges::binary_search(layout.taken, targets[item].def->id))
      take(targets[item]);
  };
  layout.scenery->tree().search(wanted, take_item, way);
}

/// Adds the ids of the scenery that may meet the box. One may come more than once.
void add_scenery_in(const Layout& layout, const Box& box, std::vector<BodyId>& ids);

/// Calls `listed` or `aside` with the slot of each body, in order of id.
template <class Listed, class Aside>
void for_each_slot(const Layout& layout, const Listed& listed, const Aside& aside) {
  std::size_t slot = 0;
  auto taken = layout.taken.begin();
  for (std::size_t i = 0; layout.scenery && i < layout.scenery->bodies().size(); ++i) {
    const BodyId id = layout.scenery->bodies()[i].id;
    for (; slot < layout.bodies.size() && layout.bodies[slot].id < id; ++slot) listed(slot);
    if (taken != layout.taken.end() && *taken == id) {
      ++taken;
    } else {
      aside(i);
    }
  }
  for (; slot < layout.bodies.size(); ++slot) listed(slot);
}

/// Calls `take` with every body and its state, in order of id.
template <class Take>
void for_each_body(const Frame& frame, const Take& take) {
  const Scenery* scenery = frame.layout->scenery.get();
  for_each_slot(
      *frame.layout, [&](std::size_t slot) { take(frame.bodies()[slot], frame.states[slot]); },
      [&](std::size_t slot) { take(scenery->bodies()[slot], scenery->states()[slot]); });
}

LayoutRef whole(const LayoutRef& layout);
/// `layout`, if given, is `whole` of the frame's.
Frame whole(Frame frame, LayoutRef layout = nullptr);

/// With those of these bodies listed that are scenery. The ids are sorted, and none is repeated.
Layout with_listed(const Layout& layout, std::span<const BodyId> ids);
void list_bodies(Frame& frame, std::span<const BodyId> ids);

/// The bodies that are scenery in either, but not the very same scenery in both, sorted. All that differs
/// between two frames is in these and in the listed bodies.
std::vector<BodyId> scenery_differences(const Layout& a, const Layout& b);
/// The frame's scenery that stands elsewhere in the other, sorted.
std::vector<BodyId> moved_scenery(const Frame& frame, const Frame& other);
/// As `pose_between`, for any body. Empty if `from` does not have it.
std::optional<Pose> pose_between(const Frame& from, const Frame& to, BodyId id, double share);

inline void sort_and_merge(std::vector<BodyId>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace tickscope
