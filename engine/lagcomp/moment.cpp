#include "engine/lagcomp/moment.h"

#include "engine/model/outline.h"

namespace tickscope {
namespace {

BodyId id_of(const Target& target) { return target.def->id; }

}  // namespace

Between Between::at(const Frame& from, const Frame& to, double time_ms) {
  const double span_ms = to.time_ms - from.time_ms;
  return {&from, &to, span_ms > 0 ? std::clamp((time_ms - from.time_ms) / span_ms, 0.0, 1.0) : 0};
}

Moment::Moment(const Between& between) {
  const std::vector<LayoutBody>& bodies = between.from->bodies();
  targets_.reserve(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    targets_.push_back(
        {bodies[i].def, pose_between(*between.from, *between.to, i, between.share), bodies[i].reach});
  }
  const Layout& layout = *between.from->layout;
  if (!layout.scenery) return;
  aside_ = {.scenery = layout.scenery, .taken = layout.taken};
  for (const BodyId id :
       between.share > 0 ? moved_scenery(*between.from, *between.to) : std::vector<BodyId>())
    put({layout.find(id)->def, *pose_between(*between.from, *between.to, id, between.share),
         layout.find(id)->reach});
}

void Moment::take_from_scenery(BodyId id) {
  if (scenery_slot(aside_, id)) aside_.taken.insert(std::ranges::lower_bound(aside_.taken, id), id);
}

const Target* Moment::find(BodyId id) const {
  const auto found = std::ranges::lower_bound(targets_, id, {}, id_of);
  if (found != targets_.end() && id_of(*found) == id) return &*found;
  const std::optional<std::size_t> slot = scenery_slot(aside_, id);
  return slot ? &aside_.scenery->targets()[*slot] : nullptr;
}

void Moment::put(Target target) {
  take_from_scenery(id_of(target));
  const auto place = std::ranges::lower_bound(targets_, id_of(target), {}, id_of);
  if (place != targets_.end() && id_of(*place) == id_of(target)) {
    *place = std::move(target);
  } else {
    targets_.insert(place, std::move(target));
  }
}

void Moment::remove(BodyId id) {
  take_from_scenery(id);
  std::erase_if(targets_, [&](const Target& target) { return id_of(target) == id; });
}

void Moment::reshape(BodyId id, const std::vector<Shape>& shapes) {
  const Target* target = find(id);
  if (target == nullptr || target->def->shapes == shapes) return;
  auto def = std::make_shared<BodyDef>(*target->def);
  def->shapes = shapes;
  put({std::move(def), target->pose, reach_of(shapes)});
}

void Moment::pin_unrewound(const Frame& present) {
  std::erase_if(targets_, [](const Target& target) { return !target.def->rewind; });
  for (std::size_t i = 0; i < present.states.size(); ++i) {
    const LayoutBody& body = present.bodies()[i];
    if (!body.def->rewind) put({body.def, present.states[i].pose, body.reach});
  }
}

}  // namespace tickscope
