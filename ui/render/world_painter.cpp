#include "ui/render/world_painter.h"

#include <fmt/core.h>

#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/watches/series.h"
#include "engine/model/outline.h"
#include "ui/render/framing.h"

namespace tickscope::ui {
namespace {

/// A velocity's arrow is as long as the way that the body would go in this time.
constexpr double arrow_seconds = 0.2;

/// The side that a one-sided chain or edge collides on is its right, looking along it.
void paint_solid_side(Canvas& canvas, const Shape& shape, const Pose& pose, ImU32 color) {
  const TransformD transform(pose);
  const Outline outline(shape);
  const double tick_length = 0.4 * canvas.em() / canvas.camera().scale;
  for (std::size_t i = 0; i < outline.edge_count(); ++i) {
    const Vec2d a = transform.to_world(widen(outline[i]));
    const Vec2d b = transform.to_world(widen(outline[i + 1]));
    if (length(b - a) > 2 * tick_length)
      canvas.line((a + b) / 2.0, (a + b) / 2.0 - perpendicular(normalized(b - a)) * tick_length, {color});
  }
}

/// A body whose reach is less than this on the screen has no room for an outline.
constexpr float small_em = 0.3F;

void paint_body(Canvas& canvas, const BodyDef& def, float reach, const Pose& pose, ImU32 color) {
  const double pixels = reach * canvas.camera().scale;
  if (pixels < 1.5) {
    canvas.speck({}, pose, color);
    return;
  }
  if (pixels < small_em * canvas.em()) {
    for (const Shape& shape : def.shapes)
      canvas.shape(shape, pose,
                   shape.has_area() ? Pen{.fill = faded(color, shape.sensor ? 0.2F : 0.8F)} : Pen{color});
    return;
  }
  // Where a body has hitboxes, they are what matters, and its other shapes stand back.
  const bool has_parts =
      std::ranges::any_of(def.shapes, [](const Shape& shape) { return !shape.part.empty(); });
  for (const Shape& shape : def.shapes) {
    Pen pen{color,
            faded(color, def.is_static() ? 0.38F
                         : has_parts     ? 0.6F
                                         : 0.3F),
            shape.has_area() ? 1.2F : 2};
    if (shape.part.empty() && (has_parts || shape.sensor))
      pen = {faded(color, 0.45F), faded(color, 0.08F), 1, shape.sensor};
    canvas.shape(shape, pose, pen);
    if (shape.is_one_sided()) paint_solid_side(canvas, shape, pose, color);
    if (shape.kind == ShapeKind::circle && !has_parts && !def.is_static() && pixels > 4) {
      const TransformD transform(pose);
      canvas.line(transform.to_world(widen(shape.center)),
                  transform.to_world(widen(shape.center) + Vec2d{shape.radius, 0}), {faded(color, 0.7F)});
    }
  }
}

/// Returns those of its bodies in sight that have a team, and says in `plain` whether any has none.
std::vector<BodyId> paint_scenery(Canvas& canvas, const Frame& frame, BodyLooks* kept, bool& plain) {
  const Layout& layout = *frame.layout;
  const auto looks = kept != nullptr ? kept->of(layout.scenery) : std::span<const BodyLook>();
  const std::vector<Target>& targets = layout.scenery->targets();
  const std::vector<BodyState>& states = layout.scenery->states();
  const auto small_reach = static_cast<float>(small_em * canvas.em() / canvas.camera().scale);
  const bool some_are_out = canvas.has_mask() || !layout.taken.empty();
  std::vector<BodyId> in_teams;
  layout.scenery->tree().query(canvas.seen(), [&](std::size_t i) {
    const Target& target = targets[i];
    if (some_are_out &&
        (!canvas.shows(target.def->id) || std::ranges::binary_search(layout.taken, target.def->id)))
      return;
    const BodyLook look = looks.empty() ? BodyLook::of(*target.def, target.reach) : looks[i];
    const bool asleep = (i < states.size() ? states[i] : *frame.state_of(target.def->id)).is_asleep();
    const ImU32 color = asleep ? faded(look.color, 0.6F) : look.color;
    if (look.reach < small_reach && look.half_size.x > 0) {
      canvas.speck(look.half_size, target.pose, faded(color, 0.55F), 0);
    } else {
      paint_body(canvas, *target.def, look.reach, target.pose, color);
    }
    plain = plain || !look.in_team;
    if (look.in_team) in_teams.push_back(target.def->id);
  });
  sort_and_merge(in_teams);
  return in_teams;
}

void paint_joint(Canvas& canvas, const Frame& frame, const JointDef& joint) {
  const auto anchors = anchors_of(frame, joint);
  if (!anchors || !canvas.shows(joint.bodies[0], joint.bodies[1])) return;
  const auto [a, b] = *anchors;
  const Pen link{
      colors().joint, 0, 1.3F,
      joint.type == JointType::gear || joint.type == JointType::motor || joint.type == JointType::friction};
  if (joint.type == JointType::pulley && joint.ground_anchors) {
    const Vec2d over_a = widen((*joint.ground_anchors)[0]);
    const Vec2d over_b = widen((*joint.ground_anchors)[1]);
    for (const auto& [from, to] : {std::pair(a, over_a), {over_a, over_b}, {over_b, b}})
      canvas.line(from, to, link);
  } else {
    canvas.line(a, b, link);
  }
  const auto radius_em =
      static_cast<float>(std::clamp(canvas.camera().scale * 0.06 / canvas.em(), 0.07, 0.2));
  canvas.dot(a, radius_em, {colors().joint, colors().backdrop});
  canvas.dot(b, radius_em * 0.6F, {.fill = colors().joint});
}

}  // namespace

void paint_backdrop(Canvas& canvas, bool grid) {
  const Camera& camera = canvas.camera();
  canvas.screen_box({}, camera.size, {.fill = colors().backdrop});
  const double step = round_step(2.5 * canvas.em() / camera.scale);
  const Vec2d half = camera.size / (2 * camera.scale);
  for (const auto axis : {&Vec2d::x, &Vec2d::y}) {
    const double first = std::ceil((camera.center.*axis - half.*axis) / step);
    for (int i = 0; grid && i <= 2 * half.*axis / step; ++i) {
      Vec2d point = camera.center;
      point.*axis = (first + i) * step;
      Vec2d from;
      Vec2d to = camera.size;
      from.*axis = to.*axis = std::floor(camera.to_screen(point).*axis);
      canvas.screen_line(from, to, {faded(colors().text, first + i == 0 ? 0.09F : 0.035F)});
    }
  }
}

void paint_scale_bar(Canvas& canvas, const Header& header) {
  const Camera& camera = canvas.camera();
  const double em = canvas.em();
  const double units = round_step(2.5 * em / camera.scale);
  const Vec2d left{em, std::floor(camera.size.y - em)};
  const Vec2d right = left + Vec2d{std::round(units * camera.scale), 0};
  canvas.screen_line(left, right, {colors().muted});
  for (const Vec2d end : {left, right}) canvas.screen_line(end, end - Vec2d{0, em * 0.3}, {colors().muted});
  canvas.screen_text(right + Vec2d{em * 0.4, -em * 0.7}, length_text(units, header), colors().muted);
}

void paint_outline(Canvas& canvas, const BodyDef& body, const Pose& pose, const Pen& pen) {
  for (const Shape& shape : body.shapes) canvas.shape(shape, pose, pen);
  if (body.shapes.empty()) canvas.dot(widen(pose.position), 0.3F, pen);
}

void paint_contacts(Canvas& canvas, std::span<const Contact> contacts) {
  const double normal_length = std::min(0.8 * canvas.em() / canvas.camera().scale, 0.15);
  const bool close = canvas.camera().scale > 3 * canvas.em();
  for (const Contact& contact : contacts) {
    if (!canvas.sees(contact.point, 0) || !canvas.shows(contact.a, contact.b)) continue;
    canvas.dot(widen(contact.point), close ? 0.16F : 0.1F, {.fill = colors().contact});
    if (close)
      canvas.line(widen(contact.point), widen(contact.point) + widen(contact.normal) * normal_length,
                  {colors().contact});
  }
}

std::array<bool, 3> paint_frame(Canvas& canvas, const Frame& frame, const Overlays& overlays,
                                BodyLooks* kept) {
  BodyLooks fresh;
  BodyLooks& cache = kept != nullptr ? *kept : fresh;
  const std::span<const BodyLook> looks = cache.of(frame.layout);
  const auto is_hidden = [&](std::size_t slot) {
    return canvas.has_mask() && !canvas.shows(frame.bodies()[slot].id);
  };
  const auto small_reach = static_cast<float>(small_em * canvas.em() / canvas.camera().scale);
  std::array<bool, 3> kinds{};
  std::vector<BodyId> named;
  if (frame.layout->scenery) named = paint_scenery(canvas, frame, kept, kinds[raw(BodyKind::fixed)]);
  if (!overlays.names) named.clear();
  for (const bool scenery : {true, false}) {
    for (std::size_t i = 0; i < looks.size(); ++i) {
      const BodyLook& look = looks[i];
      const BodyState& state = frame.states[i];
      if ((look.kind == BodyKind::fixed) != scenery || !canvas.sees(state.pose.position, look.reach) ||
          is_hidden(i))
        continue;
      const ImU32 color = state.is_asleep() ? faded(look.color, 0.6F) : look.color;
      if (look.reach < small_reach && look.half_size.x > 0) {
        canvas.speck(look.half_size, state.pose, color);
      } else {
        paint_body(canvas, *frame.bodies()[i].def, look.reach, state.pose, color);
      }
      if (!look.in_team) kinds[raw(look.kind)] = true;
      if (look.in_team && overlays.names) named.push_back(frame.bodies()[i].id);
    }
  }
  if (overlays.joints) {
    for (const JointRef& joint : frame.layout->joints) paint_joint(canvas, frame, *joint);
  }
  if (overlays.contacts) paint_contacts(canvas, frame.contacts);
  for (std::size_t i = 0; overlays.velocities && i < looks.size(); ++i) {
    const BodyState& state = frame.states[i];
    const Vec2d way = widen(state.velocity) * arrow_seconds;
    if (length(way) * canvas.camera().scale > 2 && canvas.sees(state.pose.position, looks[i].reach) &&
        !is_hidden(i))
      canvas.arrow(widen(state.pose.position), widen(state.pose.position) + way,
                   {colors().velocity, 0, 1.3F});
  }
  for (const BodyId id : named) {
    const LayoutBody& body = *frame.layout->find(id);
    canvas.label(widen(frame.state_of(id)->pose.position),
                 static_cast<float>(body.reach * canvas.camera().scale / canvas.em()) + 1.1F,
                 cache.label_of(*body.def), color_of(*body.def));
  }
  return kinds;
}

Frame with_scenery_in_sight(const Canvas& canvas, const Frame& frame) {
  std::vector<BodyId> ids;
  add_scenery_in(*frame.layout, canvas.seen(), ids);
  sort_and_merge(ids);
  Frame listed{.layout = frame.layout, .states = frame.states};
  list_bodies(listed, ids);
  return listed;
}

void paint_ghosts(Canvas& canvas, const Frame& ghosts, const Frame& frame, const Pen& pen) {
  const Frame ghost = with_scenery_in_sight(canvas, ghosts);
  for (std::size_t i = 0; i < ghost.states.size(); ++i) {
    const LayoutBody& body = ghost.bodies()[i];
    const Pose& pose = ghost.states[i].pose;
    const BodyState* twin = frame.state_of(body.id);
    if ((twin == nullptr || twin->pose != pose) && canvas.sees(pose.position, body.reach) &&
        canvas.shows(body.id))
      paint_outline(canvas, *body.def, pose, pen);
  }
}

void paint_pane_title(Canvas& canvas, const std::string& title, ImU32 color) {
  const Vec2d size = canvas.camera().size;
  canvas.screen_box({}, {size.x, canvas.em() * 1.8}, {.fill = colors().surface});
  canvas.screen_text({canvas.em() * 0.6, canvas.em() * 0.4}, title, color, true);
  canvas.screen_line({}, {0, size.y}, {colors().border, 0, 3});
}

void paint_glitch(Canvas& canvas, const Frame& frame, const Glitch& glitch) {
  const ImU32 color = colors().glitch;
  for (const BodyId id : glitch.bodies) {
    if (const BodyDef* body = frame.def_of(id); body != nullptr && canvas.shows(id))
      paint_outline(canvas, *body, frame.state_of(id)->pose, {color, faded(color, 0.15F), 2});
  }
  if (!canvas.has_labels() || (!glitch.bodies.empty() && !canvas.shows(glitch.bodies[0]))) return;
  const std::string label(glitch_kind.label_of(name_of(glitch.kind)));
  if (const auto point = brief_point(glitch)) {
    canvas.dot(widen(*point), 0.9F, {color, 0, 2});
    canvas.label(widen(*point), -1.8F, label, color);
  } else if (const BodyState* state = glitch.bodies.empty() ? nullptr : frame.state_of(glitch.bodies[0])) {
    const double reach = frame.layout->find(glitch.bodies[0])->reach * canvas.camera().scale / canvas.em();
    canvas.label(widen(state->pose.position), -static_cast<float>(reach + 0.9), label, color);
  }
}

void paint_last_seen(Canvas& canvas, std::span<const LastSeen> bodies) {
  for (const LastSeen& seen : bodies) {
    if (!canvas.shows(seen.body->id)) continue;
    paint_outline(canvas, *seen.body, seen.pose, {colors().bad, 0, 2, true});
    const double reach = reach_of(seen.body->shapes) * canvas.camera().scale / canvas.em();
    canvas.label(widen(seen.pose.position), static_cast<float>(reach + 0.9),
                 fmt::format("as it last stood, at tick {}", seen.tick), colors().bad);
  }
}

void paint_joint_highlight(Canvas& canvas, const Frame& frame, JointId id, ImU32 color) {
  const JointDef* joint = frame.layout->find(id);
  const auto anchors = joint != nullptr ? anchors_of(frame, *joint) : std::nullopt;
  if (!anchors) return;
  canvas.line((*anchors)[0], (*anchors)[1], {color, 0, 3});
  for (const Vec2d anchor : *anchors) canvas.dot(anchor, 0.42F, {color, faded(color, 0.25F), 2.2F});
}

std::pair<Vec2d, Vec2d> legend_box(const Canvas& canvas, const std::vector<LegendEntry>& entries,
                                   double lift) {
  const double em = canvas.em();
  double width = 0;
  for (const LegendEntry& entry : entries) width = std::max(width, canvas.text_size(entry.text).x);
  const Vec2d high = canvas.camera().size - Vec2d{em * 0.6, em * 0.6 + lift};
  return {high - Vec2d{width + em * 3.4, em * (1.3 * static_cast<double>(entries.size()) + 0.6)}, high};
}

void paint_legend(Canvas& canvas, const std::vector<LegendEntry>& entries, double lift) {
  if (entries.empty()) return;
  const double em = canvas.em();
  const auto [low, high] = legend_box(canvas, entries, lift);
  canvas.screen_box(low, high, {colors().border, faded(colors().surface, 0.92F)}, 0.3F);
  Vec2d at = low + Vec2d{em * 0.6, em * 0.45};
  for (const LegendEntry& entry : entries) {
    if (entry.round) {
      canvas.screen_box(at + Vec2d{em * 0.45, em * 0.15}, at + Vec2d{em * 1.15, em * 0.85}, entry.pen, 0.35F);
    } else if (entry.pen.fill != 0) {
      canvas.screen_box(at + Vec2d{0, em * 0.2}, at + Vec2d{em * 1.6, em * 0.8}, entry.pen);
    } else {
      canvas.screen_line(at + Vec2d{0, em / 2}, at + Vec2d{em * 1.6, em / 2}, entry.pen);
    }
    canvas.screen_text(at + Vec2d{em * 2.2, 0}, entry.text, colors().text);
    at.y += em * 1.3;
  }
}

}  // namespace tickscope::ui
