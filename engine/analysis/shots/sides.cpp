#include "engine/analysis/shots/sides.h"

#include <fmt/core.h>

#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/view_time.h"
#include "engine/model/namesakes.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

/// Whether the part lies within another hitbox, so that no ray meets it first.
bool is_buried(const BodyDef& body, const std::string& part, double margin) {
  const auto holds = [&](const Shape& outer, const Shape& inner) {
    const Outline outline(inner);
    return std::ranges::all_of(outline.corners(), [&](Vec2 corner) {
      const double depth = length(nearest_on_surface(outer, widen(corner)) - widen(corner));
      return (contains(outer, widen(corner)) ? depth : -depth) >= outline.radius() - margin;
    });
  };
  return std::ranges::all_of(body.shapes, [&](const Shape& inner) {
    return inner.part != part || std::ranges::any_of(body.shapes, [&](const Shape& outer) {
             return !outer.part.empty() && outer.part != part && holds(outer, inner);
           });
  });
}

}  // namespace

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

Sides::Sides(const Recording& recording, const Shot& judged, const std::optional<Policy>& anew,
             const Assumptions& assumed)
    : shot(judged),
      past(recording, shot),
      is_reported(shot.server && (!anew || !can_be_tested(shot))),
      test(is_reported ? server_test_of(past, shot, assumed)
                       : server_test_of(past, shot, anew.value_or(recording.header().policy))),
      view_ms(shot.view_ms),
      server(test.world(past)),
      aimed(client_query(shot, test.rules.mended())),
      tested(server_query(shot, test.rules)) {
  if (!view_ms && assumed.has(Hypothesis::Kind::drawn_time)) view_ms = drawn_time_of(past, shot);
  client_ms = view_ms.value_or(full_rtt_ms(shot, past.now_ms()));
  if (!view_ms && shot.unlogged.interp_ms && shot.client && !shot.attack.projectile) fit_client_time();
  client = past.at(client_ms);
  if (shot.client) {
    client = as_logged(std::move(client), *shot.client, past, client_ms,
                       shot.join ? shot.join->ids.get() : nullptr);
    claims = logged_calls(*shot.client, past, client_ms);
  }
  if (shot.attack.projectile && can_be_tested(shot)) flight.emplace(recording, shot);
  decide();
  if (flight) {
    const std::optional<BodyId> target = body_at_issue(claims.value_or(Calls{}), decisions);
    client_ms = view_ms  ? flight->time_for_view(*view_ms)
                : target ? flight->time_of_meeting(*target, client_ms).value_or(rewind.used_ms)
                         : client_ms;
  } else if (claims && can_be_tested(shot)) {
    infer_client_rules(assumed);
  }
}

/// With no interpolation delay, the full-rtt time is not what the client drew. Poses that the server did have
/// must not be taken for a path of the client's own.
void Sides::fit_client_time() {
  std::vector<BodyRow> drawn = shot.client->poses;
  std::erase_if(drawn, [&](const BodyRow& row) {
    return row.id == shot.shooter || past.present().def_of(row.id) == nullptr;
  });
  if (drawn.empty()) return;
  const std::optional<double> fit_ms =
      poses_match(past, drawn, rewind.used_ms) ? rewind.used_ms : time_of_poses(past, drawn, rewind.used_ms);
  client_ms = fit_ms.value_or(client_ms);
  client_ms_is_nearest_fit = fit_ms.has_value();
}

void Sides::decide() {
  const bool can_cast = !flight && can_be_tested(shot);
  if (is_reported) {
    decisions = logged_calls(test.side, past, rewind.used_ms);
  } else if (flight) {
    decisions = flight->calls({rewind.used_ms});
  } else if (can_cast) {
    decisions = tested.calls_in(server);
  }
  issue = body_at_issue(claims.value_or(Calls{}), decisions);
  if (claims) claim = narrowed(*claims);
  decision = narrowed(decisions);
  const Target* target = can_cast && decision.body ? server.find(*decision.body) : nullptr;
  if (target == nullptr) return;
  Moment alone;
  alone.put(*target);
  const std::vector<Hit> hits =
      server_query(shot, {tested.rules.parts, tested.rules.hidden_categories}).hits_in(alone);
  if (hits.empty()) return;
  impact = hits.front();
  if (decision.part.empty() && tested.area == nullptr) decision.part = impact->shape->part;
}

