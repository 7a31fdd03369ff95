#include "engine/analysis/shots/inference/stored_theory.h"

#include "engine/format/json/value.h"
#include "engine/format/json/writer.h"
#include "engine/model/limits.h"

namespace tickscope {
namespace {

constexpr std::string_view theory_key = "inferred";
/// Each is tried on every dispute, so a file may not ask for any number.
constexpr std::size_t most_stored = 64;

void write_hypothesis(JsonWriter& out, const Hypothesis& hypothesis) {
  out.field("kind", name_of(hypothesis.kind))
      .field("amount", hypothesis.amount)
      .field("name", hypothesis.name);
}

Hypothesis read_hypothesis(JsonValue json) {
  const auto kind = from_name<Hypothesis::Kind>(json.get("kind").text());
  if (!kind) json.fail("an unknown hypothesis");
  const JsonValue amount = json.get("amount");
  if (kind == Hypothesis::Kind::hides_category) amount.integer(0, 31);
  if (!(std::abs(amount.number()) <= 60'000) || (kind == Hypothesis::Kind::limited && amount.number() < 0))
    amount.fail("out of range");
  return {*kind, amount.number(), json.get("name").text()};
}

std::vector<JsonValue> few_items(JsonValue list) {
  if (list.size() > most_stored) list.fail("too many");
  return list.items();
}

Theory read_theory(JsonValue json, const IdTable& ids) {
  Theory theory{.results = json.get("results").unsigned_integer(),
                .unexplained = json.get("unexplained").unsigned_integer(),
                .all_near_things = json.get("near_things").boolean()};
  for (const JsonValue item : few_items(json.get("hypotheses"))) {
    Inference& inference = theory.inferences.emplace_back(
        Inference{read_hypothesis(item), item.get("explained").unsigned_integer(),
                  item.get("contradicted").unsigned_integer()});
    for (const JsonValue rival : few_items(item.get("rivals")))
      inference.rivals.push_back(read_hypothesis(rival));
  }
  for (const JsonValue ping : json.get("pings").items()) {
    if (const std::optional<std::uint32_t> body = ids.find(ping.get("id").key()))
      theory.pings.add(BodyId{*body}, Tick{ping.get("tick").integer(0, limits::tick)},
                       ping.get("rtt_ms").number());
  }
  return theory;
}

}  // namespace

Extra theory_for_clip(const Theory& theory, const IdTable& ids, TickRange ticks) {
  if (theory.inferences.empty() && theory.unexplained == 0) return {};
  JsonWriter out;
  out.use_ids(&ids).begin_object().key(theory_key).begin_object();
  out.field("results", theory.results)
      .field("unexplained", theory.unexplained)
      .field("near_things", theory.all_near_things)
      .key("hypotheses")
      .begin_array();
  for (const Inference& inference : theory.inferences) {
    write_hypothesis(out.begin_object(), inference.hypothesis);
    out.field("explained", inference.explained).field("contradicted", inference.contradicted);
    out.key("rivals").begin_array();
    for (const Hypothesis& rival : inference.rivals) {
      write_hypothesis(out.begin_object(), rival);
      out.end_object();
    }
    out.end_array().end_object();
  }
  out.end_array().key("pings").begin_array();
  const auto is_victim_ping = [](const Hypothesis& each) {
    return each.kind == Hypothesis::Kind::victim_ping;
  };
  const bool needs_pings = std::ranges::any_of(theory.inferences, [&](const Inference& inference) {
    return is_victim_ping(inference.hypothesis) || std::ranges::any_of(inference.rivals, is_victim_ping);
  });
  theory.pings.visit_around(ticks, [&](BodyId body, Tick tick, double rtt_ms) {
    if (needs_pings)
      out.begin_object().field("id", body).field("tick", tick).field("rtt_ms", rtt_ms).end_object();
  });
  const std::string object = out.end_array().end_object().end_object().text();
  return object.substr(1, object.size() - 2);
}

TheoryRef stored_theory_of(const Recording& recording, std::size_t shots) {
  const Extra& extra = recording.header().extra;
  if (extra.find(theory_key) == Extra::npos) return nullptr;
  try {
    const JsonDocument members("{" + extra + "}");
    Theory theory = read_theory(members.root().get(theory_key), recording.ids());
    theory.shots = shots;
    return std::make_shared<const Theory>(std::move(theory));
  } catch (const InputError&) {
    return nullptr;
  }
}

}  // namespace tickscope
