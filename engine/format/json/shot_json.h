// The records of an attack as JSON: `shot`, `fire` and `hit`.
#pragma once

#include "engine/format/json/fields.h"
#include "tickscope/model/fire.h"

namespace tickscope {

Shot read_shot(JsonValue json, ReadContext context);
Fire read_fire(JsonValue json, ReadContext context);
ProjectileHit read_hit(JsonValue json, ReadContext context);

std::string json_of(const Shot& shot, const IdTable* ids);
std::string json_of(const Fire& fire, const IdTable* ids);
std::string json_of(const ProjectileHit& hit, const IdTable* ids);

}  // namespace tickscope
