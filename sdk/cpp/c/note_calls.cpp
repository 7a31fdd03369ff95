// The C calls that log all but frames.
#include "engine/model/limits.h"
#include "sdk/cpp/c/handle.h"

using namespace tickscope;
using namespace tickscope::c_api;

namespace {

/// Empty for a zero that the attack does not say it has.
template <class T>
std::optional<T> if_given(const tickscope_attack& attack, std::uint32_t flag, T value) {
  return value != T{} || (attack.has & flag) != 0 ? std::optional(value) : std::nullopt;
}

std::vector<BodyId> bodies_from(tickscope_recorder& rec, const char* name, const tickscope_id* ids,
                                std::int32_t count) {
  std::vector<BodyId> bodies;
  for (const tickscope_id id : list_from(name, ids, count)) bodies.push_back(rec.body(name, id));
  return bodies;
}

/// What both sides say of an attack. It does not check the ray.
Fire fire_from(tickscope_recorder& rec, const tickscope_attack& given, tickscope_id hit) {
  check_reserved(given);
  rec.need_frame();
  if (given.has >= 2 * TICKSCOPE_HAS_USED_TICK) refuse("has", "holds a bit that is no TICKSCOPE_HAS_ value");
  if (given.pellet < 0) refuse("pellet", "is negative");
  Fire fire{.shooter = rec.body("shooter", given.shooter),
            .attack = {rec.key("key", given.key),
                       if_given(given, TICKSCOPE_HAS_PELLET, static_cast<std::uint32_t>(given.pellet)),
                       optional_text("weapon", given.weapon), given.pierce != 0},
            .origin = {single("x", given.x), single("y", given.y)},
            .direction = {single("dx", given.dx), single("dy", given.dy)},
            .range = if_given(given, 0, single("range", given.range)),
            .width = single("width", given.width),
            .ignore = bodies_from(rec, "ignore", given.ignore, given.ignore_count),
            .mask = if_given(given, 0, given.mask),
            .time_ms = rec.now_ms,
            .view_ms = if_given(given, TICKSCOPE_HAS_VIEW_MS, finite("view_ms", given.view_ms)),
            .part = optional_text("part", given.part)};
  if (given.shape != nullptr) fire.attack.shape = shape_from(*given.shape);
  if (if_given(given, TICKSCOPE_HAS_PROJECTILE, given.projectile))
    fire.attack.projectile = rec.body("projectile", given.projectile);
  if (given.hits != nullptr || given.hit_count != 0)
    fire.hits = bodies_from(rec, "hits", given.hits, given.hit_count);
  if (hit != TICKSCOPE_UNKNOWN && hit != TICKSCOPE_NONE) fire.hit = rec.body("hit", hit);
  fire.hit_logged = fire.hit || (hit == TICKSCOPE_NONE && !fire.hits);
  return fire;
}

void check_aim(const Fire& fire) {
  if (fire.direction == Vec2{}) refuse("dx and dy", "are both zero");
  if (fire.range ? *fire.range < 0 : fire.attack.is_ray()) refuse("range", "must be above 0");
  if (fire.width < 0) refuse("width", "is negative");
}

double duration_from(const char* name, double ms) {
  if (finite(name, ms) < 0) refuse(name, "is negative");
  return ms;
}

std::int64_t seq_from(std::int64_t seq) {
  if (seq < -limits::tick || seq > limits::tick) refuse("seq", "must be within 2^53 of 0");
  return seq;
}

MessageDetails details_from(const tickscope_recorder& rec, std::int32_t bytes) {
  if (!rec.now_ms) rec.need_frame();
  if (bytes < 0) refuse("bytes", "is negative");
  return {bytes > 0 ? std::optional<std::uint32_t>(bytes) : std::nullopt, rec.now_ms};
}

void log_fields(tickscope_recorder& rec, tickscope_id id, const tickscope_field* fields, std::int32_t count) {
  FieldValues values = fields_from(fields, count);
  if (id == TICKSCOPE_NONE) {
    rec.recorder.fields(std::move(values));
  } else {
    const BodyId body = rec.present("id", id);
    if (rec.respawned) rec.sync();
    rec.recorder.fields(body, std::move(values));
  }
  check_finite(fields, count);
}

}  // namespace

int tickscope_fields(tickscope_recorder* rec, tickscope_id id, const tickscope_field* fields, int32_t count) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) { log_fields(self, id, fields, count); });
}

int tickscope_number(tickscope_recorder* rec, tickscope_id id, const char* name, double number) {
  const tickscope_field field{.name = name, .number = number};
  return guarded(__func__, rec, [&](tickscope_recorder& self) { log_fields(self, id, &field, 1); });
}

int tickscope_mark(tickscope_recorder* rec, const char* text) {
  return guarded(__func__, rec,
                 [&](tickscope_recorder& self) { self.recorder.mark(text_from("text", text)); });
}

