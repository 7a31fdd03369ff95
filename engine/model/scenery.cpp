#include "engine/model/scenery.h"

#include "engine/model/parts.h"

namespace tickscope {
namespace {

void add_different(const Layout& layout, const Layout& other, std::vector<BodyId>& ids) {
  const auto add = [&](std::size_t slot) {
    const LayoutBody& body = layout.scenery->bodies()[slot];
    const std::optional<std::size_t> twin_slot = scenery_slot(other, body.id);
    const LayoutBody* twin = twin_slot ? &other.scenery->bodies()[*twin_slot] : nullptr;
    if (twin == nullptr || twin->born != body.born || twin->jumped != body.jumped ||
        other.scenery->states()[*twin_slot] != layout.scenery->states()[slot] ||
        (twin->def != body.def && *twin->def != *body.def))
      ids.push_back(body.id);
  };
  for_each_slot(layout, [](std::size_t) {}, add);
}

}  // namespace

std::optional<std::size_t> Scenery::slot_of(BodyId id) const {
  const auto found = std::ranges::lower_bound(bodies_, id, {}, &LayoutBody::id);
  if (found == bodies_.end() || found->id != id) return std::nullopt;
  return found - bodies_.begin();
}

const Scenery::Index& Scenery::index() const {
  std::call_once(indexed_, [&] {
    std::vector<Target>& targets = index_.targets;
    std::vector<BoxTree::Item> items;
    items.reserve(bodies_.size());
    targets.reserve(bodies_.size());
    const auto add_item = [&](std::size_t place) {
      const TransformD transform(targets[place].pose);
      const Box own = box_of(targets[place].def->shapes);
      items.push_back(
          {(own.empty() ? Box::around({}, 0) : own).placed(transform.origin, {transform.cos, transform.sin}),
           place});
    };
    std::vector<std::size_t> large;
    for (std::size_t slot = 0; slot < bodies_.size(); ++slot) {
      targets.push_back({bodies_[slot].def, states_[slot].pose, bodies_[slot].reach});
      is_large(*bodies_[slot].def) ? large.push_back(slot) : add_item(slot);
    }
    for (const std::size_t slot : large) {
      for (BodyRef& part : parts_of(*bodies_[slot].def)) {
        targets.push_back({std::move(part), states_[slot].pose, bodies_[slot].reach});
        add_item(targets.size() - 1);
      }
    }
    index_.tree = BoxTree(std::move(items));
  });
  return index_;
}

std::span<const BodyId> Scenery::named(std::string_view name) const {
  std::call_once(names_listed_, [&] {
    for (const LayoutBody& body : bodies_) {
      if (!body.def->name.empty()) names_[body.def->name].push_back(body.id);
    }
  });
  const auto found = names_.find(name);
  return found != names_.end() ? std::span<const BodyId>(found->second) : std::span<const BodyId>();
}

void add_scenery_in(const Layout& layout, const Box& box, std::vector<BodyId>& ids) {
  search_scenery(
      layout, [&](const Box& other) { return other.meets(box); },
      [&](const Target& target) { ids.push_back(target.def->id); });
}

LayoutRef whole(const LayoutRef& layout) {
  if (!layout->scenery) return layout;
  auto all = std::make_shared<Layout>(Layout{.joints = layout->joints});
  all->bodies.reserve(body_count(*layout));
  for_each_slot(
      *layout, [&](std::size_t slot) { all->bodies.push_back(layout->bodies[slot]); },
      [&](std::size_t slot) { all->bodies.push_back(layout->scenery->bodies()[slot]); });
  return all;
}

Frame whole(Frame frame, LayoutRef layout) {
  if (!frame.layout->scenery) return frame;
  std::vector<BodyState> states;
  states.reserve(body_count(*frame.layout));
  for_each_body(frame, [&](const LayoutBody&, const BodyState& state) { states.push_back(state); });
  frame.states = std::move(states);
  frame.layout = layout ? std::move(layout) : whole(frame.layout);
  return frame;
}

Layout with_listed(const Layout& layout, std::span<const BodyId> ids) {
  Layout wider{.joints = layout.joints, .scenery = layout.scenery, .taken = layout.taken};
  auto listed = layout.bodies.begin();
  for (const BodyId id : ids) {
    const std::optional<std::size_t> slot = scenery_slot(layout, id);
    if (!slot) continue;
    for (; listed != layout.bodies.end() && listed->id < id; ++listed) wider.bodies.push_back(*listed);
    wider.bodies.push_back(layout.scenery->bodies()[*slot]);
    wider.taken.push_back(id);
  }
  wider.bodies.insert(wider.bodies.end(), listed, layout.bodies.end());
  std::ranges::inplace_merge(wider.taken, wider.taken.begin() + std::ssize(layout.taken));
  return wider;
}

void list_bodies(Frame& frame, std::span<const BodyId> ids) {
  if (std::ranges::none_of(ids, [&](BodyId id) { return scenery_slot(*frame.layout, id).has_value(); }))
    return;
  auto layout = std::make_shared<const Layout>(with_listed(*frame.layout, ids));
  std::vector<BodyState> states;
  states.reserve(layout->bodies.size());
  std::size_t slot = 0;
  for (const LayoutBody& body : layout->bodies) {
    const bool was_listed = slot < frame.states.size() && frame.bodies()[slot].id == body.id;
    states.push_back(was_listed ? frame.states[slot++] : *frame.state_of(body.id));
  }
  frame.layout = std::move(layout);
  frame.states = std::move(states);
}

std::vector<BodyId> scenery_differences(const Layout& a, const Layout& b) {
  std::vector<BodyId> ids;
  if (&a == &b) return ids;
  if (a.scenery == b.scenery) {
    std::ranges::set_symmetric_difference(a.taken, b.taken, std::back_inserter(ids));
    return ids;
  }
  add_different(a, b, ids);
  const std::ptrdiff_t from_a = std::ssize(ids);
  add_different(b, a, ids);
  std::ranges::inplace_merge(ids, ids.begin() + from_a);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

std::vector<BodyId> moved_scenery(const Frame& frame, const Frame& other) {
  if (!frame.layout->scenery) return {};
  std::vector<BodyId> ids = scenery_differences(*frame.layout, *other.layout);
  std::erase_if(ids, [&](BodyId id) {
    const BodyState* there = other.state_of(id);
    return there == nullptr || !scenery_slot(*frame.layout, id) || there->pose == frame.state_of(id)->pose;
  });
  return ids;
}

std::optional<Pose> pose_between(const Frame& from, const Frame& to, BodyId id, double share) {
  const LayoutBody* body = from.layout->find(id);
  if (body == nullptr) return std::nullopt;
  const LayoutBody* later = to.layout->find(id);
  const Pose& start = from.state_of(id)->pose;
  return later == nullptr || later->jumped != body->jumped ? start
                                                           : interpolate(start, to.state_of(id)->pose, share);
}

}  // namespace tickscope
