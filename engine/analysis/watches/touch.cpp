#include "engine/analysis/watches/touch.h"

#include "engine/lagcomp/shape_cast.h"
#include "engine/model/outline.h"
#include "engine/model/parts.h"

namespace tickscope {
namespace {

/// A body, or a part of one, where it stands.
struct Placed {
  const BodyDef* def;
  Pose pose;

  Box box(double slack) const {
    const TransformD transform(pose);
    const Box own = box_of(def->shapes);
    // A thousandth more covers the rounding of floats.
    return own.empty() ? own
                       : own.placed(transform.origin, {transform.cos, transform.sin}).grown(slack * 1.001);
  }
};

/// Whether the boundary of `a` comes within `slack` of any of `b`, which includes lying inside it.
bool comes_near(const Placed& a, const Placed& b, double slack) {
  const TransformD from(a.pose);
  const TransformD to(b.pose);
  const Box around_b = b.box(slack);
  for (const Shape& shape : a.def->shapes) {
    const Outline outline(shape);
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
      Ray ray = ray_between(from.to_world(widen(outline[i])), from.to_world(widen(outline[i + 1])));
      ray.radius = outline.radius() + slack;
      if (!could_reach(ray, ray.range, around_b)) continue;
      const Ray local = in_body_frame(ray, to);
      if (std::ranges::any_of(b.def->shapes, [&](const Shape& other) {
            return reaches(ray, distance_to_shape(local, other));
          }))
        return true;
    }
  }
  return false;
}

/// Whether `test` holds for the body. Of a large one in the scenery, only the parts that meet the box are
/// tried.
template <class Test>
bool any_part(const Frame& frame, const LayoutBody& body, const Box& box, const Test& test) {
  if (!is_large(*body.def) || !scenery_slot(*frame.layout, body.id))
    return test(Placed{body.def.get(), frame.state_of(body.id)->pose});
  bool found = false;
  search_scenery(
      *frame.layout, [&](const Box& other) { return !found && other.meets(box); },
      [&](const Target& part) {
        found = found || (part.def->id == body.id && test(Placed{part.def.get(), part.pose}));
      });
  return found;
}

Box circle_around(const Frame& frame, const LayoutBody& body, double slack) {
  return Box::around(widen(frame.state_of(body.id)->pose.position), body.reach * 1.001 + slack);
}

bool in_contact(const Frame& frame, BodyId a, BodyId b) {
  return std::ranges::any_of(frame.contacts, [&](const Contact& contact) {
    return std::minmax(contact.a, contact.b) == std::minmax(a, b);
  });
}

}  // namespace

bool touch(const Frame& frame, BodyId a, BodyId b, double slack) {
  const LayoutBody* first = frame.layout->find(a);
  const LayoutBody* second = frame.layout->find(b);
  if (a == b || first == nullptr || second == nullptr) return false;
  if (in_contact(frame, a, b)) return true;
  const Pose& first_pose = frame.state_of(a)->pose;
  const Pose& second_pose = frame.state_of(b)->pose;
  if (!is_finite(first_pose) || !is_finite(second_pose) ||
      !(length(first_pose.position - second_pose.position) <= first->reach + second->reach + slack))
    return false;
  return any_part(frame, *first, circle_around(frame, *second, slack), [&](const Placed& one) {
    return any_part(frame, *second, one.box(slack), [&](const Placed& other) {
      return comes_near(one, other, slack) || comes_near(other, one, slack);
    });
  });
}

void add_scenery_near(const Frame& frame, BodyId id, double slack, std::vector<BodyId>& ids) {
  const LayoutBody& body = *frame.layout->find(id);
  add_scenery_in(*frame.layout, circle_around(frame, body, slack), ids);
}

std::vector<BodyId> neighbours_of(const Frame& frame, BodyId id, double slack) {
  std::vector<BodyId> ids;
  add_scenery_near(frame, id, slack, ids);
  for (const Contact& contact : frame.contacts) {
    if (contact.a == id || contact.b == id) ids.push_back(contact.a == id ? contact.b : contact.a);
  }
  sort_and_merge(ids);
  for (const LayoutBody& body : frame.bodies()) ids.push_back(body.id);
  return ids;
}

}  // namespace tickscope
