#include "engine/analysis/shots/sides.h"

#include "engine/analysis/shots/join.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

Rewind rewind_of(const Past& past, const Shot& shot, const Policy& policy, const ShotSide* report) {
  Rewind rewind = choose_rewind(shot, policy, past.now_ms(), past.first_ms());
  if (report == nullptr || !report->used_ms) return rewind;
  // A server that keeps whole ticks stops up to a tick from the bound. One that went elsewhere was not
  // clamped.
  const double from_bound_ms = std::abs(*report->used_ms - rewind.used_ms);
  if (from_bound_ms >= std::abs(*report->used_ms - rewind.requested_ms) ||
      from_bound_ms > past.header().tick_ms() + time_slack_ms(rewind.used_ms))
    rewind.clamp = Clamp::none;
  rewind.used_ms = *report->used_ms;
  return rewind;
}

Moment as_logged(Moment world, const ShotSide* side, const Past& past, double time_ms) {
  if (side == nullptr) return world;
  for (const BodyRow& row : side->poses) {
    const Target* known = world.find(row.id);
    BodyRef def = known != nullptr ? known->def : past.definition(row.id, time_ms);
    if (!def) def = std::make_shared<const BodyDef>(BodyDef{.id = row.id, .kind = BodyKind::dynamic});
    const float reach = known != nullptr ? known->reach : reach_of(def->shapes);
    world.put({std::move(def), row.state.pose, reach});
  }
  for (const BodyShapes& logged : side->shapes) world.reshape(logged.id, logged.shapes);
  for (const BodyId id : side->absent) world.remove(id);
  return world;
}

Call logged_call(const ShotSide& side, const Past& past, double time_ms) {
  if (!side.hit) return {};
  const BodyRef def = past.definition(*side.hit, time_ms);
  return {side.hit, side.part, def && def->is_static()};
}

}  // namespace

Call call_of(const std::optional<Hit>& hit, const Moment& world) {
  return hit ? Call{hit->body, hit->shape->part, world.find(hit->body)->def->is_static()} : Call{};
}

std::optional<Call> client_call(const Past& past, const Shot& shot) {
  if (!shot.client) return std::nullopt;
  return logged_call(*shot.client, past, client_time_ms(past, shot));
}

Outcome outcome_of(const std::optional<Call>& client, const Call& server) {
  if (!client) return Outcome::unknown;
  const bool same_body = client->body == server.body;
  const bool parts_differ = !client->part.empty() && !server.part.empty() && client->part != server.part;
  if (client->counts() && (!same_body || parts_differ)) return Outcome::denied;
  return server.counts() && !same_body ? Outcome::gifted : Outcome::agreed;
}

void place(Moment& world, BodyId id, const Pose& pose, const Moment& side) {
  const Target* known = world.find(id);
  if (known == nullptr) known = side.find(id);
  if (known != nullptr) world.put({known->def, pose, known->reach});
}

Sides::Sides(const Recording& recording, const Shot& judged, const std::optional<Policy>& anew)
    : shot(judged),
      past(recording, shot),
      policy(anew.value_or(recording.header().policy)),
      report((!anew || !is_judged_by_ray(shot)) && shot.server ? &*shot.server : nullptr),
      rewind(rewind_of(past, shot, policy, report)),
      client_ms(client_time_ms(past, shot)),
      client(as_logged(past.at(client_ms), shot.client ? &*shot.client : nullptr, past, client_ms)),
      server(as_logged(past.rewound_to(rewind.used_ms), report, past, rewind.used_ms)),
      claim(client_call(past, shot)) {
  if (!is_judged_by_ray(shot)) {
    if (report != nullptr) decision = logged_call(*report, past, rewind.used_ms);
    return;
  }
  if (report == nullptr) {
    impact = cast(server_ray(shot), server.targets());
    decision = call_of(impact, server);
    return;
  }
  decision = logged_call(*report, past, rewind.used_ms);
  if (const Target* target = report->hit ? server.find(*report->hit) : nullptr)
    impact = cast(server_ray(shot), std::span(target, 1));
  if (impact && decision.part.empty()) decision.part = impact->shape->part;
}

std::string Sides::label(BodyId id) const {
  for (const Moment* world : {&server, &client}) {
    if (const Target* target = world->find(id); target != nullptr && !target->def->name.empty())
      return target->def->name;
  }
  const BodyRef def = past.definition(id, past.now_ms());
  if (def && !def->name.empty()) return def->name;
  return "body " + (shot.join ? *shot.join->ids : past.recording().ids()).text(id);
}

bool Sides::lost() const {
  return past.present().lost || past.around(rewind.used_ms).lost() ||
         (claim && past.around(client_ms).lost());
}

}  // namespace tickscope
