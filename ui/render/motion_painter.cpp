#include "ui/render/motion_painter.h"

#include "engine/model/logged_physics.h"
#include "engine/model/outline.h"

namespace tickscope::ui {
namespace {

constexpr int trail_ticks = 60;
constexpr int skin_every = 4;
constexpr int skin_count = 5;
constexpr std::size_t most_followed = 300;

}  // namespace

void paint_box(Canvas& canvas, const Bounds& box, const Pen& pen) {
  if (!box.empty()) canvas.shape(Shape::box(box.size()), {box.center()}, pen);
}

void paint_past(Canvas& canvas, const Recording& recording, const Frame& frame,
                const std::set<BodyId>& selected, const Overlays& overlays) {
  if (!overlays.trails && !overlays.onion_skins) return;
  std::vector<std::pair<const LayoutBody*, Vec2>> followed;
  for (std::size_t i = 0; i < frame.states.size() && followed.size() < most_followed; ++i) {
    const LayoutBody& body = frame.bodies()[i];
    const Vec2 position = frame.states[i].pose.position;
    if (canvas.shows(body.id) &&
        (selected.empty() ? !body.def->is_static() && canvas.sees(position, body.reach)
                          : selected.contains(body.id)))
      followed.emplace_back(&body, position);
  }
  const int ticks = overlays.trails ? trail_ticks : skin_every * skin_count;
  for (int back = 1; back <= ticks && frame.tick - back >= recording.ticks().first; ++back) {
    const Frame past = recording.foreground(frame.tick - back);
    for (auto& [body, later] : followed) {
      const LayoutBody* then = past.layout->find(body->id);
      if (then == nullptr || then->jumped != body->jumped) continue;
      const Pose& pose = past.state_of(body->id)->pose;
      if (pose.position == later && pose.angle == frame.state_of(body->id)->pose.angle) continue;
      const ImU32 color = color_of(*body->def);
      const float age = static_cast<float>(back) / trail_ticks;
      if (overlays.trails)
        canvas.line(widen(later), widen(pose.position), {faded(color, 0.8F * (1 - age)), 0, 1.5F});
      if (overlays.onion_skins && back % skin_every == 0 && back <= skin_every * skin_count)
        paint_outline(canvas, *then->def, pose, {faded(color, 0.55F - 1.3F * age)});
      later = pose.position;
    }
  }
}

void paint_extents(Canvas& canvas, const Frame& shown, const Overlays& overlays, const Header& header) {
  if (!overlays.boxes && !overlays.centres && !overlays.sleep) return;
  const Frame frame = with_scenery_in_sight(canvas, shown);
  const Traits traits = traits_of(header);
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const BodyDef& def = *frame.bodies()[i].def;
    const BodyState& state = frame.states[i];
    if (!canvas.sees(state.pose.position, frame.bodies()[i].reach) || !canvas.shows(def.id)) continue;
    if (overlays.boxes) {
      Bounds box;
      add_to_bounds(box, def.shapes, state.pose);
      paint_box(canvas, box, {faded(colors().accent, 0.6F)});
    }
    if (overlays.sleep && state.is_asleep())
      paint_outline(canvas, def, state.pose, {colors().asleep, faded(colors().asleep, 0.35F)});
    if (const auto center = overlays.centres ? logged_mass(def, traits).center : std::nullopt) {
      canvas.dot(TransformD(state.pose).to_world(widen(*center)), 0.2F,
                 {colors().text, colors().backdrop, 1.5F});
    }
  }
}

}  // namespace tickscope::ui
