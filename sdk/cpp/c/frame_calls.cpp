// The C calls that open a recorder and make its frames.
#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "sdk/cpp/c/handle.h"

using namespace tickscope;
using namespace tickscope::c_api;

namespace {

/// For after they are recorded.
void check_motion(const tickscope_recorder& rec, tickscope_id id, Vec2 linear, float angular) {
  if (is_finite(Pose{linear, angular})) return;
  throw InputError(
      fmt::format("body {} has a number that is not finite at tick {}, which is recorded as such",
                  rec.key("id", id).text, rec.frames.frame().tick));
}

}  // namespace

tickscope_recorder* tickscope_open(const char* path, const tickscope_options* options) {
  try {
    auto rec = std::make_unique<tickscope_recorder>(&required("path", path),
                                                    options != nullptr ? *options : tickscope_options{});
    rec->check();
    return rec.release();
  } catch (const Reported& error) {
    Complaints::fail(nullptr, __func__, error.what());
  } catch (const std::exception& error) {
    // Options that are refused may hold anything, so their callback is not to be trusted.
    Complaints to_stderr(nullptr);
    Complaints::fail(&to_stderr, __func__, error.what());
  }
  return nullptr;
}

int tickscope_close(tickscope_recorder* rec) {
  const std::unique_ptr<tickscope_recorder> owner(rec);
  return guarded(__func__, rec, [](tickscope_recorder& self) {
    self.sync();
    self.recorder.close();
    self.check();
  });
}

int tickscope_save(tickscope_recorder* rec, const char* path) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    if (self.options.keep_seconds == 0) refuse("keep_seconds", "is 0, so there is nothing to save");
    self.need_frame();
    self.sync();
    const std::string_view name = path != nullptr ? path : "";
    self.recorder.save(std::u8string(name.begin(), name.end()));
  });
}

const char* tickscope_error() { return Complaints::latest_failure(); }

tickscope_id tickscope_text_id(tickscope_recorder* rec, const char* text) {
  tickscope_id id = TICKSCOPE_UNKNOWN + 1;
  guarded(__func__, rec, [&](tickscope_recorder& self) { id = self.text_id(short_text("text", text)); });
  return id;
}

int tickscope_time(tickscope_recorder* rec, double now_ms) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) { self.now_ms = finite("now_ms", now_ms); });
}

int tickscope_frame(tickscope_recorder* rec, int64_t tick) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.begin(tick_from("tick", tick));
    // A flight recorder goes on after a save that failed.
    if (self.options.keep_seconds == 0) self.check();
  });
}

int tickscope_spawn(tickscope_recorder* rec, tickscope_id id, const tickscope_body* body,
                    const tickscope_shape* shape) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    BodyDef def = body_from(body != nullptr ? *body : tickscope_body{});
    def.id = self.body("id", id);
    if (self.frames.frame().def_of(def.id) != nullptr)
      refuse("body " + self.key("id", id).text, "exists already; call tickscope_despawn first");
    if (shape != nullptr) def.shapes.push_back(shape_from(*shape));
    self.edit().spawn(std::move(def));
    self.respawned = true;
  });
}

int tickscope_exists(tickscope_recorder* rec, tickscope_id id) {
  bool exists = false;
  guarded(__func__, rec, [&](tickscope_recorder& self) {
    exists = self.frames.frame().def_of(self.body("id", id)) != nullptr;
  });
  return exists ? 1 : 0;
}

int tickscope_add_shape(tickscope_recorder* rec, tickscope_id id, const tickscope_shape* shape) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    const BodyId body = self.present("id", id);
    std::vector<Shape> shapes = self.frames.frame().def_of(body)->shapes;
    shapes.push_back(shape_from(required("shape", shape)));
    self.edit().reshape(body, std::move(shapes));
  });
}

int tickscope_clear_shapes(tickscope_recorder* rec, tickscope_id id) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    const BodyId body = self.present("id", id);
    self.edit().reshape(body, {});
  });
}

int tickscope_move(tickscope_recorder* rec, tickscope_id id, double x, double y, double angle) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    const BodyId body = self.present("id", id);
    const Pose pose{{stored(x), stored(y)}, stored(angle)};
    self.edit().move(body, pose);
    check_motion(self, id, pose.position, pose.angle);
  });
}

int tickscope_velocity(tickscope_recorder* rec, tickscope_id id, double vx, double vy, double spin) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    const BodyId body = self.present("id", id);
    BodyState& state = self.edit().state(body);
    state = {state.pose, {stored(vx), stored(vy)}, stored(spin)};
    check_motion(self, id, state.velocity, state.spin);
  });
}

int tickscope_teleport(tickscope_recorder* rec, tickscope_id id) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.need_frame();
    const BodyId body = self.present("id", id);
    self.edit().teleport(body);
  });
}

int tickscope_despawn(tickscope_recorder* rec, tickscope_id id) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    const BodyId body = self.present("id", id);
    self.edit().despawn(body);
  });
}

int tickscope_contact(tickscope_recorder* rec, tickscope_id a, tickscope_id b, double x, double y, double nx,
                      double ny, double normal_impulse, double tangent_impulse, double separation) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.need_frame();
    const Contact contact{self.present("a", a),
                          self.present("b", b),
                          {single("x", x), single("y", y)},
                          {single("nx", nx), single("ny", ny)},
                          single("normal_impulse", normal_impulse),
                          single("tangent_impulse", tangent_impulse),
                          single("separation", separation)};
    self.edit().frame().contacts.push_back(contact);
  });
}

int tickscope_rollback(tickscope_recorder* rec, int64_t tick) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) { self.go_back(tick_from("tick", tick)); });
}

int tickscope_hash(tickscope_recorder* rec, uint64_t hash) {
  return guarded(__func__, rec, [&](tickscope_recorder& self) {
    self.need_frame();
    self.recorder.hash(hash);
  });
}
