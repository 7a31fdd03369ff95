#include "ui/render/shot_painter.h"

#include "ui/render/attack_painter.h"
#include "ui/render/flight_painter.h"
#include "ui/render/shot_pens.h"

namespace tickscope::ui {
namespace {

void paint_hitboxes(Canvas& canvas, const BodyDef& body, const Pose& pose, const Ray& ray, const Pen& pen) {
  if (!canvas.shows(body.id)) return;
  for (const Shape& shape : body.shapes) {
    if (ray.tests(shape)) canvas.shape(shape, pose, pen);
  }
}

void paint_scenery(Canvas& canvas, const Moment& world, const Ray& ray, bool with_bodies) {
  const auto paint = [&](const Target& target) {
    if (!canvas.sees(target.pose.position, target.reach) || !canvas.shows(target.def->id)) return;
    if (target.def->is_static()) {
      paint_outline(canvas, *target.def, target.pose,
                    {faded(colors().static_body, 0.7F), faded(colors().static_body, 0.22F)});
    } else if (with_bodies) {
      paint_hitboxes(canvas, *target.def, target.pose, ray, present_pen());
    }
  };
  world.scenery([seen = canvas.seen()](const Box& box) { return box.meets(seen); }, paint);
  for (const Target& target : world.targets()) paint(target);
}

/// With `alone`, it is the only layer, and so also draws whatever lies still.
void paint_side(Canvas& canvas, const ShotFocus& focus, Side side, bool alone) {
  const Attack& attack = focus.shot.attack;
  const Ray ray = ray_of(focus.shot, side);
  const Trace trace = focus.trace(side);
  for (const Target& target : world_of(focus.views, side).targets()) {
    const BodyId id = target.def->id;
    if (target.def->is_static() || id == focus.shot.shooter || id == attack.projectile ||
        !canvas.sees(target.pose.position, target.reach))
      continue;
    const bool main = focus.involves(id);
    const Target* now = focus.views.present.find(id);
    if (!main && !alone && now != nullptr &&
        length(now->pose.position - target.pose.position) * canvas.camera().scale < 1)
      continue;
    Pen pen = main ? pen_of(side) : thinned(pen_of(side));
    // Where several may be hit, a mark on an edge does not show at a glance which were.
    if ((attack.pierce || attack.shape) && std::ranges::count(trace.strikes, id, &Trace::Strike::body) > 0)
      pen.fill = faded(pen.line, 0.2F);
    paint_hitboxes(canvas, *target.def, target.pose, ray, pen);
  }
  paint_attack(canvas, focus, side);
}

void paint_history(Canvas& canvas, const ShotFocus& focus) {
  if (!focus.verdict.target || !focus.has_history()) return;
  for (const Frame* frame : {&focus.views.from, &focus.views.to}) {
    if (const BodyDef* def = frame->def_of(*focus.verdict.target))
      paint_hitboxes(canvas, *def, frame->state_of(def->id)->pose, server_ray(focus.shot), history_pen());
  }
}

/// The server's miss, or the shooter's where that is the one in dispute or the only one shown.
void paint_gap(Canvas& canvas, const ShotFocus& focus, const Header& header, const ShotLayers& layers) {
  const std::optional<Approach> approach = layers.server ? focus.approach(Side::server) : std::nullopt;
  if (approach && focus.shot.attack.is_ray()) {
    // A ray that was stopped early is drawn on faintly to where the miss is measured.
    const std::vector<Vec2d> path = focus.trace(Side::server).path;
    if (approach->gap > 0 && length(approach->on_ray - path.front()) > length(path.back() - path.front()))
      canvas.line(path.back(), approach->on_ray, history_pen());
  }
  paint_miss(canvas, approach, "", header);
  if (layers.server) paint_step_over(canvas, focus, header);
  if (layers.client && (!layers.server || focus.verdict.outcome == Outcome::gifted))
    paint_miss(canvas, focus.approach(Side::client), layers.server ? "shooter " : "", header);
}

/// It goes on the side away from `other`, so as not to cover that.
void paint_name(Canvas& canvas, const Target& named, const Target* other, const std::string& name) {
  if (!canvas.shows(named.def->id)) return;
  const auto screen_y = [&](const Target& target) {
    return canvas.camera().to_screen(widen(target.pose.position)).y;
  };
  const auto rise = static_cast<float>(named.reach * canvas.camera().scale / canvas.em());
  const float side = other != nullptr && screen_y(*other) < screen_y(named) - 1 ? -1 : 1;
  canvas.label(widen(named.pose.position), side * (rise + 0.8F), name, colors().text);
}

void paint_names(Canvas& canvas, const ShotFocus& focus, const Moment& scenery, bool with_client,
                 const std::string& suffix) {
  const auto name = [&](BodyId id) {
    const Target* named = scenery.find(id);
    // A target that has died since is named where the shooter saw it.
    if (const Target* seen = named == nullptr && with_client ? focus.views.client.find(id) : nullptr)
      return paint_name(canvas, *seen, nullptr, focus.label_of(id));
    if (named == nullptr || named->def->is_static()) return;
    const bool shoots = id == focus.shot.shooter;
    paint_name(canvas, *named, shoots ? nullptr : focus.views.server.find(id),
               focus.label_of(id) + (shoots ? "" : suffix));
  };
  // A label gives way to an earlier one, so the target's comes first.
  if (focus.verdict.target) name(*focus.verdict.target);
  name(focus.shot.shooter);
  for (const BodyId id : focus.involved()) {
    if (id != focus.verdict.target) name(id);
  }
}

}  // namespace

void paint_shot(Canvas& canvas, const ShotFocus& focus, const Header& header, const ShotLayers& layers,
                const Frame* underneath) {
  const ShotViews& views = focus.views;
  const Ray server = server_ray(focus.shot);
  const auto moved =
      underneath != nullptr && layers.present ? std::optional<Moment>(*underneath) : std::nullopt;
  const Moment& scenery = moved            ? *moved
                          : layers.present ? views.present
                          : layers.server  ? views.server
                                           : views.client;
  paint_scenery(canvas, scenery, server, layers.present);
  for (const Target& target : views.present.targets()) {
    if (moved && !target.def->is_static() && focus.involves(target.def->id))
      paint_hitboxes(canvas, *target.def, target.pose, server, arrival_pen());
  }
  if (layers.server && layers.history) paint_history(canvas, focus);
  if (layers.server && focus.verdict.tested) paint_side(canvas, focus, Side::server, !layers.present);
  if (layers.client) paint_side(canvas, focus, Side::client, !layers.present);
  if (!layers.server && !layers.client) paint_untested_attack(canvas, focus.shot, scenery);
  paint_gap(canvas, focus, header, layers);
  paint_names(canvas, focus, scenery, layers.client,
              !layers.present || moved       ? ""
              : focus.shot.attack.projectile ? ", at launch"
                                             : ", now");
}

}  // namespace tickscope::ui
