#include "ui/render/shot_painter.h"

#include "ui/render/attack_painter.h"
#include "ui/render/shot_pens.h"

namespace tickscope::ui {
namespace {

void paint_hitboxes(Canvas& canvas, const BodyDef& body, const Pose& pose, const Ray& ray, const Pen& pen) {
  for (const Shape& shape : body.shapes) {
    if (ray.tests(shape)) canvas.shape(shape, pose, pen);
  }
}

/// With `alone`, it is the only layer, and so also draws the shooter and whatever lies still.
void paint_side(Canvas& canvas, const ShotFocus& focus, const Moment& moment, const Ray& ray, const Pen& pen,
                bool alone) {
  for (const Target& target : moment.targets()) {
    const BodyId id = target.def->id;
    if (target.def->is_static() || id == focus.shot.shooter ||
        !canvas.sees(target.pose.position, target.reach))
      continue;
    const bool main = focus.involves(id);
    const Target* now = focus.views.present.find(id);
    if (!main && !alone && now != nullptr &&
        length(now->pose.position - target.pose.position) * canvas.camera().scale < 1)
      continue;
    paint_hitboxes(canvas, *target.def, target.pose, ray,
                   main ? pen : Pen{faded(pen.line, 0.4F), 0, 1, pen.dashed});
  }
}

}  // namespace

void paint_shot(Canvas& canvas, const ShotFocus& focus, const Header& header, const ShotLayers& layers,
                const Frame* underneath) {
  const ShotViews& views = focus.views;
  const Ray server = server_ray(focus.shot);
  const Ray client = client_ray(focus.shot);
  const auto moved =
      underneath != nullptr && layers.present ? std::optional<Moment>(*underneath) : std::nullopt;
  const Moment& scenery = moved            ? *moved
                          : layers.present ? views.present
                          : layers.server  ? views.server
                                           : views.client;
  for (const Target& target : scenery.targets()) {
    if (!canvas.sees(target.pose.position, target.reach)) continue;
    if (target.def->is_static()) {
      paint_outline(canvas, *target.def, target.pose,
                    {faded(colors().static_body, 0.7F), faded(colors().static_body, 0.22F)});
    } else if (layers.present) {
      paint_hitboxes(canvas, *target.def, target.pose, server, present_pen());
    }
  }
  for (const Target& target : views.present.targets()) {
    if (moved && !target.def->is_static() && focus.involves(target.def->id))
      paint_hitboxes(canvas, *target.def, target.pose, server, arrival_pen());
  }
  for (const Frame* frame : {&views.from, &views.to}) {
    const BodyDef* def = layers.history && layers.server && focus.verdict.target
                             ? frame->def_of(*focus.verdict.target)
                             : nullptr;
    if (def != nullptr) paint_hitboxes(canvas, *def, frame->state_of(def->id)->pose, server, history_pen());
  }
  if (layers.server && focus.verdict.tested) {
    paint_side(canvas, focus, views.server, server, server_pen(), !layers.present);
    paint_attack(canvas, focus, Side::server);
  }
  if (layers.client) {
    paint_side(canvas, focus, views.client, client, client_pen(), !layers.present);
    paint_attack(canvas, focus, Side::client);
  }
  if (layers.server) {
    // A ray that was stopped early is drawn on faintly to where the miss is measured.
    const auto approach = focus.approach(Side::server);
    if (approach && views.server_hit &&
        length(approach->on_ray - server.origin) > views.server_hit->distance) {
      canvas.line(views.server_hit->point, approach->on_ray, history_pen());
    }
    paint_miss(canvas, approach, header);
  } else if (layers.client) {
    paint_miss(canvas, focus.approach(Side::client), header);
  } else {
    paint_untested_attack(canvas, focus.shot, scenery);
  }
  for (const std::optional<BodyId> id :
       {focus.verdict.target, focus.verdict.hit, std::optional(focus.shot.shooter)}) {
    const Target* named = id ? scenery.find(*id) : nullptr;
    if (named == nullptr || named->def->is_static()) continue;
    const auto rise = static_cast<float>(named->reach * canvas.camera().scale / canvas.em());
    // It goes on the side away from the rewound copies, so as not to cover them.
    const Target* rewound = id != focus.shot.shooter ? views.server.find(*id) : nullptr;
    const auto screen_y = [&](const Target* target) {
      return canvas.camera().to_screen(widen(target->pose.position)).y;
    };
    const float side = rewound != nullptr && screen_y(rewound) < screen_y(named) - 1 ? -1 : 1;
    canvas.label(widen(named->pose.position), side * (rise + 0.8F),
                 named->def->label() + (layers.present && !moved && id != focus.shot.shooter ? ", now" : ""),
                 colors().text);
  }
}

}  // namespace tickscope::ui
