#include "ui/render/shot_painter.h"

#include <fmt/core.h>

#include "engine/analysis/shots/join.h"

namespace tickscope::ui {
namespace {

Pen client_pen() { return screen_pen(); }
Pen server_pen() { return {colors().server_tested, 0, 2}; }
Pen present_pen() { return {faded(colors().present, 0.7F), faded(colors().present, 0.4F)}; }
Pen arrival_pen() { return {faded(colors().present, 0.8F), 0, 1, true}; }
Pen history_pen() { return {faded(colors().server_tested, 0.4F), 0, 1}; }

void paint_hitboxes(Canvas& canvas, const BodyDef& body, const Pose& pose, const Ray& ray, const Pen& pen) {
  for (const Shape& shape : body.shapes) {
    if (ray.tests(shape)) canvas.shape(shape, pose, pen);
  }
}

bool is_involved(const ShotFocus& focus, BodyId id) {
  return id == focus.verdict.target || id == focus.verdict.hit ||
         (focus.shot.client && id == focus.shot.client->hit);
}

std::string playhead_text(PlayheadOffset playhead) {
  if (playhead.ticks == 0) return "Playhead, at arrival";
  const double ticks = std::round(std::abs(playhead.ticks) * 10) / 10;
  return fmt::format("Playhead, {:.0f} ms ({} tick{}) {} arrival", std::abs(playhead.ms), ticks,
                     ticks == 1 ? "" : "s", playhead.ticks < 0 ? "before" : "after");
}

/// With `alone`, it is the only layer, and so also draws the shooter and whatever lies still.
void paint_side(Canvas& canvas, const ShotFocus& focus, const Moment& moment, const Ray& ray, const Pen& pen,
                bool alone) {
  for (const Target& target : moment.targets()) {
    const BodyId id = target.def->id;
    if (target.def->is_static() || id == focus.shot.shooter ||
        !canvas.sees(target.pose.position, target.reach))
      continue;
    const bool main = is_involved(focus, id);
    const Target* now = focus.views.present.find(id);
    if (!main && !alone && now != nullptr &&
        length(now->pose.position - target.pose.position) * canvas.camera().scale < 1)
      continue;
    paint_hitboxes(canvas, *target.def, target.pose, ray,
                   main ? pen : Pen{faded(pen.line, 0.4F), 0, 1, pen.dashed});
  }
}

void paint_ray(Canvas& canvas, const Ray& ray, const std::optional<Hit>& hit, const Pen& pen) {
  const Vec2d end = ray.at(hit ? hit->distance : ray.range);
  canvas.line(ray.origin, end, {pen.line, 0, pen.dashed ? 2 : 1.5F, pen.dashed});
  for (const double side : {-ray.radius, ray.radius}) {
    const Vec2d aside = perpendicular(ray.direction) * side;
    if (side != 0) canvas.line(ray.origin + aside, end + aside, {faded(pen.line, 0.4F), 0, 1, pen.dashed});
  }
  canvas.dot(ray.origin, 0.18F, {.fill = pen.line});
  if (hit)
    canvas.dot(hit->point, pen.dashed ? 0.45F : 0.26F,
               pen.dashed ? Pen{pen.line, 0, 2} : Pen{.fill = pen.line});
}

/// Whether the server had it, and took it.
bool was_tested(const Shot& shot) {
  return !(shot.server && shot.server->refused) &&
         (!shot.join || shot.join->arrival == ShotJoin::Arrival::answered);
}

/// A swing or a blast is its shape. Of a projectile it shows only the launch, since its path is in the
/// frames.
void paint_attack(Canvas& canvas, const Shot& shot, const Ray& ray, const std::optional<Hit>& hit,
                  const Pen& pen) {
  if (shot.attack.is_ray()) return paint_ray(canvas, ray, hit, pen);
  canvas.dot(ray.origin, 0.18F, {.fill = pen.line});
  if (shot.attack.shape) {
    const auto angle = static_cast<float>(std::atan2(ray.direction.y, ray.direction.x));
    canvas.shape(*shot.attack.shape, {narrow(ray.origin), angle},
                 {pen.line, faded(pen.line, 0.1F), 1.5F, pen.dashed});
  } else {
    canvas.arrow(ray.origin, ray.at(3 * canvas.em() / canvas.camera().scale), pen);
  }
}

void paint_miss(Canvas& canvas, const std::optional<Approach>& approach, const Header& header) {
  if (!approach || approach->gap <= 0) return;
  canvas.line(approach->on_ray, approach->on_body, {colors().bad, 0, 2.5F});
  for (const Vec2d end : {approach->on_ray, approach->on_body})
    canvas.dot(end, 0.14F, {.fill = colors().bad});
  // The label goes on the far side of the ray from the body, where nothing else is.
  const Camera& camera = canvas.camera();
  const Vec2d away = normalized(camera.to_screen(approach->on_ray) - camera.to_screen(approach->on_body));
  const std::string text = "missed by " + length_text(approach->gap, header);
  const Vec2d half = canvas.text_size(text) / 2.0;
  const double clearance = std::abs(away.x) * half.x + std::abs(away.y) * half.y + canvas.em() * 0.7;
  canvas.label(camera.to_world(camera.to_screen(approach->on_ray) + away * clearance), 0, text, colors().bad);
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
    if (moved && !target.def->is_static() && is_involved(focus, target.def->id))
      paint_hitboxes(canvas, *target.def, target.pose, server, arrival_pen());
  }
  for (const Frame* frame : {&views.from, &views.to}) {
    const BodyDef* def = layers.history && layers.server && focus.verdict.target
                             ? frame->def_of(*focus.verdict.target)
                             : nullptr;
    if (def != nullptr) paint_hitboxes(canvas, *def, frame->state_of(def->id)->pose, server, history_pen());
  }
  if (layers.server && was_tested(focus.shot)) {
    paint_side(canvas, focus, views.server, server, server_pen(), !layers.present);
    paint_attack(canvas, focus.shot, server, views.server_hit, server_pen());
  }
  if (layers.client) {
    paint_side(canvas, focus, views.client, client, client_pen(), !layers.present);
    paint_attack(canvas, focus.shot, client, views.client_hit, client_pen());
  }
  if (layers.server) {
    // A ray that was stopped early is drawn on faintly to where the miss is measured.
    const auto approach = focus.server_approach();
    if (approach && views.server_hit &&
        length(approach->on_ray - server.origin) > views.server_hit->distance) {
      canvas.line(views.server_hit->point, approach->on_ray, history_pen());
    }
    paint_miss(canvas, approach, header);
  } else if (const Target* seen =
                 layers.client && focus.verdict.target ? views.client.find(*focus.verdict.target) : nullptr) {
    if (focus.shot.attack.is_ray()) paint_miss(canvas, closest_approach(client, *seen), header);
  } else if (!layers.client) {
    paint_attack(canvas, focus.shot, server, cast(server, scenery.targets()), {colors().present});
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

std::vector<LegendEntry> shot_legend(const ShotFocus& focus, const ShotLayers& layers,
                                     std::optional<PlayheadOffset> playhead) {
  const auto ago = [&](double time_ms) {
    return fmt::format("{:.0f} ms {}", focus.verdict.now_ms - time_ms, playhead ? "before arrival" : "ago");
  };
  std::vector<LegendEntry> entries;
  if (layers.client) entries.push_back({"Shooter saw, " + ago(focus.verdict.client_ms), client_pen()});
  if (layers.server && !was_tested(focus.shot)) {
    entries.push_back({"The server tested nothing", server_pen()});
  } else if (layers.server) {
    const char* what = focus.trial_ms                 ? "Trying "
                       : focus.shot.attack.projectile ? "Server launched, "
                                                      : "Server tested, ";
    entries.push_back({what + ago(focus.server_ms()), server_pen()});
  }
  if (layers.server && layers.history) {
    entries.push_back({fmt::format("Ticks {} and {}, blended {:.0f}%", focus.views.from.tick,
                                   focus.views.to.tick, 100 * focus.views.share),
                       history_pen()});
  }
  if (!layers.present) return entries;
  if (playhead && playhead->ticks != 0) entries.push_back({"At arrival", arrival_pen()});
  entries.push_back({playhead ? playhead_text(*playhead) : "Now", present_pen()});
  return entries;
}

void paint_tracers(Canvas& canvas, const Frame& frame, std::span<const Shot> shots, double tick_hz) {
  const std::int64_t lifetime = std::llround(0.25 * tick_hz) + 1;
  std::optional<Moment> world;
  for (auto shot = std::ranges::upper_bound(shots, frame.tick - lifetime, {}, &Shot::tick);
       shot != shots.end() && shot->tick <= frame.tick; ++shot) {
    if (!is_judged_by_ray(*shot)) continue;
    if (!world) world.emplace(frame);
    const Ray ray = server_ray(*shot);
    const auto hit = cast(ray, world->targets());
    const Vec2d end = ray.at(hit ? hit->distance : ray.range);
    const BodyDef* shooter = frame.def_of(shot->shooter);
    const float age = static_cast<float>(frame.tick - shot->tick) / static_cast<float>(lifetime);
    const ImU32 color = faded(shooter != nullptr ? color_of(*shooter) : colors().text, 1 - age);
    canvas.line(ray.origin, end, {color, 0, 1.6F});
    if (hit) canvas.dot(end, 0.2F + 0.3F * age, {color, 0, 1.5F});
  }
}

}  // namespace tickscope::ui
