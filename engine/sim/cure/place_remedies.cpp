// Remedies that move a body, or add one.
#include <fmt/format.h>

#include "engine/analysis/glitches/solid.h"
#include "engine/model/outline.h"
#include "engine/sim/cure/remedy.h"
#include "engine/store/recording.h"

namespace tickscope::cure {
namespace {

using glitches::Piece;
using glitches::Placement;
using glitches::Solid;

struct Standing {
  Solid solid;
  Placement place;

  Standing(const Frame& frame, std::size_t slot) : solid(frame.bodies()[slot].def, 1, false) {
    const Pose& pose = frame.states[slot].pose;
    place = {widen(pose.position), widen(Transform(pose).rotate({1, 0}))};
  }
  Box box() const { return place.to_world(solid.box); }
};

struct Overlap {
  double depth = 0;
  Vec2d normal;  ///< From the second to the first.
};

Overlap overlap_of(const Standing& a, const Standing& b) {
  Overlap deepest;
  if (a.solid.pieces.empty() || b.solid.pieces.empty() || !a.box().meets(b.box())) return deepest;
  const Placement a_in_b = a.place.seen_from(b.place);
  for (const Piece& own : a.solid.pieces) {
    b.solid.tree.query(a_in_b.to_world(a.solid.box), [&](std::size_t index) {
      const Piece& other = b.solid.pieces[index];
      if (const double depth = -gap_between(own, other, a_in_b);
          can_collide(own, other) && depth > deepest.depth)
        deepest = {depth, touch_of(own, a.place, other, b.place).normal};
    });
  }
  return deepest;
}

/// Moves it to about the nearest place where it overlaps nothing, upward by choice, and returns the move.
std::optional<Vec2> move_clear(std::vector<Standing>& all, std::size_t slot) {
  constexpr int rings = 100;
  constexpr std::array<Vec2d, 8> ways{{{0, 1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {0, -1}, {1, -1}, {-1, -1}}};
  Standing& body = all[slot];
  const Vec2d origin = body.place.origin;
  for (int ring = 0; ring <= rings; ++ring) {
    for (const Vec2d way : ways) {
      const Vec2d move = normalized(way) * (body.solid.reach * 0.1 * ring * (1 + ring / 25.0));
      body.place.origin = origin + move;
      if (std::ranges::none_of(all, [&](const Standing& other) {
            return &other != &body && overlap_of(body, other).depth > 0.005;
          }))
        return narrow(move);
    }
  }
  body.place.origin = origin;
  return std::nullopt;
}

std::string place_text(Vec2 point) { return fmt::format("({}, {})", number(point.x), number(point.y)); }

Edit edit_of_place(Vec2 from, Vec2 to) {
  return {"the place of ", place_text(from), place_text(to), fmt::format("bodyDef.position = {};", code(to))};
}

/// Moves it where the plan puts it for this frame, if the plan does. The edit's subject lacks the name.
std::optional<Edit> shift(ReplayPlan& plan, BodyId id, Tick frame, Vec2 move) {
  std::optional<Edit> edit;
  const auto shift_def = [&](BodyDef& body) {
    edit = edit_of_place(body.position, body.position + move);
    body.position += move;
  };
  for (BodyDef& body : plan.scene.bodies) {
    if (frame == Tick{} && body.id == id) shift_def(body);
  }
  for (auto& [tick, action] : plan.actions) {
    if (tick + 1 != frame) continue;
    if (action.def && action.def->id == id) {
      shift_def(*action.def);
    } else if (action.verb == "set_position" && action.is_about(id)) {
      const Vec2 to = action.params.vec2("value") + move;
      edit = edit_of_place(to - move, to);
      edit->box2d = fmt::format("body->SetTransform({}, body->GetAngle());", code(to));
      action.params.set("value", to);
    }
  }
  return edit;
}

}  // namespace

Offer more_room(const Case& sick) {
  const Frame frame = sick.replay->frame(sick.glitch->lead_end_tick);
  const LayoutBody* stuck = frame.layout->find(sick.glitch->bodies[0]);
  // If an action put it there, the level is not at fault.
  if (stuck == nullptr || (stuck->jumped == sick.glitch->tick && stuck->jumped != Tick{}))
    return std::nullopt;
  const Standing body(frame, frame.layout->body_slot(sick.glitch->bodies[0]));
  std::vector<std::pair<BodyId, Overlap>> walls;
  for (const BodyRef& wall : sick.group) {
    if (wall->kind == BodyKind::dynamic || frame.def_of(wall->id) == nullptr) continue;
    if (const Overlap overlap = overlap_of(body, {frame, frame.layout->body_slot(wall->id)});
        overlap.depth > 0)
      walls.emplace_back(wall->id, overlap);
  }
  // It must be between two. Of those, the ground stays where it is.
  const Vec2d down = normalized(widen(sick.plan.scene.gravity));
  for (const auto& [id, near] : walls) {
    const auto opposite = std::ranges::find_if(
        walls, [normal = near.normal](const auto& other) { return dot(other.second.normal, normal) < -0.5; });
    const BodyDef* wall = sick.planned(id);
    if (opposite == walls.end() || wall == nullptr || !wall->is_static() || dot(near.normal, down) < -0.5)
      continue;
    constexpr double skins = 0.03;
    const double lacking = near.depth + opposite->second.depth + skins;
    return Remedy{.name = "more_room",
                  .label = "More room",
                  .amounts = {lacking, 2 * lacking},
                  .apply = [&sick, wall, normal = near.normal](ReplayPlan& plan, double distance) {
                    const std::array ids{wall->id};
                    const Vec2 move = narrow(normal * -distance);
                    edit_bodies(plan, ids, [&](BodyDef& moved) { moved.position += move; });
                    Edit edit = edit_of_place(wall->position, wall->position + move);
                    edit.subject += sick.names(ids);
                    return edit;
                  }};
  }
  return std::nullopt;
}

Offer start_clear(const Case& sick) {
  constexpr std::size_t most_moved = 100;
  const Frame& frame = sick.start;
  std::vector<Standing> all;
  all.reserve(frame.states.size());
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot) all.emplace_back(frame, slot);
  ReplayPlan trial = sick.plan;
  std::vector<BodyId> ids;
  std::vector<Vec2> moves;
  for (const BodyId id : sick.glitch->bodies) {
    const BodyDef* body = frame.def_of(id);
    if (body == nullptr || body->kind != BodyKind::dynamic || ids.size() == most_moved ||
        !shift(trial, id, frame.tick, {}))
      continue;
    if (const std::optional<Vec2> move = move_clear(all, frame.layout->body_slot(id));
        move && *move != Vec2{}) {
      ids.push_back(id);
      moves.push_back(*move);
    }
  }
  if (ids.empty()) return std::nullopt;
  return Remedy{.name = "start_clear",
                .label = "A clear place to start",
                .apply = [&sick, ids, moves](ReplayPlan& plan, double) {
                  for (std::size_t i = 1; i < ids.size(); ++i) shift(plan, ids[i], sick.start.tick, moves[i]);
                  Edit edit = *shift(plan, ids[0], sick.start.tick, moves[0]);
                  edit.subject += sick.names(ids);
                  return edit;
                }};
}

Offer new_wall(const Case& sick) {
  constexpr float thickness = 0.5F;
  const BodyId id = sick.glitch->bodies[0];
  Bounds scenery;
  for (std::size_t slot = 0; slot < sick.start.states.size(); ++slot) {
    if (const BodyDef& def = *sick.start.bodies()[slot].def; def.kind != BodyKind::dynamic)
      add_to_bounds(scenery, def.shapes, sick.start.states[slot].pose);
  }
  const Vec2 end = sick.start.state_of(id)->pose.position;
  const auto is_within = [&](Vec2 point, float Vec2::* axis) {
    return point.*axis >= scenery.low.*axis && point.*axis <= scenery.high.*axis;
  };
  const auto across = is_within(end, &Vec2::x) ? &Vec2::y : &Vec2::x;
  const auto along = across == &Vec2::x ? &Vec2::y : &Vec2::x;
  const bool at_high = end.*across > scenery.high.*across;
  // Where it last was on the near side of that bound.
  std::optional<Vec2> middle;
  for (Tick tick = sick.start.tick; !middle && tick >= sick.start.layout->find(id)->jumped; tick = tick - 1) {
    const Frame frame = sick.replay->frame(tick);
    if (frame.state_of(id) == nullptr) break;
    const Vec2 point = frame.state_of(id)->pose.position;
    if (at_high ? point.*across <= scenery.high.*across : point.*across >= scenery.low.*across)
      middle = point;
  }
  if (!middle || scenery.empty()) return std::nullopt;
  (*middle).*across = at_high ? scenery.high.*across + thickness / 2 : scenery.low.*across - thickness / 2;
  const double size = 2 * sick.start.layout->find(id)->reach;
  return Remedy{.name = "new_wall",
                .label = "A wall where it left",
                .amounts = {size, 2 * size, 4 * size, 10 * size, 40 * size},
                .present = size,
                .apply = [middle, along](ReplayPlan& plan, double span) {
                  Vec2 extent{thickness, thickness};
                  extent.*along = static_cast<float>(span);
                  std::uint32_t highest = 0;
                  for (const BodyDef* body : plan.bodies()) highest = std::max(highest, raw(body->id));
                  plan.scene.bodies.push_back({.id = BodyId{highest + 1},
                                               .name = "new wall",
                                               .position = *middle,
                                               .shapes = {Shape::box(extent)}});
                  return Edit{"a wall at " + place_text(*middle), "none", number(span) + " m long",
                              fmt::format("polygon.SetAsBox({}, {}, {}, 0.0f);", code(extent.x / 2),
                                          code(extent.y / 2), code(*middle))};
                }};
}

}  // namespace tickscope::cure