/// The client is taken to test as the server does, unless only other rules give what it claims.
void Sides::infer_client_rules(const Assumptions& assumed) {
  if (outcome_of(claim, decision) == Outcome::agreed || same_calls(*claims, aimed.calls_in(client))) return;
  std::vector<QueryRules> others{{.parts = test.policy.parts},
                                 {.hidden_categories = aimed.rules.hidden_categories}};
  // In one shot alone, a small error in what is logged could also make the ray meet another part.
  if (const Target* target = claim->counts() && !claim->part.empty() ? client.find(*claim->body) : nullptr;
      target != nullptr &&
      (std::ranges::count(assumed.hypotheses,
                          Hypothesis{Hypothesis::Kind::client_ranks_part, 0, claim->part}) > 0 ||
       is_buried(*target->def, claim->part, past.margin_at({target->reach, 0})))) {
    others.push_back(aimed.rules);
    others.back().parts = {claim->part};
  }
  for (const QueryRules& rules : others) {
    AttackQuery query = client_query(shot, rules);
    if (!same_calls(*claims, query.calls_in(client))) continue;
    aimed = std::move(query);
    return;
  }
}

Call Sides::narrowed(const Calls& calls) const {
  if (hits_several(shot)) return call_on(calls, issue);
  return calls.empty() ? Call{} : calls.front();
}

Outcome Sides::outcome_with(const Calls& calls) const {
  if (!claims || !hits_several(shot)) return outcome_of(claim, narrowed(calls));
  const std::optional<BodyId> body = body_at_issue(*claims, calls);
  return outcome_of(call_on(*claims, body), call_on(calls, body));
}

std::string Sides::name_of(BodyId id) const {
  for (const Moment* world : {&server, &client}) {
    if (const Target* target = world->find(id); target != nullptr && !target->def->name.empty())
      return target->def->name;
  }
  const BodyRef def = past.definition(id, past.now_ms());
  if (def && !def->name.empty()) return def->name;
  return "body " + (shot.join ? *shot.join->ids : past.recording().ids()).text(id);
}

std::string Sides::label(BodyId id) const {
  std::string name = name_of(id);
  const auto is_namesake = [&](const Target& other) {
    return other.def->id != id && !other.def->is_static() && other.def->name == name;
  };
  if (std::ranges::none_of(server.targets(), is_namesake) &&
      std::ranges::none_of(client.targets(), is_namesake))
    return name;
  return name_with_id(name, (shot.join ? *shot.join->ids : past.recording().ids()).text(id));
}

std::optional<BodyId> target_of(const Sides& sides) {
  if (sides.claim && sides.claim->counts()) return sides.claim->body;
  if (sides.decision.counts()) return sides.decision.body;
  if (sides.flight) return sides.flight->most_nearly_hit({sides.rewind.used_ms});
  if (sides.shot.attack.projectile) return std::nullopt;
  return sides.claim ? sides.aimed.most_nearly_hit(sides.client) : sides.tested.most_nearly_hit(sides.server);
}

bool Sides::lost() const {
  if (shot.join && shot.join->in_gap) return true;
  if (!past.recording().marked_gaps().empty()) {
    // With no view time, what the shooter drew may be anywhere that was searched for it.
    const double drawn_ms = !claim ? rewind.used_ms : view_ms ? client_ms : past.now_ms() - view_search_ms;
    if (past.recording().has_marked_gap({past.tick_at(std::min(rewind.used_ms, drawn_ms)), shot.tick}))
      return true;
  }
  return past.present().lost || past.around(rewind.used_ms).lost() ||
         (claim && past.around(client_ms).lost()) || (flight && flight->lost({rewind.used_ms}));
}

}  // namespace tickscope
