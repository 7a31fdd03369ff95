// Scenes and their parts as JSON.
#pragma once

#include "engine/format/json/fields.h"
#include "engine/model/header.h"
#include "tickscope/model/scene.h"

namespace tickscope {

void read(JsonValue json, Shape& out, ReadContext context);
void read(JsonValue json, BodyDef& out, ReadContext context);
void read(JsonValue json, JointDef& out, ReadContext context);
void read(JsonValue json, Policy& out, ReadContext context);
void read(JsonValue json, Params& out, ReadContext context);
void read(JsonValue json, Scene& out, ReadContext context);

void write(JsonWriter& out, const Shape& shape);
void write(JsonWriter& out, const BodyDef& body);
void write(JsonWriter& out, const JointDef& joint);
void write(JsonWriter& out, const Policy& policy);
void write(JsonWriter& out, const Params& params);
void write(JsonWriter& out, const Scene& scene);

// A `spawn` record has a body's fields beside its own.
void read_body_fields(Members& members, BodyDef& out);
void write_body_fields(JsonWriter& out, const BodyDef& body);
Params::Value read_param(JsonValue json);
void write_param(JsonWriter& out, const Params::Value& value);
/// `json` is the place to name if the rate is out of range.
void check_tick_hz(JsonValue json, double rate);

}  // namespace tickscope