int tickscope_draw(tickscope_recorder* rec, const char* layer, const tickscope_drawing* drawing) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.need_frame();
    const tickscope_drawing& given = required("drawing", drawing);
    self.recorder.draw(text_from("layer", layer), {item_from(given)}, std::max(given.ticks, 1U));
  });
}

int tickscope_send(tickscope_recorder* rec, const char* to, const char* kind, tickscope_id key,
                   int32_t bytes) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.recorder.send(short_text("to", to), text_from("kind", kind), self.key("key", key),
                       details_from(self, bytes));
  });
}

int tickscope_receive(tickscope_recorder* rec, const char* from, const char* kind, tickscope_id key,
                      int32_t bytes) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.recorder.receive(short_text("from", from), text_from("kind", kind), self.key("key", key),
                          details_from(self, bytes));
  });
}

int tickscope_fire(tickscope_recorder* rec, const tickscope_attack* attack, tickscope_id hit) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    Fire fire = fire_from(self, required("attack", attack), hit);
    check_aim(fire);
    self.recorder.fire(std::move(fire));
  });
}

int tickscope_shot(tickscope_recorder* rec, const tickscope_attack* attack, tickscope_id hit) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    const tickscope_attack& given = required("attack", attack);
    const Fire fire = fire_from(self, given, hit);
    ShotSide server{
        .hit = fire.hit,
        .part = fire.part,
        .used_ms = if_given(given, TICKSCOPE_HAS_USED_MS, finite("used_ms", given.used_ms)),
        .hit_logged = fire.hit_logged,
        .hits = fire.hits,
        .used_tick = if_given(given, TICKSCOPE_HAS_USED_TICK, tick_from("used_tick", given.used_tick))};
    if (given.refused != nullptr) {
      server.refused = text_from("refused", given.refused);
    } else {
      check_aim(fire);
    }
    const bool says_nothing = server == ShotSide{.hit_logged = false};
    self.recorder.shot({.shooter = fire.shooter,
                        .origin = fire.origin,
                        .direction = fire.direction,
                        .range = fire.range.value_or(0),
                        .width = fire.width,
                        .rtt_ms = duration_from("rtt_ms", given.rtt_ms),
                        .interp_ms = duration_from("interp_ms", given.interp_ms),
                        .now_ms = fire.time_ms,
                        .view_ms = fire.view_ms,
                        .ignore = fire.ignore,
                        .mask = fire.mask,
                        .server = says_nothing ? std::nullopt : std::optional(server),
                        .attack = fire.attack,
                        .unlogged = {.interp_ms = given.interp_ms == 0}});
  });
}

int tickscope_hit(tickscope_recorder* rec, const tickscope_attack* attack, tickscope_id hit) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    if (hit == TICKSCOPE_UNKNOWN) refuse("hit", "must be a body or TICKSCOPE_NONE");
    const Fire fire = fire_from(self, required("attack", attack), hit);
    self.recorder.hit({{}, fire.shooter, *fire.attack.key, fire.attack.pellet, fire.hit, fire.part});
  });
}

int tickscope_step(tickscope_recorder* rec, tickscope_id id, int64_t seq, const char* input,
                   const tickscope_field* state, int32_t count, double dt_ms, int32_t replay) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    BodyStep step{.body = self.body("id", id), .replay = replay != 0};
    if (seq != TICKSCOPE_NONE) step.seq = seq_from(seq);
    step.input = json_from("input", input);
    step.state = fields_from(state, count);
    if (duration_from("dt_ms", dt_ms) != 0) step.dt_ms = dt_ms;
    self.recorder.step(std::move(step));
    check_finite(state, count);
  });
}

int tickscope_correct(tickscope_recorder* rec, tickscope_id id, int64_t seq, const tickscope_field* state,
                      int32_t count) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.recorder.correct(self.body("id", id), seq_from(seq), fields_from(state, count));
    check_finite(state, count);
  });
}

int tickscope_override(tickscope_recorder* rec, tickscope_id id, const tickscope_field* state, int32_t count,
                       const char* why) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.recorder.override(self.body("id", id), fields_from(state, count), optional_text("why", why));
    check_finite(state, count);
  });
}

int tickscope_input(tickscope_recorder* rec, tickscope_id player, const char* json, int32_t predicted) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.need_frame();
    std::vector<Action> actions;
    if (json != nullptr) actions.push_back({.foreign = json_from("json", json)});
    if (player != TICKSCOPE_NONE) {
      self.recorder.input(std::move(actions), {self.key("player", player), predicted != 0});
    } else if (predicted != 0) {
      refuse("a predicted input", "needs its player");
    } else if (!actions.empty()) {
      self.recorder.input(std::move(actions[0]));
    }
  });
}

int tickscope_confirm(tickscope_recorder* rec, int64_t tick) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.need_frame();
    self.recorder.confirm(tick_from("tick", tick));
  });
}
